"""Ranks candidates by how likely the players mean them. This affects only the order of the search."""

from collections.abc import Container, Sequence

from rummy.cards import JOKER, Card
from rummy.solver.candidates import Candidate
from rummy.solver.counts import CardCounts, Element

type Swipes = Sequence[Sequence[Sequence[Card]]]
"""By seat: the groups of cards that were entered in one gesture."""

_SPLIT, _NEUTRAL, _INTACT = -1, 0, 1


class CandidateRanking:
    def __init__(self, cards: CardCounts, swipes: Swipes) -> None:
        # By seat and card: the other cards of each swipe that contains it.
        self._swiped_with: dict[tuple[int, Card], list[frozenset[Card]]] = {}
        for seat, seat_swipes in enumerate(swipes):
            for swipe in seat_swipes:
                swiped = frozenset(card for card in swipe if seat in cards.copies_by_seat.get(card, ()))
                if len(swiped) > 1:
                    for card in swiped:
                        self._swiped_with.setdefault((seat, card), []).append(swiped - {card})
        self._joker_holders = cards.copies_by_seat.get(JOKER, ())
        self._sort_keys: dict[Candidate, tuple[int, ...]] = {}

    def get_sort_key(self, candidate: Candidate) -> tuple[int, ...]:
        """Prefers intact swipes, then fewer lay-offs, then fewer jokers, then longer melds."""
        if candidate not in self._sort_keys:
            opener = candidate.opening.seat
            layoff_count = sum(opener not in self._get_holders(element) for element in candidate.elements)
            split_count, intact_count = self._count_swipe_matches(candidate)
            size = len(candidate.elements)
            self._sort_keys[candidate] = (
                split_count,
                -intact_count,
                layoff_count,
                candidate.joker_count,
                -size,
            )
        return self._sort_keys[candidate]

    def count_swipe_overlap(self, seat: int, card: Card, meld_cards: frozenset[Card]) -> int:
        """The number of `meld_cards` that `seat` swiped together with `card`."""
        return max(
            (len(others & meld_cards) for others in self._swiped_with.get((seat, card), ())), default=0
        )

    def _get_holders(self, element: Element) -> Container[int]:
        return element.holders or self._joker_holders  # `CardCounts.any_joker` has none of its own.

    def _count_swipe_matches(self, candidate: Candidate) -> tuple[int, int]:
        """The numbers of cards whose swipe `candidate` splits, and whose swipe it contains."""
        if not self._swiped_with:
            return 0, 0
        meld_cards = frozenset(element.card for element in candidate.elements)
        matches = [
            self._match_swipe(element, meld_cards) for element in candidate.elements if not element.is_joker
        ]
        return matches.count(_SPLIT), matches.count(_INTACT)

    def _match_swipe(self, element: Element, meld_cards: frozenset[Card]) -> int:
        match = _SPLIT
        for seat in element.holders:
            swipes = self._swiped_with.get((seat, element.card))
            if swipes is None:
                match = _NEUTRAL
            elif any(others <= meld_cards for others in swipes):
                return _INTACT
        return match
