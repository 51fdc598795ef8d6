"""Finds the rows that hold the players' names."""

from dataclasses import dataclass, field
from itertools import groupby

from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell, CellType, Row, get_cell, list_filled_cells
from scorekeeper.transfer.score_sheets.mapping import RecordRole
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.rows import count_numeric_cells, is_name, is_title


@dataclass(frozen=True)
class Header:
    cells: Row
    subheadings: dict[int, Cell] = field(default_factory=dict)  # by column
    subheading_row: int | None = None

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(cell.keyword for cell in self.cells)


def find_headers(rows: list[Row], context: ProposalContext) -> dict[int, Header]:
    """Returns the headers by row number. A header is the last row of words above a row of scores."""
    indexes = _find_header_indexes(rows, context, min_score_count=2)
    indexes = indexes or _find_header_indexes(rows, context, min_score_count=1)
    _check_rows_above(rows[: indexes[0]] if indexes else rows, context)
    headers: dict[int, Header] = {}
    known_names: set[str] = set()
    for index in indexes:
        previous_row = rows[index - 1] if index else None
        header = _build_header(rows[index], previous_row)
        if known_names and previous_row and known_names.isdisjoint(header.key):
            _check_unfamiliar_header(header, previous_row, context)
        known_names.update(key for key in header.key if key)
        headers[header.cells[0].row] = header
    return headers


def _find_header_indexes(rows: list[Row], context: ProposalContext, min_score_count: int) -> list[int]:
    indexes = []
    candidate: int | None = None
    is_chosen = False
    for index, row in enumerate(rows):
        role = context.get_record_role(str(row[0].row))
        if role == RecordRole.NAMES or (role is None and not is_chosen and _is_header_candidate(row)):
            candidate, is_chosen = index, role is not None
        elif candidate is not None and _is_score_row(row, min_score_count, context):
            indexes.append(candidate)
            candidate, is_chosen = None, False
    return indexes


def _is_header_candidate(row: Row) -> bool:
    if count_numeric_cells(row):
        return False
    words = [cell for cell in row if cell.type == CellType.TEXT]
    return len(words) > 1 and not keywords.GAME_TITLE.fullmatch(" ".join(cell.keyword for cell in words[-2:]))


def _is_score_row(row: Row, min_score_count: int, context: ProposalContext) -> bool:
    numeric_count = count_numeric_cells(row)
    if context.is_space_separated and not row[0].is_numeric and 2 * numeric_count < len(row):
        return False
    return numeric_count >= min_score_count and not is_title(row)


def _check_rows_above(rows: list[Row], context: ProposalContext) -> None:
    for row in rows:
        cells = list_filled_cells(row)
        is_scores = count_numeric_cells(row) > 1 and all(c.is_numeric or c.date or c.ordinal for c in cells)
        if is_scores and context.get_record_role(str(row[0].row)) != RecordRole.IGNORE:
            message = gettext(
                "Cell %(cell)s has no row of names above it. Put the players' names across the top."
            )
            raise ValidationError(message % {"cell": cells[0].description})


def _build_header(row: Row, previous_row: Row | None) -> Header:
    """Merges the two rows if `row` holds subheadings such as "Score" and "Total"."""
    if previous_row is None or count_numeric_cells(previous_row) or not _has_subheadings(row, previous_row):
        return Header(row)
    cells, subheadings = [], {}
    name: Cell | None = None
    for column in range(max(len(row), len(previous_row))):
        upper, lower = get_cell(previous_row, column), get_cell(row, column)
        name = upper if is_name(upper) else None if upper.text else name
        if name and lower.text and (name is upper or not _is_shared_heading(lower)):
            cells.append(name._replace(column=column))
            subheadings[column] = lower
        else:
            cells.append((upper if upper.text else lower)._replace(row=upper.row))
    return Header(tuple(cells), subheadings, row[0].row)


def _has_subheadings(row: Row, previous_row: Row) -> bool:
    # A name may be repeated over each of its columns.
    name_groups = groupby(previous_row, lambda cell: cell.keyword)
    first_cells = [next(cells) for _, cells in name_groups]
    below_names = [get_cell(row, cell.column) for cell in first_cells if is_name(cell)]
    if len(below_names) < 2:
        return False
    if len({cell.keyword for cell in below_names}) > 1:
        return False
    # "Plus, Minus, Plus, Minus" are subheadings, but "Ann, Ben, , Ann, Ben" are the names under two titles.
    return not is_name(below_names[0]) or bool(get_cell(row, below_names[1].column - 1).text)


def _is_shared_heading(cell: Cell) -> bool:
    """Whether `cell` heads a column about the round, and not about one player."""
    return any(p.fullmatch(cell.keyword) for p in (keywords.DATE, keywords.GAME, keywords.ANNOTATION)) or (
        cell.keyword in ("round", "#")
    )


def _check_unfamiliar_header(header: Header, previous_row: Row, context: ProposalContext) -> None:
    """Asks about words that share nothing with the earlier headers, and may be a remark or a typing error."""
    cells = list_filled_cells(header.cells)
    reference = str(cells[0].row)
    follows_round = previous_row[0].row + 1 == cells[0].row and not is_title(previous_row)
    is_lower_case = any(cell.text.islower() for cell in cells)
    if (
        is_lower_case
        and (follows_round or context.is_space_separated)
        and not context.get_record_role(reference)
    ):
        message = gettext(
            "Cell %(cell)s is where a score should be. Does its row name the players of a new game?"
        )
        context.ask_role(message, cells[0], reference, RecordRole.NAMES, RecordRole.IGNORE)
