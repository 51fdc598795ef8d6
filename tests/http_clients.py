"""Games on a real server, and its streams as a client receives them."""

import http.client
import json
import zlib
from types import SimpleNamespace
from urllib.parse import urlencode
from uuid import uuid4

CSRF = "a" * 32  # any token will do, if the cookie and the header agree
CSRF_HEADERS = {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
FORM_TYPE = "application/x-www-form-urlencoded"

START_GAMES = """
import json, rummy
from scorekeeper.services.games import start_game
from scorekeeper.db.transactions import write_transaction
with write_transaction():
    names, rules = ["Ann", "Ben", "Cy", "Di"], rummy.Rules.preset("standard")
    games = [start_game(group=None, names=names, rules=rules) for _ in range({})]
print(json.dumps([
    dict(id=game.pk, group=game.group.link, invitation=game.invitation, watch=game.watch_link,
         seats=[seat.pk for seat in game.seats.all()], round=game.rounds.get().pk)
    for game in games
]))
"""


def start_games(server, count):
    return [
        SimpleNamespace(**game, table=[], version="")
        for game in json.loads(server.run_python(START_GAMES.format(count)))
    ]


def start_game(server):
    return start_games(server, 1)[0]


def post_new_game(server, names, **fields):
    """Submits the form of a new group, with `fields` over the standard rules. Returns the game's path."""
    body = urlencode({"player": names, "preset": "standard"} | fields, doseq=True)
    response = server.request("POST", "/new/", body, CSRF_HEADERS | {"Content-Type": FORM_TYPE})
    assert response.status == 302, response.body
    return response.headers["Location"]


def build_stream_path(game, link=None):
    return f"/{link or game.invitation}/games/{game.id}/stream/"


def post_operations(server, game, operations, client="host"):
    """Returns the decoded response: `outcomes` by operation id, and `state`."""
    body = json.dumps({"client": client, "operations": operations})
    headers = CSRF_HEADERS | {"Content-Type": "application/json"}
    response = server.request("POST", f"/{game.invitation}/games/{game.id}/operations/", body, headers)
    assert response.status == 200
    return json.loads(response.body)


def put_card(server, game, card):
    """Adds `card` to the first player's table, and returns the new state."""
    game.table.append(card)
    operation = {
        "id": uuid4().hex,
        "kind": "put-entry",
        "round": game.round,
        "seat": game.seats[0],
        "base": game.version,
        "content": {"table": game.table},
    }
    game.version = operation["id"]
    result = post_operations(server, game, [operation])
    assert result["outcomes"] == {operation["id"]: {"kind": "applied"}}
    return result["state"]


def change_in_another_process(server, game, update_arguments=""):
    """Moves the game's revision from another process, as another machine would, and returns it."""
    update = f"Game.objects.filter(pk=game.pk).update({update_arguments})" if update_arguments else "pass"
    code = f"""
from datetime import timedelta
from scorekeeper.db.transactions import lock_game, write_transaction
from scorekeeper.models import Game
with write_transaction():
    with lock_game({game.id}) as game: pass
    {update}
print(game.revision)
"""
    return int(server.run_python(code))


class StreamClient:
    def __init__(self, connection, path, headers=None):
        if not isinstance(connection, http.client.HTTPConnection):
            connection = http.client.HTTPConnection("127.0.0.1", connection.port, timeout=60)
        self.connection = connection
        connection.request("GET", path, headers=headers or {})
        self.response = connection.getresponse()
        assert self.response.status == 200
        zipped = self.response.headers["Content-Encoding"] == "gzip"
        self.decompressor = zlib.decompressobj(16 + zlib.MAX_WBITS) if zipped else None
        self.buffer = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def read_state(self):
        """The next state that is sent, or None once the stream has ended."""
        while True:
            while b"\n\n" not in self.buffer:
                if not (chunk := self.response.read1()):
                    return None
                self.buffer += self.decompressor.decompress(chunk) if self.decompressor else chunk
            event, self.buffer = self.buffer.split(b"\n\n", 1)
            if event.startswith(b"data: "):
                return json.loads(event.removeprefix(b"data: "))
