"""The capacity targets, for the last release and this checkout side by side, in one run.

Each `measure_` function drives one version, and returns a dict of name to `(value, unit)`.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random, randrange
from statistics import median, quantiles

from benchmarks import browser, every_score, library, live, protocol, transfers
from benchmarks.groups import get_page_paths, seed_server
from benchmarks.phones import open_phone_factory
from benchmarks.timed_client import TimedClient
from benchmarks.versions import CURRENT, RELEASE_COMMIT, export_release, has_release_commit
from rummy import DECK

OVERLOAD_TAPS_PER_SECOND = 200
BASELINE_TAPS_PER_SECOND = 100
CHANGED_RULES = {"preset": "standard", "ace_low_value": 15, "target": 100_000, "scope": "game"}
TAP_SAMPLE_COUNT = 5
# By the start of a measure's name.
TARGETS = {
    "Statistics": "200 ms",
    "Story, ": "150 ms",
    "Rule change": "1 s",
    "Settings, ": "100 ms",
    "Tap with corrections open": "as with none",
    "Server CPU for a tap": "0.5×",
    "Taps answered": "200 a second",
    "Every score, p99": "250 ms",
    "Rounds at the step limit": "1 in 10,000",
    "First load": "40 kB, 0.5 s",
} | transfers.TARGETS


def measure_page(client, name, path, repeat_count):
    """The first request also pays for the templates that the new process has not compiled yet."""
    for _ in range(1 + repeat_count):
        text = client.get_page(name, path)
    first, *others = client.durations[name]
    results = {f"{name}, first request": (first, "ms")}
    if others:
        results[f"{name}, median"] = (median(others), "ms")
    return results, len(text.encode()) / 1000


def measure_statistics(version, client, scale):
    paths, results = get_page_paths(client.group), {}
    client.get_page("Home", paths["home"])
    for name, path in {
        "Statistics": paths["statistics"],
        "Statistics since a date": f"{paths['statistics']}?since=2000-01-01",
        "Statistics of a player": paths["one player's statistics"],
    }.items():
        results |= measure_page(client, name, path, scale.comparison.request_count)[0]
    return results


def measure_story(version, client, scale):
    path = get_page_paths(client.group)["story"]
    results, size = measure_page(client, "Story", path, scale.comparison.request_count)
    return results | {"Size of the story": (size, "kB")}


def measure_rule_change(version, client, scale):
    path = get_page_paths(client.group)["rules picker"]
    preview = client.post_form("Rule change, preview", path, CHANGED_RULES, expected_status=200)
    revision = re.search(r'name="apply"\s+value="(\d+)"', preview)[1]
    client.post_form("Rule change, applied", path, CHANGED_RULES | {"apply": revision})
    return {
        name: (client.durations[name][0], "ms") for name in ("Rule change, preview", "Rule change, applied")
    }


def measure_corrections(version, client, scale):
    group, cards = client.group, iter(DECK)
    entry = version.protocol.EntryBuilder(group.round_id, group.seat_ids[0])

    def measure_taps(name):
        for _ in range(TAP_SAMPLE_COUNT):
            entry.add_card("hand", next(cards))
            path, body = entry.build_request()
            text = client.send_request(name, "POST", group.game_path + path, body, protocol.JSON_HEADERS)
            version.protocol.decode_state(text)
        return {name: (median(client.durations[name]), "ms"), f"{name}, response": (len(text) / 1000, "kB")}

    results = measure_taps("Tap with no correction open")
    for position in range(1, scale.comparison.correction_count + 1):
        client.post_form("Open a correction", f"{group.game_path}rounds/{position}/correct/", {})
    return results | measure_taps("Tap with corrections open")


def measure_settings(version, client, scale):
    link = version.seed(client.server, "seed_players", scale.comparison.player_count)
    # One sample on a page whose templates are compiled, because the release takes many seconds.
    client.get_page("Small settings", get_page_paths(client.group)["settings"])
    results, size = measure_page(client, "Settings", f"/{link}/settings/", 0)
    return results | {"Size of Settings": (size, "kB")}


async def measure_tap_load(version, server, scale):
    sizes = scale.comparison
    tap_counts = [
        rate * sizes.load_test_seconds for rate in (BASELINE_TAPS_PER_SECOND, OVERLOAD_TAPS_PER_SECOND)
    ]
    tables = await live.connect_tables(version, [server], sizes.table_count)
    await live.prefill_tables(tables, sum(tap_counts))
    baseline = await live.generate_load(server, tables, BASELINE_TAPS_PER_SECOND, tap_counts[0])
    overload = await live.generate_load(server, tables, OVERLOAD_TAPS_PER_SECOND, tap_counts[1])
    for table in tables:
        table.disconnect()
    return {
        f"Server CPU for a tap, at {BASELINE_TAPS_PER_SECOND} a second": (baseline.cpu_ms_per_tap, "ms"),
        f"Taps answered by one worker, of {OVERLOAD_TAPS_PER_SECOND} a second": (
            overload.tap_rate,
            "a second",
        ),
        "Median latency of those taps": (overload.median_latency_ms, "ms"),
    }


def measure_taps(version, scale):
    live.raise_open_file_limit()
    with version.create_server() as server:
        return asyncio.run(measure_tap_load(version, server, scale))


def measure_first_loads(version, scale):
    results = {}
    with version.create_server() as server, open_phone_factory() as create_phone:
        paths = get_page_paths(seed_server(server, scale.group_sizes[0], version))
        for name in ("home", "game from an invitation"):
            loads = [browser.measure_load(create_phone(server), paths[name]) for _ in range(scale.load_count)]
            results[f"First load of {name}, size"] = (median(load.byte_count for load in loads) / 1000, "kB")
            results[f"First load of {name}, time"] = (median(load.paint_ms for load in loads), "ms")
    return results


def measure_transfers(version, scale):
    return transfers.measure_version(version.create_server, scale)


def summarize_scores(durations, limit_count):
    sample = f"of {len(durations):,}"
    return {
        "Every score, p99": (quantiles(durations, n=100)[98], "ms"),
        f"Rounds stopped after {every_score.TIMEOUT_SECONDS} s": (
            every_score.count_timeouts(durations),
            sample,
        ),
        "Rounds at the step limit": (limit_count, sample),
    }


def format_value(value, unit):
    return f"{value:,.{0 if value >= 100 or value == int(value) else 1 if value >= 1 else 2}f} {unit}"


def compare_results(release_results, current_results):
    for name, (current_value, unit) in current_results.items():
        release_value, release_unit = release_results[name]
        measured = f"{format_value(release_value, release_unit)} → {format_value(current_value, unit)}"
        if release_value:
            measured += f" ({current_value / release_value:.3g}×)"
        targets = (target for prefix, target in TARGETS.items() if name.startswith(prefix))
        yield name, measured, next(targets, "")


def compare_large_groups(versions, scale):
    with ExitStack() as stack, ThreadPoolExecutor() as executor:
        servers = [stack.enter_context(version.create_server()) for version in versions]
        size, random_seed = scale.comparison.group_size, randrange(2**32)
        groups = executor.map(
            lambda server, version: seed_server(server, size, version, random_seed), servers, versions
        )
        clients = list(map(TimedClient, servers, groups, strict=True))
        for function in (
            measure_statistics,
            measure_story,
            measure_rule_change,
            measure_corrections,
            measure_settings,
        ):
            yield from compare_results(
                *(function(*pair, scale) for pair in zip(versions, clients, strict=True))
            )


def compare_scores(versions, scale):
    """Both versions get the same rounds. They run concurrently, because they report CPU time."""
    player_counts, round_count = [every_score.PLAYER_COUNT], scale.comparison.score_round_count
    rounds = list(library.generate_rounds(every_score.RULES, player_counts, round_count, Random()))
    with ThreadPoolExecutor() as executor:
        timings = executor.map(lambda version: every_score.time_rounds(version, rounds), versions)
        return compare_results(*[summarize_scores(*timing) for timing in timings])


def measure(scale):
    if not has_release_commit():
        yield "All figures", f"not measured: this clone lacks commit {RELEASE_COMMIT}", ""
        return
    yield "Versions", f"{RELEASE_COMMIT} → this checkout (ratio)", ""
    yield "Sizes", scale.comparison.describe(), ""
    with export_release() as release:
        versions = (release, CURRENT)
        yield from compare_large_groups(versions, scale)
        yield from compare_scores(versions, scale)
        for function in (measure_taps, measure_first_loads, measure_transfers):
            yield from compare_results(*(function(version, scale) for version in versions))
