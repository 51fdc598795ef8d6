"""Candidate melds, and the context in which they are generated.

A *spare* joker is one that is only laid off, on a set or at the end of a run. Candidates omit spare jokers
and report their capacity for them instead, unless a constraint on the joker requires a specific position.
Likewise, an indexed run has `CardCounts.any_joker` as an inner lay-off unless the joker is constrained.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rummy.cards import KING, SUITS
from rummy.rules.rules import Rules
from rummy.solver.budget import StepBudget
from rummy.solver.counts import JOKER_COUNTER, CardCounts, Domains, Element

MAX_RUN_LENGTH = 13
UNBOUNDED = 99
# Run positions by value of `aces`. 1 is the low ace, 14 is the high ace, and higher positions have wrapped.
MIN_POSITION = {"low": 1, "high": 2, "either": 1, "wrap": 1}
MAX_POSITION = {"low": 13, "high": 14, "either": 14, "wrap": 25}


def get_rank_at(position: int) -> int:
    return (position - 1) % KING + 1


class Opening(NamedTuple):
    """Three adjacent elements of `seat`, from index `offset`, and the holder counters that they decrement."""

    seat: int
    offset: int
    counters: tuple[int, ...]


@dataclass(slots=True, eq=False)
class Candidate:
    is_set: bool
    start: int  # a set's rank, or a run's first position
    elements: tuple[Element, ...]
    opening: Opening
    counters: tuple[int, ...]  # one item for each decrement
    values: tuple[tuple[int, int], ...]  # (variable, value) pairs
    joker_count: int
    spare_variables: tuple[int, ...]  # jokers that make this candidate valid only if they are constrained
    index: int | None = None  # in the CandidateIndex, unless that omits it

    def list_end_layoffs(self) -> tuple[Element, ...]:
        """The lay-offs that can be removed without changing the position or value of another element."""
        if self.is_set:
            return self.elements[3:]
        # Without a leading king, the following ace would be low.
        first = self.elements[:1] if self.opening.offset and self.start != KING else ()
        last = self.elements[-1:] if self.opening.offset + 3 < len(self.elements) else ()
        return first + last

    def get_joker_capacity(self, rules: Rules) -> int:
        """The number of spare jokers that can be added."""
        capacity = rules.jokers_per_meld - self.joker_count
        if self.is_set and not rules.set_suits_differ:
            return capacity
        max_size = len(SUITS) if self.is_set else MAX_RUN_LENGTH
        return min(capacity, max_size - len(self.elements))


@dataclass(slots=True)
class CandidatePool:
    """The cards and limits from which candidates are generated.

    If `domains` is None, the candidates for all possible domains are generated.
    """

    cards: CardCounts
    remaining: Sequence[int]
    budget: StepBudget
    domains: Domains | None = None
    max_jokers: int = UNBOUNDED
    max_size: int = UNBOUNDED

    def __post_init__(self) -> None:
        self.max_jokers = min(
            self.max_jokers, self.cards.rules.jokers_per_meld, self.remaining[JOKER_COUNTER]
        )

    @property
    def uses_any_joker(self) -> bool:
        return self.domains is None and self.cards.rules.joker_scores_as_card

    def list_naturals(self, rank: int, suit: str) -> list[Element]:
        elements = self.cards.naturals.get((rank, suit), ())
        return [element for element in elements if self.remaining[element.counter]]

    def list_jokers(self) -> list[Element]:
        if not self.max_jokers:
            return []
        jokers = [joker for joker in self.cards.jokers if self.remaining[joker.counter]]
        return [*jokers, self.cards.any_joker] if self.uses_any_joker else jokers

    def count_owned(self, element: Element, seat: int) -> int:
        """The number of copies of `element` with which `seat` can still open."""
        holder_counters = element.holders.get(seat)
        if holder_counters is None:
            return 0
        count = self.remaining[element.counter]
        return min(count, self.remaining[holder_counters[0]]) if holder_counters else count

    def allows_value(self, variable: int, value: int) -> bool:
        return not self.domains or variable not in self.domains or value in self.domains[variable]

    def allows_spare(self, joker: Element) -> bool:
        """Whether a candidate may include `joker` as a spare joker."""
        return joker.is_variable and (self.domains is None or joker.counter in self.domains)
