"""Converts a game of export version 1 to the current schema, as migration 0003 converts stored games."""

from typing import Any

import msgspec
from msgspec import Struct

from scorekeeper.models.upgrades import upgrade_breakdown, upgrade_sum, upgrade_swipes
from scorekeeper.transfer import format as schema

type JsonObject = dict[str, Any]


# These declare only the fields that the conversion reads. The current schema validates its result.
class _MeldShare(Struct):
    meld: str


class _Breakdown(Struct):
    rows: list[_MeldShare]
    items: list[tuple[str, int]]


class _Entry(Struct):
    table: str = ""
    hand: str = ""
    swipes: list[str] = []
    points: str = ""
    contested: bool = False
    breakdown: _Breakdown | None = None


class _Round(Struct):
    entries: list[_Entry]
    status: str = "saved"


class _Activity(Struct):
    kind: str
    undone: bool = False


class _Game(Struct):
    rounds: list[_Round]
    activities: list[_Activity] = []


def decode_game(encoded_game: bytes) -> schema.Game:
    """Raises `ValueError` if `encoded_game` is not a valid game of version 1."""
    typed_game = msgspec.json.decode(encoded_game, type=_Game)
    game: JsonObject = msgspec.json.decode(encoded_game)
    # Release 1.0 kept a correction open while the version that it had copied was replaced.
    has_stale_corrections = any(
        activity.kind == "rules" or (activity.kind == "corrected" and activity.undone)
        for activity in typed_game.activities
    )
    game["rounds"] = [
        _upgrade_round(round_, typed_round)
        for round_, typed_round in zip(game["rounds"], typed_game.rounds, strict=True)
        if not (has_stale_corrections and typed_round.status == "correcting")
    ]
    # It also kept a game ended after its only round was deleted.
    if all(round_.status != "saved" for round_ in typed_game.rounds):
        game |= {"ended_early": False, "finished_at": None}
    return msgspec.convert(game, schema.Game)


def _upgrade_round(round_: JsonObject, typed_round: _Round) -> JsonObject:
    is_open = typed_round.status == "open"
    if is_open:
        # Undoing a save left its scores, which can refer to a seat that a further undo removed.
        round_ |= {"scores": [], "side_out": None, "mark": "", "saved_at": None}
    for entry, typed_entry in zip(round_["entries"], typed_round.entries, strict=True):
        _upgrade_entry(entry, typed_entry, is_open=is_open)
    return round_


def _upgrade_entry(entry: JsonObject, typed_entry: _Entry, *, is_open: bool) -> None:
    entry["table"] = typed_entry.table.split()
    entry["hand"] = typed_entry.hand.split()
    entry["swipes"] = [swipe.split() for swipe in upgrade_swipes(typed_entry.swipes)]
    entry["warnings_accepted"] = entry.pop("few_cards_ok", False)
    entry.pop("contested", None)
    if is_open:
        entry |= {"score": None, "breakdown": None}
        # It may combine two clients' cards, or be a `25-` that was shown as +25.
        if typed_entry.contested or typed_entry.points.endswith("-"):
            entry["done"] = False
    else:
        entry["points"] = upgrade_sum(typed_entry.points)
        if typed_entry.breakdown:
            entry["breakdown"] = upgrade_breakdown(entry["breakdown"])
