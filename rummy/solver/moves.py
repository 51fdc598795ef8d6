"""Derives layouts without a search, from the differences between layouts that searches have found.

A *move* replaces some melds by others of the same physical cards, so it applies to any layout that has them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from rummy.cards import Card
from rummy.melds import Meld
from rummy.solver.candidates import Candidate
from rummy.solver.counts import Constraints
from rummy.solver.layout import Layout, get_meld_order


@dataclass(slots=True, eq=False)
class _InternedMeld:
    """There is one instance for equal melds with equal variables, so it is hashed by identity."""

    meld: Meld
    candidate: Candidate
    values: Constraints  # of the variables in `meld`
    owned_cards: frozenset[tuple[Card, int]]  # (card, seat) pairs
    sort_key: tuple[int, ...]  # unique, so that the order of melds is deterministic


type _Melds = frozenset[_InternedMeld]


class Witness(NamedTuple):
    """A layout that has been found, which proves that its values are feasible together."""

    layout: Layout
    melds: _Melds


class MoveCache:
    def __init__(self, opening_seats: Iterable[int]) -> None:
        self._opening_seats = frozenset(opening_seats)
        self._serial_numbers = count()
        self._interned_melds: dict[object, _InternedMeld] = {}
        # By meld and variable: the (removed, added) melds that change its value, with their new values.
        self._moves: defaultdict[tuple[_InternedMeld, int], dict[tuple[_Melds, _Melds], Constraints]]
        self._moves = defaultdict(dict)

    def build_witness(self, layout: Layout) -> Witness:
        melds = []
        for meld, candidate in zip(layout.melds, layout.cover, strict=True):
            values = {
                variable: layout.values[variable]
                for variable, containing in layout.melds_by_variable.items()
                if containing is meld
            }
            key = (meld, frozenset(values.items()))
            interned = self._interned_melds.get(key)
            if interned is None or interned in melds:  # With two decks, a layout can have equal melds.
                owned_cards = frozenset((played.card, played.seat) for played in meld.cards)
                sort_key = (*get_meld_order(candidate), next(self._serial_numbers))
                interned = _InternedMeld(meld, candidate, values, owned_cards, sort_key)
                self._interned_melds.setdefault(key, interned)
            melds.append(interned)
        return Witness(layout, frozenset(melds))

    def record_moves(self, first: Witness, second: Witness) -> None:
        """Records each independent difference between `first` and `second`, in both directions."""
        if first.layout.fault_count or second.layout.fault_count:
            return
        for component in _split_components(first.melds ^ second.melds):
            self._record_move(component & first.melds, component & second.melds)
            self._record_move(component & second.melds, component & first.melds)

    def derive_witness(
        self, source: Witness, variable: int, values: set[int], constraints: Constraints
    ) -> Witness | None:
        """`source` after a recorded move that gives `variable` one of `values` and keeps `constraints`."""
        if source.layout.fault_count:
            return None
        containing = next(meld for meld in source.melds if variable in meld.values)
        for (removed, added), new_values in self._moves[containing, variable].items():
            if new_values[variable] not in values or not removed <= source.melds:
                continue
            if any(constraints.get(other, value) != value for other, value in new_values.items()):
                continue
            kept = source.melds - removed
            melds = kept | added
            if kept.isdisjoint(added) and self._opening_seats <= {member.meld.opener for member in melds}:
                return Witness(_assemble_layout(melds), melds)
        return None

    def _record_move(self, removed: _Melds, added: _Melds) -> None:
        new_values = {variable: value for meld in added for variable, value in meld.values.items()}
        for meld in removed:
            for variable, value in meld.values.items():
                if new_values[variable] != value:
                    self._moves[meld, variable][removed, added] = new_values


def _split_components(melds: _Melds) -> Iterator[_Melds]:
    """Partitions `melds` so that no seat's card occurs in two parts."""
    unvisited = set(melds)
    while unvisited:
        component, stack = [], [unvisited.pop()]
        while stack:
            meld = stack.pop()
            component.append(meld)
            adjacent = {other for other in unvisited if not meld.owned_cards.isdisjoint(other.owned_cards)}
            unvisited -= adjacent
            stack.extend(adjacent)
        yield frozenset(component)


def _assemble_layout(melds: _Melds) -> Layout:
    ordered = sorted(melds, key=lambda member: member.sort_key)
    return Layout(
        cover=tuple(member.candidate for member in ordered),
        melds=tuple(member.meld for member in ordered),
        loose=(),
        values={variable: value for member in ordered for variable, value in member.values.items()},
        melds_by_variable={variable: member.meld for member in ordered for variable in member.values},
        unopened_seats=(),
    )
