"""The line "Game 2 tonight · Tom 1, Maria 0"."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import dateformat, timezone
from django.utils.translation import gettext

from scorekeeper.formatting import isolate_text
from scorekeeper.models import Game, Seat
from scorekeeper.selectors.evenings import get_evening_date
from scorekeeper.selectors.tallies import TableEvening

# With more contestants than this, those without a win are omitted.
MAX_FULL_TALLY_LENGTH = 4


@dataclass(frozen=True)
class Tally:
    title: str
    wins: list[tuple[str, int]]  # name and count, most first
    wins_by_player: dict[int, int]


def join_names(seats: Iterable[Seat]) -> str:
    return " & ".join(map(isolate_text, seats))


def build_tally(evening: TableEvening, game: Game, *, is_partial: bool = False) -> Tally | None:
    """Counts the games up to and including `game`. Returns None if it is the first of `evening`.

    `is_partial` means that the link does not reach the first games, so the count is not the game's number.
    """
    evening = evening.truncate_after(game)
    if len(evening.games) == 1:
        return None
    if is_partial:
        message = gettext("Since you joined")
    elif evening.day == get_evening_date(timezone.now()):
        message = gettext("Game %(number)d tonight")
    else:
        message = gettext("Game %(number)d on %(date)s")
    contestants = [
        contestant
        for contestant in evening.rank_contestants()
        if contestant.win_count or contestant.seats[0].game_id == game.pk
    ]
    is_full = len(contestants) <= MAX_FULL_TALLY_LENGTH
    return Tally(
        title=message
        % {"number": len(evening.games), "date": dateformat.format(evening.day, gettext("j M Y"))},
        wins=[(join_names(item.seats), item.win_count) for item in contestants if is_full or item.win_count],
        wins_by_player={seat.player_id: item.win_count for item in contestants for seat in item.seats},
    )
