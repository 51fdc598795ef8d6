"""Finds the records that summarize a game's rounds, where no label in a label field says so."""

from itertools import takewhile
from statistics import fmean, median

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import CellType
from scorekeeper.transfer.score_sheets.mapping import RecordRole
from scorekeeper.transfer.score_sheets.numbers import SCORE_STEP
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.entries import Entry, Signal, list_rounds, split_segments
from scorekeeper.transfer.score_sheets.proposal.totals import RARE_MATCH_RATIO

AGGREGATES = (sum, fmean, median, max, min)
MIN_ROUND_COUNT = 2
GAME_SIGNALS = Signal.NEW_GAME | Signal.NAMES | Signal.DATE | Signal.TOTALS


def propose_statistics(entries: list[Entry], context: ProposalContext) -> None:
    """Judges the last records of each game, whose summary may or may not follow an empty row."""
    if context.choices.running_totals:
        return
    for signals in (GAME_SIGNALS, GAME_SIGNALS | Signal.GAP):
        segments = split_segments(list_rounds(entries), signals)
        matches = [(segment, start) for segment in segments if (start := _find_summary_start(segment))]
        is_rare = len(matches) * RARE_MATCH_RATIO <= len(segments)
        for segment, start in matches:
            rounds = segment[:start]
            for entry in segment[start:]:
                if _equals_aggregate(entry, rounds, sums_only=True):
                    continue  # `totals` judges it
                if _is_marked_as_summary(entry, rounds):
                    entry.role, entry.is_role_settled = RecordRole.IGNORE, True
                elif not is_rare:
                    _ask_role(entry, context)
    for segment in split_segments(list_rounds(entries), GAME_SIGNALS):
        for entry in takewhile(_has_statistic_note, reversed(segment)):
            if not entry.is_role_settled:
                _ask_role(entry, context)


def _has_statistic_note(entry: Entry) -> bool:
    return any(
        keywords.AVERAGE.fullmatch(word) or keywords.STATISTIC.fullmatch(word)
        for word in _collect_words([entry])
        if not keywords.POSSIBLE_NAME.fullmatch(word)
    )


def _find_summary_start(segment: list[Entry]) -> int | None:
    """Returns the index from which every entry of `segment` aggregates the entries before that index."""
    for start in range(max(MIN_ROUND_COUNT, len(segment) - len(AGGREGATES)), len(segment)):
        rounds = segment[:start]
        if all(not entry.is_role_settled and _equals_aggregate(entry, rounds) for entry in segment[start:]):
            return start
    return None


def _equals_aggregate(entry: Entry, rounds: list[Entry], *, sums_only: bool = False) -> bool:
    """Allows for a mean that is rounded in either direction."""
    if not any(entry.scores):
        return False
    columns = list(zip(*(round_.scores for round_ in rounds), strict=True))
    return any(
        all(abs(aggregate(column) - score) < 1 for column, score in zip(columns, entry.scores, strict=True))
        for aggregate in (AGGREGATES[:1] if sums_only else AGGREGATES)
    )


def _is_marked_as_summary(entry: Entry, rounds: list[Entry]) -> bool:
    """Whether anything but the equality itself distinguishes `entry` from `rounds`."""
    new_words = _collect_words([entry]) - _collect_words(rounds)  # a dealer may be called Max
    if entry.label or any(map(keywords.is_summary_keyword, new_words)):
        return True
    has_stepped_rounds = not any(score % SCORE_STEP for round_ in rounds for score in round_.scores)
    return has_stepped_rounds and any(score % SCORE_STEP for score in entry.scores)


def _collect_words(entries: list[Entry]) -> set[str]:
    return {cell.keyword for entry in entries for cell in entry.record.cells if cell.type == CellType.TEXT}


def _ask_role(entry: Entry, context: ProposalContext) -> None:
    message = gettext("Cell %(cell)s begins a row that could be a round or a summary. Which is it?")
    context.ask_role(message, entry.first_cell, entry.record.reference, RecordRole.SCORES, RecordRole.IGNORE)


def ignore_labels_after_totals(entries: list[Entry]) -> None:
    """Leaves out records such as "Times out" between a game's totals and the next game."""
    pending: list[Entry] = []
    ignored: list[Entry] = []
    has_rounds = follows_totals = False
    for entry in entries:
        if entry.record.follows_names or entry.signals & Signal.NEW_GAME:
            ignored += pending
            pending, has_rounds, follows_totals = [], False, False
        if entry.role == RecordRole.TOTALS:
            is_subtotal = entry.label and keywords.SUBTOTAL.fullmatch(entry.label.keyword)
            pending, follows_totals = [], has_rounds and not is_subtotal
        elif follows_totals and entry.label and not entry.is_role_settled:
            pending.append(entry)
        elif entry.role == RecordRole.SCORES:
            pending, has_rounds, follows_totals = [], True, False
    for entry in [*ignored, *pending]:
        entry.role, entry.is_role_settled = RecordRole.IGNORE, True
