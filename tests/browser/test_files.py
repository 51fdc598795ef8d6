"""Files that leave the app: the result picture, and exports from an iOS home-screen app."""

import json

import pytest
from playwright.sync_api import expect

CREATE_FINISHED_GAME = """
from tests.game_driver import GameDriver
from scorekeeper.services.groups import rename_group
driver = GameDriver().play(6, 120).play(500, 0)
rename_group(group=driver.group, name="Söndag")
print(driver.url())
"""
# Rejects once for each name in `errors`, and then records the file.
FAKE_SHARE_SHEET = """const errors = %s;
navigator.canShare = () => true;
navigator.share = async ({ files: [file], ...rest }) => {
    if (errors.length) throw new DOMException("", errors.shift());
    window.shared = { name: file.name, type: file.type, start: await file.slice(1, 4).text(), rest };
};"""
HOME_SCREEN_APP = "navigator.standalone = true;"


def fake_share_sheet(*errors):
    return FAKE_SHARE_SHEET % json.dumps(errors)


def wait_for_shared_file(driver):
    return driver.page.wait_for_function("() => window.shared").json_value()


@pytest.fixture(scope="module")
def server(module_server):
    """One server for the module. No test changes its game."""
    return module_server


@pytest.fixture(scope="module")
def game_url(server):
    return server.run_python(CREATE_FINISHED_GAME).strip()


@pytest.fixture
def open_game(phone, game_url):
    def open_with_script(script=";"):
        driver = phone()
        driver.page.add_init_script(script)
        return driver.open(game_url)

    return open_with_script


@pytest.fixture
def export_json(open_game):
    def tap_export(script):
        driver = open_game(script)
        driver.page.goto(f"{driver.page.url.partition('games/')[0]}settings/")
        driver.tap_element(driver.page.get_by_role("link", name="Export JSON"))
        return driver

    return tap_export


def test_without_a_share_sheet_the_picture_loads_on_first_use_and_can_be_saved(open_game):
    driver = open_game()
    assert not driver.page.evaluate("performance.getEntries().some(({ name }) => name.includes('picture'))")
    driver.tap("Share")
    expect(driver.page.get_by_alt_text("Ann wins! Ann: 506. Ben: 120.")).to_have_js_property(
        "naturalWidth", 1080
    )
    with driver.page.expect_download() as download:
        driver.tap_element(driver.page.get_by_role("link", name="Save"))
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_share_sheet_gets_only_the_picture(open_game):
    driver = open_game(fake_share_sheet()).tap("Share")
    shared = wait_for_shared_file(driver)
    assert (shared["type"], shared["start"], shared["rest"]) == ("image/png", "PNG", {})
    expect(driver.page.locator("#picture")).to_have_count(0)


def test_after_the_activation_has_expired_a_second_tap_shares_the_picture(open_game):
    driver = open_game(fake_share_sheet("NotAllowedError")).tap("Share")
    driver.tap_element(driver.page.locator("#picture").get_by_role("button", name="Share"))
    assert wait_for_shared_file(driver)["start"] == "PNG"


def test_a_home_screen_app_offers_no_download_of_the_picture(open_game):
    driver = open_game(HOME_SCREEN_APP).tap("Share").expect_text("Press and hold")
    expect(driver.page.get_by_role("link", name="Save")).to_have_count(0)


def test_a_failed_picture_is_reported(open_game):
    driver = open_game()
    driver.page.route("**/picture/", lambda route: route.abort())
    driver.page.evaluate("() => { window.alert = (text) => (document.title = text); }")
    driver.tap("Share")
    expect(driver.page).to_have_title("No picture was made. Try again, or reload the page.")


def test_a_home_screen_app_sends_an_export_to_the_share_sheet(export_json):
    driver = export_json(HOME_SCREEN_APP + fake_share_sheet("NotAllowedError"))
    driver.tap_element(driver.page.locator("#download").get_by_role("button", name="Save"))
    shared = wait_for_shared_file(driver)
    assert shared["name"].startswith("rummy-söndag-")
    assert shared["type"] == "application/json"


def test_a_home_screen_app_without_a_share_sheet_offers_the_address_of_an_export(export_json):
    driver = export_json(HOME_SCREEN_APP).expect_text("open it in Safari")
    assert driver.page.get_by_label("Address of the file").input_value().endswith("/export/json/")
