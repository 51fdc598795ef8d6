import pytest

from rummy import Rules, parse_cards, score_round
from rummy.solver.budget import StepBudget
from rummy.solver.solver import Solver
from tests.rummy.factories import build_entries, list_scores
from tests.rummy.reference import compute_possible_scores

JOKERS_AS_CARDS = Rules(jokers=4, joker_scores_as_card=True)
ROUNDS = {
    "one seat's jokers": ("3h 4h 5h JK JK JK", "6s 7s 8s 9c 9d 9h / 2c"),
    "three seats' jokers": ("3h 4h 5h JK", "6s 7s 8s JK / 2c", "9c 9d 9h JK / 2d"),
    "jokers and an ace": ("2h 3h 4h JK JK", "Jh Qh Kh Ah / 2c", "6s 7s 8s JK / 2d"),
    "equal melds": ("3h 4h 5h 3h 4h 5h", "JK / 2c", "JK / 2d", "7c 8c 9c / 2s", "/ Ks"),
}


@pytest.mark.parametrize("seats", ROUNDS.values(), ids=ROUNDS)
def test_scores_equal_those_of_the_reference(seats):
    entries = build_entries(*seats)
    expected = sorted(compute_possible_scores(JOKERS_AS_CARDS, entries))
    assert len(expected) > 1
    assert list_scores(JOKERS_AS_CARDS, entries) == expected


@pytest.mark.parametrize("seats", ROUNDS.values(), ids=ROUNDS)
def test_every_reading_melds_each_table_card_once(seats):
    entries = build_entries(*seats)
    expected = sorted((seat, str(card)) for seat, entry in enumerate(entries) for card in entry.table)
    for reading in score_round(JOKERS_AS_CARDS, entries):
        melded = [(played.seat, str(played.card)) for meld in reading.melds for played in meld.cards]
        assert sorted(melded) == expected


def test_a_constrained_copy_does_not_bound_the_values_of_the_other_copies():
    tables = [parse_cards("3h 4h 5h 6s 7s 8s 9c 9d 9h JK JK JK")]
    solver = Solver(JOKERS_AS_CARDS, tables, StepBudget(1_000_000))
    first, second, third = solver.variables
    layouts = solver.generate_layouts({first: 9}, solver.find_layout({first: 9}))
    sums = sorted(layout.values[second] + layout.values[third] for layout in layouts)
    assert sums == sorted({2 + 5, 2 + 9, 6 + 5, 6 + 9})
