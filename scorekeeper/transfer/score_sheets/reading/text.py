"""Reads CSV, pasted cells and plain text."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.score_sheets.dates import DATE_PATTERNS
from scorekeeper.transfer.score_sheets.grid import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    CellType,
    Grid,
    build_grid,
    check_dimensions,
)
from scorekeeper.transfer.score_sheets.numbers import parse_integer

# A few names are too little to tell the other code pages apart, so the user names those.
DETECTED_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
WIDE_SPACE = "  "
SEPARATORS = ("\t", ";", ",", "|", WIDE_SPACE, " ")
NUMBER_COUNTS = {CellType.NUMBER: 1, CellType.NUMBER_PAIR: 2}
SAMPLE_LENGTH = 20_000
SAMPLE_ROW_COUNT = 200
COMMENT_LINE = re.compile(r"^(#[ #]|//).*", re.MULTILINE)
NUMBERED_LABEL = re.compile(r"^ *(round|hand|deal|game) #?\d+", re.IGNORECASE | re.MULTILINE)
# "Ann: 120, 95" and "Round 1: 120, 45".
LEADING_LABEL = re.compile(r"^(\w[\w .'’-]{0,40}:) +(?=[-−+(]?\d)", re.MULTILINE)
# "Ann: 120, 95 = 215".
TRAILING_TOTAL = re.compile(r"^([^\W\d][^=\n]*\d) += *(?=[-−]?\d+ *$)", re.MULTILINE)
# "85 / 225".
SPACED_PAIR = re.compile(r"\d / [-−]?\d")
# "140 -15 (stuck with 2 aces)".
TRAILING_NOTE = re.compile(r"(?<=\d )\([^\W\d][^()\n]*\)$", re.MULTILINE)


def decode_text(content: bytes, encoding: str = "") -> tuple[str, str]:
    """Returns the text and the name of its encoding, which is detected if `encoding` is empty."""
    import chardet  # 2 MB that few servers need

    try:
        name = (
            encoding
            or chardet.detect(content, include_encodings=DETECTED_ENCODINGS, max_bytes=2**31)["encoding"]
        )
        return content.decode(str(name)).removeprefix("\ufeff"), codecs.lookup(str(name)).name
    except LookupError, ValueError:
        if encoding:
            message = gettext("That file isn't text in %(encoding)s. Choose another encoding.")
            raise ValidationError(message % {"encoding": encoding}) from None
        raise ValidationError(
            gettext(
                "That file isn't a workbook, or text in Unicode or Windows-1252. Name its encoding, "
                "save it as CSV (UTF-8), or copy and paste the cells."
            )
        ) from None


def read_text(text: str) -> Grid:
    """Splits `text` at the separator that yields the most scores."""
    if len(text) > MAX_CHARACTERS:
        message = gettext("That is too long for a score sheet, which can have %(limit)s characters.")
        raise ValidationError(message % {"limit": MAX_CHARACTERS})
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_dimensions(row_count=text.count("\n"), column_count=0, cell_count=0)
    sample = COMMENT_LINE.sub("", text).lstrip("\n")[:SAMPLE_LENGTH]
    separator = max(SEPARATORS, key=lambda candidate: _rate_separator(sample, candidate))
    rows = _split_rows(text, separator)
    widths = [len(row) for row in rows]
    check_dimensions(row_count=len(rows), column_count=max(widths, default=0), cell_count=sum(widths))
    return build_grid(rows, is_space_separated=separator in (" ", WIDE_SPACE))


def _rate_separator(sample: str, separator: str) -> tuple[int, int]:
    texts = islice(_create_reader(sample, separator), SAMPLE_ROW_COUNT)
    rows = build_grid([row[:MAX_COLUMNS] for row in texts]).rows
    score_count = 0
    for row in rows:
        number_count = sum(NUMBER_COUNTS.get(cell.type, 0) for cell in row)
        word_count = sum(cell.type in (CellType.TEXT, CellType.MALFORMED_NUMBER) for cell in row)
        if number_count > 1:
            score_count += max(1, number_count - word_count)
    return score_count, sum(len(row) > 1 for row in rows)


def _create_reader(text: str, separator: str) -> Iterator[list[str]]:
    if separator == WIDE_SPACE:
        text, separator = re.sub(r"(?<=\S) {2,}", "\t", text), "\t"
    elif separator == " ":
        for pattern in (*DATE_PATTERNS, NUMBERED_LABEL, TRAILING_NOTE, SPACED_PAIR):
            text = pattern.sub(lambda match: match[0].lstrip().replace(" ", "\N{NO-BREAK SPACE}"), text)
    text = TRAILING_TOTAL.sub(rf"\1{separator}={separator}", text)
    text = LEADING_LABEL.sub(rf"\1{separator}", text)
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _split_rows(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        for row in _create_reader(text, separator):
            if any(_contains_score_row(value, separator) for value in row if "\n" in value):
                break
            while row and not row[-1]:
                row.pop()
            rows.append(row)
        else:
            return rows
    except csv.Error:
        message = gettext("Row %(row)s has a very long cell, or a quotation mark that is not closed.")
        raise ValidationError(message % {"row": len(rows) + 1}) from None
    message = gettext(
        "Row %(row)s has a quotation mark that is not closed, and hides the rounds below it. Remove it."
    )
    raise ValidationError(message % {"row": len(rows) + 1})


def _contains_score_row(value: str, separator: str) -> bool:
    """Whether the continuation lines of a quoted cell are really rows of the sheet."""
    for line in value.split("\n")[1:]:
        parts = line.split(separator.strip(" ") or None)
        if len(parts) > 1 and any(parse_integer(part.strip(' "')) is not None for part in parts):
            return True
    return False
