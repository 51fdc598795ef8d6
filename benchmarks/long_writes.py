"""Changes to a long game or a large group on a running server, while another table taps and reads."""

import json
import re

import psutil

from benchmarks import protocol
from benchmarks.commands import download_export
from benchmarks.groups import SeededGroup
from benchmarks.pages import undo_last_change
from benchmarks.timed_client import TimedClient
from benchmarks.transfers import SIZES, Table, find_link, load_demo_export, observe_action, write_copies
from tests.commands import run_command
from tests.servers import Server

ROUND_COUNTS = {"full": (500, 5000), "quick": (500, 5000), "smoke": (3,)}
MAX_SIMULATED_ROUNDS = 1100  # more than `rescoring.MAX_CACHED_REVIEWS`; a longer game repeats them
CHANGED_RULES = {"preset": "standard", "ace_low_value": 15, "no_target": "on", "scope": "game"}
SIMULATION_CODE = """
from random import Random
from benchmarks import seeding, services
from rummy import Rules
group = services.create_group()
with services.write_transaction():
    seeding.simulate_game(services, group, Random(), Rules(target=None), {round_count})
print(group.link)
"""
LOOKUP_CODE = """
from scorekeeper.models import Game
game = Game.objects.filter(group__link="{link}").latest("pk")
print(game.invitation, game.watch_link, game.pk, game.seats.first().player_id, game.seats.first().pk)
"""


def import_group(server, path):
    """Returns a client for the last game of the export at `path`."""
    link = find_link(run_command(server, "import", path))
    *links, game_id, player_id, seat_id = server.run_python(LOOKUP_CODE.format(link=link)).split()
    return TimedClient(
        server, SeededGroup(link, *links, int(game_id), int(player_id), seat_ids=[int(seat_id)])
    )


def write_long_game(server, round_count):
    code = SIMULATION_CODE.format(round_count=min(round_count, MAX_SIMULATED_ROUNDS))
    export = json.loads(download_export(server, server.run_python(code), "json"))
    (game,) = export["games"]
    saved = [round_ for round_ in game["rounds"] if round_.get("status") != "open"]
    game["rounds"] = [saved[index % len(saved)] | {"position": index + 1} for index in range(round_count)]
    return write_copies(server.directory / "long.json", export, 1)


def measure_action(table, name, action, *arguments):
    process = psutil.Process(table.server.process.pid)
    cpu_start = sum(process.cpu_times()[:2])
    observed = observe_action(table, action, *arguments)
    cpu_seconds = sum(process.cpu_times()[:2]) - cpu_start + observed.child_cpu_seconds
    figures = f"{observed.longest_tap_ms:.0f} ms; {observed.seconds:.2f} s; {cpu_seconds:.2f} s"
    return name, figures, "250 ms"


def correct_first_round(client):
    client.post_form("Open a correction", f"{client.group.game_path}rounds/1/correct/", {})
    round_id = int(re.search(r"correction=(\d+)", client.last_response.headers["Location"])[1])
    path = f"{client.group.game_path}operations/?correction={round_id}"

    def send_operation(kind, **fields):
        body = protocol.encode_batch("host", protocol.build_operation(kind, **fields))
        state = protocol.decode_state(client.send_request(kind, "POST", path, body, protocol.JSON_HEADERS))
        return next((draft for draft in state["drafts"] if draft["id"] == round_id), None)

    entry = send_operation("claim-seat", seat=None)["entries"][0]
    address = {"round": round_id, "seat": entry["seat"], "base": entry["current"]["version"]}
    draft = send_operation("put-entry", content=entry["current"]["content"] | {"adjustment": 5}, **address)
    send_operation("save-round", round=round_id, digest=draft["digest"])


def measure_long_game(table, round_count):
    client = import_group(table.server, write_long_game(table.server, round_count))
    game_path, suffix, previews = client.group.game_path, f", {round_count:,} rounds", []

    def preview_rules():
        previews.append(client.post_form("Preview", f"{game_path}rules/change/", CHANGED_RULES, 200))

    def apply_rules():
        revision = re.search(r'name="apply"\s+value="(\d+)"', previews[0])[1]
        client.post_form("Apply", f"{game_path}rules/change/", CHANGED_RULES | {"apply": revision})

    newcomer = {"name": "Zoe", "after": client.group.seat_ids[0]}
    for name, action in {
        "Preview a rule change": preview_rules,
        "Apply it": apply_rules,
        "Undo it": lambda: undo_last_change(client),
        "Correct round 1": lambda: correct_first_round(client),
        "Delete round 2": lambda: client.post_form("Delete", f"{game_path}rounds/2/delete/", {}),
        "A player joins": lambda: client.post_form("Join", f"{game_path}players/join/", newcomer),
    }.items():
        yield measure_action(table, name + suffix, action)


def measure_large_group(table, game_count):
    server = table.server
    path = write_copies(server.directory / "large.json", load_demo_export(server), game_count)
    client, suffix = import_group(server, path), f", {game_count:,} games"
    home_path, link = client.group.home_path, client.group.link
    export = json.loads(path.read_bytes())
    export["games"] = [game | {"note": "Changed"} for game in export["games"]]
    path.write_text(json.dumps(export), encoding="utf-8")
    del export
    arguments = (server, "import", path, "--group", link, "--replace")
    yield measure_action(table, f"`import --replace` of every game{suffix}", run_command, *arguments)
    run_command(server, "import", "--undo", "--force", "--group", link)
    other_id = server.run_python(
        f"from scorekeeper.models import Group; print(Group.objects.get(link='{link}').players.create().pk)"
    )
    player_path = f"{home_path}players/{client.group.player_id}/"
    for name, (route, fields) in {
        "Change a player's colour": (f"{player_path}appearance/", {"colour": 7, "emoji": "🎲"}),
        "Merge two players": (f"{player_path}merge/", {"into": other_id}),
        "Delete the group": (f"{home_path}delete/", {}),
    }.items():
        yield measure_action(table, name + suffix, client.post_form, name, route, fields)


def measure(scale):
    yield "Columns", "the longest tap at another table; the time; processor time, with the taps'", ""
    with Server() as server:
        table = Table(server.restart())
        for round_count in ROUND_COUNTS[scale.name]:
            yield from measure_long_game(table, round_count)
        yield from measure_large_group(table, SIZES[scale.name].group_game_count)
