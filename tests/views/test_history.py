import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from scorekeeper.models import Game, Player
from scorekeeper.selectors import history
from scorekeeper.services.games import start_rematch
from scorekeeper.services.purge import purge_expired_data
from tests.game_driver import GameDriver
from tests.page_text import get_page_text, get_text, submit_form

HTMX_HEADERS = {"HX-Request": "true"}


@pytest.fixture
def driver():
    """Started on 24 December in New York, which is 25 December in UTC."""
    driver = GameDriver("Ann", "Ben").play(120, 30).play(20, 200).play(370, 10)
    Game.objects.update(started_at=datetime(2026, 12, 25, 2, 30, tzinfo=UTC))
    return driver


@pytest.fixture
def history_url(driver):
    """The history has Ann's win, and a later unfinished Classic game between Ben and Cy."""
    later_id = GameDriver("Ben", "Cy", group=driver.group, preset="classic").id
    Game.objects.filter(pk=later_id).update(started_at=datetime(2026, 12, 28, tzinfo=UTC))
    return driver.group_url("history")


def test_games_are_listed_in_the_clients_time_zone(client, driver):
    client.cookies["tz"] = "America%2FNew_York"
    text = get_page_text(client, driver.group_url("history"), until="2026-12-24")
    assert "Thursday 24 December 2026 Ann won 21:30 · Standard · 3 rounds Ann 510 Ben 240" in text


@pytest.mark.parametrize(
    "query", [{"rules": "classic"}, {"rules": "Classic"}, {"since": "2026-12-26"}, {"state": "open"}], ids=str
)
def test_a_filter_excludes_other_games(client, history_url, query):
    text = get_page_text(client, history_url, **query)
    assert "Resume" in text
    assert "Ann won" not in text


def test_the_player_filter_excludes_other_games(client, history_url):
    text = get_page_text(client, history_url, player=Player.objects.get(name="Cy").pk)
    assert "Resume" in text
    assert "Ann won" not in text


def test_filters_are_combined(client, history_url):
    text = get_page_text(client, history_url, player=Player.objects.get(name="Cy").pk, rules="standard")
    assert "Filter and search Cy, Standard" in text
    assert "No game fits" in text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"since": "yesterday"}, "Give a date"),
        ({"since": "2026-12-02", "until": "2026-12-01"}, "This date is before the first one"),
        ({"player": "999"}, "no longer in this group"),
    ],
)
def test_an_invalid_filter_is_explained_and_ignored(client, history_url, query, expected):
    text = get_page_text(client, history_url, **query)
    assert expected in text
    assert "Ann won" in text


