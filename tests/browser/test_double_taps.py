"""A second tap on the same spot must not press whatever has appeared there."""

import pytest
from playwright.sync_api import expect

SIX_PLAYERS = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")
HEIGHTS = (568, 664, 720, 844)


def test_save_round_does_not_pass_through_at_any_height(phone):
    host = phone().open_game(*SIX_PLAYERS)
    host.open_round().tap("Just the points", "Scoreboard")
    for number, height in enumerate(HEIGHTS, 1):
        host.page.set_viewport_size({"width": 390, "height": height})
        host.open_round()
        for _ in SIX_PLAYERS[1:]:
            host.type_points(5).tap("Next")
        host.type_points(7).double_tap("Save round").page.wait_for_timeout(300)
        host.expect_text(f"Score round {number + 1}").expect_totals({"Flo": 7 * number})


def test_score_round_presses_nothing_on_the_pad_at_any_height(phone):
    host = phone().open_game(*SIX_PLAYERS)
    for height in HEIGHTS:
        host.page.set_viewport_size({"width": 390, "height": height})
        host.double_tap("Score round 1").expect_turn("Ann")
        expect(host.page.locator("#next")).to_have_text("Hand")
        assert host.get_held_cards() == set()
        host.tap("Scoreboard")


def test_went_out_applies_to_one_player(phone):
    host = phone().open_game(*SIX_PLAYERS).open_round().add_cards("4h 5h 6h")
    host.double_tap("Went out").expect_turn("Ben")


@pytest.mark.parametrize("height", [568, 844])
def test_undo_undoes_one_change_and_redo_restores_it(phone, height):
    host = phone(viewport=(390, height)).open_game("Ann", "Ben").play_points(1, 2).play_points(3, 4)
    host.double_tap("Undo").expect_text("Undone: Round 2 saved.").page.wait_for_timeout(300)
    host.expect_totals({"Ann": 1, "Ben": 2}).tap("Redo").expect_totals({"Ann": 4, "Ben": 6})


def test_undo_on_the_pad_takes_back_one_card(phone):
    host = phone().open_game("Ann", "Ben").open_round().tap("4 of hearts", "9 of clubs").double_tap("Undo")
    assert host.get_held_cards() == {"4h"}


def test_correct_round_does_not_save_the_correction(phone):
    host = phone().open_game("Ann", "Ben").play_points(1, 2).follow("Round 1").double_tap("Edit round")
    host.page.wait_for_timeout(300)
    host.expect_text("Round 1, edited")


def test_delete_round_opens_no_new_round(phone):
    host = phone().open_game("Ann", "Ben").play_points(1, 2).follow("Round 1").double_tap("Delete round")
    host.page.wait_for_timeout(300)
    host.expect_text("Round 1 deleted.")


def test_a_repeated_digit_is_kept(phone):
    host = phone().open_game("Ann", "Ben").open_round().tap("Just the points")
    host.double_tap("5", 80).expect_score("+55")


def test_a_second_copy_of_a_card_is_kept(phone):
    phone().open_game(*SIX_PLAYERS).open_round().double_tap("king of clubs", 80).expect_score("+20")


def test_a_quick_tap_on_the_neighbouring_card_is_kept(phone):
    host = phone().open_game("Ann", "Ben").open_round()
    (x, upper_y), (_, lower_y) = host.get_card_center("4h"), host.get_card_center("5h")
    for offset in (-5, 5):
        host.touch("Start", (x, (upper_y + lower_y) / 2 + offset))
        host.touch("End")
    assert host.get_held_cards() == {"4h", "5h"}
