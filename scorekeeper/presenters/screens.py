"""View models of the watch-only screen and its pairing."""

from dataclasses import dataclass

from scorekeeper.limits import MAX_PLAYERS
from scorekeeper.presenters.scoreboard import ScoreboardView, Standing

MAX_LARGE_HEADING_LENGTH = 24  # in characters


@dataclass(frozen=True)
class ScreenRow:
    standing: Standing
    win_count: int  # in this evening's games that the link reaches; 0 until there is a second game


@dataclass(frozen=True)
class ScreenPage:
    scoreboard: ScoreboardView
    rows: list[ScreenRow]

    @property
    def visible_row_count(self) -> int:
        """Further rows are of sides that have left, and are reached by scrolling."""
        return min(len(self.rows), MAX_PLAYERS)

    @property
    def has_long_heading(self) -> bool:
        winner = self.scoreboard.winner
        return winner is not None and len(winner.heading) > MAX_LARGE_HEADING_LENGTH


@dataclass(frozen=True)
class PairPage:
    tv_url: str

    @property
    def tv_address(self) -> str:
        """`tv_url` with as little as possible to type."""
        return self.tv_url.partition("://")[2].removesuffix("/")


def build_screen_page(scoreboard: ScoreboardView) -> ScreenPage:
    wins_by_player = scoreboard.tally.wins_by_player if scoreboard.tally else {}
    rows = [
        ScreenRow(standing, min(wins_by_player.get(seat.player_id, 0) for seat in standing.side.seats))
        for standing in scoreboard.standings
    ]
    return ScreenPage(scoreboard, rows)


def format_code(code: str) -> str:
    middle = len(code) // 2
    return f"{code[:middle]} {code[middle:]}"
