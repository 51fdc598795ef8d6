"""The scripts of Home, Rules and Players."""

import pytest
from playwright.sync_api import expect


def open_picker(driver):
    """Also makes the screen tall enough that no later tap needs a scroll."""
    driver.page.set_viewport_size({"width": 390, "height": 1800})
    driver.tap_element(driver.page.locator("#picker > summary"))
    return driver


def tap_choice(driver, title):
    driver.tap_element(driver.page.locator("#picker b").get_by_text(title, exact=True))
    return driver


def open_game_form(driver, *names):
    driver.page.goto("/new/")
    return driver.name_players(*names)


def open_players(driver):
    driver.start("Ann", "Ben").follow("Players").expect_text("Someone joins").page.wait_for_load_state()
    return driver


def test_a_new_game_of_four_takes_five_touches(phone):
    driver = phone().start("Ann", "Ben", "Cy", "Di")
    assert driver.touches == 5


def test_earlier_players_and_saved_rules_are_one_tap_each(phone):
    driver = phone().start("Ann", "Ben", rules=["Classic", "Jokers"], ace_low_value=15, save_as="Gran's")
    tap_choice(open_picker(driver.follow("Home").tap("Ben", "Ann")), "Illinois")
    driver.tap("250").expect_text("Illinois + Jokers + house rules · to 250")
    driver.tap("Gran's").expect_text("Classic + Jokers + house rules · to 500")
    driver.tap("Start game").expect_text("Score round 1").expect_text("Classic + Jokers + house rules")
    expect(driver.page.locator(".standings strong")).to_have_text(["Ben", "Ann"])


@pytest.mark.parametrize("variant", ["Aces high", "Standard"])
def test_a_tapped_variant_replaces_a_leftover_option(phone, variant):
    driver = open_picker(phone().start("Ann", "Ben", aces="low").follow("Home").tap("Ann", "Ben"))
    driver.expect_text("Aces in runs: Low only")
    tap_choice(driver, variant).tap("Start game").wait_for_game().expect_text(f"{variant} · to 500")


def test_no_end_and_a_target_replace_each_other(phone):
    driver = open_picker(open_game_form(phone(), "Ann", "Ben"))
    driver.tap("250", "No end").expect_text("Standard · no end")
    driver.page.get_by_label("Play to", exact=True).fill("750")
    driver.tap("Start game").wait_for_game().expect_text("to 750")


def test_a_starting_total_stays_with_its_player(phone):
    driver = phone().start("Ann", "Ben", "Cy").follow("Home").tap("Ann", "Ben", "Cy")
    driver.tap_element(driver.page.get_by_text("Start from these totals"))
    for name, total in (("Ann", "10"), ("Ben", "120"), ("Cy", "80")):
        driver.page.get_by_label(name, exact=True).fill(total)
        driver.page.keyboard.press("Enter")
    driver.tap("Ann", "Start game").wait_for_game().expect_totals({"Ben": 120, "Cy": 80})


def test_clearing_the_options_in_a_partners_game_changes_nothing(phone):
    driver = phone().start("Ann", "Ben", "Cy", "Di", rules=["Partners"]).follow("Rules").follow("Change")
    driver.tap_element(driver.page.get_by_text("Every option"))
    driver.tap("Clear these options", "See what would change").expect_text("These play the same")


def test_the_meld_checker_answers_as_cards_are_tapped(phone):
    driver = phone().start("Ann", "Ben").follow("Rules")
    driver.tap_element(driver.page.get_by_text("Is this a meld?", exact=True))
    verdict = driver.page.locator("#verdict")
    for rank, expected in (
        ("queen", "at least three"),
        ("king", "at least three"),
        ("ace", "A run worth 35"),
    ):
        driver.tap_element(driver.page.get_by_role("checkbox", name=f"{rank} of hearts"))
        expect(verdict).to_contain_text(expected)
    driver.tap("Clear")
    expect(verdict).to_contain_text("Tap the cards")


def test_a_newcomer_joins_without_a_page_load(phone):
    driver = open_players(phone())
    driver.page.get_by_label("Newcomer's name").fill("Cy")
    driver.page.evaluate("window.isSameDocument = true")
    driver.page.get_by_label("First total").fill("40")
    driver.tap("Join the game").expect_text("Cy joined at 40.")
    expect(driver.page.locator("#feedback")).to_be_focused()
    assert driver.page.evaluate("window.isSameDocument")


def test_a_failed_request_on_players_is_reported_and_keeps_the_text(phone):
    driver = open_players(phone())
    name_field = driver.page.get_by_label("Newcomer's name")
    name_field.fill("Cy")
    driver.page.context.set_offline(True)
    driver.tap("Join the game").expect_text("No signal")
    expect(name_field).to_have_value("Cy")


def test_a_double_tap_on_undo_does_not_press_redo(phone):
    driver = open_players(phone())
    driver.page.get_by_label("Newcomer's name").fill("Cy")
    driver.tap("Join the game").expect_text("Cy joined at 0.").double_tap("Undo")
    driver.expect_text("Undone: Cy joined at 0.").page.reload()
    driver.expect_text("Undone: Cy joined at 0.")


def test_a_seat_stays_open_when_its_new_name_is_rejected(phone):
    driver = open_players(phone())
    driver.tap_element(driver.page.locator("summary", has_text="Ann"))
    driver.page.get_by_role("textbox", name="Name in all").fill("Ben")
    driver.tap("Rename").expect_text("already called Ben")
    expect(driver.page.get_by_role("textbox", name="Name in all")).to_have_value("Ben")


def test_add_player_reveals_and_focuses_another_row(phone):
    driver = open_game_form(phone()).tap("Add player")
    expect(driver.page.get_by_label("Player 3", exact=True)).to_be_focused()


def test_typed_names_survive_a_reload(phone):
    page = open_game_form(phone(), "Ann", "Ben", "Cy").page
    page.reload()
    expect(page.get_by_label("Player 3", exact=True)).to_have_value("Cy")


def tap_control(driver, role, name):
    return driver.tap_element(driver.page.get_by_role(role, name=name))


def test_the_three_questions_choose_the_rules(phone):
    driver = open_picker(open_game_form(phone(), "Ann", "Ben"))
    tap_control(tap_control(driver, "radio", "Always 15"), "radio", "5 each")
    tap_choice(driver, "Jokers").expect_text("Number cards: 2 to 9 count 5")
    driver.expect_text("Ace that starts a run: 15")
    driver.tap("Start game").wait_for_game().expect_text("Jokers + house rules · to 500")


def test_the_answers_follow_the_variant(phone):
    driver = tap_choice(open_picker(open_game_form(phone())), "Five, ten, fifteen")
    expect(driver.page.get_by_role("radio", name="5 each")).to_be_checked()


def test_an_option_is_marked_only_while_it_differs_from_the_variant(phone):
    driver = open_picker(open_game_form(phone()))
    driver.tap_element(driver.page.get_by_text("Every option"))
    marks = driver.page.get_by_text("changed", exact=True).filter(visible=True)
    tap_control(driver, "switch", "No suit twice").expect_text("No suit twice in a set: No")
    expect(marks).to_have_count(1)
    tap_control(driver, "switch", "No suit twice")
    expect(marks).to_have_count(0)


def test_an_emoji_is_chosen_on_players(phone):
    driver = open_players(phone())
    summary = driver.page.locator("summary", has_text="Ann")
    tap_control(driver.tap_element(summary), "link", "Colour and emoji")
    tap_control(driver, "radio", "🚀").tap("Save colour and emoji")
    expect(summary).to_contain_text("🚀")
