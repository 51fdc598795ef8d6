"""Converts a cover to melds of physical cards, each with its owner and value."""

from dataclasses import dataclass
from typing import NamedTuple

from rummy.cards import ACE, KING, SUITS, Card
from rummy.melds import Meld, Played
from rummy.scoring.values import get_hand_value, get_position_value
from rummy.solver.candidates import MAX_POSITION, Candidate, get_rank_at
from rummy.solver.counts import CardCounts, Domains, Element
from rummy.solver.ranking import CandidateRanking
from rummy.solver.search import Cover


@dataclass(frozen=True, slots=True)
class Layout:
    cover: Cover  # the candidate of each of `melds`
    melds: tuple[Meld, ...]
    loose: tuple[Played, ...]
    values: dict[int, int]  # by variable
    melds_by_variable: dict[int, Meld]  # omits loose variables
    unopened_seats: tuple[int, ...]  # seats that had to open a meld and did not

    @property
    def fault_count(self) -> int:
        return len(self.loose) + len(self.unopened_seats)


class _OwnedCard(NamedTuple):
    card: Card
    seat: int
    variable: int | None


@dataclass(slots=True)
class _PartialMeld:
    candidate: Candidate
    start: int
    joker_capacity: int
    cards: dict[int, _OwnedCard]  # by index, which is negative for a prepended joker


def build_layout(cards: CardCounts, ranking: CandidateRanking, cover: Cover, domains: Domains) -> Layout:
    return _CardAssigner(cards, ranking, domains).assign_cards(cover)


def get_meld_order(candidate: Candidate) -> tuple[int, int, bool]:
    return candidate.opening.seat, candidate.start, candidate.is_set


class _CardAssigner:
    """Assigns each physical card to at most one position: openings, then lay-offs, then spare jokers."""

    def __init__(self, cards: CardCounts, ranking: CandidateRanking, domains: Domains) -> None:
        self._cards, self._rules, self._ranking, self._domains = cards, cards.rules, ranking, domains
        # By element: the seat of each unassigned copy.
        self._unassigned = {
            element: self._list_owners(element)
            for element in (*cards.naturals_by_counter.values(), *cards.jokers)
        }
        self._values: dict[int, int] = {}
        self._melds_by_variable: dict[int, Meld] = {}

    def assign_cards(self, cover: Cover) -> Layout:
        cover = tuple(sorted(cover, key=get_meld_order))
        partials = [self._assign_opening(candidate) for candidate in cover]
        for partial in partials:
            self._assign_layoffs(partial)
        for joker in self._cards.jokers:
            if joker.counter not in self._domains:
                for seat in tuple(self._unassigned[joker]):
                    self._assign_spare_joker(joker, seat, partials)
        melds = tuple(map(self._build_meld, partials))
        loose = [
            self._build_loose(element, seat) for element, seats in self._unassigned.items() for seat in seats
        ]
        loose.sort(key=lambda played: played.seat)
        openers = {meld.opener for meld in melds}
        unopened_seats = tuple(seat for seat in self._cards.opening_counters if seat not in openers)
        return Layout(cover, melds, tuple(loose), self._values, self._melds_by_variable, unopened_seats)

    def _list_owners(self, element: Element) -> list[int]:
        if element.is_variable:
            return list(element.holders)
        return list(self._cards.copies_by_seat[element.card].elements())

    def _take_card(self, element: Element, seat: int) -> _OwnedCard:
        self._unassigned[element].remove(seat)
        return _OwnedCard(element.card, seat, element.counter if element.is_variable else None)

    def _assign_opening(self, candidate: Candidate) -> _PartialMeld:
        seat, offset, _ = candidate.opening
        cards = {
            index: self._take_card(candidate.elements[index], seat) for index in range(offset, offset + 3)
        }
        return _PartialMeld(candidate, candidate.start, candidate.get_joker_capacity(self._rules), cards)

    def _assign_layoffs(self, partial: _PartialMeld) -> None:
        for index, element in enumerate(partial.candidate.elements):
            if index in partial.cards:
                continue
            copies = self._list_copies(element)
            copy = copies[0]
            if len(copies) > 1:
                copy = max(copies, key=lambda copy: self._rate_assignment(partial, *copy))
            partial.cards[index] = self._take_card(*copy)

    def _list_copies(self, element: Element) -> list[tuple[Element, int]]:
        """The element and seat of each unassigned card that can fill the position of `element`."""
        elements = [element]
        if element is self._cards.any_joker:
            elements = [joker for joker in self._cards.jokers if joker.counter not in self._domains]
        return [(element, seat) for element in elements for seat in self._unassigned[element]]

    def _assign_spare_joker(self, joker: Element, seat: int, partials: list[_PartialMeld]) -> None:
        available = [partial for partial in partials if partial.joker_capacity]
        if not available:
            return
        partial = max(available, key=lambda partial: self._rate_assignment(partial, joker, seat))
        partial.joker_capacity -= 1
        if partial.candidate.is_set or partial.start + len(partial.cards) <= MAX_POSITION[self._rules.aces]:
            partial.cards[max(partial.cards) + 1] = self._take_card(joker, seat)
        else:
            partial.cards[min(partial.cards) - 1] = self._take_card(joker, seat)
            partial.start -= 1

    def _rate_assignment(self, partial: _PartialMeld, element: Element, seat: int) -> tuple[int, bool, int]:
        """A sort key for how likely it is that the copy of `element` held by `seat` is in `partial`."""
        meld_cards = frozenset(member.card for member in partial.candidate.elements)
        swipe_overlap = self._ranking.count_swipe_overlap(seat, element.card, meld_cards)
        owned_count = sum(owned.seat == seat for owned in partial.cards.values())
        return swipe_overlap, seat == partial.candidate.opening.seat, owned_count

    def _build_meld(self, partial: _PartialMeld) -> Meld:
        is_set, opener = partial.candidate.is_set, partial.candidate.opening.seat
        cards = [owned for _, owned in sorted(partial.cards.items())]
        if is_set:
            cards.sort(
                key=lambda owned: (owned.seat != opener, owned.card.is_joker, SUITS.find(owned.card.suit))
            )
        played = []
        for index, (card, seat, variable) in enumerate(cards):
            rank = partial.start if is_set else get_rank_at(partial.start + index)
            if variable is None:
                points = get_hand_value(self._rules, card)
            else:
                points = get_position_value(self._rules, rank, in_set=is_set, is_first=index == 0)
                self._values[variable] = points
            played.append(Played(card, seat, points, rank if card.is_joker else 0))
        meld = Meld("set" if is_set else "run", tuple(played), opener)
        self._melds_by_variable.update(
            (owned.variable, meld) for owned in cards if owned.variable is not None
        )
        return meld

    def _build_loose(self, element: Element, seat: int) -> Played:
        if not element.is_variable:
            return Played(element.card, seat, get_hand_value(self._rules, element.card))
        domain = self._domains.get(element.counter)
        points = min(domain) if domain else self._estimate_value(element.card)
        self._values[element.counter] = points
        return Played(element.card, seat, points)

    def _estimate_value(self, card: Card) -> int:
        """The provisional value of a loose variable. For an ace, it depends on the table's 2 and king."""
        if card.is_joker:
            return self._rules.joker_value
        has_two = (2, card.suit) in self._cards.naturals
        can_be_high = (KING, card.suit) in self._cards.naturals and self._rules.aces != "low"
        is_low = has_two and self._rules.aces != "high" and not can_be_high
        return get_position_value(self._rules, ACE, in_set=not is_low and not can_be_high, is_first=is_low)
