"""The data directory and the files in it."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks

from scorekeeper.errors import ConfigurationError

DATABASE_FILE = "scorekeeper.sqlite3"
SQLITE_SUFFIXES = ("", "-wal", "-shm")
SECRET_KEY_FILE = "secret-key"
START_LOCK_FILE = "start.lock"
WRITE_LOCK_FILE = "write.lock"
WRITE_QUEUE_FILE = "write-queue.lock"
RESTORE_LOCK_FILE = "restore.lock"
VACUUM_PENDING_FILE = "vacuum-pending"
RESERVED_FILES = (
    *(DATABASE_FILE + suffix for suffix in SQLITE_SUFFIXES),
    *(SECRET_KEY_FILE, START_LOCK_FILE, WRITE_LOCK_FILE, WRITE_QUEUE_FILE, RESTORE_LOCK_FILE),
    VACUUM_PENDING_FILE,
)


def create_data_directory(directory: Path) -> None:
    with report_write_errors(directory):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()


def is_data_directory(directory: Path) -> bool:
    return (directory / SECRET_KEY_FILE).exists() or (directory / START_LOCK_FILE).exists()


def get_or_create_secret_key(directory: Path) -> str:
    path = directory / SECRET_KEY_FILE
    with report_write_errors(directory), lock_data_directory(directory):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(48), encoding="ascii")
        return path.read_text(encoding="ascii").strip()


@contextmanager
def lock_data_directory(directory: Path) -> Iterator[None]:
    """Serializes the set-up of `directory` among processes that start at the same time."""
    with (directory / START_LOCK_FILE).open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


@contextmanager
def report_write_errors(directory: Path) -> Iterator[None]:
    """Converts an `OSError` to a `ConfigurationError` that names `directory`."""
    try:
        yield
    except OSError as error:
        raise ConfigurationError(
            f"Cannot write to {directory} ({error.strerror}). Set SCOREKEEPER_DATA to another directory."
        ) from None
