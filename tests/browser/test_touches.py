import pytest

from tests.browser import touch_counts
from tests.cases import list_four_player_rounds

STANDARD_ROUNDS = list_four_player_rounds()[0]  # the benchmark counts those of every preset


def test_a_new_game_takes_five_touches(phone):
    assert phone().start(*touch_counts.NAMES).touches <= 5


def test_a_round_by_points_takes_fourteen_touches(phone):
    host = phone().start(*touch_counts.NAMES)
    touches_before = host.play_points(1, 2, 3, 4).touches
    host.play_points(85, 40, -15, 62).expect_totals({"Ann": 86, "Ben": 42, "Cleo": -12, "Dev": 66})
    assert host.touches - touches_before <= 14


@pytest.mark.slow
def test_a_round_by_cards_on_one_phone_averages_33_touches_at_most(phone):
    assert touch_counts.count_on_one_phone(phone(), STANDARD_ROUNDS) <= 33


@pytest.mark.slow
def test_a_player_on_their_own_phone_averages_nine_touches_at_most(phone):
    assert touch_counts.count_on_own_phones([phone() for _ in range(4)], STANDARD_ROUNDS) <= 9
