import pytest
from playwright.sync_api import expect

from rummy import DECK


@pytest.fixture
def pad(phone):
    return phone().open_game("Ann", "Ben").open_round()


def test_a_second_tap_takes_a_card_back(pad):
    pad.swipe("4h", "6h").tap("7 of hearts", "ace of spades", "ace of spades").expect_score("+22")


def test_a_card_moves_to_the_hand_and_undo_steps_back(pad):
    pad.swipe("4h", "6h").tap("7 of hearts", "Hand", "7 of hearts").expect_score("+8")
    assert (pad.get_held_cards(), pad.get_held_cards("hand")) == ({"4h", "5h", "6h"}, {"7h"})
    pad.tap("Undo", "Undo").expect_score("+15")
    assert pad.tap("Undo").get_held_cards() == set()


def test_the_primary_button_leads_to_the_hand_and_never_skips_it(pad):
    primary = pad.swipe("4h", "6h").page.locator("#toolbar .primary")
    expect(primary).to_have_text("Hand")
    pad.tap("Hand").page.wait_for_timeout(400)
    primary.tap(force=True)
    pad.expect_text("Enter what is left in hand, or tap Went out").expect_turn("Ann")


def test_the_second_player_who_went_out_is_asked_for_a_hand(pad):
    pad.enter("4h 5h 6h").enter("7h").expect_text("Who went out?")
    pad.tap_element(pad.page.locator("#findings").get_by_role("button", name="Ann"))
    pad.expect_text("What is left in Ben's hand?").enter("", "Ks").save()
    pad.expect_totals({"Ann": 15, "Ben": -3})


def test_a_player_may_have_no_cards_without_going_out(pad):
    pad.enter("4h 5h 6h").add_cards("7h").tap("Hand", "No cards, but not out").save()
    pad.expect_text("Ann went out").expect_totals({"Ann": 15, "Ben": 7})


def test_fast_taps_and_two_thumbs_are_all_taken(pad):
    points = [pad.get_card_center(card) for card in DECK]
    for first, second in zip(points[4:24], points[-20:], strict=True):
        pad.touch("Start", first)
        pad.touch("Start", first, second)
        pad.touch("End")
    assert pad.get_held_cards() == {str(card) for card in (*DECK[4:24], *DECK[-20:])}
    pad.expect_score("+276")


def test_a_player_whose_card_was_moved_is_asked_what_they_have_instead(pad):
    pad.enter("4h 5h 6h 7h")
    expect(pad.button("7 of hearts")).to_have_attribute("aria-description", "Ann has it")
    pad.tap("7 of hearts", "Move it from Ann to Ben").expect_text("on Ann's 4–7♥").expect_score("+7")
    pad.enter("", "Ks").expect_text("The 7♥ is Ben's. Which card does Ann have instead?")
    pad.enter("3h").save().expect_totals({"Ann": 18, "Ben": -3})


def test_with_two_decks_taps_go_one_two_none_and_a_free_copy_is_taken(phone):
    pad = phone().open_game(*"ABCDE", switch="jokers").open_round().tap("Hand")
    for score in ("−10", "−20", "0"):
        pad.tap("king of clubs").expect_score(score)
    pad.tap("king of clubs", "joker", "joker", "joker").expect_score("−55")
    pad.tap("Next", "Hand", "king of clubs").expect_score("−10")


def test_unread_text_stays_in_the_field_for_that_player_only(pad):
    pad.type_cards("nine through queen of clubs, banana").expect_text("Couldn't read “banana”")
    field = pad.page.get_by_role("textbox", name="Cards")
    expect(field).to_have_value("banana")
    assert pad.tap("Close").get_held_cards() == {"9c", "10c", "Jc", "Qc"}
    pad.tap("Went out", "Type or say cards")
    expect(field).to_have_value("")


def test_a_typed_hand_goes_to_the_hand(pad):
    pad.type_cards("7 8 9 of hearts, hand: 10 of hearts").expect_score("+14")
    assert pad.get_held_cards("hand") == {"10h"}


def test_typed_cards_wait_for_the_signal(pad):
    pad.set_offline(True).expect_text("No signal").type_cards("Js Qs Ks").expect_text("Typed: Js Qs Ks")
    pad.tap("Hand", "2 of clubs").set_offline(False).expect_score("+28")


def test_points_a_sum_an_adjustment_and_cards_mix(pad):
    pad.tap("Just the points").type_points("30+15-8").expect_score("+37").tap("Adjust score")
    pad.page.get_by_role("textbox", name="Points").fill("5")
    pad.page.get_by_label("Note").fill("peeked")
    pad.tap("Apply").expect_score("+32").tap("Next", "Enter the cards").enter("9c", "2d")
    pad.expect_text("could not be checked").save().expect_totals({"Ann": 32, "Ben": 7})
    pad.follow("Round 1").expect_text("peeked")


def test_an_overlong_note_is_refused_and_not_cut(pad):
    note = pad.tap("Adjust score").page.get_by_label("Note")
    note.fill("x" * 61)
    pad.tap("Apply").expect_text("Type 60 letters at most")
    expect(note).to_have_value("x" * 61)


def test_a_minus_after_the_number_makes_it_negative(phone):
    phone().open_game("Ann", "Ben").play_points("25-", 30).expect_totals({"Ann": -25, "Ben": 30})


def test_an_impossible_score_is_asked_about(pad):
    pad.tap("Just the points").type_points(850).tap("Next").type_points(10).tap("Save round")
    pad.expect_text("Is 850 right for Ann?").tap("Change Ann's points").type_points(85).tap("Save round")
    pad.expect_totals({"Ann": 85, "Ben": 10})


