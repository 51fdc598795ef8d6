"""Removes deleted rows from SQLite's files. PostgreSQL's autovacuum reclaims them on its own."""

from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from scorekeeper.config.data_directory import VACUUM_PENDING_FILE
from scorekeeper.config.environment import SQLITE_TIMEOUT_SECONDS
from scorekeeper.db.write_lock import lock_sqlite_writes
from scorekeeper.models import Game

CHECKPOINT_TIMEOUT_MS = 100
MAX_QUICK_VACUUM_BYTES = 8 * 2**20  # of pages in use
MIN_IDLE_DURATION = timedelta(minutes=15)


def request_vacuum() -> None:
    """Has `erase_deleted_rows` rewrite the database, also after a restart.

    That removes what `secure_delete` misses: older free pages, and the copies left when rows move.
    """
    if connection.vendor == "sqlite":
        (settings.DATA_DIR / VACUUM_PENDING_FILE).touch()


def is_vacuum_pending() -> bool:
    return (settings.DATA_DIR / VACUUM_PENDING_FILE).exists()


def erase_deleted_rows(*, may_block: bool = False) -> None:
    """Runs a requested VACUUM, and empties the write-ahead log, which keeps earlier versions of pages.

    VACUUM blocks other writers. Unless `may_block`, it stays pending while a large database is in use.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:  # SQLite refuses both in a transaction
        return
    with lock_sqlite_writes(), connection.cursor() as cursor:
        if is_vacuum_pending() and (may_block or _is_vacuum_unnoticeable()):
            cursor.execute("VACUUM")
            (settings.DATA_DIR / VACUUM_PENDING_FILE).unlink()
        # The checkpoint waits for readers while it blocks writers. If it gives up, the next call retries.
        cursor.execute(f"PRAGMA busy_timeout={CHECKPOINT_TIMEOUT_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={SQLITE_TIMEOUT_SECONDS * 1000}")


def _is_vacuum_unnoticeable() -> bool:
    query = (
        "SELECT (page_count - freelist_count) * page_size "
        "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    (used_bytes,) = connection.cursor().execute(query).fetchone()
    recent_games = Game.objects.filter(changed_at__gt=timezone.now() - MIN_IDLE_DURATION)
    return used_bytes <= MAX_QUICK_VACUUM_BYTES or not recent_games.exists()
