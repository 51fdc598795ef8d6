"""Imports, exports and restores on a running server, while another table taps and reads.

`measure_version` uses only commands and routes that release 1.0 has too.
"""

import gzip
import json
import re
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from uuid import uuid4

import psutil

from benchmarks.commands import build_sheet_rows, download_export, write_csv
from benchmarks.protocol import (
    HEADERS,
    JSON_HEADERS,
    EntryBuilder,
    build_operation,
    encode_batch,
    encode_upload,
)
from tests.commands import run_command
from tests.servers import Server

PROBE_INTERVAL_SECONDS = 0.05
IMPORT_TIMEOUT_SECONDS = 600
MAX_RELEASE_SHEET_GAMES = 900  # release 1.0 refuses a sheet of more than 200,000 characters
LINK_PATTERN = r"g-[\w-]{22}"
TARGETS = {"CPU for `import`": "5 s", "Longest tap during": "250 ms", "Server memory": "200 MB"}  # by prefix


@dataclass(frozen=True)
class Sizes:
    sheet_game_count: int
    export_bytes: int
    group_game_count: int  # with all their cards


SIZES = {
    "full": Sizes(1840, 19 * 10**6, 5000),
    "quick": Sizes(1840, 19 * 10**6, 1000),
    "smoke": Sizes(3, 10**5, 5),
}


class Table:
    """The first game of a new installation, and the requests of its phone."""

    def __init__(self, server):
        path = server.directory / "table.csv"
        write_csv(path, [["Xia", "Yan"], [10, 20]])
        self.server, self.link = server, find_link(run_command(server, "import", path))
        self.path = f"/{self.link}/games/1/"
        response = self.post("operations/", encode_batch("phone", build_operation("claim-seat", seat=None)))
        self.entry = None  # release 1.0 has another protocol
        if response.status == 200:
            draft = json.loads(gzip.decompress(response.body))["state"]["drafts"][0]
            self.entry = EntryBuilder(draft["id"], draft["entries"][0]["seat"])

    def post(self, route, body):
        return self.server.request("POST", self.path + route, body, JSON_HEADERS)

    def send_tap(self):
        if self.entry:
            operation = self.entry.build_put(note=uuid4().hex)
            return self.post("operations/", encode_batch("phone", operation))
        return self.post("taps/", json.dumps({"phone": "phone", "taps": [build_operation("sit", seat=None)]}))

    def read_page(self):
        return self.server.request("GET", self.path, headers=HEADERS)

    def check_health(self):
        return self.server.request("GET", "/health/")


@dataclass(frozen=True)
class Observation:
    seconds: float
    child_cpu_seconds: float
    longest_tap_ms: float
    longest_read_ms: float  # of the game's page and /health/
    peak_server_megabytes: float


def find_link(text):
    return re.search(LINK_PATTERN, text)[0]


def get_child_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def observe_action(table, action, *arguments, tap_statuses=(200,)):
    """Runs `action` while `table` taps and reads. Each tap must get one of `tap_statuses`."""
    process = psutil.Process(table.server.process.pid)

    def time_request(send, statuses):
        start = time.perf_counter()
        status = send().status
        assert status in statuses, status
        return (time.perf_counter() - start) * 1000

    def sample_maximum(read_value):
        maximum = read_value()
        while not running.done():
            time.sleep(PROBE_INTERVAL_SECONDS)
            maximum = max(maximum, read_value())
        return maximum

    probes = (
        lambda: time_request(table.send_tap, tap_statuses),
        lambda: max(time_request(send, (200,)) for send in (table.read_page, table.check_health)),
        lambda: process.memory_info().rss / 10**6,
    )
    for probe in probes:
        probe()  # fills the caches
    start, cpu_start = time.perf_counter(), get_child_cpu_seconds()
    with ThreadPoolExecutor(len(probes) + 1) as executor:
        running = executor.submit(action, *arguments)
        maxima = [executor.submit(sample_maximum, probe) for probe in probes]
        running.result()
        seconds, cpu_seconds = time.perf_counter() - start, get_child_cpu_seconds() - cpu_start
        return Observation(seconds, cpu_seconds, *(maximum.result() for maximum in maxima))


def post_file(server, link, path, **fields):
    body, headers = encode_upload(fields, "file", path.read_bytes())
    return server.request("POST", f"/{link}/import/", body, headers, IMPORT_TIMEOUT_SECONDS)


def import_through_page(server, link, path):
    response = post_file(server, link, path)
    if response.status == 200:  # a sheet's preview
        checksum = re.search(r'name="confirm"\s+value="([^"]+)"', gzip.decompress(response.body).decode())[1]
        response = post_file(server, link, path, confirm=checksum)
    assert response.status == 302, response.status


def load_demo_export(server):
    return json.loads(download_export(server, find_link(run_command(server, "demo")), "json"))


