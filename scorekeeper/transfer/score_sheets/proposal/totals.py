"""Finds rows of totals by their numbers, and derives what they prove about the rounds above them."""

from collections import deque
from enum import Enum, auto
from itertools import pairwise
from operator import add, sub

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.mapping import DEFAULT_TARGET, RecordRole
from scorekeeper.transfer.score_sheets.proposal.alternating import find_alternating_totals
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.entries import (
    SEPARATING,
    Entry,
    Signal,
    list_rounds,
    split_segments,
)
from scorekeeper.transfer.score_sheets.proposal.running_totals import UNLIKELY_ROUND_SCORE

type Scores = tuple[int, ...]

MIN_SUSPICIOUS_TOTAL = 150
RECENT_START_COUNT = 2
STARTING_SIGNALS = Signal.NEW_GAME | Signal.DATE | Signal.NAMES
RARE_MATCH_RATIO = 20
# How far a miscalculated total may be from the sum, as a share of the highest sum.
TOLERANCE = 0.1
RULED_TOLERANCE = 0.3


class Match(Enum):
    """How surely an unlabelled row is a row of totals."""

    POSSIBLE = auto()
    CERTAIN = auto()


class RoundSums:
    """The rounds seen so far, with their sums from each position at which a game may have begun."""

    def __init__(self, player_count: int) -> None:
        self.rounds: list[Entry] = []
        self._prefix_sums: list[Scores] = [(0,) * player_count]
        self._certain_start = 0
        self._matched_start = 0  # of the last totals, which later totals may carry forward
        self._recent_starts: deque[int] = deque(maxlen=RECENT_START_COUNT)

    def append(self, entry: Entry) -> None:
        if entry.signals & (Signal.NEW_GAME | Signal.TOTALS):
            self._certain_start = len(self.rounds)
        if entry.signals & SEPARATING:
            self._recent_starts.append(len(self.rounds))
        self.rounds.append(entry)
        self._prefix_sums.append(tuple(map(add, self._prefix_sums[-1], entry.scores, strict=True)))

    def close_game(self) -> None:
        self._certain_start = len(self.rounds)

    def list_sums(self) -> list[tuple[int, Scores]]:
        """Returns each start with the sums since then, earliest start first."""
        starts = sorted(
            {0, self._certain_start, self._matched_start, *self._recent_starts} - {len(self.rounds)}
        )
        return [
            (start, tuple(map(sub, self._prefix_sums[-1], self._prefix_sums[start], strict=True)))
            for start in starts
        ]

    def find_start(self, entry: Entry) -> int | None:
        """Returns the position from which the rounds add up to `entry`, and remembers it."""
        for start, sums in self.list_sums():
            if _agree(entry, sums):
                self._matched_start = start
                return start
        return None


def _agree(entry: Entry, sums: Scores) -> bool:
    cells = entry.score_cells
    pairs = [(cell.number, total) for cell, total in zip(cells, sums, strict=True) if cell.is_numeric]
    return bool(pairs) and all(number == total for number, total in pairs)


def propose_unlabelled_totals(entries: list[Entry], context: ProposalContext) -> None:
    rounds = list_rounds(entries)
    if context.choices.running_totals:
        for previous, entry in pairwise(rounds):
            is_last = entry is rounds[-1]
            if is_last and not entry.is_role_settled and entry.scores == previous.scores:
                _set_totals_role(entry)
        return
    _mark_ruled_totals(rounds, context)
    rounds = list_rounds(entries)
    for segment in split_segments(rounds):
        _mark_alternating_totals(segment)
        if segment[0] is rounds[0] or segment[0].signals & Signal.NAMES:
            _check_leading_totals(segment, context)
    rounds = list_rounds(entries)
    matches = _find_matches(rounds, context.choices.target or DEFAULT_TARGET)
    # A sheet that totals its evenings does so regularly. Among many, one evening adds up by chance.
    segment_count = len(split_segments(rounds))
    is_rare = len(matches) * RARE_MATCH_RATIO <= segment_count
    for entry, match in matches:
        could_be_round = max(entry.scores) < UNLIKELY_ROUND_SCORE
        if is_rare and could_be_round:
            continue
        if match is Match.CERTAIN and not (could_be_round and 2 * len(matches) < segment_count - 1):
            _set_totals_role(entry)
        else:
            _ask_role(entry, context)


def _mark_ruled_totals(rounds: list[Entry], context: ProposalContext) -> None:
    """Judges the rows under ruled lines, unless every row has such a line."""
    ruled_count = sum(entry.record.follows_rule for entry in rounds[1:])
    if ruled_count == 0 or ruled_count == len(rounds) - 1 > 1:
        return
    sums = RoundSums(len(rounds[0].score_cells))
    has_ruled_totals = follows_totals = False
    for entry, following in zip(rounds, [*rounds[1:], None], strict=True):
        is_first = follows_totals or not sums.rounds or entry.signals & STARTING_SIGNALS
        follows_totals = False
        if entry.record.follows_rule and not entry.is_role_settled and not is_first:
            start = sums.find_start(entry)
            is_alone = following is None or bool(following.signals & STARTING_SIGNALS)
            if start is not None and len(sums.rounds) - start > 1:
                _set_totals_role(entry)
                sums.close_game()
                has_ruled_totals = follows_totals = True
                if following:
                    following.signals |= Signal.TOTALS
                continue
            if is_alone or has_ruled_totals or _is_nearly_totals(entry, sums, RULED_TOLERANCE, 2):
                _ask_role(entry, context)
        sums.append(entry)


