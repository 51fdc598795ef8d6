"""The extreme values in a set of games. The earliest game with a value holds the record."""

from dataclasses import dataclass
from datetime import datetime

from scorekeeper.models import Game, Player
from scorekeeper.models.summary import RecordKind, Result
from scorekeeper.selectors.statistics.players import PlayerStatistics


@dataclass(frozen=True)
class Record:
    kind: RecordKind
    value: int
    holders: list[Player]  # several, if they reached the value in the same game
    game_id: int
    started_at: datetime
    card_codes: str  # of the run, for `RecordKind.LONGEST_RUN`


@dataclass(frozen=True)
class StreakRecord:
    length: int
    holders: list[Player]


def load_records(players: list[PlayerStatistics]) -> list[Record]:
    """Returns the records among `players`, in the order of `RecordKind`, in one query."""
    candidates_by_kind = {kind: _find_candidates(players, kind) for kind in RecordKind}
    game_ids: set[int] = set()
    for candidates in candidates_by_kind.values():
        game_ids.update(result.game for result in candidates.values())
    start_times = dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "started_at"))
    return [
        _build_record(kind, candidates, start_times)
        for kind, candidates in candidates_by_kind.items()
        if candidates
    ]


def find_streak_record(players: list[PlayerStatistics]) -> StreakRecord | None:
    """Returns None unless someone has won at least two consecutive games."""
    length = max((statistics.longest_streak for statistics in players), default=0)
    if length < 2:
        return None
    holders = [statistics.player for statistics in players if statistics.longest_streak == length]
    return StreakRecord(length, holders)


def _find_candidates(players: list[PlayerStatistics], kind: RecordKind) -> dict[Player, Result]:
    """Returns, for each player who has reached the overall maximum, their first result with it."""
    maxima = {statistics: statistics.get_maximum(kind) for statistics in players}
    record_value = max(filter(None, maxima.values()), default=None)
    if record_value is None:
        return {}
    return {
        statistics.player: statistics.find_first_result(kind, record_value)
        for statistics, maximum in maxima.items()
        if maximum == record_value
    }


def _build_record(
    kind: RecordKind, candidates: dict[Player, Result], start_times: dict[int, datetime]
) -> Record:
    earliest = min(candidates.values(), key=lambda result: (start_times[result.game], result.game))
    holders = [player for player, result in candidates.items() if result.game == earliest.game]
    return Record(
        kind=kind,
        value=getattr(earliest, kind),
        holders=sorted(holders, key=lambda player: player.key),
        game_id=earliest.game,
        started_at=start_times[earliest.game],
        card_codes=earliest.longest_run if kind is RecordKind.LONGEST_RUN else "",
    )
