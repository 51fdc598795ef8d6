"""The watch-only screen: pairing, following rematches, its layout, and Keep awake."""

import pytest
from playwright.sync_api import expect

CREATE_EIGHT_PLAYER_GAME = """
from tests.game_driver import GameDriver
driver = GameDriver("Wolfgang-Amadeus Schwarzenberg", "דנה", *"CDEFGH")
for _ in range(3):
    driver.play(*range(-15, 140, 20))
print(driver.game.screen_link)
"""
DELETE_LATEST_GAME = """
from django.test import Client
from django.urls import reverse
from scorekeeper.models import Game
game = Game.objects.latest("pk")
Client().post(reverse("delete_game", args=[game.group.link, game.pk]))
"""
COUNT_CLIPPED_ELEMENTS = """[...document.querySelectorAll("html, .standings, .standings li")]
    .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length"""
FAKE_WAKE_LOCK = """window.lockCount = 0;
navigator.wakeLock.request = async () => {
    const lock = new EventTarget();
    lock.release = () => { lockCount--; lock.dispatchEvent(new Event("release")); };
    lockCount++;
    return lock;
}"""
IS_VIDEO_PLAYING = "() => [...document.querySelectorAll('video')].some(v => v.currentTime && !v.paused)"


@pytest.fixture(scope="module")
def server(module_server):
    """One server for the module. Each test has a group of its own."""
    return module_server


@pytest.fixture
def host(phone):
    return phone().open_game("Ann", "Ben", target=100)


@pytest.fixture
def tv(phone, host):
    return phone(viewport=(1280, 720)).open(host.get_invitation("Watch-only link"))


def toggle_keep_awake(driver):
    driver.tap_element(driver.page.get_by_role("switch", name="Keep awake"))


def test_a_tv_pairs_through_another_server(phone, host, server, create_server):
    other_server = create_server(server.data, database_url=server.env["DATABASE_URL"]).start()
    page = phone(other_server, viewport=(1280, 720)).page
    page.goto("/tv")
    code = page.locator("#code:not(:empty)").inner_text()
    host.tap("Invite").tap_element(host.page.get_by_text("Scoreboard for a tablet or TV"))
    host.follow("Connect a TV with a code").page.get_by_label("Type the code").fill(code.lower())
    host.tap("Connect").expect_text("The TV now shows this game")
    expect(page.locator(".standings")).to_contain_text("Ann")


def test_the_screen_follows_a_rematch_without_a_reload(host, tv):
    tv.page.evaluate("window.isSameDocument = true")
    host.play_points(105, 40)
    tv.expect_text("Ann wins!")
    host.tap("Rematch").expect_text("Score round 1").wait_for_game().play_points(15, 85)
    tv.expect_totals({"Ann": 15, "Ben": 85})
    assert tv.page.evaluate("window.isSameDocument")


def test_the_screen_leaves_a_rematch_that_is_deleted(host, tv, server):
    host.play_points(105, 40).tap("Rematch")
    tv.expect_text("Game 2")
    server.run_python(DELETE_LATEST_GAME)
    tv.expect_text("Ann wins!")
    expect(tv.page.locator("#connection")).to_be_empty()


def test_eight_players_fit_a_tv_and_a_tablet(phone, server):
    page = phone(is_mobile=False).open(f"/{server.run_python(CREATE_EIGHT_PLAYER_GAME).strip()}/").page
    for width, height in ((960, 440), (1280, 720), (1920, 1080), (820, 1100)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(COUNT_CLIPPED_ELEMENTS) == 0, (width, height)


def test_on_plain_http_the_switch_starts_and_stops_a_video_that_repeats(tv):
    assert not tv.page.evaluate("performance.getEntries().some(({ name }) => name.includes('awake'))")
    toggle_keep_awake(tv)
    tv.page.wait_for_function(IS_VIDEO_PLAYING)
    video = tv.page.locator("video")
    video.evaluate("video => { video.currentTime = 6; }")
    tv.page.wait_for_function("() => document.querySelector('video').currentTime < 5")
    toggle_keep_awake(tv)
    expect(video).to_have_js_property("paused", True)


def test_keep_awake_resumes_on_another_page_whose_checkbox_stops_it(tv):
    toggle_keep_awake(tv)
    tv.page.wait_for_function(IS_VIDEO_PLAYING)
    tv.page.goto("/new/")
    tv.page.evaluate(
        "document.body.insertAdjacentHTML('afterbegin', '<input type=checkbox data-keep-awake>')"
    )
    tv.tap_element(tv.page.get_by_role("heading").first)
    tv.page.wait_for_function(IS_VIDEO_PLAYING)
    checkbox = tv.page.locator("input[data-keep-awake]")
    expect(checkbox).to_be_checked()
    tv.tap_element(checkbox)
    expect(tv.page.locator("video")).to_have_js_property("paused", True)


def test_a_wake_lock_is_held_until_the_switch_releases_it(phone, host):
    tv = phone(host="localhost")
    tv.page.add_init_script(FAKE_WAKE_LOCK)
    tv.open(host.get_invitation("Watch-only link"))
    tv.page.wait_for_function("() => lockCount === 1")
    toggle_keep_awake(tv)
    tv.page.wait_for_function("() => lockCount === 0")
    expect(tv.page.locator("video")).to_have_count(0)
