"""Reads .xlsx, .xls and .ods files, in a child process with limits on memory and time."""

import subprocess
import zipfile
import zlib
from dataclasses import dataclass

import msgspec
from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.child_processes import run_module
from scorekeeper.transfer.score_sheets.grid import Grid, build_grid, build_size_error, check_dimensions
from scorekeeper.transfer.score_sheets.reading.workbook_limits import MAX_RANGE_SIZE, check_archive
from scorekeeper.transfer.score_sheets.reading.workbook_messages import WorkerRequest, WorkerResult

ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Workbook:
    worksheet_names: tuple[str, ...]  # of the visible worksheets that hold scores
    worksheet_name: str
    grid: Grid


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_SIGNATURE, OLE_SIGNATURE))


def read_workbook(content: bytes, worksheet_name: str = "") -> Workbook:
    """Reads the worksheet `worksheet_name`, or else the first that holds scores."""
    try:
        if content.startswith(ZIP_SIGNATURE):
            check_archive(content)
        result = _run_worker(WorkerRequest(content, worksheet_name, MAX_RANGE_SIZE))
    except (
        subprocess.SubprocessError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ):
        raise ValidationError(
            gettext(
                "That file can't be opened as a workbook. It may be damaged, too large, or have a password. "
                "From a spreadsheet, save it as CSV, or copy and paste the cells."
            )
        ) from None
    if result.is_too_large:
        raise build_size_error()
    if worksheet_name and worksheet_name not in result.all_names:
        message = gettext("That workbook has no worksheet “%(name)s”. It has: %(names)s.")
        raise ValidationError(message % {"name": worksheet_name, "names": ", ".join(result.all_names)})
    texts = result.texts
    cell_count = sum(len(row) - row.count("") for row in texts)
    check_dimensions(
        row_count=len(texts), column_count=max(map(len, texts), default=0), cell_count=cell_count
    )
    name = worksheet_name or next(iter(result.scored_names), "")
    return Workbook(tuple(result.scored_names), name, build_grid(texts))


def _run_worker(request: WorkerRequest) -> WorkerResult:
    from scorekeeper.transfer.score_sheets.reading import workbook_worker  # 1.5 MB that few servers need

    content = msgspec.msgpack.encode(request)
    process = run_module(workbook_worker, input=content, capture_output=True, timeout=TIMEOUT_SECONDS)
    return msgspec.msgpack.decode(process.stdout, type=WorkerResult)
