"""The display cookies, and what the menu offers to each link."""

import re

import pytest

from tests.game_driver import GameDriver


def list_menu_labels(client, url):
    menu = re.search(r'<dialog\s+id="menu".*?</dialog>', client.get(url).text, flags=re.DOTALL)[0]
    return re.findall(r"</svg>\s*([^<]+?)\s*</a>", menu)


def test_preferences_become_classes_of_the_page(client):
    client.post("/display/save/", {"theme": "dark", "four_colour": "on", "large_cards": "on"})
    assert 'class="four-colour large-cards"' in client.get("/new/").text


def test_an_unknown_theme_is_refused(client):
    response = client.post("/display/save/", {"theme": "sepia"})
    assert (response.status_code, list(response.cookies)) == (422, [])


def test_an_unknown_theme_cookie_means_automatic(client):
    client.cookies["theme"] = "sepia"
    assert 'media="screen and (prefers-color-scheme: dark)"' in client.get("/new/").text


def test_a_malformed_time_zone_is_refused(client):
    response = client.get("/display/time-zone/", {"zone": "New York"})
    assert (response.status_code, list(response.cookies)) == (422, [])


@pytest.mark.parametrize(
    ("link_name", "expected"),
    [
        ("link", "Rules Players Share Scoreboard Story History Statistics Seasons Money Settings"),
        ("invitation", "Rules Players Share Scoreboard Story"),
        ("watch_link", ""),
    ],
)
def test_the_menu_lists_only_what_the_link_reaches(client, link_name, expected):
    driver = GameDriver()
    link = getattr(driver.group if link_name == "link" else driver.game, link_name)
    labels = list_menu_labels(client, driver.url("story", link=link))
    assert labels == [*expected.split(), "Home", "How to play", "Your groups"]
