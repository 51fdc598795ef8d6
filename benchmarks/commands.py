"""The commands and exports, once each, on copies of the demo's games, which have all their cards."""

import csv
import json
import time
from random import Random
from uuid import uuid4

import xlsxwriter

from benchmarks.features import draw_player_photo
from benchmarks.scales import merge_results
from tests.servers import Server

PLAYER_NAMES = ("Ann", "Ben", "Cleo", "Dev")
SHEET_ROUND_COUNT = 10


def build_sheet_rows(game_count):
    """Returns the rows of a score sheet with one block for each game, each ending in its totals."""
    rng, rows = Random(), []
    for _ in range(game_count):
        rounds = [[rng.randint(-40, 120) for _ in PLAYER_NAMES] for _ in range(SHEET_ROUND_COUNT)]
        totals = [sum(scores) for scores in zip(*rounds, strict=True)]
        rows.append(["Round", *PLAYER_NAMES])
        rows += [[number, *scores] for number, scores in enumerate(rounds, 1)]
        rows += [["Total", *totals], []]
    return rows


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def write_workbook(path, rows):
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)


def run_command(server, *arguments):
    process = server.run(*arguments)
    assert process.returncode == 0, process.stderr


def download_export(server, link, file_format):
    response = server.request("GET", f"/{link}/export/{file_format}/")
    assert response.status == 200, response.status
    return response.body


def get_group_link(server):
    return server.run_python("from scorekeeper.models import Group; print(Group.objects.get().link)")


def count_games(server):
    return int(server.run_python("from scorekeeper.models import Game; print(Game.objects.count())"))


def measure_commands(copy_count, photo_count):
    results = {}

    def time_call(name, function, *arguments):
        start = time.perf_counter()
        result = function(*arguments)
        results[name] = f"{time.perf_counter() - start:.1f} s"
        return result

    with Server() as demo_server:
        time_call("`demo`", run_command, demo_server, "demo")
        export = json.loads(download_export(demo_server, get_group_link(demo_server), "json"))
    export["games"] = [game | {"uid": str(uuid4())} for game in export["games"] * copy_count]
    game_count = len(export["games"])
    sheet_rows = build_sheet_rows(game_count)

    with Server() as server:
        path = server.directory / "export.json"
        path.write_text(json.dumps(export), encoding="utf-8")
        time_call("`import` of an export", run_command, server, "import", path)
        assert count_games(server) == game_count
        link = get_group_link(server)
        photo_path = server.directory / "photo.jpg"
        photo_path.write_bytes(draw_player_photo())
        time_call("`recognize`", run_command, server, "recognize", *[photo_path] * photo_count)
        time_call("`groups`", run_command, server, "groups")
        time_call("Export CSV", download_export, server, link, "csv")
        time_call("Export Excel", download_export, server, link, "xlsx")
        content = time_call("Export JSON", download_export, server, link, "json")
        results["Size of that export"] = f"{len(content) / 1e6:.1f} MB"
        time_call("`backup`", run_command, server, "backup", server.directory / "backup")
        time_call("`restore`", run_command, server, "restore", server.directory / "backup")

    for kind, suffix, write_rows in (("sheet", "csv", write_csv), ("workbook", "xlsx", write_workbook)):
        with Server() as server:
            path = server.directory / f"scores.{suffix}"
            write_rows(path, sheet_rows)
            time_call(f"`import --dry-run` of a {kind}", run_command, server, "import", path, "--dry-run")
            time_call(f"`import` of a {kind}", run_command, server, "import", path)
            assert count_games(server) == game_count
    return {"Sizes": f"{game_count} games, {photo_count} photos"} | results


def measure(scale):
    return merge_results(
        list(map(measure_commands, scale.demo_copy_counts, scale.photo_counts, strict=True)), {}
    )
