"""Every phone at the table."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser import touch_counts
from tests.browser.phone_driver import PhoneDriver
from tests.cases import list_four_player_rounds
from tests.servers import Server, wait_until

TOTALS = {"Ann": 60, "Ben": 11, "Cleo": -30, "Dev": -35}


def enter_concurrently(phones, interrupt):
    ann, ben, cleo, dev = phones
    touch_counts.seat_everyone(phones)
    ann.add_cards("2h 3h 4h 5h")
    ben.add_cards("Ks Kd Kc")
    cleo.set_offline(True).enter("Kh", "2d 4s 6c 8d Js Qc").expect_text("No signal")
    expect(dev.button("king of spades")).to_have_attribute("aria-description", "Ben has it")
    interrupt()
    ann.enter("Ah As Ac Ad")
    ben.enter("", "2s 3d 5c 9c")
    dev.enter("", "2c 3s 4d 5s 6d 7c 8s").expect_text("Waiting for Cleo")
    cleo.set_offline(False)
    ann.expect_text("Where did Ann play the A♥?")
    ben.tap_element(ben.page.get_by_role("button", name="1 point"))
    for phone in phones:
        phone.expect_text("Round 1 saved. Ann went out.").expect_totals(TOTALS)


def test_four_phones_enter_at_once_through_lost_signal_and_a_restart(phone, server):
    enter_concurrently([phone() for _ in range(4)], server.restart)


@pytest.mark.postgres
def test_four_phones_play_across_two_servers_and_a_restart_of_everything(phone, postgres):
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(database_url=postgres.url)) for _ in range(2)]

        def restart_everything():
            for process in (postgres, *servers):
                process.restart()

        def restart_before_round_five(number):
            if number == 5:
                restart_everything()

        phones = [phone(server) for server in servers * 2]
        enter_concurrently(phones, restart_everything)
        cases = list_four_player_rounds()[0]
        assert touch_counts.count_on_own_phones(phones, cases, restart_before_round_five) <= 9


@pytest.fixture
def host(phone):
    return phone().open_game("Ann", "Ben", hand_size=3)


@pytest.fixture
def invitation(host):
    return host.get_invitation()


@pytest.fixture
def guest(phone, invitation):
    return phone().join(invitation, "Ben")


def reopen_tab(phone, address):
    """Closes the tab while it is offline, and opens `address` in a new one with the signal back."""
    context = phone.page.context
    phone.page.close()
    context.set_offline(False)
    return PhoneDriver(context.new_page()).open(address)


def test_a_guest_lands_on_their_own_seat_from_then_on(guest, invitation):
    guest.tap("Scoreboard").open(invitation).expect_turn("Ben")


def test_a_guest_who_is_quicker_than_the_scripts_is_seated(phone, invitation):
    guest, held_requests = phone(), []
    guest.page.route("**/game/main*.js", lambda request: held_requests.append(request))  # noqa: PLW0108
    guest.page.goto(invitation, wait_until="commit")
    guest.tap("Ben")
    held_requests[0].continue_()
    guest.expect_turn("Ben")


def test_an_occupied_seat_is_taken_only_after_asking(phone, guest, invitation):
    newcomer = phone().join(invitation, "Ben").expect_text("Another phone is seated as Ben")
    newcomer.tap("Move Ben to this phone").expect_turn("Ben")
    guest.expect_text("Another phone is now seated as Ben")


def test_a_second_phone_must_take_an_entry_over(host, guest):
    guest.tap("jack of diamonds").expect_score("+10")
    host.open_round().select_player("Ben").expect_text("Ben is entering on another phone")
    host.tap("jack of diamonds", "Leave it")
    assert host.get_held_cards() == {"Jd"}
    host.tap("Take over", "jack of clubs").expect_score("+20")
    guest.expect_text("Ben is entering on another phone")


def test_a_number_typed_after_taking_over_replaces_the_other_phones(host, guest):
    guest.tap("Just the points").type_points(45).expect_score("+45")
    host.open_round().select_player("Ben").expect_score("+45").tap("Take over").type_points(45)
    guest.expect_text("Ben is entering on another phone").expect_score("+45")
    host.expect_score("+45")


def test_different_versions_are_shown_side_by_side_and_one_tap_chooses(host, guest):
    guest.set_offline(True).enter("7h", "Qh 2c")
    host.open_round().enter("4h 5h 6h").tap("Enter for Ben").enter("7h", "Qc 3c").expect_text("Round 1")
    guest.set_offline(False).expect_text("Ben was entered on two phones").expect_text("Ben's phone")
    expect(host.page.locator(".version button")).to_have_text(["Keep −6", "Keep −5"])
    guest.tap("Keep −5")
    host.expect_totals({"Ann": 15, "Ben": -5})


def test_a_double_claim_is_shown_on_both_phones(host, guest):
    guest.set_offline(True).tap("king of clubs")
    host.open_round().tap("king of clubs")
    guest.set_offline(False)
    for phone in (host, guest):
        phone.expect_text("Ann and Ben both have the K♣")


def test_operations_outlive_the_tab_and_a_late_version_can_be_chosen(host, guest, invitation):
    guest.set_offline(True).enter("7h", "Ks 2c")
    host.open_round().enter("4h 5h 6h").tap("Enter for Ben").enter("", "Ks 2c 9d").save()
    guest = (
        reopen_tab(guest, invitation)
        .tap("Scoreboard")
        .expect_text("Ben was entered on two phones in round 1")
    )
    guest.tap("Keep −5")
    host.expect_text("Round 1 edited").expect_totals({"Ann": 15, "Ben": -5})


def test_operations_reach_their_game_after_a_rematch(host, guest, invitation):
    guest.set_offline(True).tap("Just the points").type_points(45).tap("Next")
    host.open_round().tap("Just the points").type_points(500).tap("Next", "Enter for Ben", "Just the points")
    host.type_points(60).tap("Save round").save().tap("Rematch").expect_text("Score round 1")
    guest = reopen_tab(guest, invitation).expect_text("Taps for an earlier game")
    guest.follow("Open that game").tap("Keep +45").expect_totals({"Ann": 500, "Ben": 45})


def test_a_guest_on_a_deleted_game_lands_in_its_rematch(phone, host, invitation):
    guest = phone().join(invitation, "I enter for everyone")
    story_url = f"{host.page.url}story/"
    host.play_points(500, 10).tap("Rematch").expect_text("Score round 1")
    guest.expect_text("Ann wins!")
    rematch_path = host.page.url.partition("/games/")[2]
    host.page.goto(story_url)
    host.tap("Delete game")
    guest.page.wait_for_url(f"**/games/{rematch_path}*")


def test_taps_queued_by_the_released_version_are_sent(host):
    game = host.page.locator("#game")
    draft = json.loads(game.get_attribute("data-state"))["drafts"][0]
    address = {"round": draft["id"], "seat": draft["entries"][0]["seat"]}
    taps = [
        {"id": "a", "kind": "cards", "cards": [["4h", 1, 0], ["Ks", 0, 1]], **address},
        {"id": "b", "kind": "type", "place": "table", "text": "5h 6h", **address},
    ]
    for tap in taps:
        key = f"tap {game.get_attribute('data-storage-key')} {tap['id']}"
        host.page.evaluate("([key, tap]) => localStorage.setItem(key, tap)", [key, json.dumps(tap)])
    host.page.reload()
    host.expect_text("Taps from before the update").open_round().expect_score("+5")


def test_an_update_waits_until_the_finger_has_lifted(host, guest):
    guest.touch("Start", guest.get_card_center("9c"))
    host.open_round().tap("4 of hearts").expect_score("+4")
    assert guest.get_held_cards("other") == set()
    guest.touch("End")
    expect(guest.button("4 of hearts")).to_have_attribute("data-held", "other")
    assert guest.get_held_cards() == {"9c"}


def test_a_watcher_sees_totals_live_on_a_browser_without_abort_signal_timeout(phone, host):
    tv = phone(viewport=(1280, 720))
    tv.page.add_init_script("delete AbortSignal.timeout; delete window.structuredClone")
    tv.open(host.get_invitation("Watch-only link"))
    host.play_points(85, -15)
    tv.expect_totals({"Ann": 85, "Ben": -15})
    expect(tv.page.locator("#board button")).to_have_count(0)


def test_a_replaced_link_is_never_reported_as_no_signal(phone, host, guest):
    tv = phone(viewport=(1280, 720)).open(host.get_invitation("Watch-only link"))
    host.follow("Home").follow("Settings").tap_element(host.page.get_by_text("New links"))
    host.tap("Replace all links")
    tv.expect_text("This link no longer works")
    guest.expect_text("This link no longer works").enter("7h", "Ks").tap("Scoreboard", "Invite")
    expect(guest.page.locator("#invitation")).to_contain_text("This link no longer works")
    expect(guest.page.get_by_text("No signal")).to_have_count(0)


def test_on_a_secure_address_the_screen_stays_awake_and_the_last_game_opens_offline(phone, server):
    host = phone(host="localhost")
    host.page.add_init_script("navigator.wakeLock.request = async () => (window.awake = true)")
    host.open_game("Ann", "Ben").play_points(85, -15).expect_text("Score round 2")
    wait_until(lambda: host.page.evaluate("window.awake"))
    is_cached = (
        "caches.match('/last-game').then(page => page?.text()).then(text => text?.includes('Score round 2'))"
    )
    wait_until(lambda: host.page.evaluate(is_cached))
    server.stop()
    host.open("/").expect_totals({"Ann": 85, "Ben": -15})
    host.open_round().type_points(5).tap("Next").type_points(6).tap("Save round")
    host.expect_text("Provisional totals")
    server.start()
    expect(host.page.get_by_text("Provisional totals")).to_have_count(0)
    host.expect_text("Score round 3").expect_totals({"Ann": 90, "Ben": -9})