def test_pagination_keeps_the_filter(client, history_url, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    assert "?since=2026-01-01&amp;page=2" in client.get(history_url, {"since": "2026-01-01"}).text


@pytest.mark.parametrize(("page", "expected"), [("2", 2), ("99", 2), ("x", 1), ("-1", 1)])
def test_an_invalid_page_number_gives_the_nearest_page(client, history_url, monkeypatch, page, expected):
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    assert f"Page {expected} of 2" in get_page_text(client, history_url, page=page)


def test_an_htmx_request_gets_only_the_list(client, history_url):
    response = client.get(history_url, {"state": "finished"}, headers=HTMX_HEADERS)
    assert "<html" not in response.text
    assert get_text(response).endswith("Ann 510 Ben 240 1 game")


def test_right_to_left_names_are_isolated(client):
    driver = GameDriver("נועה", "איתן", target=100).play(115, -40)
    text = get_page_text(client, driver.group_url("history"))
    assert "\u2068נועה\u2069 won" in text
    assert "\u2068איתן\u2069 −40" in text


def test_deleting_a_game_offers_undo(client, driver):
    assert "Game deleted. Undo" in submit_form(client, driver.url("delete_game"))
    assert "Ann won" in get_page_text(client, driver.group_url("deleted_games"))


def test_deleting_a_game_revokes_its_invitation(client, driver):
    submit_form(client, driver.url("delete_game"))
    assert client.get(f"/{driver.game.invitation}/").status_code == 404


def test_a_repeated_delete_changes_nothing_and_still_offers_undo(client, driver):
    submit_form(client, driver.url("delete_game"))
    expected_row = Game.objects.values().get()
    assert "Game deleted. Undo" in submit_form(client, driver.url("delete_game"))
    assert Game.objects.values().get() == expected_row


def test_an_htmx_delete_offers_undo_and_moves_the_url_to_history(client, driver):
    response = client.post(driver.url("delete_game"), headers=HTMX_HEADERS)
    assert get_text(response).startswith("Game deleted. Undo")
    assert response["HX-Replace-Url"] == f"{driver.group_url('history')}?deleted={driver.id}"


def test_deleting_a_game_keeps_guests_in_its_rematch(client, driver):
    rematch = GameDriver(game=start_rematch(game_id=driver.id))
    expected_revision = rematch.game.access_revision
    submit_form(client, driver.url("delete_game"))
    assert rematch.game.access_revision == expected_revision
    assert client.get(rematch.url(link=driver.game.invitation)).status_code == 200


@pytest.mark.parametrize(
    ("next_route", "expected"), [("", "How it went"), ("deleted_games", "No game is waiting")]
)
def test_restoring_a_game_returns_to_the_requested_page(client, driver, next_route, expected):
    submit_form(client, driver.url("delete_game"))
    text = submit_form(client, driver.url("restore_game"), next=next_route)
    assert "The game is back." in text
    assert expected in text


@pytest.mark.parametrize(("days", "expected_status"), [(29, 200), (31, 404)])
def test_a_deleted_game_can_be_restored_for_30_days(client, driver, days, expected_status):
    restore_url = driver.url("restore_game")
    Game.objects.update(deleted_at=timezone.now() - timedelta(days=days))
    purge_expired_data()
    text = submit_form(client, restore_url, expected_status)
    assert ("Ann 510" in text) == Game.objects.exists() == (days < 30)


def test_the_query_count_is_independent_of_the_game_count(client, driver):
    def count_queries():
        urls = [driver.group_url(name) for name in ("link", "history", "statistics", "settings")]
        urls += [
            driver.group_url("player", Player.objects.get(name="Ann").pk),
            driver.url(),
            driver.url("story"),
        ]
        with CaptureQueriesContext(connection) as queries:
            for url in urls:
                get_page_text(client, url)
        return len(queries)

    def add_games(indexes):
        for index in indexes:
            scores = (100, 0) if index % 2 else (10, 20)
            GameDriver("Ann", f"Guest {index}", group=driver.group, stake=1, target=100).play(*scores)
        count_queries()  # the first requests also set the client's cookie and fill the caches

    add_games(range(8))
    expected_count = count_queries()
    add_games(range(8, 30))
    assert count_queries() == expected_count


@pytest.mark.parametrize(
    ("search", "expected_count"),
    [("ÄPFEL", 1), ("cake  gran's", 1), ("a\u0308pfel", 1), ("(snow", 1), (".*", 0), ("cake snow", 0)],
)
def test_notes_are_searched_by_words_in_any_case(client, search, expected_count):
    first = GameDriver()
    second = GameDriver(group=first.group)
    Game.objects.filter(pk=first.id).update(note="Äpfel cake at Gran\u2019s")
    Game.objects.filter(pk=second.id).update(note="Late (snow)")
    assert (
        len(client.get(first.group_url("history"), {"search": search}).context["page"].rows) == expected_count
    )


def test_a_story_leads_back_to_the_filtered_list(client):
    driver = GameDriver()
    list_url = driver.group_url("history") + "?state=open"
    story_url = re.search(r'href="([^"]*/story/[^"]*)"', client.get(list_url).text)[1]
    assert f'href="{list_url}"' in client.get(story_url).text
