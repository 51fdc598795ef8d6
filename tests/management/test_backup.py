import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.commands import get_command_error, run_command
from tests.http_clients import start_games


def count_games(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT COUNT(*) FROM scorekeeper_game").fetchone()[0]


@pytest.fixture(scope="module")
def source(build_server, create_database):
    """Two groups with one game each. Tests must not change it."""
    with closing(build_server(database_url=create_database())) as server:
        start_games(server, 2)
        yield server


@pytest.fixture
def backup_path(source, tmp_path):
    run_command(source, "backup", tmp_path / "games.backup")
    return tmp_path / "games.backup"


def assert_refused(server, target, reason):
    content = target.read_bytes()
    assert reason in get_command_error(server, "backup", target)
    assert target.read_bytes() == content


def test_output_names_the_game_count_and_the_source(source, tmp_path):
    location = source.env["DATABASE_URL"].rpartition("/")[2] or source.data
    output = run_command(source, "backup", tmp_path / "games.backup")
    assert output.startswith("Backed up 2 games from ")
    assert output.endswith(f"{location} to {tmp_path}/games.backup\n")


def test_backup_is_one_private_file(backup_path):
    assert count_games(backup_path) == 2
    assert list(backup_path.parent.iterdir()) == [backup_path]
    assert backup_path.stat().st_mode & 0o777 == 0o600


def test_source_without_a_database_is_refused(create_server, backup_path):
    assert_refused(create_server(), backup_path, "There are no games in")


def test_source_without_a_group_is_refused(migrated_server, backup_path):
    assert_refused(migrated_server, backup_path, "There are no games in")


def test_backup_of_an_unrelated_database_with_the_same_ids_is_not_replaced(migrated_server, backup_path):
    start_games(migrated_server, 2)
    assert_refused(migrated_server, backup_path, "shares no group")


def test_repeated_backup_replaces_the_earlier_one_after_deletions_and_new_links(migrated_server, backup_path):
    run_command(migrated_server, "restore", backup_path)
    migrated_server.run_python(
        "from scorekeeper.models import Group; Group.objects.order_by('pk').first().delete()\n"
        f"Group.objects.update(link='g-{'a' * 22}')"
    )
    assert "Backed up 1 game from" in run_command(migrated_server, "backup", backup_path)
    assert count_games(backup_path) == 1


def test_live_database_with_the_same_groups_is_not_replaced(source, create_server, backup_path, tmp_path):
    standby = create_server(migrated=True)
    run_command(standby, "restore", backup_path)
    database_path = standby.data / "scorekeeper.sqlite3"
    assert_refused(source, database_path, "is a live database")
    assert_refused(source, shutil.copy(database_path, tmp_path / "renamed"), "is a live database")


@pytest.mark.parametrize("name", ["scorekeeper.sqlite3", "scorekeeper.sqlite3-wal", "start.lock"])
def test_files_of_the_data_directory_are_not_replaced(source, name):
    assert "in a data directory" in get_command_error(source, "backup", source.data / name)


def test_other_file_is_not_replaced(source, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Ann")
    assert_refused(source, tmp_path / "letter.txt", "exists and is not a backup")


@pytest.mark.parametrize(
    ("name", "reason"), [(".", "not a regular file"), ("missing/backup", "No such file")]
)
def test_unusable_path_fails_in_one_line(source, tmp_path, name, reason):
    assert reason in get_command_error(source, "backup", tmp_path / name)


def test_symbolic_link_is_followed(source, tmp_path):
    (tmp_path / "latest").symlink_to(tmp_path / "games.backup")
    run_command(source, "backup", tmp_path / "latest")
    assert count_games(tmp_path / "games.backup") == 2


def test_backup_omits_rows_left_in_free_pages(create_server, tmp_path):
    server = create_server(migrated=True)
    deleted_game, _ = start_games(server, 2)
    database_path = server.data / "scorekeeper.sqlite3"
    with closing(sqlite3.connect(database_path, autocommit=True)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.execute("DELETE FROM scorekeeper_game WHERE id = ?", [deleted_game.id])
    assert deleted_game.invitation.encode() in database_path.read_bytes()
    run_command(server, "backup", tmp_path / "games.backup")
    assert deleted_game.invitation.encode() not in (tmp_path / "games.backup").read_bytes()
