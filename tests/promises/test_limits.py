"""Limits refuse clearly, and play itself is never throttled."""

import re

import pytest

from scorekeeper import limits
from scorekeeper.services import seats
from scorekeeper.services.games import create_group
from tests.game_driver import GameDriver
from tests.page_text import submit_form

pytestmark = pytest.mark.django_db

MB = 2**20


def test_new_groups_are_limited_by_address_and_play_is_not(client):
    game = GameDriver()
    for _ in range(limits.MAX_NEW_GROUPS_PER_HOUR):
        create_group(address="127.0.0.1")
    assert "Too many new groups" in submit_form(client, "/new/", 422, player=["Ann", "Ben"])
    assert client.post("/new/", {"player": ["Ann", "Ben"]}, REMOTE_ADDR="192.0.2.7").status_code == 302
    assert "Score round 1" in submit_form(client, game.group_url("start"), player=["Ann", "Ben"])
    for number in range(200):
        body = {"client": "a", "operations": [game.build_put(0, 5) | {"id": str(number)}]}
        outcomes = client.post(game.url("operations"), body, "application/json").json()["outcomes"]
        assert outcomes == {str(number): {"kind": "applied"}}


def test_the_number_of_rounds_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROUNDS", 2)
    assert GameDriver().play(1, 2).play(1, 2).enter(1, 2).save()["reason"] == "too-many-rounds"


def test_the_number_of_players_is_limited(client):
    game = GameDriver(*"ABCDEFGH")
    assert "2 to 8 players" in submit_form(client, game.url("join"), 422, name="I", after=game.seats[0])
    for number in range(limits.MAX_SEATS - 8):
        seats.leave_game(game_id=game.id, seat_id=game.seats[-1])
        seats.join_game(game_id=game.id, name=str(number), start_total=0, after_id=game.seats[0])
    seats.leave_game(game_id=game.id, seat_id=game.seats[-1])
    assert "24 players in all" in submit_form(client, game.url("join"), 422, name="I", after=game.seats[0])


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"content": {"byPoints": True, "points": "99999+1"}}, "points-out-of-range"),
        ({"content": {"note": "x" * 61}}, "invalid"),
        ({"content": {"table": ["4h"] * 5}}, "invalid"),
        ({"typed": [{"zone": "table", "text": "4h " * 200}]}, "invalid"),
    ],
)
def test_an_entry_past_a_limit_is_rejected(client, fields, reason):
    game = GameDriver()
    body = {"client": "a", "operations": [game.build_put(0, 5) | fields | {"id": "x"}]}
    assert (
        client.post(game.url("operations"), body, "application/json").json()["outcomes"]["x"]["reason"]
        == reason
    )


def test_text_past_a_limit_is_refused(client):
    game = GameDriver()
    assert "A note can have 500" in submit_form(client, game.url("note"), 422, note="x" * 501)
    assert "can have 60 letters" in submit_form(client, game.group_url("name_group"), 422, name="x" * 61)
    assert "too long for a score sheet" in submit_form(client, "/import/", 422, cells="1,2\n" * 500_001)


def test_a_body_over_its_limit_is_refused_by_name(server):
    def post(path, body):
        response = server.request("POST", path, body)
        return response.status, re.findall(rb"\d+ MB", response.body)[:1]

    over_the_usual = bytes(MB + 1)
    assert post("/new/", over_the_usual) == (413, [b"1 MB"])
    assert post("/new/", iter([over_the_usual])) == (413, [b"1 MB"])  # chunked, with no length
    assert post(f"/g-{'a' * 22}/import/", bytes(20 * MB))[0] != 413
    assert post(f"/g-{'a' * 22}/import/", bytes(129 * MB)) == (413, [b"128 MB"])
