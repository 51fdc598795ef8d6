"""Operations and live updates against the real server, on loopback."""

import asyncio
import json
import random
import resource
import statistics
import time
from math import ceil
from typing import NamedTuple

import psutil

from benchmarks.clients import CLIENTS_PER_TABLE, Table
from benchmarks.versions import CURRENT
from tests.servers import ROOT, Postgres, Server, wait_until

TAPS_PER_SECOND = 200
OPEN_FILE_LIMIT = 10_240
MIN_CARD_COUNT = 20  # in a round, so that no table runs out of taps during a load test


class LoadResult(NamedTuple):
    tap_rate: float  # answered taps per second
    cpu_ms_per_tap: float  # in the server, including the updates to the table's four clients
    median_latency_ms: float


def load_four_player_rounds():
    lines = (ROOT / "tests/cases/rounds.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [case for case in map(json.loads, lines) if case["rules"]["preset"] == "standard"]
    rounds = [
        case["players"] for case in cases if len(case["players"]) == 4 and case["rules"].get("decks") != 2
    ]
    return [players for players in rounds if count_cards(players) >= MIN_CARD_COUNT]


def count_cards(players):
    return sum(len(player[zone].split()) for player in players for zone in ("table", "hand"))


async def connect_tables(version, servers, table_count):
    games = version.seed(servers[0], "seed_games", table_count)
    rounds = load_four_player_rounds()
    random.seed(500)
    tables = [Table(version.protocol, game, random.choice(rounds)) for game in games]
    for table in tables:
        await table.connect(servers)
    return tables


def summarize_latencies(label, tables):
    operations = [operation for table in tables for operation in table.operations]
    median = statistics.median(operation.answered_at - operation.sent_at for operation in operations)
    p95 = statistics.quantiles([delay for table in tables for delay in table.list_delays()], n=20)[-1]
    return [
        (f"Tap answered, median, {label}", f"{median * 1000:.1f} ms", "15 ms"),
        (f"Tap to other phones, p95, {label}", f"{p95 * 1000:.1f} ms", "100 ms"),
    ]


async def measure_one_table(label, servers, scale):
    tables = await connect_tables(CURRENT, servers, scale.quiet_table_count)
    for table in tables:
        while table.pending_cards:
            await table.tap_card()
            await asyncio.sleep(random.uniform(0.01, 0.06))
    await asyncio.sleep(0.5)
    for table in tables:
        table.disconnect()
    return summarize_latencies(label, tables)


async def prefill_tables(tables, tap_count):
    """Enters a random part of each table's round, and leaves cards for `tap_count` taps in all."""
    reserved_count = ceil(tap_count / len(tables)) + 1
    for table in tables:
        await table.prefill_cards(random.randint(1, len(table.pending_cards) - reserved_count))


async def generate_load(server, tables, taps_per_second, tap_count):
    """Sends at a fixed rate without waiting for responses, so a backlog shows in the latencies."""
    process, taps = psutil.Process(server.process.pid), []
    cpu_start, start = get_cpu_seconds(process), time.perf_counter()
    async with asyncio.TaskGroup() as tasks:
        for index in range(tap_count):
            await asyncio.sleep(start + index / taps_per_second - time.perf_counter())
            taps.append(tasks.create_task(tables[index % len(tables)].tap_card()))
    seconds = time.perf_counter() - start
    await asyncio.sleep(0.5)  # includes the last updates in the CPU time
    cpu_seconds = get_cpu_seconds(process) - cpu_start
    latency = statistics.median(tap.result().answered_at - tap.result().sent_at for tap in taps)
    return LoadResult(tap_count / seconds, 1000 * cpu_seconds / tap_count, 1000 * latency)


def get_cpu_seconds(process):
    times = process.cpu_times()
    return times.user + times.system


async def measure_many_tables(server, scale):
    label = f"{scale.table_count:,} tables"
    tables = await connect_tables(CURRENT, [server], scale.table_count)
    tap_count = TAPS_PER_SECOND * scale.load_test_seconds
    await prefill_tables(tables, tap_count)
    load = await generate_load(server, tables, TAPS_PER_SECOND, tap_count)
    memory_bytes = psutil.Process(server.process.pid).memory_info().rss
    rows = [
        (
            f"Taps taken by one worker, {label}",
            f"{load.tap_rate:.0f} a second",
            f"{TAPS_PER_SECOND} a second",
        ),
        (f"Server CPU for a tap, {label}", f"{load.cpu_ms_per_tap:.1f} ms", "4.4 ms"),
        (f"Memory, {label} of 4 phones", f"{memory_bytes / 1e6:.0f} MB", "200 MB"),
        *summarize_latencies(label, tables),
    ]
    start = time.perf_counter()
    await asyncio.to_thread(server.stop)
    client_count = CLIENTS_PER_TABLE * len(tables)
    rows.append((f"Ctrl-C to exit, {client_count:,} phones", f"{time.perf_counter() - start:.2f} s", "1 s"))
    for table in tables:
        table.disconnect()
    return rows


def measure_restart(server):
    start = time.perf_counter()
    server.launch()
    wait_until(server.is_up)
    assert server.request("GET", "/").status == 200
    return "Restart to first page", f"{time.perf_counter() - start:.2f} s", "2 s"


def measure_two_servers(scale):
    label = "two servers on PostgreSQL"
    if not Postgres.find_bin_directory():
        return [(f"Tap to other phones, {label}", "not measured: PostgreSQL is not installed", "100 ms")]
    with (
        Postgres() as postgres,
        Server(database_url=postgres.url) as first_server,
        Server(database_url=postgres.url) as second_server,
    ):
        return asyncio.run(measure_one_table(label, [first_server, second_server], scale))


def raise_open_file_limit():
    """Servers that start afterwards inherit the limit."""
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, OPEN_FILE_LIMIT), hard_limit))


def measure(scale):
    raise_open_file_limit()
    with Server() as server:
        yield from asyncio.run(measure_one_table("one table", [server], scale))
        yield from asyncio.run(measure_many_tables(server, scale))
        yield measure_restart(server)
    yield from measure_two_servers(scale)
