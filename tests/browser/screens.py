"""Walks through every screen and state, with eight long names, and yields a name for each."""

from django.utils.translation import gettext, ngettext
from playwright.sync_api import expect

from tests.browser.ledger_screens import open_disclosures, visit_ledger_screens

NAMES = (
    *("Bartholomew Featherstonehaugh", "Wilhelmina", "Maximiliano José", "Grandma Josephine"),
    *("Αλέξανδρος", "Christopher-James", "Oluwadamilare", "Anastasia Petrovna"),
)
HANDS = ("3c", "4c", "5d", "6d", "8s", "9s")


def wait_for_element(driver, selector):
    expect(driver.page.locator(selector).filter(visible=True).first).to_be_visible()


def visit_game_screens(pad):
    page = pad.page
    page.goto("/")
    yield "first visit"
    pad.start(*NAMES, rules=["Jokers", "All at once doubles", "Penny a point"], hand_size=1)
    yield "new scoreboard"
    pad.tap("Menu")
    yield "menu"
    wait_for_element(pad.tap("Display"), "#display .switch")
    yield "display"
    wait_for_element(pad.tap("Close", "Invite"), ".qr-code")
    yield "invitation"
    pad.tap("Done").open_round().add_cards("Ah 2h 3h 4h As Ac Ad").expect_text("All at once")
    yield "pad"
    pad.tap("Type or say cards")
    yield "typing"
    pad.tap("Close", "Adjust score")
    yield "adjusting"
    pad.tap("Cancel", "Went out").add_cards("5h 9c").tap("Hand").add_cards("Ks Kd").expect_text("no meld yet")
    yield "pad with a lay-off and a hand"
    pad.tap("Next")
    for hand in HANDS:
        pad.enter("", hand)
    wait_for_element(pad, "#findings .text-error")
    yield "problem"
    wait_for_element(pad.tap(ngettext("It was in hand", "They were in hand", 1)), ".choice")
    yield "question"
    pad.tap_element(page.locator(".choice").first)
    wait_for_element(pad, "#findings .list")
    yield "ready to save"
    pad.save()
    yield "scoreboard"
    pad.open_round().tap("Just the points").type_points("300+150")
    yield "keypad"
    pad.tap("Went out")
    for _ in NAMES[1:]:
        pad.type_points(120).tap("Hand").type_points(15).tap("Next")
    wait_for_element(pad.save(), ".winner")
    yield "winner"


def visit_other_screens(pad):
    """After `visit_game_screens`."""
    page = pad.page
    game = page.url
    group = game.partition("games/")[0]
    invitation, watch = pad.get_invitation(), pad.get_invitation("Watch-only link")
    wait_for_element(pad.tap("Rematch"), "#score-round")
    rematch = page.url
    pages = {
        "round": f"{game}rounds/1/",
        "story": f"{game}story/",
        "rules": f"{game}rules/?cards=4h+5h+JK",
        "rematch": rematch,
        "players": f"{rematch}players/",
        "watching": watch,
        "home": group,
        "evening": f"{rematch}evening/",
        "history": f"{group}history/",
        "statistics": f"{group}statistics/",
        "player": f"{group}statistics/1/",
        "settings": f"{group}settings/",
        "deleted games": f"{group}history/deleted/",
        "groups": "/groups/",
        "not found": "/nowhere/",
        "not allowed": f"{watch}settings/",
        "how to play": "/learn/",
        "meld checker": "/learn/melds/?cards=4h+5h+6h",
        "sample round": "/learn/sample/",
        "TV code": "/tv/",
        "pairing a TV": f"{game}tv/",
    }
    for name, address in pages.items():
        page.goto(address)
        open_disclosures(page)
        yield name
    page.goto(f"{game}rules/change/")
    open_disclosures(page)
    # Part-way down, the sticky footer overlaps some option, which axe reports as an undersized target.
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    yield "changing the rules"
    pad.tap_element(page.locator("#picker b").get_by_text(gettext("Five, ten, fifteen"), exact=True))
    pad.tap("See what would change").expect_text("Nothing has changed yet")
    yield "rules preview"
    page.goto(group)
    page.locator("[name=player]").first.fill(NAMES[0])
    wait_for_element(pad, "[data-other-game]")
    yield "a player who is in another game"
    page.goto(f"{group}import/")
    yield "import"
    page.get_by_label(gettext("Or paste the cells")).fill(f"{','.join(NAMES)}\n1,2,3,4,5,6,7,-80")
    pad.tap("Continue").expect_text("Is this right?")
    yield "import preview"
    pad.open(invitation).expect_text("Which player are you?")
    yield "choosing a seat"
    yield from visit_ledger_screens(pad, group)


def visit_every_screen(pad):
    yield from visit_game_screens(pad)
    yield from visit_other_screens(pad)
