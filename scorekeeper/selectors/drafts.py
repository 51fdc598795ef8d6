"""A round with its entries, as the rules library sees it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import rummy
from scorekeeper.models import AlternativeEntry, Entry, Game, Round, Seat
from scorekeeper.models.entry import HandState
from scorekeeper.models.notation import evaluate_sum

# Lets a save run the solver before its write transaction, and reuse the result inside it.
_review_round = lru_cache(maxsize=64)(rummy.review_round)
_compute_score_limits = lru_cache(maxsize=64)(rummy.compute_score_limits)


@dataclass(frozen=True)
class TooFewCards:
    entry: Entry


@dataclass(frozen=True)
class ImpossiblePoints:
    """A typed number that the pack cannot give. `entry` is None for the sum of all scores."""

    entry: Entry | None
    points: int
    limit: int


type ReviewWarning = TooFewCards | ImpossiblePoints


@dataclass
class Draft:
    round: Round
    rules: rummy.Rules
    entries: list[Entry]  # in the library's seat order; not stored until their first operation
    alternatives: list[AlternativeEntry] = field(default_factory=list)
    is_transient: bool = False  # it belongs to no stored game, and services only change it in memory

    def __post_init__(self) -> None:
        if self.round.decks:
            self.rules = self.rules.replace(decks=self.round.decks)

    @property
    def correcting(self) -> bool:
        return self.round.status == Round.Status.CORRECTING

    @property
    def clockwise(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: entry.seat.position)

    @property
    def complete(self) -> bool:
        return all(map(self.is_finished, self.entries))

    @property
    def library_entries(self) -> tuple[rummy.AnyEntry, ...]:
        return tuple(entry.to_library_entry(self.rules) for entry in self.entries)

    @property
    def answers(self) -> tuple[rummy.Answer, ...]:
        indexes = {entry.seat_id: index for index, entry in enumerate(self.entries)}
        return tuple(
            rummy.Answer(indexes[seat_id], rummy.Card.from_code(code), copy, points)
            for seat_id, code, copy, points in self.round.answers
            if seat_id in indexes
        )

    @property
    def gone_out(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_out]

    @property
    def digest(self) -> str:
        """Changes whenever the rules, an entry or an alternative does."""
        versions = [(entry.seat_id, entry.version) for entry in self.entries]
        alternatives = [alternative.version for alternative in self.alternatives]
        return hashlib.blake2s(repr((self.rules, versions, alternatives)).encode(), digest_size=6).hexdigest()

    def find_entry(self, seat_id: int | None) -> Entry | None:
        return next((entry for entry in self.entries if entry.seat_id == seat_id), None)

    def get_index(self, entry: Entry) -> int:
        """Returns the seat of `entry` as the library counts it."""
        return [other.seat_id for other in self.entries].index(entry.seat_id)

    def list_alternatives(self, entry: Entry) -> list[AlternativeEntry]:
        return [alternative for alternative in self.alternatives if alternative.seat_id == entry.seat_id]

    def list_conflicts(self) -> list[Entry]:
        """Returns the entries that have a different alternative."""
        return [
            entry
            for entry in self.clockwise
            if not all(alternative.is_equivalent(entry) for alternative in self.list_alternatives(entry))
        ]

    def replace_entry(self, entry: Entry) -> Draft:
        """Returns a draft that has `entry` instead of the current entry of its seat."""
        entries = [entry if other.seat_id == entry.seat_id else other for other in self.entries]
        return Draft(self.round, self.rules, entries)

    def count_copies(self, card: rummy.Card) -> int:
        return self.rules.count_copies(card, len(self.entries))

    def is_hand_forgiven(self, entry: Entry) -> bool:
        if self.rules.partner_hand_counts or not self.rules.teams:
            return False
        draft = self.replace_entry(entry)
        return rummy.is_hand_forgiven(self.rules, draft.library_entries, draft.get_index(entry))

    def is_hand_missing(self, entry: Entry) -> bool:
        """Whether the hand of `entry` counts, and has not been entered."""
        if entry.is_plain_number or entry.hand_state is not HandState.NOT_ENTERED:
            return False
        return not self.is_hand_forgiven(entry)

    def list_missing_hands(self) -> list[Entry]:
        return list(filter(self.is_hand_missing, self.entries))

    def has_outdated_points(self, entry: Entry) -> bool:
        """Whether `entry` was typed for rules that ask for points differently. Saved rounds stay as typed."""
        is_open = self.round.status == Round.Status.OPEN
        return is_open and entry.by_points and entry.points_apart != self.rules.needs_separate_points

    def is_finished(self, entry: Entry) -> bool:
        """Whether its author confirmed `entry`, and it has all that the round now needs from it."""
        return entry.done and not self.is_hand_missing(entry) and not self.has_outdated_points(entry)

    def list_going_out_candidates(self) -> list[Entry]:
        """Returns the answers to "Who went out?", or nothing if it need not be asked."""
        if len(self.gone_out) > 1:
            return self.gone_out
        if self.gone_out or self.round.going_out_settled or not self.rules.depends_on_going_out:
            return []
        by_points = [entry for entry in self.entries if entry.by_points]
        return [entry for entry in by_points if entry.hand_state is not HandState.HOLDING]

    def arrange(self) -> rummy.Reading:
        """Returns the best reading so far, also of an unfinished round."""
        if self.complete:
            return self.review().reading
        return rummy.arrange(self.rules, self.library_entries, self.answers)

    def review(self) -> rummy.Review:
        return _review_round(self.rules, self.library_entries, self.answers, self.round.count_anyway)

    def list_warnings(self) -> list[ReviewWarning]:
        """Returns what is doubtful in a complete round, and has not been accepted."""
        review = self.review()
        warnings: list[ReviewWarning] = [TooFewCards(self.entries[found.seat]) for found in review.warnings]
        warnings += self._find_impossible_points(review.reading)
        return [warning for warning in warnings if not self._is_accepted(warning)]

    def is_ready(self, *, ignore_warnings: bool) -> bool:
        if not self.complete or self.list_conflicts() or self.list_going_out_candidates():
            return False
        return self.review().ready and (ignore_warnings or not self.list_warnings())

    def _is_accepted(self, warning: ReviewWarning) -> bool:
        if warning.entry:
            return warning.entry.warnings_accepted
        return all(entry.warnings_accepted for entry in self.entries if entry.by_points)

    def _find_impossible_points(self, reading: rummy.Reading) -> list[ImpossiblePoints]:
        by_points = [entry for entry in self.entries if entry.by_points]
        if not by_points:
            return []
        limits = _compute_score_limits(self.rules, len(self.entries))
        if found := [warning for entry in by_points for warning in _check_typed_points(entry, limits)]:
            return found
        adjustments = sum(entry.adjustment for entry in self.entries)
        score_sum = sum(score.total for score in reading.players) - adjustments
        return list(_check_range(None, score_sum, limits.min_sum, limits.max_sum))


def _check_typed_points(entry: Entry, limits: rummy.ScoreLimits) -> Iterator[ImpossiblePoints]:
    points = evaluate_sum(entry.points) or 0
    if entry.points_apart:
        yield from _check_range(entry, points, 0, limits.max_melded)
        yield from _check_range(entry, abs(evaluate_sum(entry.hand_points) or 0), 0, limits.max_hand)
    else:
        yield from _check_range(entry, points, limits.min_score, limits.max_score)


def _check_range(entry: Entry | None, points: int, minimum: int, maximum: int) -> Iterator[ImpossiblePoints]:
    if not minimum <= points <= maximum:
        yield ImpossiblePoints(entry, points, minimum if points < minimum else maximum)


def build_draft(round_: Round, rules: rummy.Rules, seats: Sequence[Seat], stored: Sequence[Entry]) -> Draft:
    """An open round has an entry for each seat that is playing; any other, for each seat that played it."""
    by_seat = {entry.seat_id: entry for entry in stored}
    is_open = round_.status == Round.Status.OPEN
    entries = []
    for seat in sorted(seats, key=lambda seat: seat.number):
        takes_part = not seat.left if is_open else seat.pk in by_seat
        if takes_part:
            entry = by_seat.get(seat.pk) or Entry(round=round_, by_points=seat.player.by_points)
            entry.seat = seat
            entries.append(entry)
    return Draft(round_, rules, entries)


def load_entries(game: Game, seats: Sequence[Seat], rounds: Sequence[Round]) -> list[Draft]:
    """Returns a draft for each of `rounds`, without alternatives."""
    entries = Entry.objects.filter(round__in=[round_.pk for round_ in rounds])
    return build_drafts(game, seats, rounds, entries)


def build_drafts(
    game: Game, seats: Sequence[Seat], rounds: Sequence[Round], entries: Iterable[Entry]
) -> list[Draft]:
    stored: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        stored[entry.round_id].append(entry)
    history = game.rules_history
    return [
        build_draft(round_, history.get_rules(round_.position), seats, stored[round_.pk]) for round_ in rounds
    ]
