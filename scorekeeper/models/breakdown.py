"""How one player's round score adds up. It is stored with a saved entry, and exported as it is."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta, Struct

import rummy
from scorekeeper import limits
from scorekeeper.operations import CardCode

MIN_RUN_LENGTH, MAX_RUN_LENGTH = 3, 13

type Points = Annotated[int, Meta(ge=-limits.MAX_ROUND_SCORE, le=limits.MAX_ROUND_SCORE)]
type Rank = Annotated[int, Meta(ge=1, le=13)]


class _Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class MeldRanks(_Stored, frozen=True):
    """Identifies a whole meld. A set has equal ranks and no suit."""

    first_rank: Rank
    last_rank: Rank
    suit: Literal["", "s", "h", "c", "d"] = ""


class MeldShare(_Stored, frozen=True):
    """One player's cards in one meld, or their cards that are in none."""

    kind: Literal["set", "run", "loose"]
    cards: tuple[CardCode, ...]
    points: Points
    meld: MeldRanks | None = None
    opener: Annotated[int, Meta(ge=0)] | None = None  # for a lay-off: an index into the round's entries


class ScoreItem(_Stored, frozen=True):
    kind: rummy.ItemKind
    points: Points
    multiplier: Annotated[int, Meta(ge=1)] = 1

    def to_item(self) -> rummy.Item:
        return rummy.Item(self.kind, self.points, self.multiplier)


class Breakdown(_Stored, frozen=True):
    rows: tuple[MeldShare, ...]
    run: Annotated[tuple[CardCode, ...], Meta(max_length=MAX_RUN_LENGTH)]  # the player's longest
    hand: tuple[CardCode, ...]
    melded: Points
    in_hand: Points
    items: tuple[ScoreItem, ...]
    total: Points

    @property
    def hand_penalty(self) -> int:
        """What the hand cost, after any multiplier."""
        return -sum(item.points for item in self.items if item.to_item().is_hand)


def build_breakdown(reading: rummy.Reading, index: int, entry: rummy.AnyEntry) -> Breakdown:
    """Returns the breakdown of `entry`, which is the seat at `index` in `reading`."""
    rows = []
    for meld in sorted(reading.melds, key=lambda meld: meld.opener != index):
        if own_cards := [played for played in meld.cards if played.seat == index]:
            name = meld.name
            ranks = MeldRanks(name.first_rank, name.last_rank, name.suit)  # type: ignore[arg-type]
            opener = None if meld.opener == index else meld.opener
            rows.append(MeldShare(meld.kind, _list_codes(own_cards), _sum_points(own_cards), ranks, opener))
    if loose_cards := [played for played in reading.loose if played.seat == index]:
        rows.append(MeldShare("loose", _list_codes(loose_cards), _sum_points(loose_cards)))
    score = reading.players[index]
    return Breakdown(
        rows=tuple(rows),
        run=_find_longest_run(reading, index),
        hand=tuple(map(str, entry.hand)) if isinstance(entry, rummy.Entry) else (),
        melded=score.melded,
        in_hand=score.in_hand,
        items=tuple(ScoreItem(item.kind, item.points, item.multiplier) for item in score.items),
        total=score.total,
    )


def _list_codes(cards: Iterable[rummy.Played]) -> tuple[str, ...]:
    return tuple(str(played.card) for played in cards)


def _sum_points(cards: Iterable[rummy.Played]) -> int:
    return sum(played.points for played in cards)


def _find_longest_run(reading: rummy.Reading, index: int) -> tuple[str, ...]:
    """Returns the most adjacent cards in one run that all belong to the seat at `index`."""
    longest: tuple[str, ...] = ()
    for meld in reading.melds:
        if meld.kind != "run":
            continue
        for seat, cards in groupby(meld.cards, lambda played: played.seat):
            codes = _list_codes(cards) if seat == index else ()
            if len(codes) >= MIN_RUN_LENGTH and len(codes) > len(longest):
                longest = codes
    return longest
