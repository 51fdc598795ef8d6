"""History, the story and Settings in a browser: actions update the page without reloading it."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def driver(phone):
    """Shows a game of Ann and Ben with one saved round."""
    return phone().open_game("Ann", "Ben").play_points(85, 40)


def open_page(driver, url):
    """Opens `url`, and marks the window so that `expect_no_reload` can detect a navigation."""
    driver.page.goto(url)
    driver.page.evaluate("window.isOriginalDocument = true")
    return driver


def expect_no_reload(driver):
    assert driver.page.evaluate("window.isOriginalDocument")


def get_group_url(driver):
    return driver.page.url.partition("games/")[0]


def test_filtering_updates_the_list_and_the_url(driver):
    page = open_page(driver, f"{get_group_url(driver)}history/").page
    driver.tap_element(page.get_by_text("Filter"))
    page.locator("[name=state]").select_option("finished")
    driver.tap("Show").expect_text("No game fits").expect_text("0 games")
    expect(page.locator("#results")).to_be_focused()
    expect_no_reload(driver)
    assert "state=finished" in page.url
    page.go_back()
    driver.expect_text("Resume")


def test_a_game_is_deleted_and_restored_in_place(driver):
    story_url = f"{driver.page.url}story/"
    open_page(driver, story_url).tap("Delete game").expect_text("Game deleted.")
    driver.tap("Undo").expect_text("The game is back.").expect_text("How it went")
    expect(driver.page).to_have_url(story_url)
    expect_no_reload(driver)


def test_a_new_date_appears_in_the_heading(driver):
    open_page(driver, f"{driver.page.url}story/").page.get_by_label("Date", exact=True).fill("2019-12-24")
    driver.tap("Save date").expect_text("Date saved.")
    expect(driver.page.locator("#subheading")).to_contain_text("Tue 24 Dec 2019")
    expect_no_reload(driver)


def test_notes_from_two_clients_are_both_kept(driver, phone):
    story_url = f"{driver.page.url}story/"
    other_driver = open_page(phone(), story_url)
    open_page(driver, story_url).page.get_by_label("Note").fill("With cake")
    driver.tap("Save note").expect_text("Note saved.")
    other_driver.page.get_by_label("Note").fill("It snowed")
    other_driver.tap("Save note").expect_text("With cake").tap("Keep both").expect_text("Note saved.")
    expect(other_driver.page.locator("#note-text")).to_have_text("With cake It snowed", use_inner_text=True)
    expect_no_reload(other_driver)


def test_renaming_a_player_keeps_text_typed_elsewhere(driver):
    page = open_page(driver, f"{get_group_url(driver)}settings/").page
    page.get_by_label("Group name").fill("Fridays")
    driver.tap_element(page.locator("summary", has_text="Ann"))
    page.get_by_role("textbox", name="Name", exact=True).fill("Anna")
    driver.tap("Rename")
    expect(page.locator(":focus")).to_have_text("Ann is now called Anna.")
    expect(page.get_by_label("Group name")).to_have_value("Fridays")


def choose_merge(driver):
    """Chooses to merge Ann into Ben, up to the Merge button."""
    page = open_page(driver, f"{get_group_url(driver)}settings/").page
    driver.tap_element(page.locator("summary", has_text="Ann"))
    driver.tap_element(page.get_by_role("link", name="Merge with another player"))
    page.get_by_label("Is the same person as").select_option(label="Ben")
    return driver


def test_a_refused_merge_is_explained_in_place(driver):
    choose_merge(driver).tap("Merge").expect_text("both sat in one game")
    expect_no_reload(driver)


def record_posts(driver):
    """Returns a list that receives the URL of every later POST."""
    urls = []

    def record_request(request):
        if request.method == "POST":
            urls.append(request.url)

    driver.page.on("request", record_request)
    return urls


def test_a_double_tap_on_delete_sends_one_request(driver):
    post_urls = record_posts(open_page(driver, f"{driver.page.url}story/"))
    driver.double_tap("Delete game").expect_text("Game deleted.")
    assert len(post_urls) == 1


def test_a_double_tap_on_merge_sends_one_request(driver):
    post_urls = record_posts(choose_merge(driver))
    driver.double_tap("Merge").expect_text("both sat in one game")
    assert len(post_urls) == 1


def test_statistics_are_sorted_by_a_column(driver):
    page = open_page(driver, f"{get_group_url(driver)}statistics/").page
    driver.tap_element(page.get_by_role("tab", name="Rounds")).tap("Average", "Average")
    expect(page.get_by_role("rowheader")).to_contain_text(["Ben", "Ann"])


def test_choosing_a_rival_keeps_the_tab(driver):
    driver.play_points(450, 10)
    page = open_page(driver, f"{get_group_url(driver)}statistics/").page
    driver.tap_element(page.get_by_role("tab", name="Rivals"))
    driver.tap_element(page.get_by_role("link", name="Ben", exact=True))
    driver.expect_text("Ben against the others")
    expect(page.locator(".htmx-settling")).to_have_count(0)
    expect(page.get_by_role("tab", name="Rivals")).to_have_attribute("aria-selected", "true")
    expect_no_reload(driver)
