"""Proposes each record's role from its label. `totals` then judges by the numbers."""

from itertools import pairwise, zip_longest

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell, CellType, join_cells
from scorekeeper.transfer.score_sheets.mapping import FieldMapping, FieldRole, Record, RecordRole, Table
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.entries import Entry, list_field_indexes


def propose_labelled_roles(
    table: Table, fields: tuple[FieldMapping, ...], entries: list[Entry], context: ProposalContext
) -> None:
    label_indexes = _list_label_indexes(table, fields)
    first_player_index = min(list_field_indexes(fields, FieldRole.PLAYER), default=len(fields))
    for entry, following in zip_longest(entries, table.records[1:]):
        label = _find_label(entry, fields, label_indexes, first_player_index)
        entry.label = label or _find_title_label(entry.record, following)
        role = context.get_record_role(entry.record.reference) or _propose_role(entry)
        if not entry.score_cells:  # the table has no players
            role = RecordRole.IGNORE
        entry.is_role_settled = role is not None
        entry.role = role or RecordRole.SCORES
    for previous, entry in pairwise(entries):
        if _is_equals_sign(previous) and not entry.is_role_settled:
            entry.role, entry.is_role_settled = RecordRole.TOTALS, True


def _is_equals_sign(entry: Entry) -> bool:
    """Whether `entry` is the "=" of "Ann: 85 140 = 225", for every player."""
    return not any(entry.scores) and {cell.text for cell in entry.score_cells} == {"="}


def check_unknown_labels(entries: list[Entry], context: ProposalContext) -> None:
    """Asks about a label such as "Bonus", and about a record without the number that the others have."""
    unsettled = [entry for entry in entries if not entry.is_role_settled]
    is_numbered = 2 * sum(entry.round_number is not None for entry in entries) >= len(unsettled)
    for entry in unsettled:
        if entry.round_number is not None:
            continue
        has_total_note = any(cell.keyword in ("total", "totals") for cell in entry.record.cells)
        if entry.label or has_total_note or is_numbered:
            message = gettext("Cell %(cell)s begins a row that could be a round or the totals. Which is it?")
            roles = (RecordRole.SCORES, RecordRole.TOTALS, RecordRole.IGNORE)
            context.ask_role(message, entry.label or entry.first_cell, entry.record.reference, *roles)


def _list_label_indexes(table: Table, fields: tuple[FieldMapping, ...]) -> list[int]:
    """Returns the fields in which a word says what its record is. Past the first player they are unnamed."""
    indexes = []
    is_past_first_player = False
    for index, field in enumerate(fields):
        if is_past_first_player and table.fields[index].heading.text:
            continue
        is_free_text = False
        if field.role == FieldRole.IGNORE:
            cells = [record.cells[index] for record in table.records]
            words = [cell for cell in cells if cell.type == CellType.TEXT]
            word_count = sum(not keywords.is_summary_keyword(cell.keyword) for cell in words)
            is_named = bool(table.fields[index].heading.text) and not any(cell.is_numeric for cell in cells)
            is_free_text = (is_named and word_count > 0) or 2 * word_count > len(cells)
        if not is_free_text:
            indexes.append(index)
        is_past_first_player = is_past_first_player or field.role == FieldRole.PLAYER
    return indexes


def _find_label(
    entry: Entry, fields: tuple[FieldMapping, ...], label_indexes: list[int], first_player_index: int
) -> Cell | None:
    record = entry.record
    if record.label:
        return record.label
    for index in label_indexes:
        cell = record.cells[index]
        if cell.type == CellType.TEXT and cell.ordinal is None and not cell.is_blank:
            if keywords.is_summary_keyword(cell.keyword):
                return cell
            # Other words in a player's, game's or date's field are that field's own values.
            is_label_field = fields[index].role in (FieldRole.ROUND, FieldRole.IGNORE)
            is_leading = index < first_player_index
            if is_label_field and is_leading and not keywords.WEEKDAY.fullmatch(cell.keyword):
                return cell
    return None


def _find_title_label(record: Record, following: Record | None) -> Cell | None:
    """Returns "Total" from the row above `record`, unless it is the title of a table with several records."""
    if record.follows_names and following and not (following.follows_names or following.titles):
        return None
    if record.titles and keywords.is_summary_keyword((title := join_cells(record.titles[-1])).keyword):
        return title
    return None


def _propose_role(entry: Entry) -> RecordRole | None:
    if not any(entry.lineup):
        return RecordRole.IGNORE  # numbered, but never played
    if _is_equals_sign(entry):
        return RecordRole.IGNORE
    if entry.label and keywords.PLAIN_TOTAL.fullmatch(entry.label.keyword):
        return RecordRole.TOTALS  # a spreadsheet's row of totals may also add up the round numbers
    if entry.round_number is not None:
        return RecordRole.SCORES
    if entry.label and not any(cell.is_numeric for cell in entry.score_cells):
        return RecordRole.IGNORE  # notes, in a sheet with the names down
    if entry.label and keywords.TOTAL.fullmatch(entry.label.keyword):
        return RecordRole.TOTALS
    if entry.label and keywords.STATISTIC.fullmatch(entry.label.keyword):
        return RecordRole.IGNORE
    return None
