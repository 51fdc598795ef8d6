"""Entering cards by photo, with the real models and drawn tables."""

import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import photo_driver
from tests.browser.axe import list_axe_violations
from tests.browser.photo_driver import PhotoDriver, draw_jpeg
from tests.cases import list_four_player_rounds
from tests.recognition.drawing import TABLE_COLOR, build_fan, draw_table, encode_photo

RECOGNIZE_URL = "**/photo/recognize/"
MELD_AND_HAND = draw_jpeg(["4h 5h 6h"], hand="Ks 2d")  # scores 15 − 12
MELD_ONLY = draw_jpeg(["4h 5h 6h", "9s 9d 9c"])
RECORD_UPLOAD = """() => {
    const send = XMLHttpRequest.prototype.send;
    XMLHttpRequest.prototype.send = function (body) {
        window.uploadedPhoto = body.get("photo") ?? window.uploadedPhoto;
        send.call(this, body);
    };
}"""
READ_UPLOAD = "async () => [...new Uint8Array(await uploadedPhoto.arrayBuffer())]"


@pytest.fixture(scope="module")
def server(module_server):
    """One server for the module, so that the recognition worker starts once."""
    return module_server


@pytest.fixture
def open_pad(phone):
    def start_game(phone_options=None, **options):
        host = phone(**phone_options or {}).open_game("Ann", "Ben", **options)
        return PhotoDriver(host.open_round())

    return start_game


def open_second_phone(phone, driver):
    return phone().open(driver.page.url.partition("#")[0]).open_round()


def expect_selected_player(driver, name):
    expect(driver.page.locator("#tabs [aria-current=true]")).to_contain_text(name)


def test_a_round_on_one_phone_takes_eighteen_touches(phone):
    assert photo_driver.count_on_one_phone(phone(), list_four_player_rounds()[0][:1]) == [18]


def test_a_round_on_four_phones_takes_five_touches_each(phone):
    phones = [phone() for _ in range(4)]
    assert photo_driver.count_on_own_phones(phones, list_four_player_rounds()[0][:1]) == [5] * 4


def test_nothing_of_the_photo_screen_loads_before_first_use(phone):
    host, urls = phone(), []
    host.page.on("request", lambda request: urls.append(request.url))
    host.open_game("Ann", "Ben").open_round()
    assert [url for url in urls if "/photo/" in url] == []


def test_the_upload_is_upright_scaled_and_without_metadata(open_pad):
    driver = open_pad()
    driver.page.evaluate(RECORD_UPLOAD)
    photo = draw_table(["4h 5h 6h"], hand="Ks 2d", build_group=build_fan, card_width=500)
    driver.take_photo(encode_photo(photo, exif_orientation=6)).expect_result(hand="2 cards", score="+3")
    uploaded = bytes(driver.page.evaluate(READ_UPLOAD))
    height, width, _ = cv2.imdecode(np.frombuffer(uploaded, np.uint8), cv2.IMREAD_COLOR).shape
    assert (height, width) == (2000, round(2000 * photo.shape[1] / photo.shape[0]))
    assert b"Exif" not in uploaded


def test_one_tap_moves_a_card_or_a_group(open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND)
    driver.tap("To hand").expect_result(hand="5 cards", score="−27")
    driver.tap("Undo", "Move king of spades").expect_result(hand="1 card", score="+23")


def test_a_tag_can_become_any_card(open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND).tap("2 of diamonds, in hand")
    expect(driver.picker.locator("#photo-candidates button")).to_have_count(5)
    driver.phone.tap_element(driver.picker.get_by_text("Any other card"))
    driver.tap("queen of clubs").finish().phone.select_player("Ann")
    assert driver.phone.get_held_cards("hand") == {"Ks", "Qc"}


def test_a_tap_on_an_untagged_card_adds_it_beside_its_neighbor(open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND)
    tag_box = driver.screen.get_by_role("button", name="2 of diamonds, in hand").bounding_box()
    driver.tap("2 of diamonds, in hand", "Remove").expect_result(hand="1 card", score="+5")
    driver.page.touchscreen.tap(tag_box["x"] + tag_box["width"] / 2, tag_box["y"] + tag_box["height"] / 2)
    expect(driver.picker).to_be_visible()
    driver.tap("2 of diamonds").expect_result(hand="2 cards", score="+3")


