"""A game with no end, short and long, over HTTP on loopback: the median of several requests."""

from contextlib import ExitStack
from statistics import median

from benchmarks import protocol
from benchmarks.groups import SeededGroup
from benchmarks.pages import undo_last_change
from benchmarks.timed_client import TimedClient
from tests.servers import Server

MAX_RATIO = 2
CONSTANT_TIME_ACTIONS = ("Open the game", "Redraw the scoreboard", "Save a round", "Undo")
REQUESTS_PER_SAMPLE = 5
SEED_CODE = """
from tests.long_games import create_long_game
game = create_long_game({round_count}).game
print(game.group.link, game.invitation, game.watch_link, game.pk, game.seats.first().player_id)
"""


def seed_client(server, round_count):
    *links, game_id, player_id = server.run_python(SEED_CODE.format(round_count=round_count)).split()
    return TimedClient(server, SeededGroup(*links, int(game_id), int(player_id)))


def save_round(client, scores=(45, 45)):
    draft = client.send_operation("Take a seat", protocol.build_operation("claim-seat", seat=None))
    for entry, score in zip(draft["entries"], scores, strict=True):
        content = {"byPoints": True, "points": str(score), "done": True}
        address = {"round": draft["id"], "seat": entry["seat"], "base": entry["current"]["version"]}
        draft = client.send_operation(
            "Enter a player", protocol.build_operation("put-entry", content=content, **address)
        )
    client.send_operation(
        "Save a round", protocol.build_operation("save-round", round=draft["id"], digest=draft["digest"])
    )


def run_actions(client):
    """Leaves the number of rounds unchanged."""
    client.get_page("Open the game", client.group.game_path)
    save_round(client)
    undo_last_change(client)


def measure_page_size(client):
    """Returns the kilobytes of the game's page, compressed and uncompressed."""
    path = client.group.game_path
    headers = (protocol.HEADERS, {})
    return [len(client.server.request("GET", path, None, header).body) / 1000 for header in headers]


def measure(scale):
    with ExitStack() as stack:
        clients = [seed_client(stack.enter_context(Server()), count) for count in scale.endless_round_counts]
        # Alternating exposes both games to the same background load.
        for _ in range(scale.request_count * REQUESTS_PER_SAMPLE):
            for client in clients:
                run_actions(client)
        page_sizes = [measure_page_size(client) for client in clients]
    rows = [("Sizes", " / ".join(f"{count:,} rounds" for count in scale.endless_round_counts), "")]
    for name in CONSTANT_TIME_ACTIONS:
        short, long = (median(client.durations[name]) for client in clients)
        rows.append((name, f"{short:.1f} ms / {long:.1f} ms ({long / short:.2f}×)", f"{MAX_RATIO}×"))
    compressed, uncompressed = (
        " / ".join(f"{size:.1f} kB" for size in sizes) for sizes in zip(*page_sizes, strict=True)
    )
    return [*rows, ("The game's page, with gzip", compressed, "40 kB"), ("Without gzip", uncompressed, "")]
