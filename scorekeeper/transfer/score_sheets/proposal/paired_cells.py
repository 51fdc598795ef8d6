"""Splits a field whose cells hold a score and its running total, as "85/225" does, into two fields."""

from dataclasses import replace

from scorekeeper.transfer.score_sheets.grid import Cell, CellType
from scorekeeper.transfer.score_sheets.mapping import FieldRole, Table
from scorekeeper.transfer.score_sheets.numbers import parse_pair
from scorekeeper.transfer.score_sheets.proposal.rows import is_name
from scorekeeper.transfer.score_sheets.proposal.series import count_accumulations


def split_paired_cells(table: Table) -> Table:
    """The totals are then checked like those of any other field, so a wrong guess is refused."""
    fields = []
    columns = []
    for index, sheet_field in enumerate(table.fields):
        cells = [record.cells[index] for record in table.records]
        fields.append(sheet_field)
        if is_name(sheet_field.heading) and (parts := _split_column(cells)):
            fields.append(replace(sheet_field, role=FieldRole.RUNNING_TOTAL))
            columns += parts
        else:
            columns.append(cells)
    if len(fields) == len(table.fields):
        return table
    rows = zip(table.records, zip(*columns, strict=True), strict=True)
    return Table(tuple(fields), tuple(replace(record, cells=cells) for record, cells in rows))


def _split_column(cells: list[Cell]) -> list[list[Cell]]:
    """Returns the scores and the totals, or nothing if neither part of the pairs adds up the other."""
    if not any(cell.type == CellType.NUMBER_PAIR for cell in cells):
        return []
    pairs = [parse_pair(cell.text) or (cell.number, cell.number) for cell in cells]
    firsts, seconds = zip(*pairs, strict=True)
    total_last_count = count_accumulations(seconds, firsts)[0]
    total_first_count = count_accumulations(firsts, seconds)[0]
    starts_equal = firsts[0] == seconds[0]
    if not (total_last_count or total_first_count or starts_equal):
        return []
    if total_first_count > total_last_count:
        firsts, seconds = seconds, firsts
    scores, totals = [], []
    for cell, score, total in zip(cells, firsts, seconds, strict=True):
        is_pair = cell.type == CellType.NUMBER_PAIR
        scores.append(_replace_number(cell, score) if is_pair else cell)
        totals.append(_replace_number(cell, total) if is_pair else Cell(cell.row, cell.column))
    return [scores, totals]


def _replace_number(cell: Cell, number: int | None) -> Cell:
    return Cell(cell.row, cell.column, str(number), CellType.NUMBER, str(number), number, ordinal=number)