def _find_matches(rounds: list[Entry], target: int) -> list[tuple[Entry, Match]]:
    sums = RoundSums(len(rounds[0].score_cells))
    matches = []
    for entry, following in zip(rounds, [*rounds[1:], None], strict=True):
        if entry.is_role_settled:
            match = None
        elif entry.signals & STARTING_SIGNALS:
            match = _judge_first_entry(entry, following, sums)
        else:
            match = _judge_entry(entry, following, sums, target)
        if match:
            matches.append((entry, match))
        if match is Match.CERTAIN:
            sums.close_game()
        else:
            sums.append(entry)
    return matches


def _set_totals_role(entry: Entry) -> None:
    entry.role, entry.is_role_settled = RecordRole.TOTALS, True


def _mark_alternating_totals(segment: list[Entry]) -> None:
    if totals := find_alternating_totals(segment):
        for entry in totals:
            _set_totals_role(entry)
        for entry in list_rounds(segment[1:]):  # also after a miscalculated total, which begins no game
            entry.is_within_totals = True


def _check_leading_totals(segment: list[Entry], context: ProposalContext) -> None:
    first, *rest = segment
    if len(rest) < 2 or first.is_role_settled or not any(first.scores):
        return
    if first.scores == tuple(map(sum, zip(*(entry.scores for entry in rest), strict=True))):
        _ask_role(first, context)


def _judge_first_entry(entry: Entry, following: Entry | None, sums: RoundSums) -> Match | None:
    """A single row under repeated names or a new date may hold the totals of the rounds before it."""
    if following is not None and not following.signals & STARTING_SIGNALS:
        return None
    start = sums.find_start(entry) if any(entry.scores) else None
    return Match.POSSIBLE if start is not None and len(sums.rounds) - start > 1 else None


def _judge_entry(entry: Entry, following: Entry | None, sums: RoundSums, target: int) -> Match | None:
    is_readable = all(cell.is_numeric or cell.is_blank for cell in entry.score_cells)
    if not sums.rounds or not any(entry.scores) or not is_readable:
        return None
    ends_table = following is None or bool(following.signals & (SEPARATING & ~Signal.DATE))
    ends_day = following is not None and bool(following.signals & Signal.DATE)
    start = sums.find_start(entry)
    if start is None:
        return Match.POSSIBLE if ends_table and _is_nearly_totals(entry, sums, TOLERANCE, 3) else None
    adds_several = len(sums.rounds) - start > 1
    highest = max(entry.scores)
    if sums.rounds[-1].round_number is not None or (adds_several and (ends_table or highest >= target)):
        return Match.CERTAIN
    if ends_table or (adds_several and (ends_day or highest >= MIN_SUSPICIOUS_TOTAL)):
        return Match.POSSIBLE
    return None


def _is_nearly_totals(entry: Entry, sums: RoundSums, tolerance: float, min_round_count: int) -> bool:
    """Whether `entry` equals the totals of half of the players, or is within `tolerance` of all."""
    for start, totals in sums.list_sums():
        pairs = list(zip(totals, entry.scores, strict=True))
        match_count = sum(total == score != 0 for total, score in pairs)
        is_close = all(abs(total - score) <= tolerance * max(totals) for total, score in pairs)
        if len(sums.rounds) - start >= min_round_count and (is_close or 2 * match_count >= sum(entry.lineup)):
            return True
    return False


def _ask_role(entry: Entry, context: ProposalContext) -> None:
    message = gettext("Cell %(cell)s begins a row that could be a round or the totals. Which is it?")
    context.ask_role(message, entry.first_cell, entry.record.reference, RecordRole.SCORES, RecordRole.TOTALS)


def match_totals(entries: list[Entry]) -> bool | None:
    """Marks the rounds that each row of totals adds up.

    Returns whether the totals show the rounds to be running totals, or None if they show nothing.
    """
    sums = RoundSums(len(entries[0].score_cells))
    has_running_totals = None
    marked_count = 0
    for entry in entries:
        if entry.role == RecordRole.SCORES:
            sums.append(entry)
        if entry.role != RecordRole.TOTALS or not sums.rounds:
            continue
        start = sums.find_start(entry)
        if start is None:
            if has_running_totals is None and _agree(entry, sums.rounds[-1].scores):
                has_running_totals = True
            continue
        if len(sums.rounds) - start > 1:
            has_running_totals = False
        is_subtotal = entry.label is not None and keywords.SUBTOTAL.fullmatch(entry.label.keyword)
        if start == marked_count and not is_subtotal:
            sums.rounds[start].starts_totals = True
        elif start == marked_count:
            sums.rounds[start].is_within_totals = True
        for round_entry in sums.rounds[max(start + 1, marked_count) :]:
            round_entry.is_within_totals = True
        marked_count = len(sums.rounds)
    return has_running_totals
