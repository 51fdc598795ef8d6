"""Enumerates the distinct sums by seat of the variables, by assigning one variable at a time.

One seat's copies of a card are interchangeable, so they are assigned in order, with nondecreasing values.
"""

from collections.abc import Callable, Iterator
from itertools import product

from rummy.solver.budget import StepBudget
from rummy.solver.counts import CardCounts, Constraints, Domains, build_domains
from rummy.solver.layout import Layout
from rummy.solver.moves import MoveCache, Witness

type OpenDomains = dict[int, set[int]]
"""By unassigned variable: the values that may still give new sums."""

type LayoutSearch = Callable[[Domains, int, Layout], Layout | None]
"""Takes the domains, the maximum number of faults and the preferred layout."""

_BITS_PER_SEAT = 16
_DERIVATION_COST = 20


class SumEnumerator:
    """Serves one call of `generate_layouts`."""

    def __init__(
        self, cards: CardCounts, budget: StepBudget, find_layout: LayoutSearch, base: Layout
    ) -> None:
        self._budget, self._find_layout, self._base = budget, find_layout, base
        self._shifts = {variable: _BITS_PER_SEAT * card.seat for variable, card in cards.variables.items()}
        self._later_copies = {variable: cards.list_later_copies(variable) for variable in cards.variables}
        self._moves = MoveCache(cards.opening_counters)
        self._seen_sums = {self._pack_sums(base.values)}

    def generate_layouts(self, domains: OpenDomains, constraints: Constraints) -> Iterator[Layout]:
        """The base layout, then one for each other distinct tuple of sums. Narrows `domains` in place."""
        yield self._base
        if not domains:
            return
        witnesses = [self._moves.build_witness(self._base)]
        for variable in self._list_first_copies(domains):
            yield from self._narrow_domain(variable, domains, constraints, witnesses)
        open_domains = {variable: values for variable, values in domains.items() if len(values) > 1}
        if len(open_domains) > 1:
            yield from self._extend_assignment(open_domains, constraints, witnesses)

    def _extend_assignment(
        self, domains: OpenDomains, assignment: Constraints, witnesses: list[Witness]
    ) -> Iterator[Layout]:
        """Branches on the smallest of `domains`. `witnesses` satisfy `assignment`, and are not empty."""
        variable = min(self._list_first_copies(domains), key=lambda variable: len(domains[variable]))
        domains[variable] = self._find_unseen_values(variable, domains, witnesses[0].layout)
        yield from self._narrow_domain(variable, domains, assignment, witnesses)
        if len(domains) == 1:
            return
        for value in sorted(domains[variable]):
            later_domains = {other: set(values) for other, values in domains.items() if other != variable}
            for copy in later_domains.keys() & self._later_copies[variable]:
                later_domains[copy] = {copy_value for copy_value in domains[copy] if copy_value >= value}
            consistent = [witness for witness in witnesses if witness.layout.values[variable] == value]
            yield from self._extend_assignment(later_domains, {**assignment, variable: value}, consistent)

    def _narrow_domain(
        self, variable: int, domains: OpenDomains, assignment: Constraints, witnesses: list[Witness]
    ) -> Iterator[Layout]:
        """Removes the infeasible values of `variable`. Extends `witnesses`, and yields the new sums."""
        untried = domains[variable] - {witness.layout.values[variable] for witness in witnesses}
        while untried and (witness := self._find_witness(variable, untried, assignment, witnesses)):
            witnesses.append(witness)
            untried.remove(witness.layout.values[variable])
            sums = self._pack_sums(witness.layout.values)
            if sums not in self._seen_sums:
                self._seen_sums.add(sums)
                yield witness.layout
        for copy in domains.keys() & {variable, *self._later_copies[variable]}:
            domains[copy] -= untried

    def _find_witness(
        self, variable: int, values: set[int], assignment: Constraints, witnesses: list[Witness]
    ) -> Witness | None:
        """A witness of `assignment` in which `variable` has one of `values`, if one exists."""
        for source in reversed(witnesses):
            self._budget.spend(_DERIVATION_COST)
            if witness := self._moves.derive_witness(source, variable, values, assignment):
                return witness
        domains = {**build_domains(assignment), variable: frozenset(values)}
        layout = self._find_layout(domains, self._base.fault_count, witnesses[-1].layout)
        if layout is None:
            return None
        witness = self._moves.build_witness(layout)
        self._moves.record_moves(witnesses[-1], witness)
        return witness

    def _find_unseen_values(self, variable: int, domains: OpenDomains, layout: Layout) -> set[int]:
        """The values of `variable` that give new sums with some values of the other `domains`.

        The variables that are not in `domains` have their values in `layout`.
        """
        assigned_sums = self._pack_sums({key: layout.values[key] for key in layout.values.keys() - domains})
        other_terms = [
            [value << self._shifts[other] for value in values]
            for other, values in domains.items()
            if other != variable
        ]
        unseen_values = set()
        for value in domains[variable]:
            sums = assigned_sums + (value << self._shifts[variable])
            if any(sums + sum(terms) not in self._seen_sums for terms in product(*other_terms)):
                unseen_values.add(value)
        return unseen_values

    def _list_first_copies(self, domains: OpenDomains) -> list[int]:
        """The variables of `domains` that no other one precedes as a copy of the same seat's card."""
        later_copies = {copy for variable in domains for copy in self._later_copies[variable]}
        return [variable for variable in domains if variable not in later_copies]

    def _pack_sums(self, values: Constraints) -> int:
        """The sums of `values` by seat, packed into one integer."""
        return sum(value << self._shifts[variable] for variable, value in values.items())
