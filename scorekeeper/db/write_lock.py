"""One lock for every writer of the SQLite database, across threads and processes.

SQLite releases its own write lock before the checkpoint that follows a commit. Before 3.51.3 (backports:
3.44.6 and 3.50.7), a checkpoint that overlaps another connection's commit can corrupt the database: the
WAL-reset bug, https://sqlite.org/wal.html#walresetbug. This lock is held until the checkpoint has ended,
so every version is safe. It is also quicker under load than SQLite's own sleep and retry.

The lock is not fair: a writer that releases it and asks again nearly always wins. Waiting writers therefore
hold a shared lock on `WRITE_QUEUE_FILE`, and a bulk writer calls `yield_to_writers` between its transactions.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

from django.core.files import locks
from django.db import OperationalError, connection

from scorekeeper.config.data_directory import WRITE_LOCK_FILE, WRITE_QUEUE_FILE
from scorekeeper.config.environment import SQLITE_TIMEOUT_SECONDS
from scorekeeper.db.file_locks import POLL_SECONDS, is_locked, open_lock_file, try_lock
from scorekeeper.db.restore_lock import refuse_during_restore

MAX_YIELD_SECONDS = 0.1  # so that a bulk writer also advances on a saturated server

_thread_lock = threading.Lock()
_is_held = ContextVar("is_write_lock_held", default=False)


@contextmanager
def lock_sqlite_writes() -> Iterator[None]:
    """Reentrant, and locks nothing on PostgreSQL.

    Raises `RestoreInProgressError` instead of waiting for a restore, and `OperationalError` if another
    process keeps the lock for `SQLITE_TIMEOUT_SECONDS`.
    """
    if _is_held.get():
        yield
    elif connection.vendor == "sqlite":
        with ExitStack() as stack:
            _acquire_locks(stack)
            with _is_held.set(True):
                yield
    else:
        if not connection.in_atomic_block:
            refuse_during_restore()
        yield


def yield_to_writers() -> None:
    """Returns when no writer waits for the lock, or after `MAX_YIELD_SECONDS`."""
    deadline = time.monotonic() + MAX_YIELD_SECONDS
    while not _is_held.get() and is_locked(WRITE_QUEUE_FILE) and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)


def _acquire_locks(stack: ExitStack) -> None:
    """Takes the thread lock and then the file lock. Closing `stack` releases them."""
    deadline = time.monotonic() + SQLITE_TIMEOUT_SECONDS
    if not _thread_lock.acquire(blocking=False):
        with _join_queue():
            _thread_lock.acquire()
    stack.callback(_thread_lock.release)
    descriptor = stack.enter_context(open_lock_file(WRITE_LOCK_FILE))
    if try_lock(descriptor):
        return
    with _join_queue():
        # File locks have no timeout, and a suspended command must not block the server for ever.
        while not try_lock(descriptor):
            refuse_during_restore()
            if time.monotonic() > deadline:
                raise OperationalError("database is locked by another process")
            time.sleep(POLL_SECONDS)


@contextmanager
def _join_queue() -> Iterator[None]:
    with open_lock_file(WRITE_QUEUE_FILE) as descriptor:
        try_lock(descriptor, locks.LOCK_SH)  # fails only during `is_locked`, which costs this writer one turn
        yield
