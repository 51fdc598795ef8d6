"""What may be true of a table on which the melds of players entered by points are hidden."""

from collections.abc import Sequence

from rummy.cards import Card
from rummy.entries import AnyEntry, PointsEntry
from rummy.review.validation import count_unentered_cards, list_tables
from rummy.rules.rules import Rules
from rummy.scoring.values import list_possible_values
from rummy.solver.budget import StepBudget
from rummy.solver.candidates import CandidatePool
from rummy.solver.counts import CardCounts, Element
from rummy.solver.generator import generate_candidates, generate_candidates_containing

_STEPS_PER_QUERY = 3_000


def has_hidden_melds(entries: Sequence[AnyEntry]) -> bool:
    return any(isinstance(entry, PointsEntry) for entry in entries)


class HiddenMelds:
    """Assumes an additional seat that holds every unentered card. At its step limit, a query is true."""

    def __init__(self, rules: Rules, entries: Sequence[AnyEntry]) -> None:
        self._rules, self._tables = rules, list_tables(entries)
        unentered = tuple(count_unentered_cards(rules, entries).elements())
        self._cards = CardCounts(rules, [*self._tables, unentered])

    def can_meld(self, card: Card, points: int | None = None) -> bool:
        """Whether the table card `card` can be in some meld, with the value `points` if that is given."""
        if card.is_joker:
            return True
        return any(
            self._has_candidate(element, points) for element in self._cards.naturals[card.rank, card.suit]
        )

    def can_open(self, seat: int) -> bool:
        """Whether some three table cards of `seat` are a meld."""
        cards, budget = CardCounts(self._rules, [self._tables[seat]]), StepBudget(_STEPS_PER_QUERY)
        with budget.try_within(_STEPS_PER_QUERY):
            return any(generate_candidates(CandidatePool(cards, cards.counts, budget)))
        return True

    def list_values(self, card: Card) -> list[int]:
        """The values that `card`, whose value is variable, can have in some meld."""
        return [points for points in list_possible_values(self._rules, card) if self.can_meld(card, points)]

    def _has_candidate(self, element: Element, points: int | None) -> bool:
        budget = StepBudget(_STEPS_PER_QUERY)
        domains = {} if points is None else {element.counter: frozenset([points])}
        pool = CandidatePool(self._cards, self._cards.counts, budget, domains)
        with budget.try_within(_STEPS_PER_QUERY):
            return any(generate_candidates_containing(pool, element))
        return True
