"""The child process that parses a workbook: its bytes on standard input, a `WorkerResult` on standard output.

Calamine allocates whatever range the file's cells span, and aborts the process if it cannot. A damaged file
can also make it panic. This module imports no Django, so that it starts quickly.
"""

import io
import sys

import msgspec
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from scorekeeper import limits
from scorekeeper.transfer.child_processes import limit_memory
from scorekeeper.transfer.score_sheets.numbers import parse_integer, parse_pair
from scorekeeper.transfer.score_sheets.reading.workbook_messages import WorkerRequest, WorkerResult

SAMPLE_ROW_COUNT = 100


def parse_workbook(request: WorkerRequest) -> WorkerResult:
    with CalamineWorkbook.from_filelike(io.BytesIO(request.content)) as workbook:
        result = WorkerResult(workbook.sheet_names)
        for metadata in workbook.sheets_metadata:
            is_visible = metadata.visible == SheetVisibleEnum.Visible
            is_requested = metadata.name == request.worksheet_name
            if metadata.typ != SheetTypeEnum.WorkSheet or not (is_visible or is_requested):
                continue
            worksheet = workbook.get_sheet_by_name(metadata.name, load_merged_cells=False)
            last_row, last_column = worksheet.end or (0, 0)
            if (last_row + 1) * (last_column + 1) > request.max_range_size:
                return WorkerResult([], is_too_large=True)
            if is_visible and _has_scores(worksheet):
                result.scored_names.append(metadata.name)
            if is_requested or (not request.worksheet_name and result.scored_names == [metadata.name]):
                rows = worksheet.to_python(skip_empty_area=False, preserve_errors=True)
                result.texts = [[_format_value(value) for value in row] for row in rows]
    return result


def _has_scores(worksheet: CalamineSheet) -> bool:
    rows = worksheet.to_python(nrows=SAMPLE_ROW_COUNT)
    texts = [_format_value(value) for row in rows for value in row if value != ""]
    has_number = any(parse_integer(text) is not None or parse_pair(text) for text in texts)
    return has_number and worksheet.width > 1 and worksheet.height > 1


def _format_value(value: object) -> str:
    """Returns the text that a CSV file would hold, so that both are typed by one parser."""
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float):
        return f"{value:.12g}" if value.is_integer() or abs(value) < 1 else _format_fraction(value)
    return str(value)[: limits.MAX_NOTE_LENGTH]


def _format_fraction(value: float) -> str:
    # Four decimals, since "12.125" would be read as a number with a thousands separator.
    return f"{value:.4f}".removesuffix(".0000")


def main() -> None:
    limit_memory()
    request = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=WorkerRequest)
    sys.stdout.buffer.write(msgspec.msgpack.encode(parse_workbook(request)))


if __name__ == "__main__":
    main()
