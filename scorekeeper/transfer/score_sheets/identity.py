"""Recognizes a sheet's games among those that a group has already imported."""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import eq
from uuid import UUID, uuid5

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from scorekeeper.models import Game, Round, Seat
from scorekeeper.models.names import get_name_key
from scorekeeper.transfer.score_sheets.application import SheetGame

# Stored games depend on this value and on `compute_content_uid`, so neither may change.
UID_NAMESPACE = UUID("5f0c2f0e-6a57-4c1b-9d0e-500500500500")
MIN_OVERLAP_ROUNDS = 3
MIN_CORRECTED_GAME_ROUNDS = 5
MAX_LENGTH_CHANGE = 20

type ScoresByPlayer = dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class IdentifiedGame:
    game: SheetGame
    uid: UUID
    content_uid: UUID  # differs from `uid` for a repetition of the same scores at a later date


@dataclass(frozen=True)
class StoredGame:
    pk: int
    uid: UUID
    day: date | None  # None if it is not known to come from the sheet
    scores: ScoresByPlayer
    names: dict[str, str]  # by name key

    @cached_property
    def differs_from_uid(self) -> bool:
        """True after a rename or a change of scores, and for a repetition of another game's scores."""
        return self.uid != compute_content_uid(self.scores)


def identify_games(games: Sequence[SheetGame]) -> list[IdentifiedGame]:
    """Returns the games in their order, without repetitions of the same scores on the same day."""
    first_games: dict[tuple[UUID, date], SheetGame] = {}
    for game in games:
        first_games.setdefault((compute_content_uid(get_scores(game)), get_day(game) or date.min), game)
    uids: dict[tuple[UUID, date], UUID] = {}
    counts: Counter[UUID] = Counter()
    for content_uid, day in sorted(first_games):
        counts[content_uid] += 1
        count = counts[content_uid]
        uids[content_uid, day] = content_uid if count == 1 else uuid5(content_uid, str(count))
    return [IdentifiedGame(game, uids[key], key[0]) for key, game in first_games.items()]


def compute_content_uid(scores: ScoresByPlayer) -> UUID:
    """The same people with the same scores give the same value, however the sheet was laid out."""
    columns = sorted((key, *column) for key, column in scores.items())
    return uuid5(UID_NAMESPACE, msgspec.json.encode(columns))


def get_scores(game: SheetGame) -> ScoresByPlayer:
    columns = zip(*(round_.scores for round_ in game.rounds), strict=True)
    return dict(zip(_list_name_keys(game.names), columns, strict=True))


@lru_cache(maxsize=1024)
def _list_name_keys(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(get_name_key, names))


def get_day(game: SheetGame) -> date | None:
    return game.played_at.date() if game.played_at else None


class RescoredGameIndex:
    """Finds a stored game that has changed since its import, by the uid of what was imported."""

    def __init__(self, games: Iterable[StoredGame]) -> None:
        changed_games = [game for game in games if game.differs_from_uid]
        self._by_uid = {game.uid: game for game in changed_games}
        # The imported number of rounds is not stored, and rounds may have been added or deleted since.
        lengths = {max(map(len, game.scores.values())) for game in changed_games}
        offsets = range(-MAX_LENGTH_CHANGE, MAX_LENGTH_CHANGE + 1)
        self._lengths = sorted({length + offset for length in lengths for offset in offsets})

    def has_shorter_version(self, game: SheetGame) -> bool:
        """`game` must have the names of the sheet."""
        scores = get_scores(game)
        for length in self._lengths[bisect(self._lengths, 0) : bisect_left(self._lengths, len(game.rounds))]:
            uid = compute_content_uid({key: column[:length] for key, column in scores.items()})
            stored = self._by_uid.get(uid)
            if stored and (length >= MIN_OVERLAP_ROUNDS or has_same_day(game, stored)):
                return True
        return False


def has_same_day(game: SheetGame, stored: StoredGame) -> bool:
    """An unknown day matches any."""
    day = get_day(game)
    return None in (day, stored.day) or day == stored.day


