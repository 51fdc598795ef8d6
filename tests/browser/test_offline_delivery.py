"""Queued rounds meet a server that has changed, objects to them, or whose answers are lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_axe_violations
from tests.browser.offline_driver import (
    choose_value,
    play_cards,
    read_sheet,
    start_offline,
    wait_for_delivery,
)
from tests.browser.phone_driver import PhoneDriver


@pytest.mark.parametrize(
    ("answer", "expected_totals"),
    [
        ("Keep theirs", {"Ann": 42, "Ben": 64}),
        ("Keep mine", {"Ann": 41, "Ben": 63}),
        ("They are different rounds: keep both", {"Ann": 72, "Ben": 104}),
    ],
)
def test_a_second_phone_went_on(phone, answer, expected_totals):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play()
    other = phone().open(host.page.url)
    host.set_offline(True).play_points(10, 20).play_points(30, 40).play_points(1, 3)
    other.play_points(10, 20).play_points(31, 41)
    host.set_offline(False).expect_text("Round 2 was also entered on another phone")
    expect(host.page.locator(".version .heading b")).to_have_text(["+31", "+41", "+30", "+40"])
    wait_for_delivery(host.tap(answer))
    other.expect_totals(expected_totals)


def test_an_illegal_meld_in_the_second_of_four_queued_rounds(phone, server):
    host = start_offline(phone(), server, hand_size=3).play_points(10, 20)
    play_cards(host, ("4h 5h 7h", ""), ("9s 9d 9c", "2c")).save()
    host.play_points(1, 2).play_points(3, 4).expect_totals({"Ann": 30, "Ben": 51})
    server.start()
    host.expect_text("Round 2 needs a look").expect_totals({"Ann": 30, "Ben": 51})
    assert read_sheet(server) == "[[[10, 20]]]"
    # Until the stream is back too, Save would queue the round again, with the corrected score.
    expect(host.page.get_by_text("No signal").filter(visible=True)).to_have_count(0)
    host.tap("Check round 2", "Change Ann's cards", "7 of hearts", "6 of hearts", "Went out").save()
    wait_for_delivery(host.expect_text("Round 2: Ann scored +15, not +16."))
    assert read_sheet(server) == "[[[10, 20], [15, 25], [1, 2], [3, 4]]]"


def save_without_answer(host):
    """Saves a round of 10 and 20 points. The server gets each request, and the phone no response."""
    host.open_game("Ann", "Ben").wait_for_offline_play()
    host.page.route("**/stream/", lambda route: route.abort())
    host.page.evaluate("dispatchEvent(new Event('online'))")  # reconnects the stream, which now fails
    host.open_round().tap("Just the points").type_points(10).tap("Next").type_points(20).expect_score("+20")
    cookies = {cookie["name"]: cookie["value"] for cookie in host.page.context.cookies()}
    token = cookies["csrftoken"]
    headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "Content-Type": "application/json"}

    def drop_response(route):
        # Playwright's own client does not resolve the browser's test host.
        route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"), headers=headers)
        route.abort()

    with host.page.expect_event("requestfailed", lambda request: request.url.endswith("/offline/round/")):
        for pattern in ("**/operations/", "**/offline/round/"):
            host.page.route(pattern, drop_response)
        host.tap("Save round")
    host.page.route("**/offline/round/", lambda route: route.abort())
    return host.expect_text("Provisional totals")


def restore_answers(host):
    host.page.unroute_all(behavior="wait")
    return wait_for_delivery(host)


def test_a_save_whose_answer_is_lost_counts_once(phone, server):
    restore_answers(save_without_answer(phone()).play_points(1, 2).expect_totals({"Ann": 11, "Ben": 22}))
    assert read_sheet(server) == "[[[10, 20], [1, 2]]]"


def test_a_save_whose_answer_is_lost_can_be_edited(phone, server):
    host = save_without_answer(phone()).follow("Round 1").select_player("Ann").type_points(15)
    restore_answers(host.tap("Save round").expect_text("Round 1 edited."))
    assert read_sheet(server) == "[[[15, 20]]]"


def test_a_save_whose_answer_is_lost_can_be_undone(phone, server):
    host = restore_answers(save_without_answer(phone()).tap("Undo").expect_text("Score round 1"))
    assert read_sheet(server) == "[[]]"
    host.open_round().save().expect_totals({"Ann": 10, "Ben": 20})


def test_a_save_whose_answer_is_lost_can_be_deleted(phone, server):
    host = save_without_answer(phone()).follow("Round 1").tap("Delete round")
    host.tap_element(host.page.locator("#question").get_by_text("Delete round", exact=True))
    restore_answers(host.play_points(7, 8))
    assert read_sheet(server) == "[[[7, 8]]]"


def test_queued_rounds_outlive_the_tab_and_two_tabs_submit_them_once(phone, server):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play()
    context, url = host.page.context, host.page.url
    host.set_offline(True).play_points(10, 20).play_points(10, 20).page.close()
    context.set_offline(False)
    tabs = [PhoneDriver(context.new_page()) for _ in range(2)]
    for tab in tabs:
        tab.page.goto(url, wait_until="commit")
    for tab in tabs:
        wait_for_delivery(tab.expect_totals({"Ann": 20, "Ben": 40}))
    assert read_sheet(server) == "[[[10, 20], [10, 20]]]"


def test_a_game_that_ended_earlier_asks_about_the_later_rounds(phone, server):
    host = phone().open_game("Ann", "Ben", target=100, round_winner_bonus=50).wait_for_offline_play()
    host.set_offline(True).play_points(60, 20).expect_text("Still to be applied: Bonus for winning a round.")
    host.play_points(5, 6).set_offline(False).expect_text("The game ended earlier, after round 1")
    host.expect_text("Round 1: Ann scored +110, not +60.").tap("Count them as a new game")
    host.expect_totals({"Ann": 5, "Ben": 56})
    assert read_sheet(server) == "[[[110, 20]], [[5, 56]]]"


def test_a_game_that_has_not_ended_asks_about_the_rematch(phone, server):
    host = phone().open_game("Ann", "Ben", target=20, hand_size=3).wait_for_offline_play().set_offline(True)
    choose_value(play_cards(host, ("Ah 2h 3h", ""), ("Ks Kh Kd", "Kc 3c")), 15).save()
    host.expect_text("Provisional win for Ann!").tap("Rematch").play_points(1, 2).set_offline(False)
    host.expect_text("Ann's A♥ counts 1, not 15.").expect_text("The game hasn't ended")
    wait_for_delivery(host.tap("Play on, and count those rounds in this game"))
    assert read_sheet(server) == "[[[6, 17], [1, 2]]]"


def test_a_replaced_link_removes_the_data_and_keeps_the_rounds(phone, server):
    host = phone().open_game("Ann", "Ben")
    guest = phone().join(host.get_invitation(), "I enter for everyone").wait_for_offline_play()
    guest.set_offline(True).play_points(10, 20)
    host.follow("Home").follow("Settings").tap_element(host.page.get_by_text("New links"))
    host.tap("Replace all links")
    guest.set_offline(False).expect_text("This link no longer works")
    assert "offline " not in guest.page.evaluate("Object.keys(localStorage).join()")
    invitation = server.run_python(
        "from scorekeeper.models import Game; print(Game.objects.get().invitation)"
    )
    wait_for_delivery(guest.open(f"/{invitation}/").expect_totals({"Ann": 10, "Ben": 20}))


def test_the_provisional_scoreboard_and_a_conflict_are_accessible(phone):
    host = phone().open_game("Ann", "Ben", target=20).wait_for_offline_play()
    other = phone().open(host.page.url)
    host.set_offline(True).play_points(10, 2).play_points(30, 4).expect_text("Provisional win")
    other.play_points(1, 2)
    host.set_offline(False).expect_text("also entered on another phone")
    assert list_axe_violations(host.page) == []


@pytest.mark.parametrize(
    ("is_deleted", "expected_text"), [(False, "never added together"), (True, "no longer on the sheet")]
)
def test_an_edit_of_a_round_that_changed_elsewhere_is_never_a_second_round(phone, is_deleted, expected_text):
    host = phone().open_game("Ann", "Ben").play_points(85, 10).wait_for_offline_play()
    other = phone().open(host.page.url).follow("Round 1")
    host.set_offline(True).expect_text("No signal").tap("Undo").select_player("Ann").type_points(58)
    host.tap("Save round")
    if is_deleted:
        other.tap("Delete round").expect_text("Round 1 deleted")
    else:
        other.tap("Edit Ann").wait_for_game().type_points(80).tap("Save round").expect_totals({"Ann": 80})
    host.set_offline(False).expect_text(expected_text)
    expect(host.page.get_by_text("keep both")).to_have_count(0)


def test_a_round_with_a_player_who_left_is_named(phone, server):
    host = phone().open_game("Ann", "Ben", "Cy").play_points(1, 2, 3).wait_for_offline_play()
    host.set_offline(True).play_points(10, 20, 30)
    server.run_python("from scorekeeper.services.seats import leave_game; leave_game(game_id=1, seat_id=3)")
    host.set_offline(False).expect_text("Not in this game any more: Cy")
    expect(host.page.locator("#queue-questions")).to_contain_text("Round 2")
    wait_for_delivery(host.tap("Save the round without them")).expect_totals({"Ann": 11, "Cy": 3})
