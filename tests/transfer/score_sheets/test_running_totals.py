"""Round scores and running totals are told apart by evidence, or else by a question."""

import pytest

from scorekeeper.transfer.score_sheets.analysis import list_remarks
from scorekeeper.transfer.score_sheets.mapping import Choices
from tests.transfer.score_sheets.helpers import get_refusal, read_result, read_totals

QUESTION = "What do the rows hold?"
AMBIGUOUS = "Ann,Ben\n50,30\n20,75\n95,40"
AS_ROUNDS = {"Ann": 165, "Ben": 145}
AS_RUNNING_TOTALS = {"Ann": 95, "Ben": 40}
LONG_RUNNING_TOTALS = ["85,60", "190,45", "165,165", "330,210", "420,305", "515,340"]


@pytest.mark.parametrize(
    "rows", ["85,-15\n130,-5", "85,60\n70,135", "85,60\n140,15\n95,70", "0,0\n85,60\n120,20"]
)
def test_a_short_sheet_that_fits_both_readings_gives_a_question(rows):
    assert QUESTION in get_refusal(f"Ann,Ben\n{rows}")


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Running totals", AS_RUNNING_TOTALS),
        ("Rummy (cumulative scores)", AS_RUNNING_TOTALS),
        ("Zwischenstand", AS_RUNNING_TOTALS),
        ("Points per round", AS_ROUNDS),
        ("Round scores", AS_ROUNDS),
    ],
)
def test_a_title_decides_the_reading(title, expected):
    assert read_totals(f"{title}\n{AMBIGUOUS}") == [expected]


@pytest.mark.parametrize("title", ["Not running totals", "Total score after each round", "Scores"])
def test_a_negated_or_vague_title_decides_nothing(title):
    assert QUESTION in get_refusal(f"{title}\n{AMBIGUOUS}")


def test_a_title_that_the_numbers_contradict_gives_a_question():
    assert QUESTION in get_refusal("Running totals\nAnn,Ben\n85,160\n140,-15\n-25,120")


def test_a_column_heading_decides_the_reading():
    assert read_totals(AMBIGUOUS.replace("Ann,Ben", "Ann so far,Ben so far")) == [AS_RUNNING_TOTALS]


@pytest.mark.parametrize(("total", "expected"), [("115,120", AS_ROUNDS), ("30,95", AS_RUNNING_TOTALS)])
def test_the_totals_of_another_game_decide_the_reading(total, expected):
    text = f"Cy,Di\n85,25\n30,95\nTotal,{total}\n\n{AMBIGUOUS}"
    assert read_totals(text)[1] == expected


@pytest.mark.parametrize(
    "rows", [LONG_RUNNING_TOTALS, ["5,10", "15,20", "20,35"], ["150,5", "160,10", "195,15"]]
)
def test_rows_that_rise_steadily_give_a_question(rows):
    assert QUESTION in get_refusal("\n".join(["Ann,Ben", *rows]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann,Ben\n85,40\n10,20", (95, 60)),
        ("Ann,Ben\n85,-15\n30,-5", (115, -20)),
        ("Ann,Ben\n85,40\n-15,62\n120,30", (190, 132)),
        ("Ann,Ben,Cy\n85,40,-15\n30,95,60\n-20,55,110", (95, 190, 155)),
        ("Ann,Ben\n45,30\n-10,65\n80,25\n55,70", (170, 190)),
        ("Ann,Ben\n60,45\n35,80\n90,20\n15,55\n70,65", (270, 265)),
    ],
)
def test_a_plain_short_sheet_needs_no_answer(text, expected):
    assert read_result(text).games[0].totals == expected


def test_rounds_that_are_only_likely_get_a_remark():
    (remark,) = list_remarks(read_result("Ann,Ben\n85,40\n10,20"), Choices())
    assert "not as running totals" in remark


def test_rounds_that_a_total_confirms_get_no_remark():
    assert list_remarks(read_result("Ann,Ben\n85,40\n10,20\nTotal,95,60"), Choices()) == []


def test_stated_running_totals_get_a_remark():
    result = read_result("\n".join(["Running totals", "Ann,Ben", *LONG_RUNNING_TOTALS]))
    assert result.games[0].totals == (515, 340)
    assert list_remarks(result, Choices()) == ["The rows were read as running totals."]


def test_running_totals_with_the_newest_first_are_refused():
    text = "\n".join(["Ann,Ben", *reversed(LONG_RUNNING_TOTALS)])
    assert QUESTION in get_refusal(text)
    assert "count down to cell A7" in get_refusal(text, running_totals=True)


def test_a_game_of_running_totals_after_a_totalled_game_of_rounds_gives_a_question():
    text = "Ann,Ben\n85,25\n30,95\nTotal,115,120\nGame 2\n60,45\n130,110\n215,190\n300,240"
    assert QUESTION in get_refusal(text)


def test_one_game_of_running_totals_among_games_of_rounds_gives_a_question():
    rounds = "Game\n85,160\n140,-15\n-25,120\n160,-20\n-30,90\n"
    text = f"Ann,Ben\n{rounds * 3}Game\n60,45\n130,110\n215,190\n300,240\n380,310"
    assert "differently from the others" in get_refusal(text)


@pytest.mark.parametrize("separator", ["Ann,Ben\n", "\n", ""])
def test_running_totals_of_two_unfinished_games_give_a_question(separator):
    assert QUESTION in get_refusal(f"Ann,Ben\n85,60\n130,145\n210,130\n{separator}40,35\n25,110\n140,180")


def test_running_totals_with_the_names_above_each_row_give_a_question():
    assert QUESTION in get_refusal("".join(f"Ann,Ben\n{row}\n" for row in LONG_RUNNING_TOTALS[:4]))
