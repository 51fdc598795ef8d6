from random import Random
from unittest.mock import patch

from hypothesis import assume

from rummy import JOKER, Answer, Rules, arrange, parse_cards, review_round
from rummy.solver import search
from rummy.solver.budget import StepBudget
from rummy.solver.solver import Solver
from tests.rummy.factories import (
    build_entries,
    generate_ambiguous_round,
    generate_rules,
    list_scores,
    repeat_with_seeds,
)
from tests.rummy.reference import compute_possible_scores

JOKERS_AS_CARDS = Rules(jokers=4, joker_scores_as_card=True)


@repeat_with_seeds(100)
def test_relaxation_never_refutes_a_score_of_the_reference(seed):
    rng = Random(seed)
    rules, players = generate_rules(rng, max_players=4)
    rules = rules.replace(jokers=3, jokers_per_meld=1, joker_scores_as_card=True)
    entries = generate_ambiguous_round(rules, players, rng)
    assume(sum(len(entry.table) for entry in entries) <= 15)
    # Small tables are otherwise solved before the first restart, where relaxation begins.
    with patch.object(search, "_NODES_BEFORE_RESTART", 1):
        assert list_scores(rules, entries) == sorted(compute_possible_scores(rules, entries))


def test_a_layoff_never_uses_a_joker_that_is_constrained_to_another_value():
    solver = Solver(JOKERS_AS_CARDS, [parse_cards("4h 5h 6h 8h"), [JOKER]], StepBudget(100_000))
    (joker,) = solver.variables
    assert solver.find_layout({joker: 7}).fault_count == 0
    assert solver.find_layout({joker: 10}, max_faults=1) is None
    assert solver.find_best_layout({joker: 10}, step_limit=0).values == {joker: 10}


def test_an_answer_decides_whose_joker_is_inside_a_run():
    entries = build_entries("4h 5h 6h 8h", "JK / Ks", "JK Qc Qd Qs / Ks")
    assert arrange(JOKERS_AS_CARDS, entries, [Answer(1, JOKER, 0, 7)]).scores == (23, -3, 30)


def test_a_conflict_among_few_of_many_cards_is_found_within_the_step_limit():
    entries = build_entries(
        "4d 4h JK 5c 7s",
        "5d 6d JK 4s 5d 5h 5s 7d 8d JK / 2c",
        "10c 10d 10h Ah 9d 9h 9s 6d Kc Kd Kh / 2c",
        "10s 4c 4h 4s Kc / 2d",
        "4d Qc Qh Qs Jc Jh Js Jd / 2d",
        "8d Qd 9c 5c 6c 7c 8c / 2h",
        "9d 10d 3d 3h 3s 7c 7d 7h 10h Jh Qh 9c Qs JK As / 2h",
        "3c Ac Ad As 6c 6h 6s Kd Kh Ks 7h 8h 9h / 2s",
    )
    review = review_round(JOKERS_AS_CARDS, entries)
    assert (review.problems, review.reached_step_limit) == ((), False)
