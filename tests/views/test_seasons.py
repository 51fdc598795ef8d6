from datetime import date, timedelta

import pytest
from django.utils import timezone

from scorekeeper.models import Season
from scorekeeper.selectors.seasons import compute_season_version
from scorekeeper.selectors.versions import compute_text_version
from scorekeeper.services import seasons
from scorekeeper.services.purge import purge_expired_data
from tests.game_driver import GameDriver
from tests.ledger_driver import add_season
from tests.page_text import get_page_text, submit_form

FIELDS = {"name": "Winter", "first_day": "2020-01-01"}


@pytest.fixture
def driver():
    return GameDriver("Ann", "Ben", "Cy", "Di").play(500, 300, 200, -15)


@pytest.fixture
def season(driver):
    return add_season(driver.group)


def test_a_new_season_shows_the_games_already_played(client, driver):
    text = submit_form(client, driver.group_url("new_season"), **FIELDS)
    assert "1 Ann 10 1 of 1 game won average 500 2 Ben 6.67 0 of 1 game won average 300" in text
    assert "4 Di 0 0 of 1 game won average −15" in text


def test_the_method_lists_the_points_for_each_table_size(client, season):
    assert "2 10 0 3 10 5 0 4 10 6.7 3.3 0" in get_page_text(client, f"/{season.link}/")


def test_averages_have_enough_decimals_to_explain_a_rank(client):
    first = GameDriver("Ann", "Cy", deals=5)
    second = GameDriver("Ben", "Cy", group=first.group, deals=6)
    for driver, round_count in ((first, 5), (second, 6)):
        for index in range(round_count):
            driver.play(10 if index else 11, 5)
    text = get_page_text(client, first.group_url("season", add_season(first.group).pk))
    assert "average 10.2 2 Ben 10 1 of 1 game won average 10.17" in text


def test_a_season_takes_its_creators_time_zone(client, driver):
    client.cookies["tz"] = "Europe%2FStockholm"
    assert "(Europe/Stockholm)" in submit_form(client, driver.group_url("new_season"), **FIELDS)


def test_a_repeated_form_creates_one_season(client, driver):
    for _ in range(2):
        submit_form(client, driver.group_url("new_season"), **FIELDS)
    assert Season.objects.count() == 1


@pytest.mark.parametrize(
    ("overrides", "expected_error"),
    [
        ({"name": " "}, "can't be empty"),
        ({"name": "x" * 31}, "too long"),
        ({"first_day": ""}, "Give a date"),
        ({"last_day": "9999-12-31"}, "Give a date"),
        ({"last_day": "2019-12-31"}, "before the first day"),
    ],
)
def test_an_invalid_season_is_refused(client, driver, overrides, expected_error):
    assert expected_error in submit_form(client, driver.group_url("new_season"), 422, **FIELDS | overrides)


def test_seasons_are_limited(client, driver, season, monkeypatch):
    monkeypatch.setattr(seasons, "MAX_SEASONS", 1)
    assert "can have 1 seasons" in submit_form(client, driver.group_url("new_season"), 422, **FIELDS)


def test_an_edit_keeps_the_link(client, driver, season):
    url, version = driver.group_url("edit_season", season.pk), compute_season_version(season)
    submit_form(client, url, **FIELDS, last_day="2020-12-31", version=version)
    assert "Winter 1 Jan 2020 to 31 Dec 2020 Ended No game" in get_page_text(client, f"/{season.link}/")


def test_a_stale_edit_is_saved_only_when_it_is_sent_again(client, driver, season):
    url, version = driver.group_url("edit_season", season.pk), compute_season_version(season)
    Season.objects.update(last_day=date(2001, 1, 1))
    response = client.post(url, FIELDS | {"version": version})
    assert (response.status_code, Season.objects.get().name) == (422, "League")
    submit_form(client, url, **FIELDS, version=response.context["version"])
    assert Season.objects.get().name == "Winter"


def test_the_list_opens_with_the_table_of_the_running_season(client, driver, season):
    add_season(driver.group, "Future", "2999-01-01")
    add_season(driver.group, "Past", "2010-01-01", "2010-12-31")
    text = get_page_text(client, driver.group_url("seasons"))
    assert "League From 1 Jan 2000 · Under way 1 game Points 1 Ann 10" in text
    assert "Future From 1 Jan 2999 · Not begun Past 1 Jan 2010 to 31 Dec 2010 · Ended" in text


def test_deleting_stops_the_link_and_offers_undo(client, driver, season):
    assert "“League” is deleted. Undo" in submit_form(client, driver.group_url("delete_season", season.pk))
    assert client.get(f"/{season.link}/").status_code == 404


def test_undo_brings_back_the_season_and_its_link(client, driver, season):
    seasons.delete_season(season=season)
    submit_form(client, driver.group_url("restore_season", season.pk))
    assert "1 Ann 10" in get_page_text(client, f"/{season.link}/")


def test_an_expired_season_is_purged(season):
    Season.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    purge_expired_data()
    assert not Season.objects.exists()


def test_stopping_a_link_twice_replaces_it_once(client, driver, season):
    links = []
    for _ in range(2):
        url = driver.group_url("replace_season_link", season.pk)
        submit_form(client, url, version=compute_text_version(season.link))
        links.append(Season.objects.get().link)
    assert links[0] == links[1]
    assert [client.get(f"/{link}/").status_code for link in (season.link, links[0])] == [404, 200]
