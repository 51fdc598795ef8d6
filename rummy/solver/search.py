"""Exact cover by backtracking, which branches on the goal with the fewest candidates.

A *goal* is a counter that must reach zero: a natural card, a constrained joker, or a seat that must open.
Each decrement of a goal that no candidate covers is a *fault*, and a search allows up to `max_faults`.
"""

from collections.abc import Iterator

from rummy.solver.budget import StepBudget
from rummy.solver.candidates import Candidate, CandidatePool
from rummy.solver.counts import JOKER_COUNTER, Domains
from rummy.solver.generator import generate_candidates, generate_candidates_containing
from rummy.solver.index import CandidateIndex, select_candidates
from rummy.solver.ranking import CandidateRanking
from rummy.solver.state import State, apply_candidate, find_joker_goals, has_conflict, relax_goals, skip_goal

type Cover = tuple[Candidate, ...]

_NODES_BEFORE_RESTART = 300
_PRUNED_NODE_COST = 8
_CORE_INCREMENT = 2
_GREEDY_BRANCH_COUNT = 12


class CoverSearch:
    def __init__(self, index: CandidateIndex, ranking: CandidateRanking, budget: StepBudget) -> None:
        self._index, self._cards, self._ranking, self._budget = index, index.cards, ranking, budget
        # Goals that often fail are selected earlier, so that a conflict is not rediscovered in every branch.
        self._failure_weights = [1] * len(self._cards.counts)
        self._failed_states: dict[object, tuple[int, int]] = {}  # the `max_faults` and `optional_goals`
        self._refuted_mask = 0  # candidates that are in no cover without faults
        self._uncoverable_goals: dict[int, bool] = {}
        self._domains: Domains = {}
        self._constrained_jokers: list[int] = []
        self._goals: list[int] = []
        self._last_conflict: list[int] = []
        self._preferred_mask = 0
        self._node_cost = 14 + len(index.candidates) // 500

    def find_cover(self, domains: Domains, max_faults: int, preferred: Cover = ()) -> Cover | None:
        """A cover with at most `max_faults` faults, if one exists. `preferred` candidates are tried first."""
        state = self._initialize(domains)
        self._preferred_mask = select_candidates(preferred)
        if max_faults:
            return self._search_with_restarts(state, max_faults)
        cover = self._search_with_restarts(state._replace(feasible=state.feasible & ~self._refuted_mask), 0)
        if cover is None and len(domains) == 1:
            ((variable, values),) = domains.items()
            self._refuted_mask |= self._index.select_assigning(variable, values)
        return cover

    def count_certain_faults(self, domains: Domains) -> int:
        """The number of cards that are in no candidate, which is a lower bound on the faults."""
        state = self._initialize(domains)
        _, blocked_goals = self._select_goal(state, self._goals)
        return sum(state.remaining[goal] for goal in blocked_goals)

    def find_greedy_cover(self, domains: Domains) -> Cover:
        """An approximate cover, which always selects the candidate that blocks the fewest cards."""
        state = self._initialize(domains)
        goals, cover, masks = self._goals, [], self._index.cover_masks
        while goals := [goal for goal in goals if state.remaining[goal] and state.feasible & masks[goal]]:
            goal = min(goals, key=lambda goal: (state.feasible & masks[goal]).bit_count())
            candidates = list(self._index.iterate_mask(state.feasible & masks[goal]))
            candidates.sort(key=self._ranking.get_sort_key)
            blocked_counts = {}
            for candidate in candidates[:_GREEDY_BRANCH_COUNT]:
                remaining, feasible, *_ = apply_candidate(self._index, state, candidate)
                blocked_counts[candidate] = sum(
                    remaining[goal] for goal in goals if not feasible & masks[goal]
                )
            cover.append(min(blocked_counts, key=blocked_counts.__getitem__))
            state = self._reserve_jokers(apply_candidate(self._index, state, cover[-1]))
        return tuple(cover)

    def _initialize(self, domains: Domains) -> State:
        self._domains = domains
        naturals = self._cards.naturals_by_counter
        self._constrained_jokers = [variable for variable in domains if variable not in naturals]
        self._goals = [*naturals, *self._constrained_jokers, *self._cards.opening_counters.values()]
        return self._reserve_jokers(State(self._cards.counts, self._index.select_consistent(domains), 0))

    def _count_unconstrained_jokers(self, state: State) -> int:
        """Negative if `any_joker` has taken the place of a constrained joker."""
        joker_count = state.remaining[JOKER_COUNTER]
        for joker in self._constrained_jokers:
            joker_count -= state.remaining[joker]
        return joker_count

    def _reserve_jokers(self, state: State) -> State:
        """Removes the candidates that need an unconstrained joker, if only constrained ones remain."""
        if self._count_unconstrained_jokers(state):
            return state
        allowed = ~self._index.cover_masks[JOKER_COUNTER]
        for joker in self._constrained_jokers:
            allowed |= self._index.cover_masks[joker]
        return state._replace(feasible=state.feasible & allowed)

    def _search_with_restarts(self, state: State, max_faults: int) -> Cover | None:
        """A restart uses the updated failure weights from the root, and keeps the failed states."""
        restart_limit = _NODES_BEFORE_RESTART * self._node_cost
        can_relax = not max_faults and not self._index.is_incomplete(state.remaining)
        core = list(self._domains)
        while restart_limit < self._budget.remaining:
            with self._budget.try_within(restart_limit):
                return self._search(state, self._goals, max_faults)
            restart_limit *= 2
            if can_relax:
                with self._budget.try_within(2 * restart_limit):
                    if self._refute_by_relaxation(state, core):
                        return None
        return self._search(state, self._goals, max_faults)

    def _refute_by_relaxation(self, state: State, core: list[int]) -> bool:
        """Extends `core` by goals that its cover omits, until it has no cover (True) or omits none (False).

        A conflict usually involves few goals. This finds it without enumerating the melds of the others.
        """
        masks, weights = self._index.cover_masks, self._failure_weights
        while True:
            relaxed = relax_goals(self._index, state, [goal for goal in self._goals if goal not in core])
            self._budget.spend(2 * self._node_cost)
            cover = self._search(relaxed, core, 0)
            if cover is None:
                return True
            self._preferred_mask = select_candidates(cover)
            for candidate in cover:
                relaxed = apply_candidate(self._index, relaxed, candidate)
            uncovered = [goal for goal in self._goals if relaxed.remaining[goal]]
            if not uncovered:
                return False
            uncovered.sort(key=lambda goal: (state.feasible & masks[goal]).bit_count() / weights[goal])
            core += uncovered[:_CORE_INCREMENT]

    def _search(self, state: State, goals: list[int], max_faults: int) -> Cover | None:
        remaining = state.remaining
        open_domains = frozenset(item for item in self._domains.items() if remaining[item[0]])
        key = (tuple(remaining), state.joker_capacity, open_domains)
        if failure := self._failed_states.get(key):
            failed_max_faults, failed_optional_goals = failure
            if max_faults <= failed_max_faults and not state.optional_goals & ~failed_optional_goals:
                return None
        self._budget.spend(self._node_cost)
        cover = self._branch(state, [goal for goal in goals if remaining[goal]], max_faults)
        if cover is None:
            self._failed_states[key] = max_faults, state.optional_goals
        return cover

    def _branch(self, state: State, goals: list[int], max_faults: int) -> Cover | None:
        if self._count_unconstrained_jokers(state) < 0:
            return None
        joker_count = state.remaining[JOKER_COUNTER]
        if joker_count and not max_faults and not self._index.is_incomplete(state.remaining):
            joker_goals, allowed = find_joker_goals(self._index, state, goals)
            if len(joker_goals) > joker_count:
                self._record_conflict(joker_goals)
                return None
            if len(joker_goals) == joker_count:
                state = State(state.remaining, allowed, state.joker_capacity, state.optional_goals)
        goal, blocked_goals = self._select_goal(state, goals)
        max_faults -= sum(state.remaining[blocked] for blocked in blocked_goals)
        if max_faults < 0:
            self._record_conflict(blocked_goals)
            return None
        for blocked in blocked_goals:
            state = skip_goal(self._index, state, blocked, state.remaining[blocked])
        if goal is None:
            loose_joker_count = state.remaining[JOKER_COUNTER] - state.joker_capacity
            return () if loose_joker_count <= max_faults else None
        return self._cover_goal(state, goal, goals, max_faults)

    def _cover_goal(self, state: State, goal: int, goals: list[int], max_faults: int) -> Cover | None:
        remaining, feasible, joker_capacity, optional_goals = state
        can_prune = not max_faults and not self._index.is_incomplete(remaining)
        self._last_conflict = []
        for candidate in self._generate_branches(state, goal):
            child = apply_candidate(self._index, state, candidate)
            # Siblings usually fail on the same goals, and testing only those is much cheaper than a search.
            if can_prune and has_conflict(self._index, child, self._last_conflict):
                self._budget.spend(_PRUNED_NODE_COST)
                self._record_conflict(self._last_conflict)
            elif (cover := self._search(child, goals, max_faults)) is not None:
                return (candidate, *cover)
            if candidate.index is not None:  # No cover of this state contains it.
                feasible ^= 1 << candidate.index
                state = State(remaining, feasible, joker_capacity, optional_goals)
        if max_faults:
            return self._search(skip_goal(self._index, state, goal, 1), goals, max_faults - 1)
        self._record_conflict([goal])
        return None

    def _record_conflict(self, goals: list[int]) -> None:
        self._last_conflict = goals
        for goal in goals:
            self._failure_weights[goal] += 1

    def _select_goal(self, state: State, goals: list[int]) -> tuple[int | None, list[int]]:
        """The goal to branch on, and the *blocked* goals, which no feasible candidate covers."""
        feasible, masks, weights = state.feasible, self._index.cover_masks, self._failure_weights
        is_incomplete = self._index.is_incomplete(state.remaining)
        omitted_count = 1 if is_incomplete else 0  # The omitted candidates count as one.
        best_goal, best_priority, blocked_goals = None, float("inf"), []
        for goal in goals:
            candidate_count = (feasible & masks[goal]).bit_count()
            if not candidate_count and (not is_incomplete or self._is_uncoverable(goal)):
                blocked_goals.append(goal)
            elif (priority := (candidate_count + omitted_count) / weights[goal]) < best_priority:
                best_goal, best_priority = goal, priority
        return best_goal, blocked_goals

    def _is_uncoverable(self, goal: int) -> bool:
        """Whether `goal` is a natural card that is in no candidate, even in the initial state."""
        if goal not in self._uncoverable_goals:
            natural = self._cards.naturals_by_counter.get(goal)
            if natural is None or self._index.cover_masks[goal]:
                self._uncoverable_goals[goal] = False
            else:
                pool = CandidatePool(self._cards, self._cards.counts, self._budget)
                self._uncoverable_goals[goal] = not any(generate_candidates_containing(pool, natural))
        return self._uncoverable_goals[goal]

    def _generate_branches(self, state: State, goal: int) -> Iterator[Candidate]:
        """The feasible candidates that cover `goal`: preferred, then other indexed, then omitted ones."""
        covering = state.feasible & self._index.cover_masks[goal]
        self._budget.spend(2 * covering.bit_count())
        yield from self._index.iterate_mask(covering & self._preferred_mask)
        candidates = list(self._index.iterate_mask(covering & ~self._preferred_mask))
        if len(candidates) > 1:
            candidates.sort(key=self._ranking.get_sort_key)
        yield from candidates
        if self._index.is_incomplete(state.remaining):
            yield from filter(self._index.omits_candidate, self._generate_covering(state, goal))

    def _generate_covering(self, state: State, goal: int) -> Iterator[Candidate]:
        pool = CandidatePool(self._cards, state.remaining, self._budget, self._domains)
        if natural := self._cards.naturals_by_counter.get(goal):
            return generate_candidates_containing(pool, natural)
        opening_counters = self._cards.opening_counters
        return (
            candidate
            for candidate in generate_candidates(pool)
            if goal in candidate.counters or opening_counters.get(candidate.opening.seat) == goal
        )
