"""Rows, columns and titles that would change the result if they were passed over or taken for rounds."""

import pytest

from tests.transfer.score_sheets.helpers import get_refusal, read_totals

ROUNDS = "85,20\n-20,130\n160,-35"
TOTALS = {"Amy": 225, "Joe": 115}


@pytest.mark.parametrize(
    ("text", "reference", "role"),
    [
        (f"Amy,Joe\n{ROUNDS}\nAmy,Joe\n225,115", "6", "totals"),
        (f"Amy,Joe\n{ROUNDS}\n(225),(115)", "5", "ignore"),
        (f"Amy,Joe\n2,1\n{ROUNDS}", "2", "ignore"),
        (f"Amy,Joe\n{ROUNDS}\n1,2", "5", "ignore"),
        (f'Amy,Joe,Notes\n{ROUNDS}\n15,70,"misdeal, doesn\'t count"', "5", "ignore"),
        (f"First to 1000\nAmy,Joe\n{ROUNDS}", "1", "ignore"),
    ],
    ids=["totals-under-names", "parenthesized-totals", "seats", "ranks", "void-round", "stated-target"],
)
def test_a_doubtful_row_gives_a_question_that_its_role_answers(text, reference, role):
    assert f"{reference} (“" in get_refusal(text, running_totals=False)
    assert read_totals(text, roles={reference: role}) == [TOTALS]


@pytest.mark.parametrize("title", ["First to 1,000", "1995 to 2000", "Totals", "Best"])
def test_a_title_that_contradicts_nothing_gives_no_question(title):
    assert read_totals(f'"{title}"\nAmy,Joe\n{ROUNDS}', target=1000) == [TOTALS]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bob +,Bob -,Sue +,Sue -\n95,10,40,55\n20,45,130,0", "whole score for each round"),
        ("Bob up,Bob down,Sue up,Sue down\n95,10,40,55\n20,45,130,0", "whole score for each round"),
        (",Amy,Joe\nTable,95,40\nHand,10,55\nTable,20,130\nHand,45,0", "only a part of a round's score"),
        ("Amy,Amy penalty,Joe,Joe penalty\n95,10,40,55\n20,45,130,0", "already include"),
        ("Round,Player,Points,Penalty\n1,Amy,95,10\n1,Joe,40,55", "already include"),
    ],
)
def test_parts_of_a_score_give_a_question(text, expected):
    assert expected in get_refusal(text)


def test_names_that_repeat_their_last_word_are_kept_whole_after_the_answer():
    names = ["Mr Fox", "Mr Lee", "Mrs Fox", "Mrs Lee"]
    (totals,) = read_totals(f"{','.join(names)}\n85,20,45,10", roles=dict.fromkeys("ABCD", "player"))
    assert list(totals) == names


@pytest.mark.parametrize(
    "values",
    [(85, 130, 160), (20, -20, -35), (50, 40, 73), (65, 150, 195), (40, 120, 65), (40, 85, 75)],
    ids=["highest", "lowest", "mean", "spread", "lead-in-the-round", "lead-in-the-game"],
)
def test_a_statistic_of_the_scores_under_a_name_gives_a_question(values):
    rows = map("{},{}".format, ["85,20,45", "-20,130,10", "160,-35,95"], values, strict=True)
    assert "D1 (“Kitty”) may be worked out" in get_refusal("\n".join(["Amy,Joe,Pat,Kitty", *rows]))


@pytest.mark.parametrize(
    "text",
    [
        "Date,Joan,Bill\n2021-03-01,265,180\n2021-03-08,140,255\n2021-03-15,270,95",
        "Date,Joan,Bill,Winner\n2021-03-01,105,80,Joan\n2021-03-08,40,115,Bill\n2021-03-15,120,15,Joan",
    ],
)
def test_results_of_games_with_a_low_target_give_a_question(text):
    assert "whole game" in get_refusal(text)
