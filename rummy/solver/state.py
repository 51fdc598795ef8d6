"""A node of the cover search, and the transitions between nodes."""

from typing import NamedTuple

from rummy.solver.candidates import Candidate
from rummy.solver.counts import JOKER_COUNTER
from rummy.solver.index import CandidateIndex


class State(NamedTuple):
    remaining: list[int]  # by counter
    feasible: int  # a mask of indexed candidates
    joker_capacity: int  # of the selected candidates, for spare jokers
    optional_goals: int = 0  # a bitset of the counters that a relaxed search need not cover


def apply_candidate(index: CandidateIndex, state: State, candidate: Candidate) -> State:
    cards, masks = index.cards, index.feasible_masks
    remaining, feasible = state.remaining.copy(), state.feasible
    for counter in candidate.counters:
        remaining[counter] -= 1
        feasible &= masks[counter][remaining[counter]]
    if cards.opening_counters:
        remaining[cards.opening_counters[candidate.opening.seat]] = 0
    # Equivalent states must be equal: the holders of an exhausted card and surplus capacity are irrelevant.
    for counter in candidate.counters:
        if not remaining[counter]:
            for holder_counter in cards.holder_counters[counter]:
                remaining[holder_counter] = 0
    capacity = remaining[JOKER_COUNTER]
    if capacity:
        capacity = min(capacity, state.joker_capacity + candidate.get_joker_capacity(cards.rules))
    return State(remaining, feasible, capacity, state.optional_goals)


def skip_goal(index: CandidateIndex, state: State, goal: int, fault_count: int) -> State:
    remaining, feasible = state.remaining.copy(), state.feasible
    is_joker = goal in index.cards.variables and goal not in index.cards.naturals_by_counter
    for counter in (goal, JOKER_COUNTER) if is_joker else (goal,):
        remaining[counter] -= fault_count
        feasible &= index.feasible_masks[counter][remaining[counter]]
    return state._replace(remaining=remaining, feasible=feasible)


def relax_goals(index: CandidateIndex, state: State, goals: list[int]) -> State:
    """`state` with `goals` optional, and with capacity for every spare joker.

    A candidate that ends in a lay-off of an optional card is dominated by the one without that card.
    """
    feasible, optional_goals = state.feasible, 0
    for goal in goals:
        feasible &= ~index.end_layoff_masks[goal]
        optional_goals |= 1 << goal
    return State(state.remaining, feasible, state.remaining[JOKER_COUNTER], optional_goals)


def find_joker_goals(index: CandidateIndex, state: State, goals: list[int]) -> tuple[list[int], int]:
    """Goals that each need a different joker, and the mask of the candidates that use no other joker."""
    masks, feasible = index.cover_masks, state.feasible
    without_joker = feasible & index.feasible_masks[JOKER_COUNTER][0]
    covering = {goal: feasible & masks[goal] for goal in goals if not without_joker & masks[goal]}
    joker_goals, with_joker = [], 0
    for goal in sorted(covering, key=lambda goal: covering[goal].bit_count()):
        if not covering[goal] & with_joker:
            joker_goals.append(goal)
            with_joker |= covering[goal]
    return joker_goals, without_joker | with_joker


def has_conflict(index: CandidateIndex, state: State, goals: list[int]) -> bool:
    """Whether one of `goals` has no candidate, or they need more jokers than remain."""
    remaining, feasible, masks = state.remaining, state.feasible, index.cover_masks
    joker_count, with_joker = remaining[JOKER_COUNTER], 0
    without_joker = index.feasible_masks[JOKER_COUNTER][0]
    for goal in goals:
        if remaining[goal]:
            covering = feasible & masks[goal]
            if not covering:
                return True
            if not covering & without_joker and not covering & with_joker:
                with_joker |= covering
                joker_count -= 1
    return joker_count < 0
