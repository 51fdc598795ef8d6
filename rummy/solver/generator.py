"""Enumerates the candidate melds of a pool."""

from collections.abc import Iterator

from rummy.cards import SUITS
from rummy.solver.candidates import Candidate, CandidatePool
from rummy.solver.counts import Element
from rummy.solver.runs import generate_runs
from rummy.solver.sets import generate_sets


def generate_candidates(pool: CandidatePool) -> Iterator[Candidate]:
    for rank in sorted({rank for rank, _suit in pool.cards.naturals}):
        yield from generate_sets(pool, rank)
    for suit in SUITS:
        yield from generate_runs(pool, suit)


def generate_candidates_containing(pool: CandidatePool, natural: Element) -> Iterator[Candidate]:
    for candidate in generate_sets(pool, natural.card.rank):
        if natural in candidate.elements:
            yield candidate
    yield from generate_runs(pool, natural.card.suit, natural)
