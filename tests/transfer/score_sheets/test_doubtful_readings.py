"""Sheets that import without an error in two ways."""

import pytest

from tests.transfer.score_sheets.helpers import get_refusal, read_totals

FALLING_TOTALS = [
    ("Ann,Ben\n40,25\n15,60\n55,35\n30,80", {"Ann": 30, "Ben": 80}),
    ("Ann,Ben\n85,60\n60,110\n130,75\n105,140", {"Ann": 105, "Ben": 140}),
    ("Ann,Ben\n50,30\n20,75\n95,40", {"Ann": 95, "Ben": 40}),
    ("Ann,Ben,Cy\n30,45,-10\n75,60,25", {"Ann": 75, "Ben": 60, "Cy": 25}),
]
ROWS = "85,60,30\n140,-15,75\n-25,120,55\n165,45,-40"


@pytest.mark.parametrize("text", [text for text, _ in FALLING_TOTALS])
def test_a_few_running_totals_that_often_fall_give_a_question(text):
    assert "What do the rows hold?" in get_refusal(text)


@pytest.mark.parametrize(("text", "expected"), FALLING_TOTALS)
def test_running_totals_that_fall_are_read_after_the_answer(text, expected):
    assert read_totals(text, running_totals=True) == [expected]


def test_rounds_that_would_need_large_losses_as_running_totals_need_no_question():
    assert read_totals("Ann,Ben\n85,60\n140,-15\n-25,120") == [{"Ann": 200, "Ben": 165}]


def test_a_row_of_totals_settles_the_reading():
    assert read_totals("Ann,Ben\n50,30\n20,75\n95,40\nTotal,165,145") == [{"Ann": 165, "Ben": 145}]


@pytest.mark.parametrize(
    "heading",
    [
        "Bonus",
        "Penalty",
        "Side pot",
        "Strafpunkte",
        "Cagnotte",
        "Insats",
        "xyz",
        "Card value",
        "P/L",
        "Takings",
    ],
)
def test_scores_under_a_heading_that_is_unlike_a_name_give_a_question(heading):
    assert get_refusal(f"Ann,Ben,{heading}\n{ROWS}") == f"Is cell C1 (“{heading}”) a player's name?"


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Ben,Notes,Kitty\n85,60,close,30\n140,-15,,75\n-25,120,late,55",
        "Round,Ann,Ben,Kitty\n1,85,60,30\n2,140,-15,75\n3,-25,120,55\nTotal,200,165,",
        "Dealer,Ann,Ben,Kitty\nAnn,85,60,30\nBen,140,-15,75\nAnn,-25,120,55",
        "Ann,Ann total,Ben,Ben total,Kitty\n85,85,60,60,30\n140,225,-15,45,75\n-25,200,120,165,55",
    ],
    ids=["after-the-notes", "no-total", "never-deals", "no-running-total"],
)
def test_a_column_that_the_sheet_treats_unlike_the_players_gives_a_question(text):
    assert "(“Kitty”) a player's name?" in get_refusal(text)


def test_a_noun_beside_one_player_gives_a_question():
    assert "(“Bonus”) a player's name?" in get_refusal("Ann,Bonus\n85,60\n140,-15\n-25,120")


@pytest.mark.parametrize(
    ("role", "expected"),
    [("ignore", {"Ann": 365, "Ben": 210}), ("player", {"Ann": 365, "Ben": 210, "Bonus": 120})],
)
def test_the_answer_about_a_heading_is_used(role, expected):
    assert read_totals(f"Ann,Ben,Bonus\n{ROWS}", roles={"C1": role}) == [expected]


@pytest.mark.parametrize("names", ["ann,ben,cy", "Ann,Ben,JJ", "Ann,Ben,Uncle Joe", "Ann,Ben,נועה"])
def test_names_in_one_style_need_no_question(names):
    assert list(read_totals(f"{names}\n{ROWS}")[0]) == names.split(",")
