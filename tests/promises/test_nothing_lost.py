"""What the server has acknowledged is there afterwards, exactly once."""

import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from random import Random

import rummy
from tests.game_driver import APPLIED
from tests.http_clients import post_operations, start_game

PRINT_SAVED_SCORES = """
from scorekeeper.models import Game
from scorekeeper.selectors.score_sheet import load_score_sheet
sheet = load_score_sheet(Game.objects.get())
assert [seat.total for seat in sheet.seats] == list(sheet.standings.totals)
print([round_.scores for round_ in sheet.rounds])
"""


def fetch_open_round(server, game):
    no_op = {"id": "read", "kind": "claim-seat", "seat": None}
    return post_operations(server, game, [no_op])["state"]["drafts"][0]


def get_scores(number):
    return [number % 3 - 1, 1 - number % 3, -(number % 50), 0]


def build_round_operations(game, draft):
    """All that a round needs, with ids that are the same whenever it is sent again."""
    operations = []
    for seat, points in zip(game.seats, get_scores(draft["number"]), strict=True):
        base = ""
        for done in (False, True):
            content = {"byPoints": True, "points": str(points), "done": done}
            operation_id = f"r{draft['id']}-{len(operations)}"
            operations.append(
                {"id": operation_id, "kind": "put-entry", "seat": seat, "base": base, "content": content}
            )
            base = operation_id
    operations.append({"id": f"r{draft['id']}-save", "kind": "save-round"})
    return [operation | {"round": draft["id"]} for operation in operations]


def measure_progress(draft):
    contents = [entry["current"]["content"] for entry in draft["entries"]]
    return draft["number"], sum(bool(content["points"]) + content["done"] for content in contents)


def test_fifty_kills_in_mid_write(server):
    game, rng, acknowledged = start_game(server), Random(500), [(1, 0)]

    def play():
        with suppress(OSError, http.client.HTTPException):
            while True:
                for operation in build_round_operations(game, fetch_open_round(server, game)):
                    answer = post_operations(server, game, [operation])
                    assert answer["outcomes"] == {operation["id"]: APPLIED}
                    acknowledged.append(measure_progress(answer["state"]["drafts"][0]))

    with ThreadPoolExecutor(1) as phone:
        for _ in range(50):
            playing = phone.submit(play)
            time.sleep(rng.uniform(0.02, 0.2))
            server.kill()
            playing.result()
            assert measure_progress(fetch_open_round(server.start(), game)) >= acknowledged[-1]
    saved = json.loads(server.run_python(PRINT_SAVED_SCORES))
    assert len(saved) >= acknowledged[-1][0] - 1 > 0
    assert saved == [get_scores(number) for number in range(1, len(saved) + 1)]


def test_duplicated_delayed_and_concurrent_operations(build_server, create_database):
    """Each client keeps its own order, as real ones do, and its old requests arrive again at any time."""
    server = build_server(database_url=create_database(), workers=2)
    with server, ThreadPoolExecutor(12) as network:
        game, ids, repeats = start_game(server), count(), []

        def enter_hand(player, draft):
            rng, hand, sent = Random(f"{draft['number']} {player}"), set(), []

            def put_hand(done):
                content = {"hand": sorted(map(str, hand)), "done": done}
                address = {
                    "round": draft["id"],
                    "seat": game.seats[player],
                    "base": sent[-1]["id"] if sent else "",
                }
                sent.append({"id": f"t{next(ids)}", "kind": "put-entry", "content": content, **address})
                copies = [submit(sent[-1]) for _ in range(rng.randint(1, 2))]
                assert all(copy.result()["outcomes"] == {sent[-1]["id"]: APPLIED} for copy in copies)
                if rng.random() < 0.5:
                    repeats.append(submit(rng.choice(sent)))

            def submit(operation):
                return network.submit(post_operations, server, game, [operation], f"client{player}")

            suit = [card for card in rummy.DECK if card.suit == rummy.SUITS[player] and 1 < card.rank < 11]
            while len(sent) <= 15 or len(hand) < 7:
                hand ^= {rng.choice(suit if len(sent) <= 15 else sorted(set(suit) - hand))}
                put_hand(done=False)
            put_hand(done=True)
            return -sum(card.rank for card in hand)

        with ThreadPoolExecutor(4) as clients:
            expected = [
                list(clients.map(enter_hand, range(4), [fetch_open_round(server, game)] * 4))
                for _ in range(3)
            ]
        assert all(list(repeat.result()["outcomes"].values()) == [APPLIED] for repeat in repeats)
        assert json.loads(server.run_python(PRINT_SAVED_SCORES)) == expected
        assert not any(
            entry["current"]["content"]["hand"] for entry in fetch_open_round(server, game)["entries"]
        )
