from datetime import date

import pytest

from tests.transfer.score_sheets.helpers import get_refusal, read_games, read_result, read_totals

CLEAN = "Zoë,Ben\n85,-15\n30,95\n0,40\n"


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Ben\n300,1\n210,2\n\nAnn,Ben\n5,6",
        "Ann,Ben\n300,1\n210,2\n510,3\nGame 2\nAnn,Ben\n5,6",
        "Game 1\nAnn,Ben\n300,1\n210,2\nGame 2\n5,6",
        "Game,Round,Ann,Ben\n1,1,300,1\n1,2,210,2\n2,1,5,6",
        "Game,Ann,Ben\n1,300,1\n,210,2\n2,5,6",
        "Date,Ann,Ben\n13/2/19,300,1\n14/2/19,210,2\n15/2/19,5,6",
        "#,Ann,Ben\n1,300,1\n2,210,2\n1,5,6",
        "Ann,Ben,Ann,Ben\n300,1,5,6\n210,2",
        "Ann,Total,Ben,Total\n300,300,1,1\n210,510,2,3\n5,5,6,6",
        "Ann,300,210\nBen,1,2\n\nAnn,5\nBen,6",
        "Round,Player,Score\n1,Ann,300\n1,Ben,1\n2,Ann,210\n2,Ben,2\n1,Ann,5\n1,Ben,6",
    ],
)
def test_a_sheet_can_hold_several_games(text):
    assert [rounds for _, rounds in read_games(text)] == [[[300, 1], [210, 2]], [[5, 6]]]


def test_each_row_of_totals_closes_the_rounds_that_it_adds_up():
    text = ",Ann,Ben\n,85,40\n,10,20\nTotal,95,60\n,30,70\n,20,5\nTotal,50,75"
    assert read_totals(text) == [{"Ann": 95, "Ben": 60}, {"Ann": 50, "Ben": 75}]


def test_totals_show_that_an_empty_row_means_nothing():
    assert read_totals("Ann,Ben\n300,1\n210,2\n\n5,6\n\n515,9") == [{"Ann": 515, "Ben": 9}]


def test_a_player_with_an_empty_column_did_not_play_that_game():
    text = "Game,Ann,Ben,Cy\n1,85,40,-\n1,10,20,-\n2,,70,15\n2,,5,0"
    assert read_totals(text) == [{"Ann": 95, "Ben": 60}, {"Ben": 75, "Cy": 15}]


def test_a_game_without_an_end_goes_on_across_dates():
    text = "Date,Ann,Ben\n2020-01-01,300,90\n2020-01-01,210,20\n2020-01-08,5,60\n2020-01-08,50,10"
    (game,) = read_result(text, target=None).games
    assert [round_.played_at.day for round_ in game.rounds] == [1, 1, 8, 8]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rummy, 25th December 2019\n" + CLEAN, date(2019, 12, 25)),
        ("Dec 25, 2019\n" + CLEAN, date(2019, 12, 25)),
        ("Wednesday 25 December 2019\nAnn Ben\n10 20", date(2019, 12, 25)),
        ("25/12/2019,Ann,Ben\n1,10,20", date(2019, 12, 25)),
        *(
            (f"Date;Ann;Ben\n{spelling};10;20", date(2019, 12, 25))
            for spelling in (
                *("2019-12-25", "2019/12/25", "12/25/2019", "25.12.19", "25-Dec-19", "20191225", "43824"),
                *("25. Dezember 2019", "2019-12-25T20:30:00", "12/25/2019 8:30 PM"),
            )
        ),
        ("Date,Ann,Ben\n2/2/2019,10,20", date(2019, 2, 2)),
    ],
)
def test_dates_are_read_in_their_usual_spellings(text, expected):
    assert read_result(text).games[0].played_at.date() == expected


def test_a_title_with_an_impossible_date_dates_nothing():
    assert read_result("31 February 2019\n" + CLEAN).games[0].played_at is None


def test_dates_in_both_orders_are_refused():
    assert "Cell A3 (“12/26/2019”)" in get_refusal("Date,Ann,Ben\n25/12/2019,85,40\n12/26/2019,10,20")


def test_a_chosen_date_replaces_the_dates_of_the_sheet():
    result = read_result("Date,Ann,Ben\n1/2/19,85,40", played_on=date(2001, 2, 3))
    assert result.games[0].played_at.date() == date(2001, 2, 3)


def test_one_evening_of_many_that_adds_up_by_chance_keeps_its_last_round():
    evenings = ["85,40\n10,20\n5,60"] * 30 + ["85,40\n10,20\n95,60"]
    (game,) = read_result("Ann,Ben\n" + "\n\n".join(evenings), target=None).games
    assert len(game.rounds) == 93


def test_a_tie_at_the_target_is_played_on():
    assert read_totals("Ann,Ben\n300,310\n210,200\n5,60") == [{"Ann": 515, "Ben": 570}]


def test_unfinished_games_with_their_own_titles_are_separate():
    assert len(read_totals(f"Christmas\n{CLEAN}\nEaster\n{CLEAN}")) == 2


@pytest.mark.parametrize(
    "section", ["Page two\n" + CLEAN, "Christmas\n" + CLEAN, "Kitchen\nZoë,Ben\n200,10\n190,5"]
)
def test_a_titled_section_that_may_continue_the_game_gives_a_question(section):
    assert "names are repeated" in get_refusal(f"Christmas\n{CLEAN}\n{section}")


def test_repeated_names_do_not_split_a_game_without_an_end():
    assert read_totals(f"{CLEAN}\n{CLEAN}", target=None) == [{"Zoë": 230, "Ben": 240}]
