"""Separates games that stand beside each other under one row of names."""

from dataclasses import replace
from itertools import accumulate, pairwise

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Row, check_dimensions, list_filled_cells
from scorekeeper.transfer.score_sheets.mapping import Record, Table
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.rows import is_name


def split_side_by_side(table: Table, context: ProposalContext) -> list[Table]:
    """Splits at an empty column or a repeated heading that has at least two players on each side."""
    is_filled = [any(record.cells[i].text for record in table.records) for i in range(len(table.fields))]
    is_player = [
        is_name(sheet_field.heading)
        and not (sheet_field.subheading and keywords.TOTAL.fullmatch(sheet_field.subheading.keyword))
        and not keywords.TOTAL.fullmatch(keywords.split_heading(sheet_field.heading.text)[1])
        and any(record.cells[index].is_numeric for record in table.records)
        for index, sheet_field in enumerate(table.fields)
    ]
    player_counts = list(accumulate(is_player, initial=0))  # before each index
    starts = [0]
    first_heading = next((f.heading.keyword for f in table.fields if f.heading.text), "")
    for index, (previous, current) in enumerate(pairwise(table.fields), 1):
        if (
            min(player_counts[index] - player_counts[starts[-1]], player_counts[-1] - player_counts[index])
            < 2
        ):
            continue
        follows_empty_column = not previous.heading.text and not is_filled[index - 1] and is_filled[index]
        repeats_heading = current.heading.keyword == first_heading and not current.subheading
        if repeats_heading or (
            follows_empty_column and _is_separate_table(table, starts[-1], index, is_player, context)
        ):
            starts.append(index)
    if len(starts) == 1:
        return [table]
    # Every part gets every record's titles.
    title_count = sum(len(record.titles) for record in table.records)
    check_dimensions(row_count=title_count * len(starts), column_count=0, cell_count=0)
    parts = (_slice_table(table, start, end) for start, end in pairwise([*starts, len(table.fields)]))
    return [part for part in parts if part.records]


def _is_separate_table(
    table: Table, start: int, index: int, is_player: list[bool], context: ProposalContext
) -> bool:
    left_has_labels = not is_player[start] and bool(table.records[0].cells[start].text)
    left_names = {sheet_field.heading.keyword for sheet_field in table.fields[start:index]}
    right = table.fields[index]
    if left_has_labels and is_player[index] and right.heading.keyword not in left_names:
        message = gettext("Cell %(cell)s follows an empty column. Is this another game, or more players?")
        return context.resolve_split(message, right.heading, right.reference, provisional=True)
    return context.choices.splits.get(right.reference, True)


def _slice_table(table: Table, start: int, end: int) -> Table:
    records: list[Record] = []
    follows_gap = False
    for record in table.records:
        cells = record.cells[start:end]
        if not any(cell.text for cell in cells):
            follows_gap = True
            continue
        titles = tuple(_slice_title(title, start, end) for title in record.titles)
        reference = f"{cells[0].address}:{cells[-1].address}"
        is_gap = follows_gap or record.follows_gap
        records.append(replace(record, cells=cells, reference=reference, titles=titles, follows_gap=is_gap))
        follows_gap = False
    return Table(table.fields[start:end], tuple(records))


def _slice_title(title: Row, start: int, end: int) -> Row:
    """Returns the part of `title` above one table, or all of it if that part is empty."""
    return title[start:end] if list_filled_cells(title[start:end]) else title
