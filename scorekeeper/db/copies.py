"""Copies of the database, which may be taken while the server writes to it."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

MAX_AUTOMATIC_BACKUPS = 10
AUTOMATIC_BACKUP_NAME = re.compile(r"before-(?:upgrade|restore)-(?P<timestamp>[\d-]{22})\.sqlite3")
PARTIAL_SUFFIX = ".part"


def get_backup_path(reason: str) -> Path:
    directory: Path = settings.DATA_DIR / "backups"
    directory.mkdir(exist_ok=True)
    return directory / f"{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def prune_automatic_backups(latest: Path, *protected: Path) -> None:
    """Keeps `latest`, the newest others and `protected`. Call it while holding the write lock.

    Files that the user put in the directory are never deleted.
    """
    delete_partial_backups()
    timestamps = {}
    for path in latest.parent.iterdir():
        if (match := AUTOMATIC_BACKUP_NAME.fullmatch(path.name)) and path != latest:
            timestamps[path] = match["timestamp"]
    protected_paths = {path.resolve() for path in protected}
    for path in sorted(timestamps, key=timestamps.__getitem__, reverse=True)[MAX_AUTOMATIC_BACKUPS - 1 :]:
        if path.resolve() not in protected_paths:
            path.unlink()


def delete_partial_backups() -> None:
    """Deletes the automatic backups that a killed process left unfinished. Requires the write lock."""
    for path in settings.DATA_DIR.glob(f"backups/*{PARTIAL_SUFFIX}*"):
        if AUTOMATIC_BACKUP_NAME.match(path.name):
            path.unlink(missing_ok=True)


@contextmanager
def replace_atomically(target: Path) -> Iterator[Path]:
    """Yields an empty file that only its owner can read. It replaces `target` unless the block raises."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=PARTIAL_SUFFIX)
    os.close(descriptor)
    partial_path = Path(name)
    try:
        yield partial_path
        with partial_path.open("rb+") as file:
            os.fsync(file)  # a power cut must not leave an empty file in place of the previous one
        partial_path.replace(target)
    finally:
        partial_path.unlink(missing_ok=True)


def copy_sqlite_database(target: Path) -> None:
    with replace_atomically(target) as partial_path:
        vacuum_into(partial_path)


def vacuum_into(empty_file: Path) -> None:
    """Writes one self-contained file. It has no free pages, so it holds nothing that was deleted."""
    connection.cursor().execute("VACUUM INTO %s", [str(empty_file.absolute())])
