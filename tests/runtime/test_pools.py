"""No kind of request holds the threads that another kind needs."""

import http.client
import json
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from uuid import uuid4

import pytest

from scorekeeper.runtime.pools import BULK_THREAD_COUNT, READ_THREAD_COUNT, WRITE_THREAD_COUNT
from scorekeeper.views.exporting import MAX_BUFFERED_BYTES
from tests.commands import run_command
from tests.http_clients import CSRF, put_card, start_game

HEADERS = {"Content-Type": "application/json", "Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
HOLD_LOCKS = """
import django, os, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
django.setup()
from scorekeeper.db.restore_lock import announce_restore
from scorekeeper.db.transactions import lock_game
with {}:
    print(flush=True)
    sys.stdin.read()
"""


@contextmanager
def hold_locks(server, context_managers):
    """Enters `context_managers` in another process."""
    command = (sys.executable, "-c", HOLD_LOCKS.format(context_managers))
    with subprocess.Popen(command, env=server.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield


def open_connection(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60))


def build_tap_request(game):
    body = json.dumps(
        {"client": "host", "operations": [{"id": uuid4().hex, "kind": "claim-seat", "seat": None}]}
    )
    return "POST", f"/{game.invitation}/games/{game.id}/operations/", body, HEADERS


def list_read_statuses(server, game):
    return [server.request("GET", path).status for path in ("/health/", f"/{game.group}/games/{game.id}/")]


def test_reads_are_answered_while_more_writers_wait_than_there_are_threads(server):
    game = start_game(server)
    with ExitStack() as stack:
        writer_count = READ_THREAD_COUNT + WRITE_THREAD_COUNT
        connections = [stack.enter_context(open_connection(server)) for _ in range(writer_count)]
        with hold_locks(server, f"lock_game({game.id})"):
            for connection in connections:
                connection.request(*build_tap_request(game))
            assert list_read_statuses(server, game) == [200, 200]
        assert {connection.getresponse().status for connection in connections} == {200}


def test_writers_are_told_to_retry_during_a_restore(server):
    game = start_game(server)
    with hold_locks(server, f"announce_restore(), lock_game({game.id})"):
        response = server.request(*build_tap_request(game))
        assert (response.status, response.headers["Retry-After"]) == (503, "2")
        assert list_read_statuses(server, game) == [200, 200]
    assert server.request(*build_tap_request(game)).status == 200


@pytest.fixture
def large_export(server):
    """The path of a download that is streamed, and its number of games."""
    game = start_game(server)
    path = f"/{game.group}/export/json/"
    document = json.loads(server.request("GET", path).body)
    record = document["games"][0]
    activity = {"kind": "saved", "at": record["started_at"], "text": "x" * 2000}
    # Larger than the sockets' buffers too, so that a client can stall it.
    game_count = 16 * MAX_BUFFERED_BYTES // 200_000
    document["games"] = [
        record | {"uid": str(uuid4()), "activities": [activity] * 100} for _ in range(game_count)
    ]
    (server.directory / "export.json").write_text(json.dumps(document))
    run_command(server, "import", server.directory / "export.json", "--group", game.group)
    return game, path, game_count + 1


def test_a_streamed_export_is_one_snapshot_and_blocks_no_writer(server, large_export):
    game, path, game_count = large_export
    with open_connection(server) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.headers["Transfer-Encoding"] == "chunked"
        put_card(server, game, "4h")
        run_command(server, "import", "--undo")
        assert len(json.loads(response.read())["games"]) == game_count


def test_an_abandoned_download_frees_its_thread_and_its_snapshot(server, large_export):
    _game, path, _game_count = large_export
    for _ in range(BULK_THREAD_COUNT + 1):
        with open_connection(server) as connection:
            connection.request("GET", path)
            assert connection.getresponse().status == 200
    run_command(server, "import", "--undo")
    assert len(json.loads(server.request("GET", path).body)["games"]) == 1