def test_the_gap_in_a_run_is_offered(open_pad):
    driver = open_pad().take_photo(draw_jpeg(["9s 9d 9c", "4h 5h 7h"], hand="Ks 2d"))
    driver.tap("Add the missing 6 of hearts").expect_result(hand="2 cards", score="+37")


def test_a_doubtful_tag_must_be_checked_before_confirming(open_pad):
    driver = open_pad()
    driver.phone.enter("", "Ks")
    driver.take_photo(MELD_AND_HAND).phone.expect_text("Another player has it too")
    expect(driver.actions).to_have_text(["No, change it", "Yes, it is"])
    expect(driver.screen.get_by_role("button", name="king of spades, needs a look")).to_be_visible()


def test_a_single_card_set_apart_is_asked_about(open_pad):
    driver = open_pad().take_photo(draw_jpeg(["4h 5h 6h"], hand="Ks"))
    driver.phone.expect_text("K♠: on the table, or in hand?")
    driver.tap("On the table")
    expect(driver.actions).to_have_text(["Add the hand", "Went out"])


def test_went_out_answers_the_questions_about_layoffs(open_pad):
    driver = open_pad().take_photo(draw_jpeg(["4h 5h 6h"], hand="Ks")).finish("Went out")
    driver.phone.enter("10s Js Qs", "2d").save().expect_totals({"Ann": 25, "Ben": 28})


def test_a_photo_without_a_hand_leaves_the_hand_not_entered(open_pad):
    driver = open_pad().take_photo(MELD_ONLY).finish("Add the hand")
    expect(driver.phone.button("Next")).to_have_attribute("aria-disabled", "true")
    driver.phone.add_cards("Ks").expect_score("+32")


def test_going_out_all_at_once(open_pad):
    driver = open_pad(switch="all-at-once").take_photo(MELD_ONLY)
    driver.phone.tap_element(driver.screen.get_by_label("All at once"))
    driver.expect_result(hand="", score="+84").finish("Went out")
    driver.phone.enter("", "Ks").save().expect_totals({"Ann": 84, "Ben": -10})


def test_the_joker_key_adds_a_joker(open_pad):
    driver = open_pad(switch="jokers").take_photo(MELD_AND_HAND)
    driver.tap("Joker: add to the hand").expect_result(hand="3 cards", score="−12")


def test_further_photos_and_tapped_cards_are_not_doubled(open_pad):
    driver = open_pad(decks=1)
    driver.phone.add_cards("4h 5h")
    driver.take_photo(MELD_AND_HAND).take_photo(draw_jpeg(["9s 9d 9c"], hand="Ks 2d 8c")).finish()
    driver.phone.enter("Jc Qc Kc").save().expect_totals({"Ann": 22, "Ben": 30})


def test_with_two_decks_a_repeat_is_one_card_or_two(open_pad):
    driver = open_pad(decks=2).take_photo(MELD_AND_HAND).take_photo(draw_jpeg(hand="Ks 2d 8c"))
    driver.phone.expect_text("K♠ again: one card, or two?")
    driver.tap("Two cards", "One card").expect_result(hand="4 cards", score="−15")


def test_a_double_tap_finishes_one_player_and_undo_takes_it_back(open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND)
    driver.phone.double_tap("Confirm 2 cards in hand")
    expect_selected_player(driver, "Ben")
    expect(driver.phone.button("Hand")).to_be_visible()
    driver.phone.tap("Undo")
    expect_selected_player(driver, "Ann")
    assert driver.phone.get_held_cards("table") == set()


def test_back_leaves_the_screen_and_then_the_pad_with_nothing_entered(open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND)
    driver.page.go_back()
    expect(driver.screen).to_be_hidden()
    driver.phone.expect_score("0").page.go_back()
    expect(driver.page.locator("#board")).to_be_visible()


def test_back_closes_the_picker_and_then_asks_before_discarding_corrections(open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND).tap("2 of diamonds, in hand", "Remove")
    driver.tap("king of spades, in hand").page.go_back()
    expect(driver.picker).to_be_hidden()
    driver.page.go_back()
    driver.phone.tap("Keep the photo")
    driver.expect_result(hand="1 card", score="+5").page.go_back()
    driver.phone.tap("Discard the photo")
    expect(driver.screen).to_be_hidden()


def test_a_reload_leaves_no_extra_history_entry(open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND)
    driver.page.reload()
    driver.page.wait_for_function("() => history.state === 'round'")
    driver.phone.tap("Scoreboard")
    expect(driver.phone.button("Score round 1")).to_be_visible()


