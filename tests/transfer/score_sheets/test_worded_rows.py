"""Totals that are miscalculated or written with words are checked, and never dropped or added."""

import pytest

from tests.transfer.score_sheets.helpers import get_refusal, read_totals

ROUNDS = "Mum,Dad\n85,60\n-15,85\n120,-15\n"
FOOTERS = ["Total {},Total {}", "total={},total={}", "{} total,{} total", "Mum {},Dad {}"]


@pytest.mark.parametrize("footer", FOOTERS)
def test_worded_totals_that_agree_are_accepted(footer):
    assert read_totals(ROUNDS + footer.format(190, 130)) == [{"Mum": 190, "Dad": 130}]


@pytest.mark.parametrize("footer", FOOTERS)
def test_worded_totals_that_disagree_are_refused(footer):
    assert "should be 190" in get_refusal(ROUNDS + footer.format(250, 130))


@pytest.mark.parametrize("row", ["out 45,-20 hand", "forty,sixty"])
def test_a_last_round_with_words_gives_a_question(row):
    assert "is where a score should be" in get_refusal(ROUNDS + row)


@pytest.mark.parametrize("row", ["Winner,Mum", "Mum won 190-130", "Good game"])
def test_a_closing_remark_needs_no_answer(row):
    assert read_totals(ROUNDS + row) == [{"Mum": 190, "Dad": 130}]


def test_a_closing_remark_in_a_sheet_with_spaces_needs_no_answer():
    assert read_totals(ROUNDS.replace(",", " ") + "good game") == [{"Mum": 190, "Dad": 130}]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("85 60\n40 85\n135 145\n-20 70\n115 215", "should be 125"),
        ("85 60\n-40 85\n45 145\n-20 -70\n35 75", "should be 25"),
    ],
)
def test_a_miscalculated_subtotal_in_a_short_paper_sheet_is_named(rows, expected):
    assert expected in get_refusal(f"Mum Dad\n{rows}")
