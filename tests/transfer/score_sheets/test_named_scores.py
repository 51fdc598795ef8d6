import pytest

from tests.transfer.score_sheets.helpers import get_refusal, read_games, read_result, read_totals


@pytest.mark.parametrize(
    "text",
    [
        "Mum 85, Dad 60\nMum 10, Dad -15",
        "Mum 85, Dad 60\nDad −15, mum 10.",
        "Mum: 85; Dad: 60\nMum: 10; Dad: (15)",
        "Mum 85 Dad 60\nMum 10 Dad -15\nMum won!",
        "Mum 85, Dad 60, close one\nMum 10, Dad -15, Mum went out",
        "Mum\t85\tDad\t60\nMum\t10\tDad\t-15",
        "Mum 85 - Dad 60\nMum 10 - Dad -15",
        "Mum 85 (went out) and Dad 60 pts\nMum 10 and Dad -15 pts",
        "2. Mum 10, Dad -15\n1. Mum 85, Dad 60",
        "Christmas 2019\nRound 1: Mum 85, Dad 60\nRound 2: Mum 10, Dad -15\nTotal: Mum 95, Dad 45",
        "# Aces 15, faces 10\nMum 85, Dad 60\nMum 10, Dad -15",
        "Mum 85/85, Dad 60/60\nMum 10/95, Dad -15/45",
    ],
)
def test_scores_after_names_are_rounds(text):
    assert read_games(text) == [(["Mum", "Dad"], [[85, 60], [10, -15]])]


@pytest.mark.parametrize("text", ["25 December 2019\nMum 85, Dad 60", "2019-12-25 Mum 85, Dad 60"])
def test_a_date_above_or_before_the_names_dates_the_game(text):
    assert str(read_result(text).games[0].played_at.date()) == "2019-12-25"


def test_games_can_have_other_players():
    text = "Game 1\nMum 285, Dad 60\nMum 230, Dad 5\n\nGame 2\nMum 85, Mary Ann 60\nMum 5, Mary Ann 5"
    assert read_totals(text) == [{"Mum": 515, "Dad": 65}, {"Mum": 90, "Mary Ann": 65}]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Mum 10", "no score for Dad"),
        ("Mum 10, Dda 5", "no score for Dda"),
        ("Mum 10, Dad 4O", "(“4O”) should be Dad's score"),
        ("Mum 10, Dad", "where a score should be"),
        ("Mum 10, Dad 12,5", "where a score should be"),
        ("Mum ten, Dad five", "where a score should be"),
        ("10, 20", "where a score should be"),
        ("Mum - 10, Dad - 5", "In row 2, a dash could be a minus sign"),
        ("Mum-10, Dad-5", "In row 2, a dash could be a minus sign"),
        ("Mum 10, Dad 5, Mum 20", "Row 2 has the same name twice"),
    ],
)
def test_a_mistyped_line_is_never_skipped(line, expected):
    assert expected in get_refusal(f"Mum 85, Dad 60\n{line}\nMum 5, Dad 5")


def test_a_wrong_total_is_refused():
    assert "(“80”) should be 90" in get_refusal("Mum 85, Dad 60\nMum 5, Dad 5\nTotal: Mum 80, Dad 65")


def test_numbered_names_in_a_header_are_no_scores():
    assert read_totals("Ann 1,Ann 2\n85,40") == [{"Ann 1": 85, "Ann 2": 40}]


def test_words_between_the_numbers_of_a_table_with_a_header_are_no_names():
    text = "Player,Score,Location,Minutes\nAnn,85,Home,12\nBen,40,Home,12\nAnn,10,Home,9\nBen,20,Home,9"
    assert read_totals(text) == [{"Ann": 95, "Ben": 60}]