def test_a_forgotten_card_goes_to_the_player_who_is_named(phone):
    pad = phone().open_game("Ann", "Ben", "Cat", hand_size=1).open_round()
    pad.enter("4h 5h 6h").enter("", "Ks").enter("8h", "2c").tap("Add the 7♥").expect_text("Whose is the 7♥?")
    pad.tap("Ben").save().expect_totals({"Ann": 15, "Ben": -3, "Cat": 6})


def test_a_round_can_be_started_again(pad):
    pad.enter("4h 9c").enter("", "Ks").tap("Start this round again", "Clear every entry", "Enter for Ann")
    assert pad.get_held_cards() == pad.get_held_cards("other") == set()


def test_all_at_once_is_offered_only_to_a_player_who_goes_out(phone):
    pad = phone().open_game("Ann", "Ben", switch="all-at-once").open_round().add_cards("4h 5h 6h")
    checkbox = pad.page.get_by_label("All at once")
    pad.tap_element(checkbox).expect_score("+30").tap("Hand", "2 of clubs").expect_score("+13")
    expect(checkbox).to_be_hidden()


def test_no_hand_is_asked_of_a_forgiven_partner(phone):
    pad = phone().open_game("Ann", "Ben", "Cy", "Di", switch="partners").open_round()
    pad.enter("4h 5h 6h").enter("", "Ks").expect_text("this hand is forgiven")
    expect(pad.button("Hand")).to_be_hidden()
    pad.enter("7h").enter("", "2c").save().expect_totals({"Ann & Cy": 22, "Ben & Di": -12})


def test_a_reload_back_and_a_restart_lose_nothing(pad, server):
    pad.enter("4h 5h 6h").add_cards("7h").tap("Hand").add_cards("Ks")
    pad.page.reload()
    pad.wait_for_game().expect_score("−3").page.go_back()
    server.stop()
    pad.open_round().tap("Hand", "2 of clubs").expect_text("No signal")
    server.start()
    pad.expect_score("−5").tap("Next").save().expect_totals({"Ann": 15, "Ben": -5})


def test_without_storage_the_page_does_not_say_that_taps_are_kept(phone):
    pad = phone()
    pad.page.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError') }"
    )
    pad.open_game("Ann", "Ben").open_round().set_offline(True).tap("4 of hearts").expect_text(
        "Keep this page open"
    )
    pad.set_offline(False).expect_score("+4")


def test_back_never_shows_a_round_as_it_was_before_its_correction(phone):
    host = phone().open_game("Ann", "Ben").play_points(85, 10).follow("Round 1").tap("Edit Ann")
    host.wait_for_game().type_points(58).tap("Save round").expect_totals({"Ann": 58})
    host.page.go_back()
    host.expect_text("+58")


def test_unread_text_may_include_the_hand(pad):
    pad.set_offline(True).expect_text("No signal").type_cards("Ks Kh Kc, hand: 2c 3d").tap("Hand", "Next")
    pad.expect_turn("Ben").enter("4h 5h 6h").set_offline(False).save().expect_totals({"Ann": 25, "Ben": 15})


def test_the_keypad_shows_the_new_total(phone):
    pad = phone().open_game("Ann", "Ben").play_points(310, 10).open_round()
    pad.type_points(37).expect_text("310 + 37 = 347").type_points("-").expect_text("310 − 37 = 273")


def test_the_new_total_of_an_edited_round_replaces_its_old_score(phone):
    pad = phone().open_game("Ann", "Ben").play_points(85, 10).play_points(20, 5).follow("Round 1")
    pad.tap("Edit Ann").wait_for_game().type_points(58).expect_text("20 + 58 = 78")


@pytest.mark.parametrize(("typed", "expected"), [("", "+30"), ("7+", "+37"), ("45-", "−15")])
def test_the_quick_keys_add_to_what_was_typed(pad, typed, expected):
    pad.tap("Just the points").type_points(typed).tap("+5", "+10", "+15").expect_score(expected)


def test_the_connection_status_moves_no_key_and_covers_no_button(pad):
    key_center = pad.get_card_center("Kd")
    status = pad.set_offline(True).expect_text("No signal").page.locator("#connection").bounding_box()
    assert pad.get_card_center("Kd") == key_center
    tabs, turn = (pad.page.locator(selector).bounding_box() for selector in ("#tabs", "#turn"))
    assert tabs["y"] + tabs["height"] <= status["y"] <= turn["y"] - status["height"]


@pytest.mark.parametrize("button", ["Type or say cards", "Adjust score", "Menu"])
def test_back_closes_a_dialog_and_stays_in_the_round(pad, button):
    dialog = pad.tap(button).page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    pad.page.go_back()
    expect(dialog).to_have_count(0)
    pad.expect_turn("Ann").tap("Scoreboard").expect_text("Score round 1")


def test_large_cards_show_one_suit_and_a_swipe_covers_a_range_of_ranks(pad):
    pad.tap("Menu", "Display").tap_element(pad.page.get_by_role("switch", name="Large cards"))
    pad.tap("Close", "hearts").swipe("2h", "5h").tap("spades", "king of spades").expect_score("+24")
    expect(pad.page.locator("#deck button").filter(visible=True)).to_have_count(13)


def test_enter_moves_on_after_a_tap_and_a_typed_number(phone):
    pad = phone().open_game("Ann", "Ben", "Cy").open_round().tap("Just the points").select_player("Ben")
    pad.page.keyboard.type("45")
    pad.page.keyboard.press("Enter")
    pad.expect_turn("Cy")
