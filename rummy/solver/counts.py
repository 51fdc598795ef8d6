"""The table cards as an array of counters, which melds decrement. A counter is identified by its index.

Copies of a card share one counter, since it does not matter whose copy is laid off. There are two exceptions:

- One seat must own the three cards that open a meld, so a card with several holders also has a counter for
  each holder.
- An ace, or a joker that scores as a card, is a *variable*: its value depends on its position. Each one has
  its own counter, so that its value can be constrained.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from rummy.cards import JOKER, Card
from rummy.rules.rules import Rules
from rummy.scoring.values import has_variable_value

type Constraints = Mapping[int, int]
"""The required value of some variables, by counter."""

type Domains = Mapping[int, frozenset[int]]
"""The allowed values of some variables, by counter. A variable with a domain is *constrained*."""

JOKER_COUNTER = 0
"""Counts all jokers together."""


def build_domains(constraints: Constraints) -> Domains:
    return {variable: frozenset([value]) for variable, value in constraints.items()}


class VariableCard(NamedTuple):
    seat: int
    card: Card
    copy: int


@dataclass(slots=True, eq=False)
class Element:
    """A card that can fill a position in a meld."""

    card: Card
    counter: int
    counters: tuple[int, ...]  # all counters that using it decrements
    holders: Mapping[int, tuple[int, ...]]  # by seat: the further counters that opening with it decrements
    seat_mask: int  # the keys of `holders`, as a bitset
    is_joker: bool
    is_variable: bool


class CardCounts:
    def __init__(self, rules: Rules, tables: Sequence[Sequence[Card]]) -> None:
        self.rules = rules
        self.counts = [0]
        self.holder_counters: list[tuple[int, ...]] = [()]  # by the counter of a card
        self.variables: dict[int, VariableCard] = {}
        self.jokers: list[Element] = []
        self.naturals: dict[tuple[int, str], list[Element]] = {}
        self.copies_by_seat: dict[Card, Counter[int]] = {}
        for seat, table in enumerate(tables):
            for card in table:
                self.copies_by_seat.setdefault(card, Counter())[seat] += 1
        for card in sorted(self.copies_by_seat, key=lambda card: (card.rank, card.suit)):
            self._add_card(card, self.copies_by_seat[card])
        # Stands for any unconstrained variable joker in a lay-off, where its owner does not matter.
        self.any_joker = Element(
            JOKER, JOKER_COUNTER, (JOKER_COUNTER,), {}, 0, is_joker=True, is_variable=False
        )
        self.naturals_by_counter = {
            element.counter: element for elements in self.naturals.values() for element in elements
        }
        # By seat: a counter that stays 1 until the seat opens a meld.
        self.opening_counters: dict[int, int] = {}
        if rules.layoff_needs_meld:
            self.opening_counters = {seat: self._add_counter(1) for seat, table in enumerate(tables) if table}

    def list_later_copies(self, variable: int) -> list[int]:
        """The variables after `variable` that are the same card of the same seat."""
        seat, card, copy = self.variables[variable]
        return [
            counter
            for counter, other in self.variables.items()
            if other.seat == seat and other.card == card and other.copy > copy
        ]

    def _add_counter(self, count: int) -> int:
        self.counts.append(count)
        self.holder_counters.append(())
        return len(self.counts) - 1

    def _add_card(self, card: Card, copies: Counter[int]) -> None:
        if card.is_joker:
            self.counts[JOKER_COUNTER] = copies.total()
        elements = self.jokers if card.is_joker else self.naturals.setdefault((card.rank, card.suit), [])
        if has_variable_value(self.rules, card):
            for seat, count in copies.items():
                elements.extend(self._add_variable(VariableCard(seat, card, copy)) for copy in range(count))
            return
        counter = JOKER_COUNTER if card.is_joker else self._add_counter(copies.total())
        is_shared = len(copies) > 1
        holders = {seat: (self._add_counter(count),) if is_shared else () for seat, count in copies.items()}
        self.holder_counters[counter] = tuple(chain.from_iterable(holders.values()))
        seat_mask = sum(1 << seat for seat in copies)
        elements.append(
            Element(card, counter, (counter,), holders, seat_mask, card.is_joker, is_variable=False)
        )

    def _add_variable(self, variable_card: VariableCard) -> Element:
        counter = self._add_counter(1)
        self.variables[counter] = variable_card
        seat, card, _ = variable_card
        counters = (counter, JOKER_COUNTER) if card.is_joker else (counter,)
        return Element(card, counter, counters, {seat: ()}, 1 << seat, card.is_joker, is_variable=True)
