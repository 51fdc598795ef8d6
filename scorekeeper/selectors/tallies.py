"""The games that one table played in one evening, and who won them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from scorekeeper.models import Game, Seat
from scorekeeper.selectors.evenings import get_evening_bounds, get_evening_date
from scorekeeper.selectors.groups import UNPLAYED_IMPORT

# Bounds the cost of a scoreboard. It counts the finished games of all of a group's tables.
MAX_EVENING_GAMES = 200


@dataclass(frozen=True)
class TableGame:
    game: Game
    seats: Sequence[Seat]


@dataclass(frozen=True)
class Contestant:
    """A player, or players who were partners in every game."""

    seats: list[Seat]  # from their latest game
    game_count: int  # finished games only
    win_count: int


@dataclass(frozen=True)
class TableEvening:
    day: date
    games: list[TableGame]  # in order of finishing; only the last can be unfinished

    def truncate_after(self, game: Game) -> TableEvening:
        """Returns the evening as it stood at the end of `game`."""
        game_ids = [table_game.game.pk for table_game in self.games]
        return TableEvening(self.day, self.games[: game_ids.index(game.pk) + 1])

    def rank_contestants(self) -> list[Contestant]:
        """Most wins first. A game counts for those who played to its end, and a shared win for each."""
        seats_by_player: defaultdict[int, list[Seat]] = defaultdict(list)
        for table_game in self.games:
            for seat in table_game.seats:
                if not seat.left:
                    seats_by_player[seat.player_id].append(seat)
        finished_ids = {table_game.game.pk for table_game in self.games if table_game.game.finished_at}
        contestants: dict[tuple[tuple[int, int], ...], Contestant] = {}
        for seats in seats_by_player.values():
            sides = tuple((seat.game_id, seat.side) for seat in seats)
            outcomes = [seat.won for seat in seats if seat.game_id in finished_ids]
            contestants.setdefault(sides, Contestant([], len(outcomes), sum(outcomes))).seats.append(
                seats[-1]
            )
        return sorted(contestants.values(), key=lambda contestant: -contestant.win_count)


def load_table_evening(game: Game, seats: Sequence[Seat], reachable_games: QuerySet[Game]) -> TableEvening:
    """Returns `game`, and those of `reachable_games` that its table finished in the same evening.

    A game belongs to the evening in which it finished, and a running game to the current one.
    """
    day = get_evening_date(game.finished_at or timezone.now())
    start, end = get_evening_bounds(day)
    candidates = reachable_games.filter(finished_at__gte=start, finished_at__lt=end)
    candidates = candidates.exclude(UNPLAYED_IMPORT).exclude(pk=game.pk).order_by("-finished_at")
    others = _attach_seats(list(candidates[:MAX_EVENING_GAMES]))
    series = {game.series} | {other.game.series for other in others if _is_same_table(seats, other.seats)}
    games = [TableGame(game, seats), *(other for other in others if other.game.series in series)]
    games.sort(key=lambda table_game: (table_game.game.finished_at or end, table_game.game.pk))
    return TableEvening(day, games)


def has_earlier_game(evening: TableEvening) -> bool:
    """Whether the first game of `evening` is the rematch of one that finished in the same evening."""
    first = evening.games[0].game
    earlier_games = Game.objects.active().filter(group=first.group_id, series=first.series, pk__lt=first.pk)
    return earlier_games.filter(finished_at__range=get_evening_bounds(evening.day)).exists()


def _attach_seats(games: list[Game]) -> list[TableGame]:
    seats_by_game: defaultdict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(game__in=games).select_related("player").order_by("position", "pk"):
        seats_by_game[seat.game_id].append(seat)
    return [TableGame(game, seats_by_game[game.pk]) for game in games]


def _is_same_table(seats: Sequence[Seat], other_seats: Sequence[Seat]) -> bool:
    """Whether more than half of the smaller game's players are in both games."""
    shared_ids = {seat.player_id for seat in seats} & {seat.player_id for seat in other_seats}
    return 2 * len(shared_ids) > min(len(seats), len(other_seats))