def write_copies(path, export, game_count):
    """Writes an export of `game_count` copies of the games in `export`."""
    games = export["games"]
    copies = [games[index % len(games)] | {"uid": str(uuid4())} for index in range(game_count)]
    path.write_text(json.dumps(export | {"games": copies}, separators=(",", ":")), encoding="utf-8")
    return path


def write_inputs(server, export, sizes):
    """Returns the path of a sheet and of an export, by their names in the figures."""
    sheet_path = server.directory / "scores.csv"
    write_csv(sheet_path, build_sheet_rows(sizes.sheet_game_count))
    game_bytes = len(json.dumps(export, separators=(",", ":"))) / len(export["games"])
    export_path = write_copies(server.directory / "export.json", export, int(sizes.export_bytes / game_bytes))
    return {
        f"a sheet of {sizes.sheet_game_count:,} games": sheet_path,
        f"a {sizes.export_bytes / 10**6:g} MB export": export_path,
    }


def observe_restore(table):
    path = table.server.directory / "backup"
    run_command(table.server, "backup", path)
    return observe_action(table, run_command, table.server, "restore", path, tap_statuses=(200, 503))


def measure_version(create_server, scale):
    results, sizes = {}, SIZES[scale.name]
    sizes = replace(sizes, sheet_game_count=min(sizes.sheet_game_count, MAX_RELEASE_SHEET_GAMES))
    with closing(create_server()) as server:
        table = Table(server.start().restart())
        for name, path in write_inputs(server, load_demo_export(server), sizes).items():
            arguments = (run_command, server, "import", path, "--group", table.link)
            observed = observe_action(table, *arguments, tap_statuses=(200, 503))
            results[f"CPU for `import` of {name}"] = (observed.child_cpu_seconds, "s")
            results[f"Longest tap during `import` of {name}"] = (observed.longest_tap_ms, "ms")
        observed = observe_action(table, download_export, server, table.link, "json")
        results["Server memory during an export of both"] = (observed.peak_server_megabytes, "MB")
        results["`restore` of both"] = (observe_restore(table).seconds, "s")
    return results


def describe_waits(name, observed):
    waits = f"{observed.longest_tap_ms:.0f} ms / {observed.longest_read_ms:.0f} ms"
    return f"Longest tap / read during {name}", waits, "250 ms"


def measure_imports(table, export, sizes):
    server, group_flag = table.server, ("--group", table.link)
    for name, path in write_inputs(server, export, sizes).items():
        observed = observe_action(table, run_command, server, "import", path, *group_flag)
        yield f"CPU for `import` of {name}", f"{observed.child_cpu_seconds:.1f} s", "5 s"
        yield describe_waits("that", observed)
        observed = observe_action(table, run_command, server, "import", "--undo", *group_flag)
        yield describe_waits("`import --undo`", observed)
        observed = observe_action(table, import_through_page, server, table.link, path)
        yield describe_waits("the same import from the page", observed)
        yield "Server memory meanwhile", f"{observed.peak_server_megabytes:.0f} MB", "200 MB"
        run_command(server, "import", "--undo", *group_flag)


def measure_large_group(table, export, game_count):
    server = table.server
    path = write_copies(server.directory / "large.json", export, game_count)
    observed = observe_action(table, run_command, server, "import", path, "--group", table.link)
    name = f"{game_count:,} games"
    yield f"`import` of {name} ({path.stat().st_size / 10**6:.0f} MB)", f"{observed.seconds:.1f} s", ""
    yield describe_waits("that", observed)
    run_command(server, "import", "--undo", "--group", table.link)
    observed = observe_action(table, import_through_page, server.restart(), table.link, path)
    figures = f"{observed.seconds:.1f} s, {observed.peak_server_megabytes:.0f} MB"
    yield "The same from the page: time, server memory", figures, "200 MB"
    yield describe_waits("that", observed)
    for file_format in ("json", "csv", "xlsx"):
        server.restart()  # so that the memory is this export's
        observed = observe_action(table, download_export, server, table.link, file_format)
        figures = f"{observed.seconds:.1f} s, {observed.peak_server_megabytes:.0f} MB"
        yield f"Export of {name} as {file_format}: time, server memory", figures, "200 MB"
        yield describe_waits("that", observed)
    observed = observe_restore(table)
    yield f"`restore` of {name}", f"{observed.seconds:.1f} s", "10 s"
    yield describe_waits("that (a tap is told to retry)", observed)


def measure(scale):
    sizes = SIZES[scale.name]
    with Server() as server:
        table = Table(server.restart())  # the first start keeps the memory of migrating and collecting
        export = load_demo_export(server)
        yield from measure_imports(table, export, sizes)
        yield from measure_large_group(table, export, sizes.group_game_count)
