"""Arranges a round while it is being entered."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rummy.cards import Card
from rummy.entries import Answer, AnyEntry, Entry
from rummy.melds import Meld, Played
from rummy.results import Reading
from rummy.review.hidden_melds import has_hidden_melds
from rummy.review.questions import apply_answers, convert_answers
from rummy.review.validation import list_tables
from rummy.rules.rules import Rules
from rummy.scoring.rounds import score_table
from rummy.solver.budget import StepBudget
from rummy.solver.ranking import Swipes
from rummy.solver.solver import Solver

_CACHE_SIZE = 1_000
_TOTAL_STEPS = 120_000
_SEARCH_STEPS_BY_DECKS = {1: 2_000, 2: 20_000}


def create_solver(rules: Rules, entries: Sequence[AnyEntry], step_limit: float) -> Solver:
    return Solver(rules, list_tables(entries), StepBudget(step_limit), _list_swipes(entries))


def arrange(rules: Rules, entries: Sequence[AnyEntry], answers: Iterable[Answer] = ()) -> Reading:
    """One reading of any table, finished or not, with the cards that fit no meld in `loose`. Never raises."""
    melds, loose = _arrange_tables(
        rules, tuple(list_tables(entries)), _list_swipes(entries), tuple(answers), has_hidden_melds(entries)
    )
    return score_table(rules, entries, melds, loose)


def _list_swipes(entries: Sequence[AnyEntry]) -> Swipes:
    return tuple(entry.swipes if isinstance(entry, Entry) else () for entry in entries)


# Many edits change only a hand, which leaves these arguments equal.
@lru_cache(maxsize=_CACHE_SIZE)
def _arrange_tables(
    rules: Rules,
    tables: tuple[tuple[Card, ...], ...],
    swipes: Swipes,
    answers: tuple[Answer, ...],
    is_partly_hidden: bool,
) -> tuple[tuple[Meld, ...], tuple[Played, ...]]:
    solver = Solver(rules, tables, StepBudget(_TOTAL_STEPS), swipes)
    search_steps = _SEARCH_STEPS_BY_DECKS[rules.count_decks(len(tables))]
    constraints = convert_answers(solver, answers)
    if is_partly_hidden:
        layout = solver.find_best_layout(constraints, search_steps)
    else:
        layout = solver.find_best_layout({}, search_steps)
        if layout.fault_count:
            with solver.budget.try_within(3 * search_steps):
                layout = solver.find_layout({}) or layout
        with solver.budget.try_within(_TOTAL_STEPS):
            _, layout = apply_answers(solver, constraints, layout)
    return layout.melds, layout.loose
