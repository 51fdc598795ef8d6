from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files import locks
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from scorekeeper.db import vacuum, write_lock
from scorekeeper.db.file_locks import is_locked
from scorekeeper.db.transactions import lock_game, write_transaction
from scorekeeper.models import Game, Group
from scorekeeper.services.purge import purge_expired_data
from scorekeeper.services.staging import write_in_background
from tests.game_driver import GameDriver
from tests.servers import wait_until

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="specific to SQLite"),
]


@pytest.fixture
def lock_file(settings):
    """A file lock belongs to its descriptor, so this one stands in for another process."""
    with (settings.DATA_DIR / "write.lock").open("ab") as file:
        yield file


def try_lock(file):
    return locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


@pytest.mark.parametrize(
    ("pragma", "expected"), [("journal_mode", "wal"), ("synchronous", 2), ("fullfsync", 1)]
)
def test_commits_are_durable(pragma, expected):
    assert connection.cursor().execute(f"PRAGMA {pragma}").fetchone() == (expected,)


@pytest.mark.parametrize("begin", [lambda _: write_transaction(), lock_game], ids=["group", "game"])
def test_other_processes_are_excluded_until_after_the_commit(lock_file, begin):
    results = []
    with begin(GameDriver().id):
        transaction.on_commit(lambda: results.append(try_lock(lock_file)))
    assert [*results, try_lock(lock_file)] == [False, True]


def test_write_times_out_while_another_process_keeps_the_lock(lock_file, monkeypatch):
    monkeypatch.setattr(write_lock, "SQLITE_TIMEOUT_SECONDS", 0)
    assert try_lock(lock_file)
    with pytest.raises(OperationalError, match="locked by another process"), write_transaction():
        Group.objects.create()


def test_a_waiting_writer_goes_before_the_next_background_transaction(monkeypatch):
    monkeypatch.setattr(write_lock, "MAX_YIELD_SECONDS", 60)
    order = []

    def write():
        with write_lock.lock_sqlite_writes():
            order.append("waiting")

    with ThreadPoolExecutor(1) as executor:
        with write_in_background(1):
            executor.submit(write)
            wait_until(lambda: is_locked("write-queue.lock"), "the writer to join the queue")
        with write_in_background(1):
            order.append("background")
    assert order == ["waiting", "background"]


def test_vacuum_of_a_large_database_is_deferred_until_nobody_plays(monkeypatch):
    monkeypatch.setattr(vacuum, "MAX_QUICK_VACUUM_BYTES", 0)
    GameDriver()
    Group.objects.create(deleted_at=timezone.now() - timedelta(days=31))
    purge_expired_data()
    assert (Group.objects.count(), vacuum.is_vacuum_pending()) == (1, True)
    Game.objects.update(changed_at=timezone.now() - vacuum.MIN_IDLE_DURATION)
    vacuum.erase_deleted_rows()
    assert not vacuum.is_vacuum_pending()


@pytest.mark.parametrize("model", [Group, Game])
def test_purged_rows_leave_no_trace_in_the_files(model):
    game = GameDriver().game
    with write_transaction():
        Game.objects.update(note="A private note")
        model.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    purge_expired_data()
    name = connection.settings_dict["NAME"]
    content = Path(name).read_bytes() + Path(f"{name}-wal").read_bytes()
    assert b"A private note" not in content
    assert game.invitation.encode() not in content
