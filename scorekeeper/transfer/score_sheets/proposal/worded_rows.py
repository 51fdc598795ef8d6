"""Judges a row of text under the rounds, whose cells may hold numbers among their words."""

import re

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import CellType, Row, get_cell, list_filled_cells
from scorekeeper.transfer.score_sheets.numbers import parse_integer

WORDED_NUMBER = re.compile(r"(?P<before>[^\d−(-]*)(?P<number>[−(-]?\d+\)?)(?P<after>\D*)")


def parse_worded_totals(row: Row, header: Row) -> Row | None:
    """Returns `row` with numeric cells, if each is like "Total 250", or "Ann 250" under Ann."""
    if len(list_filled_cells(row)) < 2:
        return None
    cells = list(row)
    for cell in list_filled_cells(row):
        match = WORDED_NUMBER.fullmatch(cell.keyword) if cell.type == CellType.TEXT else None
        if not match:
            return None
        label = (match["before"] + match["after"]).strip(" :=")
        number = parse_integer(match["number"])
        is_total = label == get_cell(header, cell.column).keyword or keywords.TOTAL.fullmatch(label)
        if number is None or not is_total:
            return None
        cells[cell.column] = cell._replace(type=CellType.NUMBER, number=number)
    return tuple(cells)


def is_like_scores(row: Row, *, is_space_separated: bool) -> bool:
    """Whether `row` is more like a mistyped last round, such as "forty", than a remark such as "Ben won"."""
    texts = [cell.text for cell in list_filled_cells(row)]
    if len(texts) > 1 and all(any(map(str.isdigit, text)) for text in texts):
        return True
    is_sentence = is_space_separated and len(texts) > 1
    return not is_sentence and all(text.isalnum() and not text.istitle() for text in texts)
