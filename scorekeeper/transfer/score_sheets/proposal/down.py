"""Finds the tables of a sheet with a row for each player, and transposes them."""

from dataclasses import dataclass, field

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import (
    Cell,
    CellType,
    Row,
    check_dimensions,
    format_column,
    get_cell,
    list_filled_cells,
)
from scorekeeper.transfer.score_sheets.mapping import Field, Record, Table
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.rows import find_gap_rows, is_name, is_title
from scorekeeper.transfer.score_sheets.proposal.series import is_counter


@dataclass
class Block:
    titles: list[Row]
    rows: list[Row] = field(default_factory=list)
    names: dict[str, Cell] = field(default_factory=dict)  # by keyword


def find_row_name(row: Row) -> Cell | None:
    """Returns the last word before the first number of `row`, if it could be a name."""
    index = next((index for index, cell in enumerate(row) if cell.is_numeric and index), 0)
    cells = [cell for cell in row[:index] if not cell.is_blank]
    if not cells or not is_name(cells[-1]) or is_title(row):
        return None
    return cells[-1]


def is_label_row(row: Row) -> bool:
    """Whether `row` numbers or dates the rounds, as "Name, Round 1, Round 2" and ", 1, 2, 3" do."""
    if row[0].is_numeric or row[0].ordinal is not None or (is_name(row[0]) and row[-1].number is not None):
        return False
    cells = list_filled_cells(row[1:])
    numbers = [cell.number for cell in cells if cell.number is not None]
    if numbers:
        return row[0].type != CellType.DATE and numbers[0] == 1 and is_counter(numbers)
    return sum(cell.ordinal is not None or cell.date is not None for cell in cells) > 1


def find_tables_down(rows: list[Row], comment_rows: set[int], context: ProposalContext) -> list[Table]:
    gap_rows = find_gap_rows(rows)
    blocks: list[Block] = []
    titles: list[Row] = []
    for row in rows:
        is_labels = is_label_row(row) or _is_heading_row(row)
        if row[0].row in comment_rows or (is_title(row) and not is_labels):
            titles.append(row)
            continue
        name = None if is_labels else find_row_name(row)
        block = blocks[-1] if blocks else None
        is_separated = bool(titles) or is_labels or row[0].row in gap_rows
        if block is None or (block.names and is_separated) or (name and name.keyword in block.names):
            block = Block(titles)
            blocks.append(block)
        titles = []
        block.rows.append(row)
        if name:
            block.names[name.keyword] = name
    blocks = _merge_blocks(blocks, context)
    cell_count = sum(len(block.rows) * max(map(len, block.rows)) for block in blocks)
    check_dimensions(row_count=0, column_count=0, cell_count=cell_count // 2)
    return [_transpose_block(block, is_only=len(blocks) == 1) for block in blocks]


def _is_heading_row(row: Row) -> bool:
    cells = list_filled_cells(row[1:])
    return len(cells) > 1 and all(keywords.is_heading_keyword(cell.keyword) for cell in cells)


def _merge_blocks(blocks: list[Block], context: ProposalContext) -> list[Block]:
    """Joins blocks that only an empty row or a remark separates."""
    merged: list[Block] = []
    for block in blocks:
        if merged and _continues_block(merged[-1], block, context):
            merged[-1].rows.extend(block.rows)
            merged[-1].names.update(block.names)
        elif block.names:
            merged.append(block)
    return merged


def _continues_block(previous: Block, block: Block, context: ProposalContext) -> bool:
    if not block.names:
        return True
    if is_label_row(block.rows[0]) or not previous.names.keys().isdisjoint(block.names):
        return False
    if len(previous.names) < 2 or len(block.names) < 2:
        return True
    if block.titles:
        return False
    name = next(iter(block.names.values()))
    message = gettext("Cell %(cell)s follows an empty row. Is this another game, or more players?")
    return not context.resolve_split(message, name, name.address, provisional=True)


def _transpose_block(block: Block, *, is_only: bool) -> Table:
    name_column = min(cell.column for cell in block.names.values())
    fields = []
    for row in block.rows:
        heading = get_cell(row, name_column)
        fields.append(Field(heading, heading.address, str(heading.row)))
    leading_cells = [row[:name_column] for row in block.rows if list_filled_cells(row[:name_column])]
    titles = (*block.titles, *leading_cells)
    records: list[Record] = []
    follows_gap = False
    for column in range(name_column + 1, max(map(len, block.rows))):
        cells = tuple(get_cell(row, column) for row in block.rows)
        if not list_filled_cells(cells):
            follows_gap = True
            continue
        reference = format_column(column) if is_only else f"{cells[0].address}:{cells[-1].address}"
        records.append(Record(cells, reference, () if records else titles, follows_gap=follows_gap))
        follows_gap = False
    return Table(tuple(fields), tuple(records))
