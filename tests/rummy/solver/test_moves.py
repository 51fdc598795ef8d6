import pytest

from rummy import Rules, parse_cards
from rummy.solver.budget import StepBudget
from rummy.solver.moves import MoveCache
from rummy.solver.solver import Solver

RULES = Rules(jokers=2, joker_scores_as_card=True)
TABLES = [parse_cards("3c 3d 3h 4c 4d 4h JK"), parse_cards("8c 8d 8h Qc Qd Qh JK")]
SOLVER = Solver(RULES, TABLES, StepBudget(1_000_000))
FIRST_JOKER, SECOND_JOKER = SOLVER.variables


def build_witness(cache, first_value, second_value):
    return cache.build_witness(SOLVER.find_layout({FIRST_JOKER: first_value, SECOND_JOKER: second_value}))


@pytest.fixture
def cache():
    return MoveCache(opening_seats=())


def test_independent_differences_are_separate_moves(cache):
    source = build_witness(cache, 3, 8)
    cache.record_moves(source, build_witness(cache, 4, 10))
    derived = cache.derive_witness(source, FIRST_JOKER, {4}, {SECOND_JOKER: 8})
    assert derived.layout.values == {FIRST_JOKER: 4, SECOND_JOKER: 8}


def test_a_move_does_not_apply_without_all_its_removed_melds(cache):
    cache.record_moves(build_witness(cache, 3, 8), build_witness(cache, 4, 8))
    assert cache.derive_witness(build_witness(cache, 3, 4), FIRST_JOKER, {4}, {}) is None


def test_a_move_does_not_change_a_constrained_variable(cache):
    source = build_witness(cache, 3, 8)
    cache.record_moves(source, build_witness(cache, 8, 3))
    assert cache.derive_witness(source, FIRST_JOKER, {8}, {SECOND_JOKER: 3}) is not None
    assert cache.derive_witness(source, FIRST_JOKER, {8}, {SECOND_JOKER: 8}) is None


def test_a_derived_layout_has_a_meld_of_every_seat_that_must_open():
    cache = MoveCache(opening_seats=(0, 1, 2))
    source = build_witness(cache, 3, 8)
    cache.record_moves(source, build_witness(cache, 4, 8))
    assert cache.derive_witness(source, FIRST_JOKER, {4}, {}) is None
