import asyncio
import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from scorekeeper.live import stream
from scorekeeper.live.events import PING, RETRY, Event, Subscription
from scorekeeper.runtime.pools import READ_THREAD_COUNT
from tests.http_clients import (
    StreamClient,
    build_stream_path,
    change_in_another_process,
    put_card,
    start_game,
    start_games,
)
from tests.servers import wait_until


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_state_is_sent_at_once_and_after_each_operation(server, encoding):
    game = start_game(server)
    with StreamClient(server, build_stream_path(game), {"Accept-Encoding": encoding}) as client:
        revisions = [client.read_state()["revision"]]
        for card in ("7h", "8h", "9h"):
            revisions.append(put_card(server, game, card)["revision"])
            assert client.read_state()["revision"] == revisions[-1]
        assert len(set(revisions)) == 4
        assert "no-store" in client.response.headers["Cache-Control"]
        server.stop()
        assert client.read_state() is None
        assert client.decompressor.eof if encoding == "gzip" else client.decompressor is None


def test_client_receives_only_its_game_as_its_link_allows(server):
    game, other = start_games(server, 2)
    with (
        StreamClient(server, build_stream_path(game)) as player,
        StreamClient(server, build_stream_path(game, game.watch)) as tv,
    ):
        player.read_state(), tv.read_state()
        put_card(server, other, "2c")
        put_card(server, game, "7h")
        received = [player.read_state(), tv.read_state()]
    states = server.run_python(
        f"from scorekeeper.live.snapshots import get_snapshot; s = get_snapshot({game.id})"
        "; print(s.play.decode()); print(s.watch.decode())"
    )
    assert received == [json.loads(state) for state in states.split("\n")]
    assert received[0] != received[1]
    assert server.request("GET", build_stream_path(other, game.invitation)).status == 404


@pytest.mark.parametrize(
    "timestamp_update", ["", "changed_at=game.changed_at - timedelta(hours=1)"], ids=["right", "slow"]
)
def test_a_change_on_another_machine_arrives_whatever_its_clock(server, timestamp_update):
    game = start_game(server)
    with StreamClient(server, build_stream_path(game)) as client:
        client.read_state()
        assert change_in_another_process(server, game, timestamp_update) == client.read_state()["revision"]


def test_stream_ends_without_an_event_when_access_is_revoked(server):
    replaced, purged, untouched = games = start_games(server, 3)
    with ExitStack() as stack:
        clients = [stack.enter_context(StreamClient(server, build_stream_path(game))) for game in games]
        assert all(client.read_state() for client in clients)
        change_in_another_process(server, replaced, "access_revision=game.revision")
        server.run_python(
            f"from scorekeeper.models import Game; Game.objects.filter(pk={purged.id}).delete()"
        )
        assert [clients[0].read_state(), clients[1].read_state()] == [None, None]
        assert put_card(server, untouched, "7h")["revision"] == clients[2].read_state()["revision"]


def test_streams_take_no_threads_and_leave_no_connections(server):
    game = start_game(server)
    process = psutil.Process(server.process.pid)
    with ExitStack() as stack:
        for _ in range(100):
            stack.enter_context(StreamClient(server, build_stream_path(game))).read_state()
        assert process.num_threads() < READ_THREAD_COUNT + 8
        with_streams = process.num_fds()
    wait_until(lambda: process.num_fds() <= with_streams - 100, "the connections to close")


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_shutdown_ends_streams_cleanly(create_server, create_database, workers, stop):
    server = create_server(migrated=True, database_url=create_database(), workers=workers).start()
    with StreamClient(server, build_stream_path(start_game(server))) as client:
        client.read_state()
        server.process.send_signal(stop)
        assert client.read_state() is None  # a connection that was cut would raise
    assert server.process.wait(60) in (0, -signal.SIGTERM)
    assert "ERROR" not in server.log


def test_slow_client_skips_to_the_latest_state_and_then_gets_pings(monkeypatch):
    monkeypatch.setattr(stream, "PING_SECONDS", 0.01)
    first, skipped, latest = (Event.from_state(b"%d" % revision, revision) for revision in (1, 2, 3))
    client, sent = stream.Stream(Subscription(1, 0, may_play=True, language="en"), first, gzip=False), []

    async def send(message):
        sent.append(message["body"])
        if message["body"] == first.text:
            client.publish(skipped)
            client.publish(latest)
        elif message["body"] == PING.text:
            client.close()

    with ThreadPoolExecutor() as thread:  # Playwright may have left an event loop in this one
        thread.submit(lambda: asyncio.run(client.run(asyncio.Event().wait, send))).result()
    assert sent == [RETRY.text, first.text, latest.text, PING.text, b""]


def test_event_postpones_the_next_ping(monkeypatch):
    monkeypatch.setattr(stream, "PING_SECONDS", 0.1)
    first, second = (Event.from_state(b"{}", revision) for revision in (1, 2))
    client = stream.Stream(Subscription(1, 0, may_play=True, language="en"), first, gzip=False)
    publish_times, ping_times = [], []

    async def send(message):
        if message["body"] == first.text and not publish_times:
            await asyncio.sleep(stream.PING_SECONDS / 2)
            publish_times.append(time.monotonic())
            client.publish(second)
        elif message["body"] == PING.text:
            ping_times.append(time.monotonic())
            client.close()

    with ThreadPoolExecutor() as thread:
        thread.submit(lambda: asyncio.run(client.run(asyncio.Event().wait, send))).result()
    assert ping_times[0] - publish_times[0] >= stream.PING_SECONDS
