import signal
import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from django.core.files import locks

from scorekeeper.runtime.protocol import SHUTDOWN_TIMEOUT_SECONDS
from tests.http_clients import CSRF, StreamClient, build_stream_path, put_card, start_game
from tests.servers import ROOT, send_request, wait_until

RECEIVE_TIMEOUT_SECONDS = 1
RUN_WITH_SHORT_TIMEOUT = f"""
from scorekeeper import cli
from scorekeeper.runtime import protocol
protocol.RECEIVE_TIMEOUT_SECONDS = {RECEIVE_TIMEOUT_SECONDS}
cli.main()
"""
PARTIAL_HEADER = b"POST /new/ HTTP/1.1\r\nHost: table.test\r\n"
PARTIAL_BODY = PARTIAL_HEADER + b"Content-Length: 99\r\n\r\nhalf"


@pytest.fixture(scope="module")
def short_timeout_server(build_server):
    with build_server(command=(sys.executable, "-c", RUN_WITH_SHORT_TIMEOUT)) as server:
        yield server


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=60)


def read_until_closed(client):
    with suppress(ConnectionResetError):
        return client.makefile("rb").read()
    return b""


@pytest.mark.parametrize("data", [b"", PARTIAL_HEADER, PARTIAL_BODY], ids=["idle", "header", "body"])
def test_stalled_connection_is_closed(short_timeout_server, data):
    with connect(short_timeout_server) as client:
        client.sendall(data)
        assert read_until_closed(client) == b""


def test_connection_that_stalls_in_its_second_request_is_closed(short_timeout_server):
    with connect(short_timeout_server) as client:
        client.sendall(b"HEAD /health/ HTTP/1.1\r\nHost: table.test\r\n\r\n")
        assert client.recv(4096).startswith(b"HTTP/1.1 200")
        client.sendall(PARTIAL_HEADER)
        assert read_until_closed(client) == b""


def test_slow_upload_outlasts_the_timeout(short_timeout_server):
    def generate_body():
        for _ in range(30):
            time.sleep(RECEIVE_TIMEOUT_SECONDS / 20)
            yield bytes(1000)

    assert short_timeout_server.request("POST", "/nowhere/", generate_body()).status == 404


def test_stream_outlasts_the_timeout(short_timeout_server):
    game = start_game(short_timeout_server)
    with StreamClient(short_timeout_server, build_stream_path(game)) as client:
        client.read_state()
        with connect(short_timeout_server) as idle_client:
            read_until_closed(idle_client)
        assert put_card(short_timeout_server, game, "7h")["revision"] == client.read_state()["revision"]


def test_stalled_clients_block_neither_requests_nor_shutdown(server):
    with ExitStack() as stack:
        for data in [PARTIAL_HEADER, PARTIAL_BODY] * 15:
            stack.enter_context(connect(server)).sendall(data)
        assert server.request("GET", "/").status == 200
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0  # before the receive timeout would close them
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("worker_count", "stop_signal"), [(1, signal.SIGINT), (1, signal.SIGTERM), (2, signal.SIGTERM)]
)
def test_shutdown_waits_for_a_running_import(create_server, worker_count, stop_signal):
    export = (ROOT / "tests/promises/released/export-1.json").read_bytes()
    body = (
        b'--B\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n%s\r\n--B--\r\n'
        % export
    )
    headers = {
        "Content-Type": "multipart/form-data; boundary=B",
        "Cookie": f"csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
    }
    server = create_server(migrated=True, workers=worker_count).start()
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as client:
        send_request(client, "GET", "/health/")  # a worker has now accepted the connection
        with (server.data / "write.lock").open("ab") as lock_file:
            locks.lock(lock_file, locks.LOCK_EX)  # keeps the import running
            client.request("POST", "/import/", body, headers)
            server.process.send_signal(stop_signal)
            wait_until(lambda: "after a running request" in server.log, "the shutdown to begin")
            time.sleep(2 * SHUTDOWN_TIMEOUT_SECONDS)
        assert client.getresponse().status == 302
        assert server.process.wait(60) in (0, -signal.SIGTERM)
        assert server.run_python("from scorekeeper.models import Game; print(Game.objects.count())") == "5"
