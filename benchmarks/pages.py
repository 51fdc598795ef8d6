"""Each page and action over HTTP, on loopback with gzip: the median of several requests."""

import re
from random import Random
from statistics import median

from benchmarks import features, ledger, offline_queue, protocol
from benchmarks.groups import get_page_paths, seed_server
from benchmarks.scales import describe_group_sizes, merge_results
from benchmarks.timed_client import TimedClient
from rummy import Rules
from rummy.simulation import simulate_round
from tests.servers import Server

LIST_PAGES = ("history", "history of one player", "statistics", "one player's statistics")
TARGETS = {f"Open {name}": "100 ms" for name in LIST_PAGES} | {"Tap a card": "15 ms"}


def play_round(client, rng):
    draft = client.send_operation("Take a seat", protocol.build_operation("claim-seat", seat=None))
    simulated = simulate_round(Rules(), 4, rng)
    seat_ids = [entry["seat"] for entry in draft["entries"]]
    for seat_id, entry in zip(seat_ids, simulated.entries, strict=True):
        builder = protocol.EntryBuilder(draft["id"], seat_id)
        for zone, cards in (("table", entry.table), ("hand", entry.hand)):
            for card in cards:
                builder.add_card(zone, card)
                client.send_operation("Tap a card", builder.build_put())
        is_floating = not entry.hand and not entry.is_out
        operation = builder.build_put(done=True, wentOut=entry.is_out, floating=is_floating)
        draft = client.send_operation("Finish a player", operation)
    for answer in simulated.answers:
        fields = {"seat": seat_ids[answer.seat], "card": str(answer.card), "copy": answer.copy}
        operation = protocol.build_operation(
            "answer-question", round=draft["id"], digest=draft["digest"], points=answer.points, **fields
        )
        draft = client.send_operation("Answer a question", operation)
    operation = protocol.build_operation("save-round", round=draft["id"], digest=draft["digest"])
    client.send_operation("Save a round", operation)


def undo_last_change(client):
    scoreboard = client.get_page("Redraw the scoreboard", f"{client.group.game_path}board/")
    client.post_form("Undo", re.search(r'action="(.*?/undo/.*?)"', scoreboard)[1], {})


def change_and_undo(client):
    game = client.group.game_path
    client.post_form("Delete a round", f"{game}rounds/2/delete/", {})
    undo_last_change(client)
    rules = {"preset": "standard", "ace_low_value": 15, "target": 100_000, "scope": "game"}
    preview = client.post_form("Preview new rules", f"{game}rules/change/", rules, expected_status=200)
    revision = re.search(r'name="apply"\s+value="(\d+)"', preview)[1]
    client.post_form("Change the rules", f"{game}rules/change/", rules | {"apply": revision})
    undo_last_change(client)


def open_pages(client):
    home, game = client.group.home_path, client.group.game_path
    for name, path in get_page_paths(client.group).items():
        client.get_page(f"Open {name}", path)
    client.get_page("Open Invite", f"{game}invite/")
    client.get_page("Check a meld", f"{game}rules/?cards=Qh+Kh+Ah", {"HX-Request": "true"})
    client.post_form("Start a game", f"{home}start/", {"player": ["Ann", "Ben", "Cleo", "Dev"]})
    client.post_form("Rename a player", f"{home}players/{client.group.player_id}/rename/", {"name": "Ann"})


def measure_group(size, request_count):
    with Server() as server:
        client, rng = TimedClient(server, seed_server(server, size)), Random()
        for _ in range(request_count):
            open_pages(client)
            change_and_undo(client)
            features.use_features(client)
            ledger.use_seasons(client)
            ledger.use_payments(client)
        for _ in range(request_count):
            play_round(client, rng)
        offline_queue.deliver_queue(client, size.queued_round_count, rng)
    return {name: f"{median(durations):.1f} ms" for name, durations in client.durations.items()}


def measure(scale):
    results = [measure_group(size, scale.request_count) for size in scale.group_sizes]
    return [describe_group_sizes(scale), *merge_results(results, TARGETS)]
