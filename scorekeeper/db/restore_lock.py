"""Marks a running restore, so that other writers fail at once and retry, instead of waiting for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.files import locks
from django.db import OperationalError, connection

from scorekeeper.config.data_directory import RESTORE_LOCK_FILE
from scorekeeper.db.file_locks import is_locked, open_lock_file

RESTORE_LOCK = 500_500_503  # the key of a PostgreSQL advisory lock

_is_restoring = ContextVar("is_restoring", default=False)


class RestoreInProgressError(OperationalError):
    """Another process is restoring a backup. Nothing was written."""


@contextmanager
def announce_restore() -> Iterator[None]:
    """Waits for any other restore."""
    with _is_restoring.set(True), open_lock_file(RESTORE_LOCK_FILE) as descriptor:
        if connection.vendor == "sqlite":
            locks.lock(descriptor, locks.LOCK_EX)
            yield
            return
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [RESTORE_LOCK])
        try:
            yield
        finally:
            connection.close()  # releases the advisory lock


def refuse_during_restore() -> None:
    """Raises `RestoreInProgressError` while another connection is inside `announce_restore`."""
    if not _is_restoring.get() and _is_restore_lock_held():
        raise RestoreInProgressError("a backup is being restored; try again in a moment")


def _is_restore_lock_held() -> bool:
    if connection.vendor == "sqlite":
        return is_locked(RESTORE_LOCK_FILE, locks.LOCK_SH)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock_shared(%s)", [RESTORE_LOCK])
        return not cursor.fetchone()[0]
