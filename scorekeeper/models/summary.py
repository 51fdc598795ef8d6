"""What history and statistics need from each game, derived once by `services.summaries`."""

import struct
from collections.abc import Buffer, Collection, Iterable
from enum import StrEnum
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from django.db import models

import rummy
from scorekeeper.models.game import Game
from scorekeeper.models.group import Group

HOUSE_RULES_KEY = "house-rules"


class Result(NamedTuple):
    """One player's result in one game. Changing a field requires a migration that repacks the summaries."""

    game: int
    player: int
    side: int

    round_count: int
    points: int  # their own, not their team's
    best_score: int | None

    # These cover only the rounds that the player entered by cards.
    card_round_count: int
    went_out_count: int
    hand_penalty: int
    max_hand_penalty: int
    longest_run_length: int
    longest_run: str  # "4h 5h 6h"

    # All 0 until the game is over, and for a player who left before the end.
    rank: int = 0  # 1 is a win
    largest_deficit: int = 0  # of a winner
    winning_margin: int = 0
    balance: int = 0  # hundredths won or, if negative, owed


class RecordKind(StrEnum):
    """Each value is the name of a `Result` field, and of the `Summary` field that holds its maximum."""

    BEST_ROUND = "best_score"
    COMEBACK = "largest_deficit"
    MARGIN = "winning_margin"
    WORST_HAND = "max_hand_penalty"
    LONGEST_RUN = "longest_run_length"


# The `struct` format of each `Result` field, in order. Records are little-endian, with no padding.
RESULT_FORMATS = {
    "game": "q",
    "player": "q",
    "side": "B",
    "round_count": "H",
    "points": "q",
    "best_score": "i",  # 0 for None, which is implied by a `round_count` of 0
    "card_round_count": "H",
    "went_out_count": "H",
    "hand_penalty": "q",
    "max_hand_penalty": "q",
    "longest_run_length": "B",
    "longest_run": "13s",  # an index into `_CARD_CODES` for each card
    "rank": "B",
    "largest_deficit": "q",
    "winning_margin": "q",
    "balance": "q",
}
_RESULT_STRUCT = struct.Struct("<" + "".join(RESULT_FORMATS.values()))
_CARD_CODES = [str(card) for card in sorted([rummy.JOKER, *rummy.DECK])]


def encode_results(results: Iterable[Result]) -> bytes:
    return b"".join(map(_encode_result, results))


def decode_results(packed_results: Buffer) -> list[Result]:
    return list(map(_decode_result, _RESULT_STRUCT.iter_unpack(packed_results)))


def replace_id(
    packed_results: Buffer, field_name: Literal["game", "player"], old_id: int, new_id: int
) -> bytes:
    """Returns `packed_results` with `new_id` for `old_id`. It is much quicker than decoding and encoding."""
    index = Result._fields.index(field_name)
    records = [list(values) for values in _RESULT_STRUCT.iter_unpack(packed_results)]
    for values in records:
        if values[index] == old_id:
            values[index] = new_id
    return b"".join([_RESULT_STRUCT.pack(*values) for values in records])


def _encode_result(result: Result) -> bytes:
    run = bytes(map(_CARD_CODES.index, result.longest_run.split()))
    values = result._asdict() | {"best_score": result.best_score or 0, "longest_run": run}
    return _RESULT_STRUCT.pack(*values.values())


def _decode_result(values: tuple[Any, ...]) -> Result:
    game, player, side, round_count, points, best_score, *card_values, run_length, run = values[:12]
    codes = " ".join([_CARD_CODES[index] for index in run[:run_length]])
    best_score = best_score if round_count else None
    return Result._make(
        (game, player, side, round_count, points, best_score, *card_values, run_length, codes, *values[12:])
    )


def compute_record_values(results: Collection[Result]) -> dict[str, int]:
    """Returns the maximum of each `RecordKind` field over `results`, ignoring 0. It is 0 if none remains."""
    return {kind.value: max(filter(None, map(attrgetter(kind), results)), default=0) for kind in RecordKind}


def encode_rules_title(title: rummy.RulesTitle) -> str:
    """Returns a key such as "standard+jokers+house-rules"."""
    house_rules = [HOUSE_RULES_KEY] if title.has_house_rules else []
    return "+".join([title.preset, *title.switches, *house_rules])


def decode_rules_title(key: str) -> rummy.RulesTitle:
    preset, *parts = key.split("+")
    switches = tuple(part for part in parts if part != HOUSE_RULES_KEY)
    return rummy.RulesTitle(preset, switches, HOUSE_RULES_KEY in parts)


class Summary(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="summary")
    # A copy of `game.group`, so that an index covers one group's summaries.
    group = models.ForeignKey(Group, models.CASCADE, related_name="summaries", db_index=False)
    rules = models.TextField()  # from `encode_rules_title`
    currency = models.CharField(max_length=3, blank=True)  # of the balances; "" if the game has none
    # From `encode_results`. Fixed-size records concatenate into one array, with no parsing.
    results = models.BinaryField()

    # From `compute_record_values`.
    best_score = models.BigIntegerField(default=0)
    largest_deficit = models.BigIntegerField(default=0)
    winning_margin = models.BigIntegerField(default=0)
    max_hand_penalty = models.BigIntegerField(default=0)
    longest_run_length = models.BigIntegerField(default=0)

    class Meta:
        indexes = tuple(
            models.Index(fields=["group", name], name=f"summary_{name}")
            for name in ("rules", *map(str, RecordKind))
        )

    def __str__(self) -> str:
        return self.rules


def build_summary(game: Game, rules_key: str, results: Collection[Result]) -> Summary:
    """Returns the unsaved summary of `game`. `rules_key` comes from `encode_rules_title`."""
    return Summary(
        game=game,
        group_id=game.group_id,
        rules=rules_key,
        currency=game.rules.currency or "",
        results=encode_results(results),
        **compute_record_values(results),
    )
