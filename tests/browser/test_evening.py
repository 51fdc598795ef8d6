"""The evening's picture, and the remark on a player who is in another game."""

import pytest
from playwright.sync_api import expect

CREATE_GAMES = """
from tests.evening_games import play_series
from tests.game_driver import GameDriver
driver = play_series((500, 0), (510, 20))[-1]
GameDriver("O’Neil", "Zoë", "Dan", group=driver.group)
print(driver.url())
"""


@pytest.fixture(scope="module")
def server(module_server):
    """One server for the module. No test changes its games."""
    return module_server


@pytest.fixture(scope="module")
def game_url(server):
    return server.run_python(CREATE_GAMES).strip()


def test_the_tally_leads_to_a_picture_of_the_evening(phone, game_url):
    driver = phone().open(game_url)
    driver.tap_element(driver.page.get_by_role("link", name="Game 2 tonight")).tap("Share the evening")
    picture = driver.page.get_by_alt_text("Ann wins the evening Ann: 2 wins. Ben: 0 wins.")
    expect(picture).to_have_js_property("naturalWidth", 1080)


def test_the_remark_follows_the_names_in_the_new_game_form(phone, game_url):
    driver = phone()
    driver.page.goto(game_url.partition("games/")[0])
    remark = driver.page.locator("[data-other-game]")
    driver.tap("Ann")
    expect(remark).to_be_hidden()
    driver.page.get_by_label("Player 2").fill(" o'neil")
    expect(remark.locator("bdi:visible")).to_have_text(["O’Neil"])
    driver.tap("Zoë")
    expect(remark.locator("bdi:visible")).to_have_text(["O’Neil", "Zoë"])
