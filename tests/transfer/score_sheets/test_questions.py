import pytest

from scorekeeper.transfer.score_sheets.dates import DateOrder
from scorekeeper.transfer.score_sheets.mapping import Orientation
from tests.transfer.score_sheets.helpers import get_refusal, propose, read_result, read_totals

TWO_DAYS = "Date,Ann,Ben\n2020-01-01,85,40\n2020-01-01,10,20\n2020-01-08,30,70\n2020-01-08,20,5"
TWO_WINS = "Ann,Ben\n300,1\n210,2\n5,260\n6,250"

# The sheet, a part of the question, an answer, and Ann's total in each game after that answer.
CASES = [
    ("Game,Ann,Ben\n8,85,40\n#REF!,10,20", "changes oddly beside cell B3", {"splits": {"3": False}}, [95]),
    ("Round 1,Ann,Ben\n85,90,5\n10,0,60", "A1 (“Round 1”) names a round", {"roles": {"A": "ignore"}}, [90]),
    ("Ann,Ben\n200,-15\n390,80\n505,120", "A4 (“505”) is very high", {"running_totals": True}, [505]),
    ("Ann,Ben\n60,45\n95,90\n130,160", "B4 (“160”) could be", {"running_totals": False}, [285]),
    ("Ann,Ben\n45,30\n95,20\n140,90", "A4 (“140”) could be", {"running_totals": True}, [140]),
    ("Ann total,Ben total\n45,30\n20,60", "heads totals", {"running_totals": True}, [20]),
    ("Ann,Ben\n345,520\n535,470", "whole game", {"running_totals": False, "target": None}, [880]),
    ("Ann,Ben\n85,40\n85,40", "A3 (“85”) begins a row", {"roles": {"3": "totals"}}, [85]),
    ("Ann,Ben\n85,40\n10,20\n5,5\n100,70", "A5 (“100”) begins a row", {"roles": {"5": "scores"}}, [200]),
    ("Round,Ann,Ben\n1,85,40\n2,10,20\nBonus,25,0", "A4 (“Bonus”)", {"roles": {"4": "ignore"}}, [95]),
    ("Jo,Ann,Ben\n1,85,40\n2,10,20", "A1 (“Jo”) could be a player", {"roles": {"A1": "round"}}, [95]),
    ("Eve,Ann,Ben\n8,85,40\n8,10,20\n9,5,60", "don't look like scores", {"roles": {"A": "game"}}, [95, 5]),
    (
        "Ann,Ben,Us\n85,40,125\n10,20,30\n5,60,65",
        "C1 (“Us”) may be worked",
        {"roles": {"C": "ignore"}},
        [100],
    ),
    ("Date,Ann,Ben\n25 Dec,85,40", "A2 (“25 Dec”) isn't a date", {"roles": {"A1": "ignore"}}, [85]),
    ("#,Ann,Ben\n1,85,40\n2,10,20\n2,10,20", "B4 (“10”) has a number", {"splits": {"4": False}}, [105]),
    (
        "Ann,Ben\n300,1\n210,2\n\n5,6\n7,4",
        "A5 (“5”) follows an empty row",
        {"splits": {"gaps": True}},
        [510, 12],
    ),
    ("Ann,Ben\n85,40\n10,20\n\nAnn,Ben\n5,6", "names are repeated", {"splits": {"names": True}}, [95, 5]),
    (TWO_DAYS, "date changes at cell A4", {"splits": {"dates": True}}, [95, 50]),
    (TWO_DAYS, "date changes at cell A4", {"splits": {"dates": False}}, [145]),
    (TWO_WINS, "target was reached before cell A4", {"splits": {"wins": True}}, [510, 11]),
    ("Ann,Ben\n300,1\n210,2\n5,6", "reached before cell A4", {"splits": {"wins": False}}, [515]),
    (TWO_WINS, "target was reached before cell A4", {"target": 1000}, [521]),
    (",Eins,Zwei\nAnn,85,10\nBen,40,20", "Which is a player", {"orientation": Orientation.DOWN}, [95]),
    (
        "#,Ann,Ben,,Cy,Di\n1,85,40,,10,20",
        "E1 (“Cy”) follows an empty column",
        {"splits": {"E1": False}},
        [85],
    ),
]


@pytest.mark.parametrize(("text", "message"), [case[:2] for case in CASES])
def test_two_plausible_readings_give_a_question(text, message):
    assert propose(text).questions
    assert message in get_refusal(text)


@pytest.mark.parametrize(("text", "choices", "expected"), [(case[0], *case[2:]) for case in CASES])
def test_an_answer_closes_its_question(text, choices, expected):
    assert [totals["Ann"] for totals in read_totals(text, **choices)] == expected


def test_the_order_of_day_and_month_is_asked_with_both_dates():
    (question,) = propose("01/02/2019\nAnn,Ben\n85,40").questions
    assert [answer.label for answer in question.answers] == ["1 February 2019", "2 January 2019"]


def test_the_chosen_order_of_day_and_month_is_used():
    result = read_result("01/02/2019\nAnn,Ben\n85,40", date_order=DateOrder.MONTH_FIRST)
    assert result.games[0].played_at.month == 1


def test_running_totals_that_start_again_after_a_win_begin_a_game():
    totals = read_totals("Ann,Ben\n200,-15\n505,120\n60,45\n95,90", running_totals=True)
    assert totals == [{"Ann": 505, "Ben": 120}, {"Ann": 95, "Ben": 90}]


def test_a_game_can_be_split_at_any_round():
    assert len(read_totals("Ann,Ben\n85,40\n10,20\n5,60", splits={"3": True})) == 2


@pytest.mark.parametrize("role", ["scores", "totals"])
def test_a_role_for_a_row_without_players_gives_an_error(role):
    roles = {"A": "ignore", "B": "ignore", "2": role, "3": "scores"}
    assert "No round was found" in get_refusal("Ann,Ben\n85,40\n10,20", roles=roles)
