import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.models import Game
from scorekeeper.transfer.score_sheets.analysis import analyze_sheet, load_source
from scorekeeper.transfer.score_sheets.mapping import Choices
from tests.game_driver import GameDriver
from tests.page_text import submit_form
from tests.transfer.score_sheets.helpers import get_refusal, read_games, read_result

SCORES_ONLY = {"1": "scores"}
HEADER = "Game,Started,Round,Player,Score,Side,Side's total"
ROWS = ["1,2020-01-04 19:30,1,Ann,85,Ann,85", "1,2020-01-04 19:30,1,Ben,40,Ben,40"]


def build_export(*rows):
    return "\n".join([HEADER, *ROWS, *rows])


@pytest.mark.django_db
@pytest.mark.parametrize("route", ["export_csv", "export_xlsx"])
def test_an_export_gives_its_names_and_scores(client, route):
    driver = GameDriver("=Ann", "Total", "007").play(85, 40, 0).play(170, 80, -15)
    content = client.get(driver.group_url(route)).getvalue()
    analysis = analyze_sheet(load_source(content), Choices(roles=SCORES_ONLY))
    (game,) = analysis.result.games
    assert (analysis.questions, game.names) == ((), ("=Ann", "Total", "007"))
    assert [round_.scores for round_ in game.rounds] == [(85, 40, 0), (170, 80, -15)]


@pytest.mark.django_db
def test_the_page_says_what_is_left_out_before_it_stores_anything(client):
    file = SimpleUploadedFile("rummy.csv", build_export().encode())
    assert "cards, notes and rules are left out" in submit_form(client, "/import/", file=file)
    assert not Game.objects.exists()


def test_each_game_has_its_own_players_and_start():
    text = build_export("2,2020-02-01 10:00,1,Cy,5,Cy,5", "2,2020-02-01 10:00,1,Ann,10,Ann,10")
    games = read_result(text, roles=SCORES_ONLY).games
    assert [(game.names, f"{game.played_at:%F %R}") for game in games] == [
        (("Ann", "Ben"), "2020-01-04 19:30"),
        (("Cy", "Ann"), "2020-02-01 10:00"),
    ]


def test_rows_may_be_sorted_by_player():
    text = "\n".join([HEADER, "1,2020-01-04,2,Ann,10,Ann,95", *ROWS, "1,2020-01-04,2,Ben,5,Ben,45"])
    assert read_games(text, roles=SCORES_ONLY) == [(["Ann", "Ben"], [[85, 40], [10, 5]])]


@pytest.mark.parametrize(
    "rows",
    [
        ["2,2020-02-01,1,Ann,5,Ann & Cy,5", "2,2020-02-01,1,Ben,0,Ben & Di,0"],
        ["2,2020-02-01,1,Ann,5,Ann,105", "2,2020-02-01,1,Ben,0,Ben,0"],
        ["1,2020-01-04,2,Ann,5,Ann,90"],
        ["1,2020-01-04,1,Ann,0,Ann,85"],
    ],
    ids=["teams", "starting-total", "player-left", "repeated-row"],
)
def test_a_game_that_scores_alone_cannot_hold_is_refused(rows):
    assert "Use Export JSON, or delete that game's rows" in get_refusal(
        build_export(*rows), roles=SCORES_ONLY
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (build_export("1,2020-01-04,2,Ann,ten,Ann,95"), "E4 (“ten”) should be a whole number"),
        (build_export("2,soon,1,Ann,5,Ann,5"), "B4 (“soon”) isn't a date"),
        ("Player,Score,Side's total\nAnn,85,85", "with columns missing"),
    ],
)
def test_an_edited_export_is_refused_with_the_cause(text, expected):
    assert expected in get_refusal(text, roles=SCORES_ONLY)
