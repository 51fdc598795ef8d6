"""Printing, Copy and the share sheet."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

PRINT_EVENT = "type => dispatchEvent(new Event(type))"
FAKE_WEB_SHARE = "navigator.share = async ({ text }) => { window.sharedText = text; }"


@pytest.fixture
def driver(phone):
    """Shows the story of a game, on plain http."""
    driver = phone().open_game("Ann", "Ben").play_points(85, 40)
    driver.page.goto(f"{driver.page.url}story/")
    return driver


def paste_clipboard(page):
    field = page.get_by_label("Note")
    field.focus()
    page.keyboard.press("ControlOrMeta+V")
    return field.input_value()


def test_a_pdf_has_no_link_targets(driver):
    assert b"/URI" not in driver.page.pdf()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext, from Poppler")
def test_a_pdf_has_no_url_in_its_header_or_footer(driver):
    pdf = driver.page.pdf(display_header_footer=True, margin={"top": "2cm", "bottom": "2cm"})
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    assert b"How it went" in text
    assert b"/g-" not in text


def test_the_url_has_no_secret_while_printing(driver):
    driver.page.evaluate(PRINT_EVENT, "beforeprint")
    assert driver.page.evaluate("location.pathname") == "/"


def test_the_url_and_the_links_are_restored_after_printing(driver):
    expected_url = driver.page.url
    driver.page.pdf()
    expect(driver.page).to_have_url(expected_url)
    driver.follow("Resume").expect_text("Score round 2")


def test_a_visible_link_and_its_qr_code_are_not_printed(driver):
    driver.page.goto(f"{driver.page.url.partition('games/')[0]}settings/")
    driver.page.get_by_text("Show the link").tap()
    secrets = driver.page.locator(".qr-code, input[readonly]").filter(visible=True)
    expect(secrets).to_have_count(2)
    driver.page.emulate_media(media="print")
    expect(secrets).to_have_count(0)


def test_copy_fills_the_clipboard_even_where_there_is_a_share_sheet(driver):
    driver.page.evaluate(f"() => {{ {FAKE_WEB_SHARE} }}")
    driver.tap("Copy").expect_text("Copied.")
    assert paste_clipboard(driver.page).endswith("1. Ann: 85\n2. Ben: 40")


def test_a_failed_copy_is_reported(driver):
    driver.page.evaluate("() => { document.execCommand = () => false; }")
    driver.tap("Copy").expect_text("Not copied.")


def test_share_is_hidden_without_a_share_sheet(driver):
    expect(driver.button("Copy")).to_be_visible()
    expect(driver.button("Share")).to_be_hidden()


def test_share_in_the_invite_dialog_passes_the_link_to_the_share_sheet(driver):
    driver.page.add_init_script(FAKE_WEB_SHARE)
    driver.follow("Resume").tap("Invite", "Share")
    assert driver.page.evaluate("window.sharedText") == driver.page.get_by_role("textbox").input_value()
