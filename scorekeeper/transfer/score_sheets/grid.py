"""A sheet as rows of typed cells, whatever file it came from."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.errors import ValidationError
from scorekeeper.formatting import isolate_text
from scorekeeper.models.names import normalize_whitespace
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.dates import WrittenDate, find_date
from scorekeeper.transfer.score_sheets.numbers import parse_integer, parse_pair

MAX_CHARACTERS = 2_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 500_000
# "4O", "12,5", "l20" and a formula's error, but not a time of day.
MALFORMED_NUMBER = re.compile(
    r"[-−+(]?\d[^\s:]{0,19}|[-−]?\d[\d +-]{1,19}|\?+|[-−]?[lio]\d[\dlio]{0,3}|#(n/a|[a-z/0]+[!?])"
)
RULE_CHARACTERS = "-–—=_:+|*` "


class CellType(Enum):
    EMPTY = auto()
    NUMBER = auto()
    NUMBER_PAIR = auto()  # "85/225"
    MALFORMED_NUMBER = auto()
    DATE = auto()
    TEXT = auto()


NUMERIC_TYPES = (CellType.NUMBER, CellType.NUMBER_PAIR, CellType.MALFORMED_NUMBER)


class Cell(NamedTuple):
    row: int  # from 1, as a spreadsheet counts
    column: int  # from 0
    text: str = ""
    type: CellType = CellType.EMPTY
    keyword: str = ""  # the text as `keywords` matches it
    number: int | None = None
    date: WrittenDate | None = None
    ordinal: int | None = None  # 3 for "3", "Round 3" and "3rd"

    @property
    def address(self) -> str:
        return f"{format_column(self.column)}{self.row}"

    @property
    def description(self) -> str:
        """The address and the start of the text, for messages."""
        text = self.text
        if len(text) > limits.MAX_NAME_LENGTH:
            text = f"{text[: limits.MAX_NAME_LENGTH]}…"
        return f"{self.address} (“{isolate_text(text)}”)" if text else self.address

    @property
    def is_numeric(self) -> bool:
        return self.type in NUMERIC_TYPES

    @property
    def is_blank(self) -> bool:
        """Whether it is empty or holds only a placeholder for nothing."""
        return not self.text.strip("-–—") or self.keyword in ("x", "n/a")


type Row = tuple[Cell, ...]  # up to the last cell that is filled
type TypedValue = tuple[str, CellType, str, int | None, WrittenDate | None, int | None]


@dataclass(frozen=True)
class Grid:
    rows: tuple[Row, ...]  # without empty rows and ruled lines
    # With spaces as the separator, an empty cell leaves no trace, and a name may be split in two.
    is_space_separated: bool = False
    ruled_rows: frozenset[int] = frozenset()  # the numbers of the rows that follow a ruled line


def format_column(index: int) -> str:
    quotient, remainder = divmod(index, 26)
    return (format_column(quotient - 1) if quotient else "") + chr(ord("A") + remainder)


def get_cell(row: Row, column: int) -> Cell:
    return row[column] if 0 <= column < len(row) else Cell(row[0].row, max(column, 0))


def list_filled_cells(cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.text]


def join_cells(row: Row) -> Cell:
    """Returns the row as one cell. A separator inside a title, as in "Dec 25, 2019", splits it."""
    cells = list_filled_cells(row)
    if len(cells) == 1:
        return cells[0]
    return Cell(cells[0].row, cells[0].column, *parse_value(" ".join(cell.text for cell in cells)))


def check_dimensions(*, row_count: int, column_count: int, cell_count: int) -> None:
    if row_count > MAX_ROWS or column_count > MAX_COLUMNS or cell_count > MAX_CELLS:
        raise build_size_error()


def build_size_error() -> ValidationError:
    message = gettext(
        "That is too large for a score sheet, which can have %(rows)s rows, %(columns)s columns "
        "and %(cells)s cells."
    )
    return ValidationError(message % {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS})


def build_grid(texts: Sequence[Sequence[str]], *, is_space_separated: bool = False) -> Grid:
    parse_cached_value = cache(parse_value)
    rows = []
    ruled_rows = set()
    follows_rule = False
    for row_number, row_texts in enumerate(texts, 1):
        cells = [Cell(row_number, index, *parse_cached_value(text)) for index, text in enumerate(row_texts)]
        while cells and not cells[-1].text:
            cells.pop()
        if any(cell.text.strip(RULE_CHARACTERS) for cell in cells):
            rows.append(tuple(cells))
            if follows_rule:
                ruled_rows.add(row_number)
            follows_rule = False
        elif any(len(cell.text) > 1 for cell in cells):  # a single dash is a placeholder for a score
            follows_rule = True
    return Grid(tuple(rows), is_space_separated, frozenset(ruled_rows))


def parse_value(text: str) -> TypedValue:
    """Returns the fields of a `Cell` that follow its position."""
    text = normalize_whitespace(text[: limits.MAX_NOTE_LENGTH].strip("\ufeff\u200b"))
    keyword = unicodedata.normalize("NFKC", text[: keywords.MAX_KEYWORD_LENGTH]).casefold().strip(" .:*")
    if not text:
        return text, CellType.EMPTY, keyword, None, None, None
    if not any(character.isdigit() for character in keyword):
        ordinal = keywords.ORDINALS.index(keyword) + 1 if keyword in keywords.ORDINALS else None
        cell_type = CellType.MALFORMED_NUMBER if MALFORMED_NUMBER.fullmatch(keyword) else CellType.TEXT
        return text, cell_type, keyword, None, None, ordinal
    if written_date := find_date(text):
        return text, CellType.DATE, keyword, None, written_date, None
    if (number := parse_integer(text)) is not None:
        return text, CellType.NUMBER, keyword, number, None, number
    if parse_pair(text):
        return text, CellType.NUMBER_PAIR, keyword, None, None, None
    label = keywords.ROUND_LABEL.fullmatch(keyword) or keywords.GAME_LABEL.fullmatch(keyword)
    cell_type = CellType.MALFORMED_NUMBER if MALFORMED_NUMBER.fullmatch(keyword) else CellType.TEXT
    return text, cell_type, keyword, None, None, int(label["number"]) if label else None