def test_an_entry_that_another_phone_starts_must_be_taken_over(phone, open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND)
    open_second_phone(phone, driver).add_cards("6h 7h")
    driver.phone.expect_text("Ann is being entered on another phone")
    driver.expect_result(hand="2 cards", score="+10").tap("Take over")
    driver.finish().phone.select_player("Ann").expect_score("+10")


def test_a_round_that_closes_returns_to_the_scoreboard(phone, open_pad):
    driver = open_pad().take_photo(MELD_AND_HAND)
    open_second_phone(phone, driver).tap("Scoreboard").play_points(10, 20)
    driver.phone.expect_text("the photo wasn't used").expect_totals({"Ann": 10, "Ben": 20})
    expect(driver.phone.button("Score round 2")).to_be_visible()
    expect(driver.page).not_to_have_url(re.compile("#"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b"Ann,Ben", "isn't a picture", id="no picture"),
        pytest.param(encode_photo(np.full((600, 800, 3), TABLE_COLOR, np.uint8)), "No cards", id="no cards"),
    ],
)
def test_an_unusable_file_gets_a_message_and_loses_nothing(open_pad, content, message):
    driver = open_pad().take_photo(MELD_AND_HAND).choose_file(content)
    driver.phone.expect_text(message)
    driver.tap("Skip this photo").expect_result(hand="2 cards", score="+3")


def test_a_full_queue_can_be_retried(open_pad):
    driver = open_pad()
    refusal = {"status": 503, "json": {"error": "queue-full"}}
    driver.page.route(RECOGNIZE_URL, lambda route: route.fulfill(**refusal), times=1)
    driver.choose_file(MELD_AND_HAND).phone.expect_text("busy with other photos")
    driver.tap("Try again").expect_result(hand="2 cards", score="+3")


def test_a_first_photo_without_signal_is_kept(open_pad):
    driver = open_pad()
    driver.phone.set_offline(True)
    expect(driver.choose_file(MELD_AND_HAND).page.locator("#question")).to_contain_text("No signal")
    driver.phone.set_offline(False).tap("Try again")
    driver.expect_result(hand="2 cards", score="+3")


def test_a_module_that_failed_to_load_is_fetched_again(open_pad):
    driver = open_pad()
    driver.page.route("**/photo/geometry.*", lambda route: route.abort())
    expect(driver.choose_file(MELD_AND_HAND).page.locator("#question")).to_contain_text("No signal")
    driver.page.unroute_all()
    driver.phone.tap("Try again")
    driver.expect_result(hand="2 cards", score="+3")


def test_a_later_photo_is_sent_when_the_signal_returns(open_pad):
    driver = open_pad(decks=1).take_photo(MELD_ONLY)
    driver.phone.set_offline(True)
    driver.choose_file(MELD_AND_HAND).phone.expect_text("The photo is kept here").set_offline(False)
    driver.expect_result(hand="2 cards", score="+30")


def test_a_correction_by_keyboard_is_announced(open_pad):
    driver = open_pad(phone_options={"viewport": (1024, 700)}).take_photo(MELD_AND_HAND)
    driver.screen.get_by_role("button", name="Move king of spades").press("Enter")
    expect(driver.page.locator("#photo-announcement")).to_have_text("1 card in hand. Score: +23.")
    expect(driver.screen.get_by_role("button", name="Move king of spades to the hand")).to_be_focused()
    driver.page.keyboard.press("Escape")
    driver.page.get_by_role("button", name="Discard").press("Enter")
    expect(driver.page.locator("#photo input")).to_be_focused()


@pytest.mark.parametrize(("scheme", "viewport"), [("light", (390, 844)), ("dark", (320, 568))])
def test_axe_finds_nothing(open_pad, scheme, viewport):
    driver, violations = open_pad({"color_scheme": scheme, "viewport": viewport}, switch="jokers"), []

    def run_axe():
        violations.extend(list_axe_violations(driver.page))

    driver.phone.add_cards("4h")
    driver.take_photo(draw_jpeg(["4h 5h 6h 7h", "9s 9d 9c", "10c Jc Kc"], hand="Ks", build_group=build_fan))
    run_axe()
    driver.tap("5 of hearts, melded").phone.tap_element(driver.picker.get_by_text("Any other card"))
    run_axe()
    driver.tap("Close").choose_file(b"").phone.expect_text("isn't a picture")
    run_axe()
    assert violations == []