class StoredGameIndex:
    """Finds stored games that share rounds with a sheet's game without being equal to it."""

    def __init__(self, games: Iterable[StoredGame]) -> None:
        self._by_first_round: dict[frozenset[tuple[str, int]], list[StoredGame]] = {}
        self._by_scores: dict[tuple[str, tuple[int, ...]], list[tuple[StoredGame, int]]] = {}
        for game in games:
            self._by_first_round.setdefault(_get_first_round(game.scores), []).append(game)
            self._index_scores(game)
            # Running totals of several games may have been stored as those of one.
            self._index_scores(replace(game, scores=_accumulate_scores(game.scores)))

    def _index_scores(self, game: StoredGame) -> None:
        for key, scores in game.scores.items():
            for offset in range(len(scores) - MIN_OVERLAP_ROUNDS + 1):
                window = scores[offset : offset + MIN_OVERLAP_ROUNDS]
                self._by_scores.setdefault((key, window), []).append((game, offset))

    def find_shorter_version(self, game: SheetGame) -> StoredGame | None:
        """Returns the stored game that `game` continues, as in a sheet that has grown."""
        scores = get_scores(game)
        return next((s for s in self._list_same_start(game) if _starts_with(scores, s.scores)), None)

    def contains(self, game: SheetGame) -> bool:
        """Whether `game` is stored in another form: longer, with a corrected round, or read differently."""
        scores = get_scores(game)
        if any(_starts_with(stored.scores, scores) for stored in self._list_same_start(game)):
            return True
        if self._has_corrected_version(scores):
            return True
        return self._has_overlap(scores) or self._has_overlap(_accumulate_scores(scores))

    def _list_same_start(self, game: SheetGame) -> list[StoredGame]:
        candidates = self._by_first_round.get(_get_first_round(get_scores(game)), [])
        is_long = len(game.rounds) >= MIN_OVERLAP_ROUNDS
        return [
            stored for stored in candidates if has_same_day(game, stored) or (is_long and _is_long(stored))
        ]

    def _has_corrected_version(self, scores: ScoresByPlayer) -> bool:
        """Whether a stored game has the same players, and differs in only one of many common rounds."""
        for key, column in scores.items():
            for offset in range(MIN_OVERLAP_ROUNDS + 1):  # the corrected round may be in the first windows
                window = column[offset : offset + MIN_OVERLAP_ROUNDS]
                for stored, stored_offset in self._by_scores.get((key, window), []):
                    if stored_offset == offset and _differs_in_one_round(scores, stored.scores):
                        return True
        return False

    def _has_overlap(self, scores: ScoresByPlayer) -> bool:
        matching_keys: dict[tuple[int, int], set[str]] = {}
        for key, column in scores.items():
            for stored, offset in self._by_scores.get((key, column[:MIN_OVERLAP_ROUNDS]), []):
                end = offset + len(column)
                if end <= len(stored.scores[key]) and stored.scores[key][offset:end] == column:
                    keys = matching_keys.setdefault((stored.pk, offset), set())
                    keys.add(key)
                    if len(keys) > 1:
                        return True
        return False


def _differs_in_one_round(scores: ScoresByPlayer, other: ScoresByPlayer) -> bool:
    if scores.keys() != other.keys():
        return False
    rounds, other_rounds = (zip(*(game[key] for key in scores), strict=True) for game in (scores, other))
    is_equal = list(map(eq, rounds, other_rounds, strict=False))
    return len(is_equal) >= MIN_CORRECTED_GAME_ROUNDS and is_equal.count(False) == 1


def _accumulate_scores(scores: ScoresByPlayer) -> ScoresByPlayer:
    return {key: tuple(accumulate(column)) for key, column in scores.items()}


def _is_long(stored: StoredGame) -> bool:
    return all(len(scores) >= MIN_OVERLAP_ROUNDS for scores in stored.scores.values())


def _get_first_round(scores: ScoresByPlayer) -> frozenset[tuple[str, int]]:
    return frozenset((key, column[0]) for key, column in scores.items())


def _starts_with(scores: ScoresByPlayer, prefix: ScoresByPlayer) -> bool:
    return all(scores[key][: len(column)] == column for key, column in prefix.items())


def load_stored_games(games: QuerySet[Game]) -> list[StoredGame]:
    rounds: dict[int, list[list[int | None]]] = {}
    saved_rounds = Round.objects.saved().filter(game__in=games).order_by("position")
    for game_id, scores in saved_rounds.values_list("game", "scores"):
        rounds.setdefault(game_id, []).append(scores)
    columns: dict[int, ScoresByPlayer] = {}
    names: dict[int, dict[str, str]] = {}
    seats = Seat.objects.filter(game__in=games).values_list("game", "side", "player__key", "player__name")
    for game_id, side, key, name in seats:
        column = tuple((scores[side] or 0) if side < len(scores) else 0 for scores in rounds.get(game_id, []))
        columns.setdefault(game_id, {})[key] = column
        names.setdefault(game_id, {})[key] = name
    return [
        StoredGame(pk, uid, timezone.localdate(started_at) if batch_id else None, columns[pk], names[pk])
        for pk, uid, started_at, batch_id in games.values_list("pk", "uid", "started_at", "import_batch")
        if pk in rounds
    ]
