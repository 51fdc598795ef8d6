"""The JSON of an export as a UTF-8 file, of which only one part at a time is in memory."""

import hashlib
import io
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from django.conf import settings
from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer import export_index
from scorekeeper.transfer.child_processes import run_module

CHUNK_LENGTH = 2**18


@dataclass(frozen=True)
class ExportFile:
    """`max_part_bytes` limits the index and each game, which take several times their size once decoded."""

    file: IO[bytes]
    max_part_bytes: int | None = None

    def read_index(self) -> bytes:
        """Returns the result of `build_index`. Raises `ValueError` or `RecursionError` for invalid JSON."""
        if isinstance(self.file, io.BytesIO):
            return export_index.build_index(self.file.getvalue())
        with tempfile.TemporaryFile() as index_file:
            try:
                run_module(export_index, stdin=self.file, stdout=index_file, stderr=subprocess.PIPE)
            except subprocess.CalledProcessError as error:
                raise ValueError(error.stderr.decode(errors="replace").strip() or str(error)) from error
            return self._read_range(index_file, 0, get_file_size(index_file))

    def read_part(self, offset: int, size: int) -> bytes:
        return self._read_range(self.file, offset, size)

    def compute_checksum(self) -> str:
        self.file.seek(0)
        digest = hashlib.sha256()
        while chunk := self.file.read(CHUNK_LENGTH):
            digest.update(chunk)
        return digest.hexdigest()

    def _read_range(self, file: IO[bytes], offset: int, size: int) -> bytes:
        if self.max_part_bytes and size > self.max_part_bytes:
            raise ValidationError(gettext("That file is too large for this page. Use the command below."))
        file.seek(offset)
        return file.read(size)


def is_export(text: str) -> bool:
    return re.match(r"\s*\{", text) is not None


def get_file_size(file: IO[bytes]) -> int:
    """Also rewinds `file`."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    return size


@contextmanager
def open_export_file(
    source: IO[bytes], encoding: str = "", max_part_bytes: int | None = None
) -> Iterator[ExportFile | None]:
    """Yields a copy of `source`, or None unless it is an export in `encoding` (default: any Unicode).

    The copy of a large file has no name, so it disappears even if the process is killed.
    """
    is_small = get_file_size(source) <= settings.FILE_UPLOAD_MAX_MEMORY_SIZE
    with io.BytesIO() if is_small else tempfile.TemporaryFile() as copy:
        yield ExportFile(copy, max_part_bytes) if _transcode_export(source, encoding, copy) else None


def _transcode_export(source: IO[bytes], encoding: str, target: IO[bytes]) -> bool:
    """Writes `source` to `target` as UTF-8, and returns whether it is an export. Rewinds `source`."""
    encoding = encoding or json.detect_encoding(source.read(4))
    source.seek(0)
    try:
        reader = io.TextIOWrapper(source, encoding, newline="")
    except LookupError:
        return False
    try:
        text = reader.read(CHUNK_LENGTH).removeprefix("\ufeff")
        if not is_export(text):
            return False
        while text:
            target.write(text.encode())
            text = reader.read(CHUNK_LENGTH)
    except UnicodeError:
        return False
    finally:
        reader.detach().seek(0)
    target.flush()
    return True
