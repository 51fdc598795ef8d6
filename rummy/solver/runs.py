"""Generates the legal runs, by depth-first extension from each start position."""

from collections.abc import Iterator

from rummy.cards import ACE, KING
from rummy.scoring.values import get_position_value
from rummy.solver.candidates import (
    MAX_POSITION,
    MAX_RUN_LENGTH,
    MIN_POSITION,
    UNBOUNDED,
    Candidate,
    CandidatePool,
    Opening,
    get_rank_at,
)
from rummy.solver.counts import Element

type _PartialRun = tuple[
    int, tuple[Element, ...], tuple[int, ...], tuple[tuple[int, int], ...], int, tuple[Opening, ...]
]
"""Start, elements, counters, values, joker count and openings. A plain tuple is the fastest to create."""


def generate_runs(pool: CandidatePool, suit: str, required: Element | None = None) -> Iterator[Candidate]:
    """Every run in `suit`, or only those that contain `required`."""
    max_length = min(pool.max_size, MAX_RUN_LENGTH)
    elements_by_position, jokers_to_open = _index_positions(pool, suit, required)
    position_count = len(elements_by_position)
    starts = range(MIN_POSITION[pool.cards.rules.aces], min(KING, position_count - 3) + 1)
    stack: list[_PartialRun] = [
        (start, (), (), (), 0, ()) for start in reversed(starts) if jokers_to_open[start] <= pool.max_jokers
    ]
    while stack:
        run = stack.pop()
        start, elements, _, _, joker_count, openings = run
        position = start + len(elements)
        if len(elements) == max_length or position == position_count:
            continue
        if not openings and joker_count + jokers_to_open[position] > pool.max_jokers:
            continue
        if required and not elements and not _can_reach(start, required.card.rank, position_count):
            continue
        pool.budget.spend(2 + 2 * len(openings))
        for element in elements_by_position[position]:
            if element.is_joker and joker_count == pool.max_jokers:
                break  # Jokers come last.
            if extended := _extend_run(pool, run, element):
                stack.append(extended)
                _, new_elements, _, _, _, new_openings = extended
                if new_openings and (required is None or required in new_elements):
                    yield from _generate_completions(pool, extended)


def _can_reach(start: int, rank: int, position_count: int) -> bool:
    return start <= rank or rank + KING < position_count


def _index_positions(
    pool: CandidatePool, suit: str, required: Element | None
) -> tuple[list[list[Element]], list[int]]:
    """By position: the elements that fit, and a lower bound on the jokers needed to complete an opening."""
    max_position = MAX_POSITION[pool.cards.rules.aces]
    jokers = pool.list_jokers()
    joker_seats = sum(
        {1 << seat for joker in jokers for seat in joker.holders if pool.count_owned(joker, seat)}
    )
    naturals_by_rank = [pool.list_naturals(rank, suit) for rank in range(ACE, KING + 1)]
    elements_by_rank = [[*naturals, *jokers] for naturals in naturals_by_rank]
    if required:
        elements_by_rank[required.card.rank - 1] = [required]
    seat_masks = [sum({element.seat_mask for element in naturals}) for naturals in naturals_by_rank]
    jokers_to_open = [UNBOUNDED] * (max_position + 2)
    for position in range(max_position, 0, -1):
        index = (position - 1) % KING
        # The seats that hold each of the three cards that end at this position.
        first, second, third = seat_masks[index - 2], seat_masks[index - 1], seat_masks[index]
        if pool.max_jokers > 1:
            partial_seats = first | second | third
        else:
            partial_seats = (first & second) | (first & third) | (second & third)
        opening_seats = (first & second & third) | (joker_seats & partial_seats)
        later_jokers = 0 if opening_seats else jokers_to_open[position + 1]
        jokers_to_open[position] = later_jokers if third else later_jokers + 1
    pool.budget.spend(30)
    return [[], *elements_by_rank, *elements_by_rank][: max_position + 1], jokers_to_open


def _extend_run(pool: CandidatePool, run: _PartialRun, element: Element) -> _PartialRun | None:
    """`run` with `element` appended, or None if no candidate starts that way."""
    start, elements, counters, values, joker_count, openings = run
    if element.is_joker:
        joker_count += 1
        if element.is_variable and element in elements:
            return None
    if element.is_variable:
        rank = get_rank_at(start + len(elements))
        value = get_position_value(pool.cards.rules, rank, in_set=False, is_first=not elements)
        if not pool.allows_value(element.counter, value):
            return None
        values += ((element.counter, value),)
    elements += (element,)
    if len(elements) >= 3 and element.seat_mask & elements[-2].seat_mask & elements[-3].seat_mask:
        openings = _add_trailing_openings(pool, openings, elements)
    if len(elements) == 3 and not openings and _starts_with_omitted_joker(pool, start, elements[0]):
        return None
    return start, elements, counters + element.counters, values, joker_count, openings


def _add_trailing_openings(
    pool: CandidatePool, openings: tuple[Opening, ...], elements: tuple[Element, ...]
) -> tuple[Opening, ...]:
    """Adds an opening for each seat that owns the last three `elements`."""
    first, second, third = elements[-3:]
    if first.is_joker and second.is_joker and third.is_joker:
        return openings
    for seat in third.holders:
        if first.seat_mask & second.seat_mask & (1 << seat):
            counters = first.holders[seat] + second.holders[seat] + third.holders[seat]
            if all(counters.count(counter) <= pool.remaining[counter] for counter in counters):
                openings = _add_opening(pool, openings, Opening(seat, len(elements) - 3, counters))
    return openings


def _add_opening(pool: CandidatePool, openings: tuple[Opening, ...], new: Opening) -> tuple[Opening, ...]:
    """Adds `new` unless one of `openings` dominates it by decrementing no more counters."""
    opener_matters = bool(pool.cards.opening_counters)
    if not opener_matters and not new.counters:
        return openings if openings and not openings[0].counters else (new,)
    for existing in openings:
        if existing.counters in ((), new.counters) and (existing.seat == new.seat or not opener_matters):
            return openings
    return (*openings, new)


def _starts_with_omitted_joker(pool: CandidatePool, start: int, first: Element) -> bool:
    # A joker in the king's position is never spare, because it makes the following ace high.
    return first.is_joker and start != KING and not pool.allows_spare(first)


def _generate_completions(pool: CandidatePool, run: _PartialRun) -> Iterator[Candidate]:
    """One candidate for each opening of `run` whose spare and laid-off jokers `pool` allows."""
    start, elements, counters, values, joker_count, openings = run
    first, last = elements[0], elements[-1]
    for opening in openings:
        spare_jokers = []
        if first.is_joker and opening.offset and start != KING:
            spare_jokers.append(first)
        if last.is_joker and opening.offset != len(elements) - 3:
            spare_jokers.append(last)
        if joker_count and pool.uses_any_joker:
            layoffs = elements[: opening.offset] + elements[opening.offset + 3 :]
            spare_jokers += [element for element in layoffs if element.is_joker and element.is_variable]
        if spare_jokers and not all(map(pool.allows_spare, spare_jokers)):
            continue
        spares = tuple(joker.counter for joker in spare_jokers) if spare_jokers else ()
        yield Candidate(
            False, start, elements, opening, counters + opening.counters, values, joker_count, spares
        )
