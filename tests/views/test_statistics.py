import pytest

from scorekeeper.models import Player
from tests.game_driver import GameDriver
from tests.page_text import get_page_text, get_text
from tests.statistics_sample import create_statistics_sample


@pytest.fixture
def driver():
    return create_statistics_sample()


def test_the_group_page_says_which_games_and_rounds_it_covers(client, driver):
    text = get_page_text(client, driver.group_url("statistics"))
    assert "1 unfinished game is nobody's win" in text
    assert "in 1 round entered by cards" in text


def test_the_group_page_shows_every_section(client, driver):
    text = get_page_text(client, driver.group_url("statistics"))
    assert "Ann 67% of 3 games 2" in text
    assert "Longest winning streak Ann 2 games" in text
    assert "Ann 6 112 360" in text
    assert "Ann 1 100% 0" in text
    assert "Ann against the others Ben ahead in 2, behind in 1 2–1" in text
    assert "Ben & Di won 1 of 1 100%" in text


def test_the_player_page_shows_their_statistics(client, driver):
    text = get_page_text(client, driver.group_url("player", Player.objects.get(name="Ben").pk))
    assert "Wins 1 Win rate 33%" in text
    assert "Caught in hand 25" in text
    assert "Ann ahead in 1, behind in 2" in text


def test_an_htmx_filter_returns_the_results_and_the_new_count(client, driver):
    response = client.get(
        driver.group_url("statistics"), {"until": "2001-01-01"}, headers={"HX-Request": "true"}
    )
    assert "<html" not in response.text
    assert "No game fits this filter. Show all games 0 finished games" in get_text(response)


def test_head_to_head_shows_the_chosen_player(client, driver):
    text = get_page_text(client, driver.group_url("statistics"), versus=Player.objects.get(name="Ben").pk)
    assert "Ben against the others Ann ahead in 1, behind in 2" in text


def test_equal_wins_share_a_rank_and_the_better_average_is_first(client):
    driver = GameDriver("Ann", "Ben", "Cy", "Di", target=100).play(10, 20, 120, 30)
    rows = client.get(driver.group_url("statistics")).context["page"].win_rows
    actual = [(row.rank, row.statistics.player.name) for row in rows]
    assert actual == [(1, "Cy"), (2, "Di"), (2, "Ben"), (2, "Ann")]
