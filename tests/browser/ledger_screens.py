"""The screens of seasons and money, for `screens.py`."""

from django.utils.translation import gettext


def open_disclosures(page):
    page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")


def visit_ledger_screens(pad, group_url):
    """The group must have a finished game with a stake, and no season."""
    page = pad.page
    page.goto(f"{group_url}seasons/")
    yield "no season"
    page.goto(f"{group_url}seasons/new/")
    page.locator("[name=name]").fill("Winter 27")
    page.locator("[name=first_day]").fill("2020-01-01")
    yield "new season"
    pad.tap("Start the season").expect_text("How the table works")
    open_disclosures(page)
    yield "season"
    page.goto(page.get_by_role("textbox", name=gettext("The season's link")).input_value())
    yield "shared season"
    page.goto(f"{group_url}seasons/")
    yield "seasons"
    page.goto(f"{group_url}money/")
    pad.tap_element(page.locator(".debt [data-open]").first)
    page.locator("dialog[open] [name=amount]").fill("0.01")
    yield "part payment"
    pad.tap_element(page.locator("dialog[open] .primary"))
    page.locator("#payments").wait_for()
    open_disclosures(page)
    yield "settling up"
    page.goto(f"{group_url}money/winnings/")
    yield "winnings"
