"""Asks about a record that would be read as a round, although its words or numbers suggest otherwise."""

from operator import add

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell, CellType
from scorekeeper.transfer.score_sheets.mapping import RecordRole
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.entries import Entry, list_rounds, split_segments
from scorekeeper.transfer.score_sheets.proposal.plausibility import MIN_EVIDENCE_ROUNDS, MIN_TYPICAL_SCORE
from scorekeeper.transfer.score_sheets.proposal.totals import STARTING_SIGNALS


def check_doubtful_rounds(entries: list[Entry], context: ProposalContext) -> None:
    for segment in split_segments(list_rounds(entries), STARTING_SIGNALS):
        for entry in [*_list_rankings(segment), *_list_parenthesized_totals(segment)]:
            message = gettext("Cell %(cell)s begins a row that could be a round or a summary. Which is it?")
            _ask_role(message, entry.first_cell, entry, context)
        for entry in segment:
            _check_words(entry, context)


def _list_rankings(segment: list[Entry]) -> list[Entry]:
    """Returns the first or last entry if it numbers the players, as seats or ranks do."""
    if len(segment) <= MIN_EVIDENCE_ROUNDS or max(max(entry.scores) for entry in segment) < MIN_TYPICAL_SCORE:
        return []
    ranks = list(range(1, len(segment[0].scores) + 1))
    return [e for e in (segment[0], segment[-1]) if e.round_number is None and sorted(e.scores) == ranks]


def _list_parenthesized_totals(segment: list[Entry]) -> list[Entry]:
    """Parentheses usually mean a loss, but not if the numbers equal the totals so far."""
    totals = (0,) * len(segment[0].scores)
    matches = []
    for entry in segment:
        if entry.first_cell.text.startswith("(") and not any(map(add, totals, entry.scores, strict=True)):
            matches.append(entry)
        else:
            totals = tuple(map(add, totals, entry.scores, strict=True))
    return matches


def _check_words(entry: Entry, context: ProposalContext) -> None:
    for cell in entry.record.cells:
        if cell.type != CellType.TEXT:
            continue
        if keywords.VOID_ROUND.search(cell.keyword):
            _ask_role(gettext("Does the round of cell %(cell)s count?"), cell, entry, context)
        elif entry.round_number is None and not entry.label and _is_partial_score_label(cell, entry):
            message = gettext(
                "Cell %(cell)s may name only a part of a round's score. "
                "A round needs one row, with each player's whole score. What is this row?"
            )
            _ask_role(message, cell, entry, context)


def _is_partial_score_label(cell: Cell, entry: Entry) -> bool:
    is_part = keywords.MELD.fullmatch(cell.keyword) or keywords.ADJUSTMENT.fullmatch(cell.keyword)
    first_cell = entry.first_cell
    return bool(is_part) and (cell.row, cell.column) < (first_cell.row, first_cell.column)


def _ask_role(message: str, cell: Cell, entry: Entry, context: ProposalContext) -> None:
    reference = entry.record.reference
    if context.get_record_role(reference) is None:
        context.ask_role(message, cell, reference, RecordRole.SCORES, RecordRole.IGNORE)
