"""Finds the tables of a sheet whose headings go across."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.dates import YEARLESS_DATE
from scorekeeper.transfer.score_sheets.grid import (
    Cell,
    CellType,
    Row,
    check_dimensions,
    format_column,
    get_cell,
    join_cells,
    list_filled_cells,
)
from scorekeeper.transfer.score_sheets.mapping import Field, Record, RecordRole, Table
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.headers import Header, find_headers
from scorekeeper.transfer.score_sheets.proposal.rows import (
    YEAR,
    count_numeric_cells,
    find_gap_rows,
    is_name,
    is_title,
)
from scorekeeper.transfer.score_sheets.proposal.series import is_counter
from scorekeeper.transfer.score_sheets.proposal.side_by_side import split_side_by_side
from scorekeeper.transfer.score_sheets.proposal.worded_rows import is_like_scores, parse_worded_totals


@dataclass
class Block:
    """The rows under one header, and under its repetitions. The records are not yet aligned with it."""

    header: Header
    records: list[Record] = field(default_factory=list)


def find_tables_across(
    rows: list[Row], comment_rows: set[int], context: ProposalContext, *, is_long: bool
) -> list[Table]:
    blocks = _find_blocks(rows, comment_rows, context)
    widths = [max(len(block.header.cells), *(len(r.cells) for r in block.records)) for block in blocks]
    cell_count = sum(width * len(block.records) for block, width in zip(blocks, widths, strict=True))
    check_dimensions(row_count=0, column_count=0, cell_count=cell_count // 2)
    tables = [_align_block(block) for block in blocks]
    return tables if is_long else [part for table in tables for part in split_side_by_side(table, context)]


def _find_blocks(rows: list[Row], comment_rows: set[int], context: ProposalContext) -> list[Block]:
    headers = find_headers([row for row in rows if row[0].row not in comment_rows], context)
    gap_rows = find_gap_rows(rows)
    blocks: list[Block] = []
    titles: list[Row] = []
    follows_gap = follows_names = False
    for row in rows:
        number = row[0].row
        follows_gap = follows_gap or number in gap_rows
        if header := headers.get(number):
            if not blocks or header.key != blocks[-1].header.key:
                blocks.append(Block(header))
            follows_names = True
        elif blocks and number == blocks[-1].header.subheading_row:
            continue
        elif blocks and blocks[-1].records and (totals := parse_worded_totals(row, blocks[-1].header.cells)):
            label = list_filled_cells(row)[0]._replace(keyword="total")
            blocks[-1].records.append(Record(totals, str(number), (), label))
        elif not blocks or number in comment_rows or (is_title(row) and not _is_chosen_record(row, context)):
            titles.append(row)
        else:
            if titles and not follows_names:
                _check_title(titles[-1], comment_rows, gap_rows, blocks[-1], context)
            follows_rule = number in context.ruled_rows
            record = Record(row, str(number), tuple(titles), None, follows_gap, follows_names, follows_rule)
            blocks[-1].records.append(record)
            titles, follows_gap, follows_names = [], False, False
    if blocks and titles and is_like_scores(titles[0], is_space_separated=context.is_space_separated):
        _check_title(titles[0], comment_rows, gap_rows, blocks[-1], context)
    return [block for block in blocks if block.records]


def _is_chosen_record(row: Row, context: ProposalContext) -> bool:
    return context.get_record_role(str(row[0].row)) in (RecordRole.SCORES, RecordRole.TOTALS)


def _check_title(
    title: Row, comment_rows: set[int], gap_rows: set[int], block: Block, context: ProposalContext
) -> None:
    """Asks about words that follow a round, where a score should be."""
    number = title[0].row
    if (
        not block.records
        or number in comment_rows
        or number in gap_rows
        or context.get_record_role(str(number))
    ):
        return
    cell = list_filled_cells(title)[0]
    is_in_score_column = get_cell(block.records[-1].cells, cell.column).is_numeric
    if not is_in_score_column or not is_name(get_cell(block.header.cells, cell.column)):
        return
    title_text = join_cells(title)
    is_known = keywords.GAME_TITLE.fullmatch(title_text.keyword) or keywords.is_summary_keyword(cell.keyword)
    is_dated = title_text.date or YEAR.search(title_text.text) or YEARLESS_DATE.search(title_text.keyword)
    if not is_known and not is_dated and cell.ordinal is None:
        message = gettext("Cell %(cell)s is where a score should be. Correct it, or leave its row out.")
        context.ask_role(message, cell, str(number), RecordRole.IGNORE)


def _align_block(block: Block) -> Table:
    header = block.header
    rounds = [r.cells for r in block.records if not keywords.is_summary_keyword(r.cells[0].keyword)]
    width = max(map(len, rounds), default=0)
    # Names that are typed above numbered rows often begin in the column of the numbers.
    offset = int(width == len(header.cells) + 1 and is_name(header.cells[0]) and _has_label_column(rounds))
    fields = []
    for column in range(max(width, len(header.cells) + offset)):
        empty_cell = Cell(header.cells[0].row, column)
        heading = get_cell(header.cells, column - offset) if column >= offset else empty_cell
        subheading = header.subheadings.get(column - offset)
        fields.append(Field(heading, empty_cell.address, format_column(column), subheading))
    starts_with_player = not offset and is_name(header.cells[0])
    number_count = count_numeric_cells(rounds[0]) if rounds else 0
    records = []
    for record in block.records:
        row = record.cells
        # "Total" takes a cell of its own, even where the rounds have none for a label.
        is_shifted = (
            starts_with_player
            and keywords.is_summary_keyword(row[0].keyword)
            and (len(row) > len(fields) or count_numeric_cells(row) >= number_count)
        )
        if is_shifted or len(row) != len(fields):
            cells = tuple(get_cell(row, column + is_shifted) for column in range(len(fields)))
            records.append(replace(record, cells=cells, label=row[0] if is_shifted else None))
        else:
            records.append(record)
    return Table(tuple(fields), tuple(records))


def _has_label_column(rows: list[Row]) -> bool:
    cells = list_filled_cells(row[0] for row in rows)
    if all(cell.type in (CellType.DATE, CellType.TEXT) for cell in cells):
        return bool(cells)
    ordinals = [cell.ordinal for cell in cells if cell.ordinal is not None]
    return ordinals == [1] or is_counter(ordinals)
