import json
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.commands import get_command_error, run_command
from tests.http_clients import StreamClient, build_stream_path, put_card, start_game

PRINT_FIRST_GROUP = """
from django.test import Client
from scorekeeper.models import Group
from tests.sample_group import collect_page_texts
group = Group.objects.order_by("pk").first()
print(group.link, Client().get(f"/{group.link}/export/json/").getvalue(), collect_page_texts(group))
"""
PRINT_LINKS = """
import json
from scorekeeper.models import Game
links = Game.objects.order_by("pk").values_list("group__link", "invitation", "watch_link", "screen_link")
print(json.dumps(list(links)))
"""
RENEW_LINKS = """
from django.test import Client
from scorekeeper.models import Group
link = Group.objects.get().link
Client().post(f"/{link}/new-links/")
assert Group.objects.get().link != link
"""
DELETE_FIRST_GAME = "from scorekeeper.models import Game; Game.objects.order_by('pk').first().delete()"
CHANGE_SOME_ROWS = """
from scorekeeper.models import Entry, Round
Entry.objects.filter(round__position=2).update(note="Changed")
Round.objects.filter(position=1).update(saved_at=None)
"""
KILL_DURING_RESTORE = """
import os, signal
from scorekeeper import cli
os.fsync = lambda _file: os.kill(os.getpid(), signal.SIGKILL)  # when the previous rows have been copied
cli.main()
"""


def list_links(server):
    return json.loads(server.run_python(PRINT_LINKS))


@pytest.fixture
def backup_path(tmp_path):
    return tmp_path / "games.backup"


@pytest.fixture
def source(migrated_server, backup_path):
    """One game, with a backup at `backup_path`."""
    start_game(migrated_server)
    run_command(migrated_server, "backup", backup_path)
    return migrated_server


@pytest.fixture
def sample_server(server, backup_path):
    server.run_python("from tests.sample_group import create_sample_group; create_sample_group()")
    run_command(server, "backup", backup_path)
    return server


def test_restore_replaces_everything_under_a_running_server(sample_server, backup_path):
    expected = sample_server.run_python(PRINT_FIRST_GROUP)
    later_game = start_game(sample_server)
    sample_server.run_python(DELETE_FIRST_GAME + CHANGE_SOME_ROWS)
    run_command(sample_server, "restore", backup_path)
    assert sample_server.run_python(PRINT_FIRST_GROUP) == expected
    assert sample_server.request("GET", f"/{later_game.invitation}/").status == 404


def test_ids_are_not_reused_after_a_restore(source, backup_path):
    later_game = start_game(source)
    run_command(source, "restore", backup_path)
    assert start_game(source).round > later_game.round


def test_restore_can_be_undone(server, backup_path):
    start_game(server)
    run_command(server, "backup", backup_path)
    later_game = start_game(server)
    expected = list_links(server)
    previous_path = run_command(server, "restore", backup_path).split()[-1]
    run_command(server, "restore", previous_path)
    assert list_links(server) == expected
    assert put_card(server, later_game, "4h")["drafts"][0]["entries"][0]["current"]["content"]["table"] == [
        "4h"
    ]


def test_open_stream_follows_a_restore(server, backup_path):
    game = start_game(server)
    run_command(server, "backup", backup_path)
    revision = put_card(server, game, "4h")["revision"]
    with StreamClient(server, build_stream_path(game)) as client:
        client.read_state()
        run_command(server, "restore", backup_path)
        state = client.read_state()
    assert state["revision"] > revision
    assert state["drafts"][0]["entries"][0]["current"]["content"]["table"] == []


def test_current_links_are_kept(source, backup_path):
    source.run_python(RENEW_LINKS)
    expected = list_links(source)
    run_command(source, "restore", backup_path)
    assert list_links(source) == expected


def test_revoked_links_of_a_game_that_exists_only_in_the_backup_stay_revoked(source, backup_path):
    (revoked_links,) = list_links(source)
    source.run_python(RENEW_LINKS + DELETE_FIRST_GAME)
    run_command(source, "restore", backup_path)
    (links,) = list_links(source)
    assert set(links).isdisjoint(revoked_links)


def test_game_that_exists_only_in_the_backup_gets_its_links_back(source, backup_path):
    expected = list_links(source)
    source.run_python(DELETE_FIRST_GAME)
    run_command(source, "restore", backup_path)
    assert list_links(source) == expected


def test_standby_machine_takes_links_that_were_replaced_since_its_copy(source, create_server, backup_path):
    standby = create_server(migrated=True)
    run_command(standby, "restore", backup_path)
    source.run_python(RENEW_LINKS)
    run_command(source, "backup", backup_path)
    run_command(standby, "restore", backup_path)
    assert list_links(standby) == list_links(source)


def test_unrelated_game_with_the_same_id_passes_on_no_link_and_no_stream(source, create_server, backup_path):
    other = create_server(migrated=True).start()
    with StreamClient(other, build_stream_path(start_game(other))) as client:
        client.read_state()
        run_command(other, "restore", backup_path)
        assert client.read_state() is None
    assert list_links(other) == list_links(source)


def test_corrupt_database_is_moved_and_replaced(sample_server, create_server, backup_path, tmp_path):
    content = b"scrambled" * 999
    (tmp_path / "scorekeeper.sqlite3").write_bytes(content)
    repaired = create_server(tmp_path)
    assert "the links are those of the backup" in run_command(repaired, "restore", backup_path)
    assert repaired.run_python(PRINT_FIRST_GROUP) == sample_server.run_python(PRINT_FIRST_GROUP)
    assert [path.read_bytes() for path in tmp_path.glob("backups/damaged-*3")] == [content]


def test_database_file_of_another_server_can_be_restored(migrated_server, create_server):
    other = create_server(migrated=True)
    start_game(other)
    run_command(migrated_server, "restore", other.data / "scorekeeper.sqlite3")
    assert list_links(migrated_server) == list_links(other)


def test_other_file_is_refused(source, backup_path):
    backup_path.write_text("Dear Ann")
    assert "is not a backup" in get_command_error(source, "restore", backup_path)
    assert len(list_links(source)) == 1


def test_backup_of_a_later_version_is_refused(source, backup_path):
    with closing(sqlite3.connect(backup_path, autocommit=True)) as backup:
        backup.execute("INSERT INTO django_migrations VALUES (99, 'scorekeeper', '9999_later', '2099-01-01')")
    assert "from a later scorekeeper" in get_command_error(source, "restore", backup_path)


def test_killed_restore_changes_nothing_and_leaves_no_copy(source, create_server, backup_path):
    other = create_server(migrated=True)
    start_game(other)
    expected, (backup_links,) = list_links(other), list_links(source)
    other.command = (sys.executable, "-c", KILL_DURING_RESTORE)
    assert other.run("restore", backup_path).returncode == -9
    assert list_links(other) == expected
    paths = [path for path in other.data.rglob("*") if path.is_file()]
    assert [path for path in paths if backup_links[0].encode() in path.read_bytes()] == []
