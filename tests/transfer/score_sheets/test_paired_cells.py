import pytest

from tests.transfer.score_sheets.helpers import get_refusal, read_games, read_totals


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Ben\n85/85,60/60\n140/225,-15/45",
        "Ann Ben\n85 / 85 60 / 60\n140 / 225 -15 / 45",
        "Ann,Ben\n85,60\n140 (225),-15 (45)\nTotal,225,45",
        "Ann,Ben\n85/85,60/60\n225/140,45/-15",
        "Ann,85/85,140/225\nBen,60/60,-15/45",
        "Round,Player,Score\n1,Ann,85/85\n1,Ben,60/60\n2,Ann,140/225\n2,Ben,-15/45",
    ],
)
def test_a_cell_can_hold_a_score_and_its_running_total(text):
    assert read_games(text) == [(["Ann", "Ben"], [[85, 60], [140, -15]])]


def test_a_wrong_total_in_a_pair_is_refused():
    assert "A3 (“235”) should be 225" in get_refusal("Ann,Ben\n85/85,60/60\n140/235,-15/45")


def test_pairs_that_hold_no_running_total_are_refused():
    assert "A2 (“95/10”) should be Ann's score" in get_refusal("Ann,Ben\n95/10,80/20\n140/0,20/35")


def test_totals_that_start_again_begin_a_game():
    totals = read_totals("Ann,Ben\n300/300,60/60\n240/540,-15/45\n20/20,30/30\n5/25,10/40")
    assert totals == [{"Ann": 540, "Ben": 45}, {"Ann": 25, "Ben": 40}]
