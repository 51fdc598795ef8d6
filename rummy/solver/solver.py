"""The solver's entry point: queries about the layouts of one table."""

from collections.abc import Iterator, Sequence
from itertools import count

from rummy.cards import Card
from rummy.rules.rules import Rules
from rummy.scoring.values import list_possible_values
from rummy.solver.budget import StepBudget
from rummy.solver.candidates import CandidatePool
from rummy.solver.counts import CardCounts, Constraints, Domains, build_domains
from rummy.solver.enumeration import SumEnumerator
from rummy.solver.generator import generate_candidates_containing
from rummy.solver.index import CandidateIndex
from rummy.solver.layout import Layout, build_layout
from rummy.solver.ranking import CandidateRanking, Swipes
from rummy.solver.search import CoverSearch

_STEPS_PER_INDEXED_CANDIDATE = 12
_MAX_INDEX_SIZE = 20_000


class Solver:
    """Methods raise TooTangled when `budget` is exhausted, unless their docstring says otherwise."""

    def __init__(
        self, rules: Rules, tables: Sequence[Sequence[Card]], budget: StepBudget, swipes: Swipes = ()
    ) -> None:
        self.rules, self.budget = rules, budget
        self._cards = CardCounts(rules, tables)
        self.variables = self._cards.variables
        self.ranking = CandidateRanking(self._cards, swipes)
        self._search: CoverSearch | None = None
        budget.remaining -= 10 * len(self._cards.counts)

    def find_layout(
        self, constraints: Constraints, max_faults: int = 0, preferred: Layout | None = None
    ) -> Layout | None:
        """A layout that satisfies `constraints` with at most `max_faults` faults, if one exists."""
        return self._find_layout_within(build_domains(constraints), max_faults, preferred)

    def has_candidate(self, card: Card) -> bool:
        """Whether the table card `card` is in some candidate. This is much cheaper than `find_layout`."""
        if card.is_joker:
            return True
        pool = CandidatePool(self._cards, self._cards.counts, self.budget)
        elements = self._cards.naturals[card.rank, card.suit]
        return any(any(generate_candidates_containing(pool, element)) for element in elements)

    def find_best_layout(self, constraints: Constraints, step_limit: float) -> Layout:
        """The layout with the fewest faults that is found within `step_limit`. Never raises."""
        with self.budget.try_within(self.budget.remaining):
            self._get_search()
        domains = build_domains(constraints)
        if self._search is None:
            return build_layout(self._cards, self.ranking, (), domains)
        min_faults = 0
        with self.budget.try_within(step_limit * 0.7):
            for min_faults in count(self._search.count_certain_faults(domains)):
                if layout := self.find_layout(constraints, min_faults):
                    return layout
        best = build_layout(self._cards, self.ranking, self._search.find_greedy_cover(domains), domains)
        with self.budget.try_within(step_limit * 0.3):
            while best.fault_count > min_faults:
                improved = self.find_layout(constraints, best.fault_count - 1, best)
                if improved is None:
                    break
                best = improved
        return best

    def find_layouts_by_value(
        self, variable: int, constraints: Constraints, base: Layout
    ) -> dict[int, Layout]:
        """A layout for each value that `variable` can have with no more faults than `base`.

        Each search allows all values not yet found, so one failed search refutes all impossible ones.
        """
        layouts = {base.values[variable]: base} if variable in base.melds_by_variable else {}
        untried = self._get_values(variable) - layouts.keys()
        domains, previous = build_domains(constraints), base
        while untried:
            layout = self._find_layout_within(
                {**domains, variable: frozenset(untried)}, base.fault_count, previous
            )
            if layout is None:
                break
            layouts[layout.values[variable]] = previous = layout
            untried.remove(layout.values[variable])
        return layouts

    def generate_layouts(self, constraints: Constraints, base: Layout) -> Iterator[Layout]:
        """`base`, then a layout with no more faults for each other distinct tuple of points by seat."""
        domains = {
            variable: self._get_values(variable) for variable in self.variables if variable not in constraints
        }
        enumerator = SumEnumerator(self._cards, self.budget, self._find_layout_within, base)
        return enumerator.generate_layouts(domains, constraints)

    def _find_layout_within(
        self, domains: Domains, max_faults: int, preferred: Layout | None
    ) -> Layout | None:
        cover = self._get_search().find_cover(domains, max_faults, preferred.cover if preferred else ())
        if cover is None:
            return None
        self.budget.remaining -= 3 * len(self._cards.counts)
        return build_layout(self._cards, self.ranking, cover, domains)

    def _get_values(self, variable: int) -> set[int]:
        return set(list_possible_values(self.rules, self.variables[variable].card))

    def _get_search(self) -> CoverSearch:
        """Builds the index on first use, since that spends steps and can raise TooTangled."""
        if self._search is None:
            max_count = int(
                max(1, min(_MAX_INDEX_SIZE, self.budget.remaining / _STEPS_PER_INDEXED_CANDIDATE))
            )
            index = CandidateIndex(self._cards, self.budget, max_count)
            self._search = CoverSearch(index, self.ranking, self.budget)
        return self._search
