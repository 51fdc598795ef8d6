"""The records that a game breaks and the streaks that it changes, by the definitions of the statistics.

Nothing is stored, so an undo or a correction removes a milestone.
"""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto

from scorekeeper.models import Game, Group, Player, Seat
from scorekeeper.models.checkpoint import SeatAggregate
from scorekeeper.models.summary import RecordKind
from scorekeeper.selectors.baselines import (
    WinHistory,
    list_overlapping_player_ids,
    list_top_values,
    load_win_history,
)
from scorekeeper.selectors.score_sheet import get_checkpoint
from scorekeeper.selectors.scoreboard import Scoreboard
from scorekeeper.selectors.statistics.players import load_player_statistics
from scorekeeper.selectors.statistics.records import Record, load_records
from scorekeeper.selectors.statistics.results import load_results

# With less history than this, most games would break a record.
MIN_EARLIER_GAMES = 5
MIN_EARLIER_ROUNDS = 20
MIN_STREAK_LENGTH = 3


class StreakKind(Enum):
    LONGEST = auto()  # extended beyond the group's record
    EXTENDED = auto()
    FIRST_WIN = auto()
    ENDED = auto()


@dataclass(frozen=True)
class BrokenRecord:
    record: Record
    previous_value: int


@dataclass(frozen=True)
class StreakChange:
    kind: StreakKind
    length: int
    players: list[Player]


@dataclass(frozen=True)
class Milestones:
    records: list[BrokenRecord]
    streaks: list[StreakChange]


def load_scoreboard_milestones(scoreboard: Scoreboard) -> Milestones:
    """Returns those of the last round while the game runs, and those of the whole game once it is over."""
    sheet = scoreboard.sheet
    earlier_aggregates: list[SeatAggregate] = []
    if not sheet.game.finished_at and len(scoreboard.latest_rounds) > 1:
        earlier_aggregates += get_checkpoint(sheet.seats, scoreboard.latest_rounds[-2].round).seats.values()
    return load_milestones(sheet.game, sheet.playing, earlier_aggregates)


def load_milestones(game: Game, seats: list[Seat], earlier_aggregates: list[SeatAggregate]) -> Milestones:
    """`seats` are the playing ones. `earlier_aggregates` cover rounds of `game` that count as history."""
    if not game.rounds_played:
        return Milestones([], [])
    records = load_game_records(game.group, [game.pk])
    broken_records = (_compare_record(game, record, earlier_aggregates) for record in records)
    return Milestones(
        records=list(filter(None, broken_records)),
        streaks=_list_streak_changes(game, seats) if game.finished_at else [],
    )


def load_game_records(group: Group, game_ids: list[int]) -> list[Record]:
    """Returns the extreme values among the games with `game_ids`."""
    statistics_by_id = load_player_statistics(group, load_results(Game.objects.filter(pk__in=game_ids)))
    return load_records(list(statistics_by_id.values()))


def _compare_record(game: Game, record: Record, aggregates: list[SeatAggregate]) -> BrokenRecord | None:
    """Returns None unless `record` exceeds both `aggregates` and the other games, and they are enough."""
    earlier_values = [_get_value_and_round_count(aggregate, record.kind) for aggregate in aggregates]
    earlier_maximum = max([0, *(value for value, _count in earlier_values)])
    if record.value <= earlier_maximum:
        return None
    top_values = list_top_values(game, record.kind, MIN_EARLIER_GAMES)
    previous_value = max([earlier_maximum, *top_values])
    has_enough_rounds = any(count >= MIN_EARLIER_ROUNDS for _value, count in earlier_values)
    has_enough_history = has_enough_rounds or len(top_values) == MIN_EARLIER_GAMES
    is_broken = has_enough_history and 0 < previous_value < record.value
    return BrokenRecord(record, previous_value) if is_broken else None


def _get_value_and_round_count(aggregate: SeatAggregate, kind: RecordKind) -> tuple[int, int]:
    """Returns the seat's value of `kind`, and the number of rounds that could have set it."""
    match kind:
        case RecordKind.BEST_ROUND:
            return aggregate.best_score or 0, aggregate.round_count
        case RecordKind.WORST_HAND:
            return aggregate.max_hand_penalty, aggregate.card_round_count
        case RecordKind.LONGEST_RUN:
            return len(aggregate.longest_run), aggregate.card_round_count
    return 0, 0


def _list_streak_changes(game: Game, seats: list[Seat]) -> list[StreakChange]:
    """Players with the same change, such as partners, share one."""
    history = load_win_history(game)
    # Streaks follow the start times, so `game` is no longer the latest in those of these players.
    overlapping_ids = list_overlapping_player_ids(game)
    players_by_change: defaultdict[tuple[StreakKind, int], list[Player]] = defaultdict(list)
    for seat in sorted(seats, key=lambda seat: not seat.won):
        if seat.player_id not in overlapping_ids and (change := _find_streak_change(history, seat)):
            players_by_change[change].append(seat.player)
    return [StreakChange(kind, length, players) for (kind, length), players in players_by_change.items()]


def _find_streak_change(history: WinHistory, seat: Seat) -> tuple[StreakKind, int] | None:
    statistics = history.load_statistics(seat)
    if not seat.won:
        has_streak = statistics.current_streak >= MIN_STREAK_LENGTH
        return (StreakKind.ENDED, statistics.current_streak) if has_streak else None
    has_enough_games = history.recent_game_count >= MIN_EARLIER_GAMES
    length = statistics.current_streak + 1
    if length >= MIN_STREAK_LENGTH:
        is_longest = has_enough_games and history.exceeds_longest_streak(length)
        return (StreakKind.LONGEST if is_longest else StreakKind.EXTENDED, length)
    return (StreakKind.FIRST_WIN, 1) if has_enough_games and not statistics.win_count else None
