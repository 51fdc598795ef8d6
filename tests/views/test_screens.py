"""The watch-only screen."""

import pytest
from django.contrib.staticfiles import finders

from scorekeeper.models import Game
from scorekeeper.services.games import start_rematch
from tests.game_driver import GameDriver
from tests.page_text import get_page_text

pytestmark = pytest.mark.django_db


@pytest.fixture
def first():
    return GameDriver().play(500, 0)


@pytest.fixture
def rematch(first):
    return GameDriver(game=start_rematch(game_id=first.id)).play(15, 85)


@pytest.mark.parametrize("path", ["", "screen/"])
def test_a_screen_link_shows_the_latest_rematch(client, first, rematch, path):
    text = get_page_text(client, f"/{first.game.screen_link}/{path}")
    assert "Game 2 tonight Round 2" in text
    assert "Ann wins!" not in text


@pytest.mark.parametrize("path", ["", "screen/"])
def test_a_watch_link_shows_nothing_of_a_rematch(client, first, rematch, path):
    text = get_page_text(client, f"/{first.game.watch_link}/{path}")
    assert "Ann wins!" in text
    assert "Game 2" not in text


def test_the_screen_counts_wins_and_shows_the_last_round(client, first, rematch):
    assert "485 to go 1 win 15 Last round +15" in get_page_text(client, f"/{first.game.screen_link}/")


def test_the_screen_counts_no_win_from_before_its_link(client, rematch):
    assert "1 win" not in get_page_text(client, f"/{rematch.game.screen_link}/")


def test_the_screen_returns_to_the_previous_game_when_a_rematch_is_deleted(client, first, rematch):
    Game.objects.filter(pk=rematch.id).update(deleted_at=rematch.game.started_at)
    assert "Ann wins!" in get_page_text(client, f"/{first.game.screen_link}/screen/")


def test_a_screen_link_outlives_its_game_while_a_rematch_exists(client, first, rematch):
    Game.objects.filter(pk=first.id).update(deleted_at=rematch.game.started_at)
    assert "Round 2" in get_page_text(client, f"/{first.game.screen_link}/")


def test_the_legend_explains_the_star_only_where_there_is_one(client):
    driver = GameDriver().play(10, 0)
    urls = (driver.url(), f"/{driver.game.screen_link}/")
    assert not any("★" in get_page_text(client, url) for url in urls)
    driver.play(("4h 5h 6h", ""), ("", "2c"))
    assert all("★ went out" in get_page_text(client, url) for url in urls)


def test_invite_offers_the_screen_link(client, first):
    assert first.game.screen_link in client.get(first.url("invite")).text


def test_the_story_offers_only_the_watch_link(client, first):
    html = client.get(first.url("story")).text
    assert first.game.watch_link in html
    assert first.game.screen_link not in html


def test_the_keep_awake_module_names_only_files_that_exist(client):
    paths = [part.partition('"')[0] for part in client.get("/keep-awake.js").text.split('"/static/')[1:]]
    assert len(paths) == 4
    assert all(map(finders.find, paths))
