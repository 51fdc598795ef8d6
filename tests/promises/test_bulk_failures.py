"""Imports, undos and restores are all or nothing, also when they are killed or the disk fills."""

import json
import sqlite3
import sys
from contextlib import closing
from uuid import uuid4

import pytest

from tests.commands import get_command_error, run_command
from tests.servers import COMMAND, wait_until

GAME_COUNT = 60  # needs several transactions
CREATE_GROUP = """
from datetime import date
from scorekeeper.services.payments import record_payment
from scorekeeper.services.seasons import create_season
from tests.game_driver import GameDriver
driver = GameDriver(*{names}).play(10, 20).play(30, 40).play(50, 60).play(500, 0)
group, (payer, payee) = driver.group, driver.group.players.all()
create_season(group=group, name=payee.name, first_day=date(2020, 1, 1), last_day=None)
record_payment(group=group, payer=payer, payee=payee, hundredths=250, currency="EUR", last_seen_id=0)
print(group.link)
"""
EXPIRE_LEASES = """
from django.utils import timezone
from scorekeeper.models.group import StagingArea
StagingArea.objects.update(expires_at=timezone.now())
"""
COUNT_ROWS = (
    "from scorekeeper import models; print([getattr(models, n).objects.count() for n in models.__all__])"
)
# Runs `action` in the command's process, before the `count`th statement that contains `text`.
INTERRUPT_COMMAND = """
import os, resource, signal
from django.db.backends.utils import CursorWrapper
from scorekeeper import cli
execute, matches = CursorWrapper._execute, []
def interrupt(cursor, sql, *arguments):
    if cursor.db.alias == "default" and {text!r} in sql:
        matches.append(sql)
        if len(matches) == {count}:
            {action}
    return execute(cursor, sql, *arguments)
CursorWrapper._execute = interrupt
cli.main()
"""
KILL = "os.kill(os.getpid(), signal.SIGKILL)"
FILL_DISK = "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
MID_STAGING = ('UPDATE "scorekeeper_stagingarea"', 4)
LAST_TRANSACTION = ('INSERT INTO "scorekeeper_payment"', 1)


class Installation:
    """A running server with one group, and an export of another group."""

    def __init__(self, server):
        self.server = server
        source_link = server.run_python(CREATE_GROUP.format(names=("Ann", "Stagedname")))
        document = json.loads(server.request("GET", f"/{source_link}/export/json/").body)
        document["games"] = [document["games"][0] | {"uid": str(uuid4())} for _ in range(GAME_COUNT)]
        self.export_path = server.directory / "export.json"
        self.export_path.write_text(json.dumps(document))
        delete_source = "from scorekeeper.models import Group; Group.objects.all().delete()"
        self.link = server.run_python(delete_source + CREATE_GROUP.format(names=("Ann", "Cy")))
        self.import_arguments = ("import", str(self.export_path), "--group", self.link)

    def export_group(self):
        return json.loads(self.server.request("GET", f"/{self.link}/export/json/").body)

    def interrupt_command(self, statement, action):
        """Makes the next commands run `action` at `statement`, until `reset_command`."""
        text, count = statement
        code = INTERRUPT_COMMAND.format(text=text, count=count, action=action)
        self.server.command = (sys.executable, "-c", code)

    def reset_command(self):
        self.server.command = COMMAND

    def kill_command(self, statement, *arguments):
        self.interrupt_command(statement, KILL)
        assert self.server.run(*arguments).returncode == -9
        self.reset_command()


@pytest.fixture
def installation(server):
    return Installation(server)


@pytest.mark.parametrize("statement", [MID_STAGING, LAST_TRANSACTION], ids=["staging", "publishing"])
def test_a_killed_import_changes_nothing_and_can_be_repeated(installation, statement):
    expected = installation.export_group()
    installation.kill_command(statement, *installation.import_arguments)
    assert installation.export_group() == expected
    run_command(installation.server, *installation.import_arguments)
    exported = installation.export_group()
    assert [len(exported[name]) for name in ("games", "seasons", "payments")] == [GAME_COUNT + 1, 2, 2]


def test_a_killed_import_reaches_no_backup_and_is_purged(installation):
    server, backup_path = installation.server, installation.server.directory / "backup"
    expected_counts = server.run_python(COUNT_ROWS)
    installation.kill_command(LAST_TRANSACTION, *installation.import_arguments)
    assert server.run_python(COUNT_ROWS) != expected_counts
    run_command(server, "backup", backup_path)
    assert b"Stagedname" not in backup_path.read_bytes()
    with closing(sqlite3.connect(backup_path)) as backup:
        assert backup.execute("SELECT COUNT(*) FROM scorekeeper_game").fetchone() == (1,)
    server.run_python(EXPIRE_LEASES)
    server.restart()
    wait_until(lambda: server.run_python(COUNT_ROWS) == expected_counts, "the purge")


def test_an_undo_that_is_killed_while_it_deletes_is_complete(installation):
    expected = installation.export_group()
    run_command(installation.server, *installation.import_arguments)
    installation.kill_command(('DELETE FROM "scorekeeper_round"', 2), "import", "--undo")
    assert installation.export_group() == expected


def test_a_restore_that_is_killed_after_saving_the_previous_rows_changes_nothing(installation):
    backup_path = installation.server.directory / "backup"
    run_command(installation.server, "backup", backup_path)
    run_command(installation.server, *installation.import_arguments)
    expected = installation.export_group()
    is_postgresql = bool(installation.server.env["DATABASE_URL"])
    statement = ("SELECT setval" if is_postgresql else "FROM sqlite_sequence", 1)
    installation.kill_command(statement, "restore", str(backup_path))
    assert installation.export_group() == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_FSIZE to fail writes")
@pytest.mark.parametrize("statement", [MID_STAGING, LAST_TRANSACTION], ids=["staging", "publishing"])
def test_an_import_that_fills_the_disk_changes_nothing(installation, statement):
    # PostgreSQL's files belong to another process, so it is made to raise its own error.
    raise_disk_full = """cursor.execute("DO 'BEGIN RAISE disk_full; END'")"""
    action = raise_disk_full if installation.server.env["DATABASE_URL"] else FILL_DISK
    expected = installation.export_group()
    installation.interrupt_command(statement, action)
    assert "Cannot use the database" in get_command_error(installation.server, *installation.import_arguments)
    assert installation.export_group() == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_FSIZE to fail writes")
def test_a_restore_that_fills_the_disk_changes_nothing(installation):
    backup_path = installation.server.directory / "backup"
    run_command(installation.server, "backup", backup_path)
    run_command(installation.server, *installation.import_arguments)
    expected = installation.export_group()
    is_postgresql = bool(installation.server.env["DATABASE_URL"])
    installation.interrupt_command(("LOCK TABLE" if is_postgresql else "FROM sqlite_sequence", 1), FILL_DISK)
    assert "Cannot use" in get_command_error(installation.server, "restore", backup_path)
    assert installation.export_group() == expected
