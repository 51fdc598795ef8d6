"""What spreadsheets and other programs add to a sheet when they save it."""

from datetime import datetime

import pytest

from tests.transfer.score_sheets.helpers import get_refusal, read_result, read_totals


def test_a_row_of_totals_may_add_up_the_round_numbers():
    text = "Date,Round,Ann,Ben\n2019-12-25,1,85,40\n2019-12-25,2,10,20\nTotal,3,95,60"
    assert read_totals(text) == [{"Ann": 95, "Ben": 60}]


@pytest.mark.parametrize(
    "title", ["Exported on,2024-11-13", "Generated: 2024-11-13 10:15", "Printed 13 Nov 2024"]
)
def test_the_date_of_the_file_does_not_date_a_game(title):
    assert read_result(f"{title}\nAnn,Ben\n85,40").games[0].played_at is None


@pytest.mark.parametrize(
    ("cell", "expected"),
    [("43854", "2020-01-24 12:00"), ("43854.8125", "2020-01-24 19:30"), ("3 maj 2020", "2020-05-03 12:00")],
)
def test_a_date_column_may_hold_day_counts_or_swedish_months(cell, expected):
    (game,) = read_result(f"Date,Ann,Ben\n{cell},85,40").games
    assert game.played_at == datetime.fromisoformat(expected)


def test_a_missing_first_score_in_the_long_layout_is_named():
    text = "Round,Player,Score\n1,Ann,\n1,Ben,40\n2,Ann,10\n2,Ben,20"
    assert "Cell C2 has no score for Ann" in get_refusal(text)


def test_swedish_headings_are_no_players():
    text = "Runda,Givare,Ann,Ben\n1,Ann,85,40\n2,Ben,10,20\nSumma,,95,60"
    assert read_totals(text) == [{"Ann": 95, "Ben": 60}]
