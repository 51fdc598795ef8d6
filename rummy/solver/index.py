"""An index of candidates, in which any subset is an integer with one bit per candidate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from rummy.solver.budget import StepBudget
from rummy.solver.candidates import Candidate, CandidatePool
from rummy.solver.counts import JOKER_COUNTER, CardCounts, Domains
from rummy.solver.generator import generate_candidates

_TRUNCATED_MELD_SIZE = 4


class CandidateIndex:
    """Holds the candidates with at most one joker. If there are `max_count` or more, only the short ones.

    The omitted candidates are numerous and rarely needed, so the search generates them on demand.
    """

    def __init__(self, cards: CardCounts, budget: StepBudget, max_count: int) -> None:
        self.cards = cards
        pool = CandidatePool(cards, cards.counts, budget, max_jokers=1)
        self.candidates = list(islice(generate_candidates(pool), max_count))
        self._is_truncated = len(self.candidates) == max_count
        if self._is_truncated:
            pool.max_size = _TRUNCATED_MELD_SIZE
            self.candidates = list(generate_candidates(pool))
        # A mask is then a short integer once the constrained jokers, or all jokers, are used.
        self.candidates.sort(key=lambda candidate: candidate.joker_count + bool(candidate.spare_variables))
        budget.spend(3 * len(self.candidates))
        self._full_mask = (1 << len(self.candidates)) - 1
        self._index_counters()
        self._index_variables()

    def _index_counters(self) -> None:
        decrements = [bytearray(len(self.candidates)) for _ in self.cards.counts]
        for index, candidate in enumerate(self.candidates):
            candidate.index = index
            for counter in candidate.counters:
                decrements[counter][index] += 1
        # By counter and by its remaining count: the candidates that are still feasible.
        self.feasible_masks = [
            [self._full_mask ^ _build_mask(row, remaining) for remaining in range(count + 1)]
            for row, count in zip(decrements, self.cards.counts, strict=True)
        ]
        # By counter: the candidates that decrement it.
        self.cover_masks = [self._full_mask ^ masks[0] for masks in self.feasible_masks]
        for seat, counter in self.cards.opening_counters.items():
            is_opener = bytearray(candidate.opening.seat == seat for candidate in self.candidates)
            self.cover_masks[counter] = _build_mask(is_opener, 0)

    def _index_variables(self) -> None:
        self._value_masks: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._spare_masks: defaultdict[int, int] = defaultdict(int)
        for index, candidate in enumerate(self.candidates):
            for assignment in candidate.values:
                self._value_masks[assignment] |= 1 << index
            for variable in candidate.spare_variables:
                self._spare_masks[variable] |= 1 << index

    @cached_property
    def end_layoff_masks(self) -> list[int]:
        """By counter: the candidates that have that card among `Candidate.list_end_layoffs`."""
        rows = [bytearray(len(self.candidates)) for _ in self.cards.counts]
        for index, candidate in enumerate(self.candidates):
            for element in candidate.list_end_layoffs():
                rows[element.counter][index] = 1
        return [_build_mask(row, 0) for row in rows]

    def select_consistent(self, domains: Domains) -> int:
        """The mask of the candidates that satisfy `domains`."""
        mask = self._full_mask
        for variable in self.cards.variables:
            if variable in domains:
                mask &= ~self.cover_masks[variable] | self.select_assigning(variable, domains[variable])
            else:
                mask &= ~self._spare_masks[variable]
        return mask

    def select_assigning(self, variable: int, values: frozenset[int]) -> int:
        """The mask of the candidates in which `variable` has one of `values`."""
        mask = 0
        for value in values:
            mask |= self._value_masks[variable, value]
        return mask

    def iterate_mask(self, mask: int) -> Iterator[Candidate]:
        while mask:
            index = mask.bit_length() - 1
            mask ^= 1 << index
            yield self.candidates[index]

    def omits_candidate(self, candidate: Candidate) -> bool:
        is_long = len(candidate.elements) > _TRUNCATED_MELD_SIZE
        return candidate.joker_count > 1 or (self._is_truncated and is_long)

    def is_incomplete(self, remaining: list[int]) -> bool:
        """Whether an omitted candidate may be feasible with the `remaining` counts."""
        return self._is_truncated or (remaining[JOKER_COUNTER] > 1 and self.cards.rules.jokers_per_meld > 1)


def select_candidates(candidates: Iterable[Candidate]) -> int:
    """The mask of those `candidates` that are indexed."""
    mask = 0
    for candidate in candidates:
        if candidate.index is not None:
            mask |= 1 << candidate.index
    return mask


def _build_mask(row: bytearray, threshold: int) -> int:
    """The bitset of the indexes at which `row` exceeds `threshold`."""
    if row.count(0) + (row.count(1) if threshold else 0) == len(row):
        return 0
    # Translating to binary digits is much faster than setting the bits one at a time.
    digits = row.translate(b"0" * (threshold + 1) + b"1" * (255 - threshold))
    return int(digits[::-1], 2)
