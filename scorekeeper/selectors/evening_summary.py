"""What the summary of an evening reads."""

from dataclasses import dataclass

from django.db.models import QuerySet

from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Game
from scorekeeper.selectors.evenings import Evening
from scorekeeper.selectors.milestones import Milestones, load_game_records, load_milestones
from scorekeeper.selectors.score_sheet import SheetTotals
from scorekeeper.selectors.scoreboard import load_scoreboard
from scorekeeper.selectors.statistics.records import Record
from scorekeeper.selectors.tallies import TableEvening, load_table_evening

# Each game's milestones cost several queries.
MAX_MILESTONE_GAMES = 12


@dataclass(frozen=True)
class EveningSummary:
    sheet: SheetTotals
    evening: TableEvening
    # The latest evening of a long game that is its table's only one. It is decided by points, not by wins.
    long_game_evening: Evening | None
    records: list[Record]  # among the evening's short games only
    milestones: dict[int, Milestones]  # by game id


def load_evening_summary(
    game: Game, reachable_games: QuerySet[Game], *, with_milestones: bool
) -> EveningSummary:
    """`with_milestones` compares the games with the group's history, which is outside `reachable_games`."""
    with read_snapshot():
        scoreboard = load_scoreboard(game)
        evening = load_table_evening(game, scoreboard.sheet.seats, reachable_games)
        is_only_game = len(evening.games) == 1
        scored_evenings = [item for item in scoreboard.evenings[-1:] if item.points and is_only_game]
        milestones = {}
        for item in evening.games[-MAX_MILESTONE_GAMES:] if with_milestones else []:
            if item.game.finished_at:
                playing_seats = [seat for seat in item.seats if not seat.left]
                milestones[item.game.pk] = load_milestones(item.game, playing_seats, [])
        short_game_ids = [item.game.pk for item in evening.games if not item.game.is_long]
        return EveningSummary(
            sheet=scoreboard.sheet,
            evening=evening,
            long_game_evening=next(iter(scored_evenings), None),
            records=load_game_records(game.group, short_game_ids),
            milestones=milestones,
        )
