"""Classifies cells and rows by their shape, before any role is known."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import (
    NUMERIC_TYPES,
    Cell,
    CellType,
    Row,
    join_cells,
    list_filled_cells,
)

COMMENT = re.compile(r"#+ |##|//")
YEAR = re.compile(r"(19|20)\d\d")


def is_name(cell: Cell) -> bool:
    """Whether `cell` could hold a player's name."""
    if cell.type != CellType.TEXT or (cell.is_blank and cell.keyword != "x"):
        return False
    if cell.ordinal is not None or keywords.WEEKDAY.fullmatch(cell.keyword):
        return False
    return not keywords.is_heading_keyword(cell.keyword)


def count_numeric_cells(row: Sequence[Cell]) -> int:
    return len([cell for cell in row if cell.type in NUMERIC_TYPES])


def is_comment(row: Row, next_row: Row | None, *, is_space_separated: bool) -> bool:
    if is_space_separated and row[0].text == "#":
        # "# Ann Ben" is a header if it stands over round 1.
        return not (next_row and len(next_row) == len(row) and next_row[0].ordinal == 1)
    first_cell = row[0]
    if first_cell.text.startswith("#") and first_cell.type == CellType.TEXT and count_numeric_cells(row):
        # "#2, 85, 40" is a round.
        return first_cell.ordinal is None or (is_space_separated and not row[1].is_numeric)
    return bool(COMMENT.match(first_cell.text))


def is_title(row: Row) -> bool:
    """Whether the numbers in `row`, if any, belong to a title such as "Game 3, 2019" or "Dec 25, 2019"."""
    numeric_count = count_numeric_cells(row)
    if numeric_count != 1:
        return numeric_count == 0
    cells = list_filled_cells(row)
    if any(YEAR.fullmatch(cell.text) for cell in cells):
        return True
    title = join_cells(row)
    return len(cells) <= 2 and bool(keywords.GAME_TITLE.fullmatch(title.keyword))


def find_gap_rows(rows: Sequence[Row]) -> set[int]:
    """Returns the numbers of the rows that follow more empty rows than is usual in this sheet."""
    distances = {row[0].row: row[0].row - previous[0].row for previous, row in pairwise(rows)}
    if not distances:
        return set()
    distance, frequency = Counter(distances.values()).most_common(1)[0]
    usual_distance = distance if 2 * frequency > len(distances) else 1
    return {number for number, distance in distances.items() if distance > usual_distance}
