"""A whole evening with no signal."""

import pytest
from playwright.sync_api import expect

from tests.browser.offline_driver import (
    choose_value,
    play_cards,
    read_sheet,
    start_offline,
    wait_for_delivery,
)
from tests.browser.phone_driver import PhoneDriver
from tests.servers import wait_until

IS_CACHED = "caches.match('/last-game', {ignoreVary: true}).then(Boolean)"
DENY_LOCAL_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("", "SecurityError"); },
})"""


@pytest.mark.parametrize("reloads", [False, True], ids=["plain http", "with a reload"])
def test_five_rounds_and_a_rematch_with_the_server_killed(phone, server, reloads):
    host = phone(host="localhost" if reloads else "table.test")
    host.open_game("Ann", "Ben", hand_size=3).wait_for_offline_play()
    if reloads:
        wait_until(lambda: host.page.evaluate(IS_CACHED))
    server.kill()
    play_cards(host.expect_text("No signal"), ("Qh Kh Ah", ""), ("2h 3h 4h", "4c"))
    choose_value(host.expect_text("Where did Ann play the A♥?"), 15).save()
    host.expect_totals({"Ann": 35, "Ben": 5}).expect_text("Provisional totals").expect_text("Ben deals 3")
    host.play_points(150, 20).play_points(150, -5).expect_text("Ben deals 3 cards")
    if reloads:
        host.page.reload()
    host.expect_totals({"Ann": 335, "Ben": 20}).play_points(100, 40).play_points(70, 10)
    host.expect_text("Provisional win for Ann!").tap("Rematch").play_points(5, 60)
    if reloads:
        host.page.reload()
    host.expect_totals({"Ann": 5, "Ben": 60}).expect_text("Score round 2")
    server.start()
    host.page.wait_for_url("**/games/2/")
    wait_for_delivery(host.wait_for_game().expect_text("Round 1 saved.")).expect_totals({"Ann": 5, "Ben": 60})
    host.expect_text("Ann deals 3 cards")
    assert read_sheet(server) == "[[[35, 5], [150, 20], [150, -5], [100, 40], [70, 10]], [[5, 60]]]"


def test_queued_rounds_are_edited_undone_and_deleted(phone):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play().set_offline(True)
    host.play_points(10, 20).play_points(30, 40).play_points(7, 7)
    host.follow("Round 3").tap("Delete round")
    host.tap_element(host.page.locator("#question").get_by_text("Delete round", exact=True))
    host.follow("Round 1").select_player("Ann").type_points(15).tap("Save round")
    host.expect_text("Round 1 edited.").expect_totals({"Ann": 45, "Ben": 60})
    host.tap("Undo").expect_totals({"Ann": 40}).tap("Undo").expect_totals({"Ann": 10, "Ben": 20})
    host.set_offline(False)
    wait_for_delivery(host).open_round().save().expect_totals({"Ann": 40, "Ben": 60})


def test_a_connection_that_hangs_does_not_stop_the_game(phone):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play()
    host.page.route("**/*", lambda _route: None)
    host.play_points(10, 20).play_points(1, 2).expect_totals({"Ann": 11, "Ben": 22})


def test_rules_can_be_read_and_no_link_leaves_the_page(phone, server):
    host = start_offline(phone(), server)
    url = host.page.url
    host.follow("Rules").expect_text("Rules at this table").expect_text("Card values").page.go_back()
    host.follow("Players").expect_text("That needs the server")
    assert host.page.url == url


def test_a_saved_round_can_be_read(phone):
    host = phone().open_game("Ann", "Ben", hand_size=3)
    play_cards(host, ("4h 5h 6h", ""), ("9s 9d 9c", "2c")).save().wait_for_offline_play().set_offline(True)
    copy = host.expect_text("No signal").follow("Round 1").page.get_by_role("dialog", name="Round 1")
    expect(copy.get_by_role("img", name="9 of spades")).to_be_visible()


@pytest.mark.parametrize("opener", ["Undo", "Edit round"])
def test_the_servers_last_round_is_edited_offline(phone, server, opener):
    host = phone().open_game("Ann", "Ben").play_points(85, 10).wait_for_offline_play()
    host.open_round().type_points(1).tap("Scoreboard").set_offline(True).expect_text("No signal")
    if opener == "Edit round":
        host.follow("Round 1")
    host.tap(opener).select_player("Ann").type_points(58).tap("Save round").expect_totals({"Ann": 58})
    host.open_round().expect_text("58 + 1 = 59").tap("Next").type_points(2).tap("Save round")
    wait_for_delivery(host.expect_totals({"Ann": 59, "Ben": 12}).set_offline(False))
    assert read_sheet(server) == "[[[58, 10], [1, 2]]]"


def test_a_finished_game_gets_its_rematch_offline(phone):
    host = phone().open_game("Ann", "Ben", target=50).play_points(60, 5).wait_for_offline_play()
    host.set_offline(True).tap("Rematch").play_points(1, 2).set_offline(False)
    host.page.wait_for_url("**/games/2/")
    wait_for_delivery(host.expect_totals({"Ann": 1, "Ben": 2}))


def test_without_storage_the_queue_reaches_the_rematch(phone, server):
    host = phone()
    host.page.add_init_script(DENY_LOCAL_STORAGE)
    expect(host.open_game("Ann", "Ben", target=50).page.locator("#queue-questions")).to_be_attached()
    host.set_offline(True).play_points(60, 5).tap("Rematch").play_points(1, 2).expect_text(
        "Keep this page open"
    )
    host.set_offline(False).page.wait_for_url("**/games/2/")
    expect(host.expect_totals({"Ann": 1, "Ben": 2}).page.locator(".provisional-note")).to_have_count(0)
    wait_until(lambda: "[1, 2]" in read_sheet(server), "the rematch's round")
    assert read_sheet(server) == "[[[60, 5]], [[1, 2]]]"


def test_a_round_in_progress_goes_on_with_the_server(phone):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play().set_offline(True).play_points(10, 20)
    host.open_round().tap("Enter the cards").add_cards("Kh").type_cards("Ks Kd").expect_score("…")
    host.set_offline(False).expect_score("+30").expect_text("10 + 30 = 40")


def test_the_first_load_fetches_nothing_for_offline_play(phone):
    visitor, urls = phone(), []
    visitor.page.on("request", lambda request: urls.append(request.url))
    visitor.open(phone().open_game("Ann", "Ben").page.url).expect_text("Score round 1")
    assert [url for url in urls if "/offline/" in url] == []
    visitor.open_round().wait_for_offline_play()


def test_the_service_worker_replaces_the_browsers_error_page(phone, server):
    host = phone(host="localhost").open_game("Ann", "Ben")
    wait_until(lambda: host.page.evaluate(IS_CACHED))
    server.kill()
    host.page.goto("/learn/")
    host.expect_text("No signal").follow("Go to your games").expect_text("Score round 1")


def test_a_link_on_any_page_reports_no_signal(phone, server):
    driver = phone().open_game("Ann", "Ben").follow("Rules")
    server.kill()
    driver.page.wait_for_function(
        "() => performance.now() > 1000"
    )  # until then the page's response is trusted
    driver.follow("Back").expect_text("No signal").tap("Close").expect_text("Rules at this table")


@pytest.mark.parametrize("status", [500, 502])
def test_a_server_error_is_named_and_the_game_goes_on(phone, status):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play()
    for pattern in ("**/operations/", "**/offline/round/"):
        host.page.route(pattern, lambda route: route.fulfill(status=status))
    host.play_points(10, 20).expect_totals({"Ann": 10, "Ben": 20}).expect_text(
        "The server ran into a problem."
    )


def test_a_warning_is_shown_offline_and_not_repeated(phone):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play().set_offline(True)
    play_cards(host, ("Ah 2h 3h", ""), ("", "Kd")).expect_text(
        "Ann shows only 3 of the 13 cards dealt"
    ).save()
    wait_for_delivery(host.expect_totals({"Ann": 6}).set_offline(False)).expect_totals({"Ann": 6, "Ben": -10})


def test_two_players_cannot_both_go_out(phone):
    host = phone().open_game("Ann", "Ben", hand_size=3).wait_for_offline_play().set_offline(True)
    play_cards(host, ("4h 5h 6h", ""), ("9s 9d 9c", "")).expect_text("Only one player can go out")
    host.tap("Ben").enter("", "2c").save().expect_totals({"Ann": 15, "Ben": 25})


def test_home_links_to_the_game_with_unsent_rounds(phone, server):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play().set_offline(True).play_points(10, 20)
    context = host.page.context
    host.page.close()
    host = PhoneDriver(context.new_page()).set_offline(False)
    host.page.goto("/")
    wait_for_delivery(host.follow("Send the rounds kept on this phone").expect_text("Round 1 saved."))
    assert read_sheet(server) == "[[[10, 20]]]"


def test_on_plain_http_a_reload_asks_first(phone):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play().set_offline(True).play_points(10, 20)
    with host.page.expect_event("dialog") as prompt:
        host.page.evaluate("setTimeout(() => location.reload())")
    prompt.value.dismiss()
    host.expect_totals({"Ann": 10, "Ben": 20})
