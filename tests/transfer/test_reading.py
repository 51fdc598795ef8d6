import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from scorekeeper.errors import ValidationError
from scorekeeper.services.history import write_note
from scorekeeper.transfer.reading import read_export
from tests.game_driver import GameDriver
from tests.transfer.round_trip import export_document, read_document

VERSION_1_PATH = Path(__file__).parents[1] / "promises/released/export-1.json"
GAME = ("games", 0)
ROUND = (*GAME, "rounds", 0)
ENTRY = (*ROUND, "entries", 0)


def read_modified_document(document, path, value):
    reduce(getitem, path[:-1], document)[path[-1]] = value
    return read_document(document)


@pytest.fixture
def document():
    return export_document(GameDriver().play(("4h 5h 6h", ""), -15).group)


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("version",), 3, "version 3"),
        (("format",), "other", "not exported from this"),
        (("name",), "a\0b", "null character"),
        (("players",), [], "not in the list of players"),
        (("house_rules",), [{"name": "Ours", "choices": {"preset": "standard"}}], "switches"),
        ((*GAME, "colour"), "red", "unknown field `colour`"),
        ((*GAME, "options", "aces"), "odd", "Game 1 .*aces"),
        ((*GAME, "chosen_options"), {"jokers": 9}, "jokers"),
        ((*GAME, "started_at"), "0001-01-01T00:00:00Z", "between 1800 and 2999"),
        ((*GAME, "seats", 1, "side"), 0, "seats and sides"),
        ((*GAME, "alternatives"), [{"seat": 0, "position": 9}], "no round or no seat"),
        (
            (*GAME, "activities", 0, "event"),
            {"type": "rules-changed", "options": {"decks": 3}, "rescored_rounds": []},
            "decks",
        ),
        ((*ROUND, "position"), 2, "round is there twice"),
        ((*ROUND, "status"), "correcting", "doesn't match a saved round"),
        ((*ROUND, "entries"), [], "whole table"),
        ((*ROUND, "side_out"), 2, "seat is unknown"),
        ((*ENTRY, "table"), ["4x"], r"rounds\[0\]\.entries\[0\]\.table"),
        ((*ENTRY, "table"), ["4h"] * 5, "more copies"),
        ((*ENTRY, "points"), "100000", "too large"),
        ((*ENTRY, "score"), None, "score is missing"),
        ((*ENTRY, "breakdown", "rows", 0, "opener"), 2, "belongs to nobody"),
        (
            (*ENTRY, "notice"),
            {"kind": "card-released", "card": "4h", "from_hand": True, "owner": -1},
            "seat is unknown",
        ),
        ((*ENTRY, "notice"), {"kind": "card-released", "card": "4x", "from_hand": True, "owner": 0}, "regex"),
    ],
)
def test_an_invalid_value_is_refused_with_its_reason(document, path, value, reason):
    with pytest.raises(ValidationError, match=reason):
        read_modified_document(document, path, value)


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ((*ENTRY, "table"), 5, "Expected `str`"),
        ((*ENTRY, "table"), "4x", "regex"),
        ((*ENTRY, "breakdown", "items"), [["Bonus", 5]], "Unknown score item"),
        ((*ENTRY, "breakdown", "rows"), [{}], "meld"),
        ((*ROUND, "entries"), [None], "Expected `object`"),
    ],
)
def test_an_invalid_value_of_version_1_is_refused_with_its_reason(path, value, reason):
    with pytest.raises(ValidationError, match=reason):
        read_modified_document(json.loads(VERSION_1_PATH.read_bytes()), path, value)


@pytest.mark.parametrize("key", ["players", "games"])
def test_a_duplicate_uid_is_refused(document, key):
    with pytest.raises(ValidationError, match="in it twice"):
        read_modified_document(document, (key,), document[key] * 2)


def test_a_truncated_file_is_refused(document):
    with pytest.raises(ValidationError, match="truncated"):
        read_export(json.dumps(document)[:-10])


def test_a_note_that_spells_out_the_null_escape_is_accepted():
    driver = GameDriver()
    write_note(game_id=driver.id, note=r"\u0000")
    assert read_document(export_document(driver.group)).games[0].decode().note == r"\u0000"


def test_a_game_of_20_000_rounds_is_accepted():
    document = export_document(GameDriver(target=None).play(10, 20).group)
    saved_round = document["games"][0]["rounds"][0]
    rounds = [saved_round | {"position": position} for position in range(1, 20_001)]
    assert len(read_modified_document(document, (*GAME, "rounds"), rounds).games[0].decode().rounds) == 20_000


def test_an_error_does_not_repeat_a_long_value(document):
    with pytest.raises(ValidationError, match=r"x….*rounds\[0\]\.status") as raised:
        read_modified_document(document, (*ROUND, "status"), "x" * 80_000)
    assert len(str(raised.value)) < 400
