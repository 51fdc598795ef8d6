"""Refuses an oversized .xlsx or .ods file before the parser allocates its whole cell range."""

import io
import re
import zipfile

from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.score_sheets.grid import MAX_CELLS, check_dimensions

MAX_UNPACKED_MEGABYTES = 50
MAX_SPARSE_FACTOR = 4  # how much larger than the cell limit a range with empty cells may be
MAX_RANGE_SIZE = MAX_SPARSE_FACTOR * MAX_CELLS
# Cells without content are left out: applications format whole rows and columns.
XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s(?>[^<>]*?\br=["']([A-Za-z]{1,9})(\d{1,12})["'])[^<>]*+(?<!/)>""")
ODS_ELEMENT = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*+)?/?>")
ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,12})""")


def _check_range(row_count: int, column_count: int) -> None:
    cell_count = row_count * column_count // MAX_SPARSE_FACTOR
    check_dimensions(row_count=row_count, column_count=column_count, cell_count=cell_count)


def check_archive(content: bytes) -> None:
    """Raises `ValidationError` past a limit, and `zipfile.BadZipFile` if `content` is damaged."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_MEGABYTES * 2**20:
            message = gettext("That workbook is too large: unpacked, it can have %(limit)s MB.")
            raise ValidationError(message % {"limit": MAX_UNPACKED_MEGABYTES})
        for member in members:
            if member.filename == "content.xml":
                _check_ods_content(archive.read(member))
            elif member.filename.endswith("workbook.bin"):
                raise ValidationError(gettext("Save that workbook as .xlsx, .xls or .ods."))
            elif member.filename.endswith(".xml"):
                _check_xlsx_worksheet(archive.read(member))


def _check_xlsx_worksheet(xml: bytes) -> None:
    row_count = column_count = 0
    for cell_count, match in enumerate(XLSX_CELL.finditer(xml), 1):
        column = 0
        for letter in match[1].upper():
            column = column * 26 + letter - ord("A") + 1
        if int(match[2]) > row_count or column > column_count:
            row_count, column_count = max(row_count, int(match[2])), max(column_count, column)
            _check_range(row_count, column_count)
            check_dimensions(row_count=row_count, column_count=column_count, cell_count=cell_count)


def _check_ods_content(xml: bytes) -> None:
    row_count = column_count = column = 0
    for match in ODS_ELEMENT.finditer(xml):
        attributes = match[2] or b""
        repeat = ODS_REPEAT.search(attributes)
        repeat_count = int(repeat[1]) if repeat else 1
        if match[1] == b"table":
            row_count = column_count = 0
        elif match[1] == b"table-row":
            row_count += repeat_count
            column = 0
        else:
            column += repeat_count
            if b"value" in attributes:
                column_count = max(column_count, column)
                _check_range(row_count, column_count)
