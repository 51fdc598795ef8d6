"""The requests of photos, the sample round, TV pairing, the picture and the languages."""

import json
from functools import cache

from benchmarks import protocol
from tests.recognition.drawing import draw_table, encode_photo

PHOTO_MELDS, PHOTO_HAND = ("4h 5h 6h 7h", "9s 9d 9c"), "Ks 2d"
SWEDISH_HEADERS = {"Accept-Language": "sv"}
SAMPLE_OPERATIONS_PATH = "/learn/sample/operations/"


@cache
def draw_player_photo():
    return encode_photo(draw_table(PHOTO_MELDS, hand=PHOTO_HAND))


def load_first_entry(client):
    """Returns the address and version of the open round's first entry."""
    draft = client.send_operation("Take a seat", protocol.build_operation("claim-seat", seat=None))
    entry = draft["entries"][0]
    return {"round": draft["id"], "seat": entry["seat"], "base": entry["current"]["version"]}


def read_photo(client):
    """Returns the proposal as JSON."""
    path, fields = f"{client.group.game_path}photo/", load_first_entry(client) | {"content": "{}"}
    client.get_page("Open the photo screen", path)
    body, headers = protocol.encode_upload(fields, "photo", draw_player_photo())
    proposal = client.send_request("Read a photo", "POST", f"{path}recognize/", body, headers)
    content = json.dumps({"table": " ".join(PHOTO_MELDS).split(), "hand": PHOTO_HAND.split()})
    client.post_form("Score a photo", f"{path}score/", fields | {"content": content}, expected_status=200)
    return proposal


def play_sample_round(client):
    def send_operations(name, operations, continuation):
        body = json.dumps({"client": "host", "operations": operations, "continuation": continuation})
        text = client.send_request(name, "POST", SAMPLE_OPERATIONS_PATH, body, protocol.JSON_HEADERS)
        return protocol.decode_state(text)["drafts"][0], json.loads(text)["continuation"]

    draft, continuation = send_operations("Start the sample round", [], "")
    entry = protocol.EntryBuilder(draft["id"], draft["entries"][0]["seat"])
    for card in PHOTO_MELDS[0].split():
        entry.add_card("table", card)
        _, continuation = send_operations("Tap a card in the sample round", [entry.build_put()], continuation)


def pair_screen(client):
    def poll_pairing(name, secret):
        return json.loads(client.post_form(name, "/tv/code/", {"secret": secret}, expected_status=200))

    pairing = poll_pairing("Get a TV code", "")
    client.post_form("Approve a TV code", f"{client.group.game_path}tv/", {"code": pairing["code"]})
    screen_path = poll_pairing("Poll a TV code", pairing["secret"])["url"]
    client.get_page("Open the TV's scoreboard", screen_path)
    client.get_page("Redraw the TV's scoreboard", f"{screen_path}screen/")


def use_swedish(client):
    """Leaves the open round's first entry blank."""
    client.post_form("Choose a language", "/language/", {"language": "sv", "next": "/"})
    assert 'lang="sv"' in client.get_page("Open the game in Swedish", client.group.game_path, SWEDISH_HEADERS)
    typed = [{"zone": "table", "text": "hjärter 4 till 7, fyra kungar, på handen spader dam"}]
    operation = protocol.build_operation("put-entry", content={}, typed=typed, **load_first_entry(client))
    client.send_operation("Type cards in Swedish", operation, SWEDISH_HEADERS)
    operation = protocol.build_operation("put-entry", content={}, **load_first_entry(client))
    client.send_operation("Clear an entry", operation)


def use_features(client):
    read_photo(client)
    play_sample_round(client)
    pair_screen(client)
    use_swedish(client)
    client.get_page("Get the picture's data", f"{client.group.finished_game_path}picture/")
    client.get_page("Get the evening's picture", f"{client.group.finished_game_path}evening/picture/")
