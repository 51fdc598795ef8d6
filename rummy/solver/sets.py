"""Generates the legal sets."""

from collections.abc import Iterator
from itertools import combinations

from rummy.cards import SUITS
from rummy.scoring.values import get_position_value
from rummy.solver.candidates import Candidate, CandidatePool, Opening
from rummy.solver.counts import JOKER_COUNTER, Element


def generate_sets(pool: CandidatePool, rank: int) -> Iterator[Candidate]:
    """Every set of `rank`, with its three opening elements first."""
    naturals = [element for suit in SUITS for element in pool.list_naturals(rank, suit)]
    if sum(pool.remaining[element.counter] for element in naturals) + pool.max_jokers < 3:
        return
    value = get_position_value(pool.cards.rules, rank, in_set=True, is_first=False)
    seats = sorted({seat for element in naturals for seat in element.holders})
    elements = [
        element for element in naturals + pool.list_jokers() if pool.allows_value(element.counter, value)
    ]
    seen = set()
    for seat in seats:
        owned = [element for element in elements for _ in range(min(3, pool.count_owned(element, seat)))]
        for triple in dict.fromkeys(combinations(owned, 3)):
            # Jokers come last, so the first element is a joker only if all three are.
            if triple[0].is_joker or not _is_legal_set(pool, triple):
                continue
            opening = Opening(
                seat, 0, tuple(counter for element in triple for counter in element.holders[seat])
            )
            for members in _list_supersets(pool, triple, elements):
                card_counters = [counter for element in members for counter in element.counters]
                counters = tuple(sorted((*opening.counters, *card_counters)))
                spares = tuple(element.counter for element in members[3:] if element.is_joker)
                if (seat, counters, spares) in seen:
                    continue
                seen.add((seat, counters, spares))
                values = tuple((element.counter, value) for element in members if element.is_variable)
                joker_count = counters.count(JOKER_COUNTER)
                yield Candidate(True, rank, members, opening, counters, values, joker_count, spares)


def _list_supersets(
    pool: CandidatePool, triple: tuple[Element, ...], elements: list[Element]
) -> list[tuple[Element, ...]]:
    """`triple`, and every legal set that results from laying off some of `elements` on it."""
    supersets = [triple]
    for element in elements:
        if element.is_joker and not pool.allows_spare(element):
            continue
        extended = supersets
        for _ in range(pool.remaining[element.counter] - triple.count(element)):
            pool.budget.spend(6 * len(extended))
            extended = [larger for members in extended if _is_legal_set(pool, larger := (*members, element))]
            supersets = supersets + extended
    return supersets


def _is_legal_set(pool: CandidatePool, elements: tuple[Element, ...]) -> bool:
    suits = [element.card.suit for element in elements if not element.is_joker]
    if len(elements) - len(suits) > pool.max_jokers or len(elements) > pool.max_size:
        return False
    if not pool.cards.rules.set_suits_differ:
        return True
    return len(elements) <= len(SUITS) and len(set(suits)) == len(suits)
