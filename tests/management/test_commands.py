import re

import pytest

from scorekeeper import cli
from tests.commands import get_command_error, run_command
from tests.http_clients import put_card, start_games


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "old.csv"
    path.write_text("Christmas\nRound;Zoë;Ben\n1;85;(15)\n2;30;−5\n", encoding="utf-16")
    return path


@pytest.mark.parametrize(
    ("flags", "expected"), [([], "Zoë: 115\nBen: -20\n"), (["--running-totals"], "Zoë: 30\nBen: -5\n")]
)
def test_dry_run_prints_totals_and_creates_no_database(create_server, sheet, flags, expected):
    server = create_server()
    assert run_command(server, "import", sheet, "--dry-run", *flags) == expected
    assert list(server.data.glob("*.sqlite3*")) == []


def test_repeated_import_adds_one_game(migrated_server, sheet):
    url = run_command(migrated_server, "import", sheet).split()[-1]
    assert "already here" in run_command(migrated_server, "import", sheet)
    assert run_command(migrated_server, "groups") == f"{url}  Zoë and Ben (1 game)\n"


def test_import_of_a_missing_file_fails_in_one_line(migrated_server, tmp_path):
    assert "No such file" in get_command_error(migrated_server, "import", tmp_path / "missing")


def test_import_of_a_file_without_rounds_fails_in_one_line(migrated_server, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Ann")
    assert "No round was found" in get_command_error(migrated_server, "import", tmp_path / "letter.txt")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("groups", "No groups yet"),
        ("backup games.backup", "There are no games in"),
        ("check", "no issues"),
        ("migrate --plan", "0001_initial"),
        ("restore missing.backup", "There is no file"),
    ],
)
def test_command_creates_no_database(create_server, command, expected):
    server = create_server()
    result = server.run(*command.split())
    assert expected in result.stdout + result.stderr
    assert list(server.data.glob("*.sqlite3*")) == []


def test_groups_are_listed_with_the_last_to_play_at_the_bottom(server):
    first_game, second_game = start_games(server, 2)
    put_card(server, first_game, "7h")
    assert re.findall(r"/(g-.{22})/", run_command(server, "groups")) == [second_game.group, first_game.group]


def test_demo_prints_the_link_of_a_season_of_games(server):
    path = re.search(r"/g-.*/", run_command(server, "demo"))[0]
    assert b"15 finished games" in server.request("GET", f"{path}statistics/").body


def test_help_lists_every_command(create_server):
    output = run_command(create_server(), "--help")
    assert re.findall(r"^  ([a-z]+)  ", output, re.MULTILINE) == list(cli.COMMANDS)


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_command_has_help(create_server, command):
    assert run_command(create_server(), command, "--help").startswith(f"usage: scorekeeper {command} ")
