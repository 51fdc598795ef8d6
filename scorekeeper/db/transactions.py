"""Every write is one transaction, and a write to a game raises its revision."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from scorekeeper.db.compiled import CompiledQuery, update_row
from scorekeeper.db.write_lock import lock_sqlite_writes
from scorekeeper.models import Game, Group

game_changed = Signal()

NEW_GROUP = 0  # for `write_transaction`; no group has this id

# Keys of PostgreSQL advisory locks.
ALL_GROUPS_LOCK = 500_500_501
GROUP_LOCK_NAMESPACE = 500_500_502

_is_in_snapshot = ContextVar("is_in_snapshot", default=False)


@contextmanager
def write_transaction(group: Group | int | None = None) -> Iterator[None]:
    """Serializes the writes to `group`, so that what one has validated still holds when it commits.

    `group` is a group, its id, or `NEW_GROUP` for a write that creates one. None locks every group.
    SQLite has a single writer in any case.
    """
    # An outer transaction may hold a game's row lock, so waiting here could deadlock.
    is_outermost = not connection.in_atomic_block
    with lock_sqlite_writes(), transaction.atomic():
        if is_outermost and connection.vendor == "postgresql":
            _acquire_advisory_lock(group.pk if isinstance(group, Group) else group)
        yield


def _acquire_advisory_lock(group_id: int | None) -> None:
    with connection.cursor() as cursor:
        if group_id is None:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ALL_GROUPS_LOCK])
        else:
            cursor.execute("SELECT pg_advisory_xact_lock_shared(%s)", [ALL_GROUPS_LOCK])
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [GROUP_LOCK_NAMESPACE, group_id])


def get_next_revision(revision: int) -> int:
    """Follows the clock, so that revisions still rise after a backup is restored."""
    return max(revision + 1, time.time_ns() // 1000)


@CompiledQuery
def _select_game_for_update(game_id: int) -> QuerySet[Game]:
    return Game.objects.select_for_update().filter(pk=game_id)


@contextmanager
def lock_game(game_id: int) -> Iterator[Game]:
    """Yields the game, reloaded and locked. Its clients are notified after the commit."""
    with lock_sqlite_writes(), transaction.atomic():
        game = next(iter(_select_game_for_update(game_id)), None)
        if game is None:
            raise Game.DoesNotExist
        game.revision = get_next_revision(game.revision)
        game.changed_at = timezone.now()
        yield game
        update_row(game, ("revision", "changed_at"))
        transaction.on_commit(lambda: game_changed.send(Game, game_id=game_id, revision=game.revision))


@contextmanager
def read_snapshot() -> Iterator[None]:
    """All reads in the block see the same state, and block no writer."""
    if connection.in_atomic_block or _is_in_snapshot.get():
        yield
        return
    # Not atomic(), which on SQLite takes the write lock.
    begin = "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    connection.cursor().execute(begin)
    try:
        with _is_in_snapshot.set(True):
            yield
    finally:
        connection.cursor().execute("ROLLBACK")
