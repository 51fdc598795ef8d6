"""The summary of an evening, and its picture."""

import json
import re
from datetime import timedelta
from html import unescape

import pytest

from tests.evening_games import PAST_EVENING, create_rematch, play_series, set_finish_time
from tests.game_driver import GameDriver
from tests.long_games import import_rounds
from tests.page_text import get_page_text


def get_evening_text(client, driver, link=None):
    return get_page_text(client, driver.url("evening", link=link))


def get_picture(client, driver):
    html = client.get(driver.url("evening_picture")).text
    return json.loads(unescape(re.search(r'data-picture="(.*?)"', html)[1]))


def test_most_wins_take_the_evening(client):
    first = play_series((0, 500), (510, 0), (0, 520))[0]
    assert "Ben wins the evening 3 games 1 Ben 2 wins 2 Ann 1 win" in get_evening_text(client, first)


def test_equal_wins_are_all_square(client):
    first = play_series((0, 500), (510, 0))[0]
    assert "All square 2 games 1 Ann 1 win 1 Ben 1 win" in get_evening_text(client, first)


def test_two_of_three_players_can_share_the_evening(client):
    first = play_series((500, 0, 0), (0, 500, 0), names=("Ann", "Ben", "Cleo"))[0]
    assert "Ann and Ben share the evening" in get_evening_text(client, first)


def test_partners_win_the_evening_together(client):
    driver = GameDriver("Ann", "Ben", "Cleo", "Dan", teams=2).play(300, 0, 200, 0)
    assert "Ann & Cleo win the evening" in get_evening_text(client, driver)


def test_a_running_game_is_listed_but_not_counted(client):
    text = get_evening_text(client, create_rematch(GameDriver().play(500, 0)).play(5, 80))
    assert "Ann wins the evening 1 game " in text
    assert "Game 2 Unfinished Ben 80 Ann 5" in text


def test_an_evening_without_a_finished_game_has_no_picture(client):
    driver = GameDriver().play(5, 80)
    assert "No game has finished yet" in get_evening_text(client, driver)
    assert client.get(driver.url("evening_picture")).status_code == 409


def test_the_highlights_are_those_of_this_evening_only(client):
    first, second, _third = play_series((700, 0), (510, 100), (0, 520))
    set_finish_time(first, PAST_EVENING)
    assert "Best round: Ben, 520 points Biggest win: Ben, by 520" in get_evening_text(client, second)


def test_a_long_games_latest_evening_is_decided_by_points(client):
    next_evening = PAST_EVENING + timedelta(days=1)
    driver = import_rounds([(PAST_EVENING, 300, 0), (next_evening, 10, 60), (next_evening, -20, 40)])
    text = get_evening_text(client, driver)
    assert "Sat 8 Mar 2025" in text
    assert "Ben wins the evening By the points scored that evening 1 Ben +100 2 Anna −10" in text


@pytest.mark.parametrize(
    ("kind", "expected_count"), [("invitation", 2), ("screen_link", 2), ("watch_link", 1)]
)
def test_a_games_link_shows_only_the_games_that_it_reaches(client, kind, expected_count):
    second = play_series((777, 0), (0, 500), (0, 500))[1]
    GameDriver(group=second.group).play(888, 0)
    text = get_evening_text(client, second, getattr(second.game, kind))
    assert f"Ben wins the evening {expected_count} game" in text
    assert not re.search("777|888", text)


def test_the_picture_has_the_wins_and_each_result(client):
    drivers = play_series((0, 500), (510, 20), (0, 520))
    for minutes, driver in enumerate(drivers):
        set_finish_time(driver, PAST_EVENING + timedelta(minutes=minutes))
    picture = get_picture(client, drivers[0])
    assert [(row["name"], row["total"], row["won"]) for row in picture["rows"]] == [
        ("Ben", "2 wins", True),
        ("Ann", "1 win", False),
    ]
    assert picture["games"][1] == {"label": "Game 2", "result": "Ann\u00a0510 · Ben\u00a020"}
    assert picture["filename"] == "rummy-500-evening-2025-03-07.png"


def test_the_picture_gives_only_the_first_three_totals_of_a_large_table(client):
    driver = GameDriver(*"ABCDE").play(10, 20, 30, 40, 500)
    result = get_picture(client, driver)["games"][0]["result"]
    assert result.replace("\u00a0", " ") == "E 500 · D 40 · C 30 · …"
