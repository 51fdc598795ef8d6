"""Stakes and settling up in a browser."""

from playwright.sync_api import expect


def test_an_ambiguous_stake_is_chosen_with_a_tap(phone):
    host = phone()
    host.page.goto("/new/")
    host.name_players("Ann", "Ben").tap_element(host.page.locator("#picker > summary"))
    host.page.get_by_label("Stake per point").fill("5")
    host.page.locator("[name=currency]").select_option("EUR")
    host.tap("Start game")
    expect(host.button("€0.05")).to_be_in_viewport()
    host.tap("€0.05")
    expect(host.page.locator("#rules-summary")).to_contain_text("0.05 EUR a point")
    host.tap("Start game").wait_for_game().play_points(500, 400).expect_text("Ben pays Ann €5.00")


def test_a_typed_stake_replaces_a_penny_a_point(phone):
    page = phone().page
    page.goto("/new/")
    page.locator("#picker > summary").click()
    page.locator("[value=penny-a-point]").check()
    page.get_by_label("Stake per point").fill("5c")
    expect(page.locator("#rules-summary")).to_have_text("Standard · to 500 · 5c a point")


def test_two_phones_settle_a_game_once(phone):
    host = phone().open_game("Ann", "Ben", stake_amount="1c", currency="GBP").play_points(500, 400)
    host.tap_element(host.page.get_by_role("link", name="Settle up")).expect_text("Ben owes Ann")
    other = phone()
    other.page.goto(host.page.url)
    host.tap("Mark as paid").expect_text("All square")
    other.tap("Mark as paid").expect_text("It counts once")
    other.tap("Undo").expect_text("Ben owes Ann £1.00")
