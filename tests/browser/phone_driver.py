"""Drives a page by touch, as a player would, and finds controls by their accessible names.

Names and texts are given in English, and are looked up in the active language.
"""

import json
import re
from contextlib import suppress

from django.utils.translation import gettext
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

import rummy
from scorekeeper.formatting import format_number
from tests.browser.gestures import plan_gestures
from tests.http_clients import post_new_game

COUNT_TOUCHES = """for (const type of ["pointerdown", "keydown"]) addEventListener(type, (event) => {
    if (type === "keydown" && event.key !== "Enter") return;
    try { sessionStorage.touches = +(sessionStorage.touches ?? 0) + 1; } catch {}
}, true)"""
# Resolves when a tap on the control would no longer be the second half of a double tap.
WAIT_FOR_DOUBLE_TAP = """async ([control]) => {
    if (!control) return false;
    control.scrollIntoViewIfNeeded();
    let tap = { x: 0, y: 0, time: Date.now() }, isNear = true;
    try {
        tap = JSON.parse(sessionStorage.getItem("last-tap"));
        const { left, right, top, bottom } = control.getBoundingClientRect();
        isNear = tap && Math.max(left - tap.x, tap.x - right, top - tap.y, tap.y - bottom) < 17;
    } catch {}
    if (isNear) await new Promise((resolve) => setTimeout(resolve, tap.time + 370 - Date.now()));
    return true;
}"""
# link_guard.js starts a navigation only after its probe, which Playwright does not wait for.
IS_IDLE = "() => !document.body?.hasAttribute('aria-busy')"
HAS_OFFLINE_DATA = """() => {
    const data = localStorage.getItem(`offline ${document.getElementById("game").dataset.storageKey}`);
    const { pages = {}, sheet } = JSON.parse(data) ?? {};
    const { sheetRevision } = document.querySelector("[data-sheet-revision]").dataset;
    return document.getElementById("queue-questions")
        && sheet?.revision >= Number(sheetRevision)
        && Object.keys(pages).length > sheet.rounds.length;
}"""
GET_CARD_CENTER = """(card) => {
    const key = document.querySelector(`#round button[value='${card}']`);
    if (!key.checkVisibility()) throw new Error(`The key of ${card} is not visible`);
    const { left, right, top, bottom } = key.getBoundingClientRect();
    return [(left + right) / 2, (top + bottom) / 2];
}"""
LIST_TAKEN_CARDS = "keys => keys.filter(key => key.dataset.held === 'other').map(key => key.value)"


def choose_true_answer(answers):
    """For `answer_questions`, in the first game on a server, whose seats have the ids 1, 2, 3 and so on."""
    expected = [(answer.seat + 1, str(answer.card), answer.copy, answer.points) for answer in answers]
    return lambda offered: next(
        index
        for index, operation in enumerate(offered)
        if (operation["seat"], operation["card"], operation["copy"], operation["points"]) in expected
    )


def translate_text(text):
    return gettext(text) if isinstance(text, str) else text


class PhoneDriver:
    def __init__(self, page, server=None, origin=None):
        self.page, self.server, self.origin = page, server, origin
        self.devtools = page.context.new_cdp_session(page)
        page.add_init_script(COUNT_TOUCHES)

    @property
    def touches(self):
        """As the page counted them: pointers that came down, and Enter. Letters are not counted."""
        return self.page.evaluate("+(sessionStorage.touches ?? 0)")

    def button(self, name):
        return self.page.get_by_role("button", name=translate_text(name), exact=True)

    def tap_element(self, locator):
        """Taps deliberately: never as the second half of a double tap."""
        self._wait_for_double_tap(locator)
        locator.tap()
        self.page.wait_for_function(IS_IDLE)
        return self

    def _wait_for_double_tap(self, locator):
        """`evaluate_all` costs half as much as `evaluate`, but waits for no element or navigation."""
        with suppress(PlaywrightError):
            if locator.evaluate_all(WAIT_FOR_DOUBLE_TAP):
                return
        locator.evaluate(f"(control) => ({WAIT_FOR_DOUBLE_TAP})([control])")

    def tap(self, *names):
        for name in names:
            self.tap_element(self.button(name))
        return self

    def double_tap(self, name, interval_ms=220):
        """The second touch carries the time `interval_ms` after the first, however slow this machine is."""
        button = self.button(name)
        button.scroll_into_view_if_needed()
        self._wait_for_double_tap(button)
        point, started_ms = self._get_center(button), self.page.evaluate("Date.now()")
        for offset_ms in (0, interval_ms):
            self.page.wait_for_timeout(offset_ms)
            self.touch("Start", point, timestamp=(started_ms + offset_ms) / 1000)
            self.touch("End", timestamp=(started_ms + offset_ms + 10) / 1000)
        return self

    def expect_text(self, text):
        expect(self.page.get_by_text(translate_text(text)).filter(visible=True).first).to_be_visible()
        return self

    def wait_for_offline_play(self):
        """Waits until the page has stored all that it needs without the server."""
        self.page.wait_for_function(HAS_OFFLINE_DATA)
        return self

    def set_offline(self, is_offline):
        self.page.context.set_offline(is_offline)
        return self

    def name_players(self, *names):
        for number, name in enumerate(names, 1):
            label = gettext("Player %(number)s") % {"number": number}
            expect(self.page.get_by_label(label, exact=True)).to_be_focused()
            self.page.keyboard.type(name)
            self.page.keyboard.press("Enter")
        return self

    def start(self, *names, rules=(), **options):
        """`rules` are titles of presets and switches, and `options` are typed into their fields."""
        self.page.goto("/new/")
        self.page.wait_for_load_state()
        self.name_players(*names)
        if rules or options:
            self.tap_element(self.page.locator("#picker > summary"))
            self.tap_element(self.page.get_by_text(gettext("Every option")))
        for title in rules:
            self.tap_element(self.page.locator("#picker b").get_by_text(gettext(title), exact=True))
        for name, value in options.items():
            field = self.page.locator(f"#picker [name={name}]")
            field.evaluate("(field, value) => field.value = value", str(value))
        return self.tap("Start game").wait_for_game()

    def open_game(self, *names, **fields):
        """Arrives in a new game as `start` does, without the cost of rendering and filling in the form."""
        self.page.goto(post_new_game(self.server, names, **fields), referer=f"{self.origin}/new/")
        return self.wait_for_game()

    def join(self, invitation, name):
        return self.open(invitation).tap(name)

    def follow(self, name):
        """Taps a link. One that only the menu shows takes a tap on Menu first."""
        self.page.wait_for_load_state()
        link = self.page.get_by_role("link", name=name, exact=True)
        menu_link = self.page.locator("#menu a").get_by_text(name, exact=True)
        expect(link.or_(menu_link).first).to_be_attached()
        if not link.count():
            self.tap("Menu")
        self.tap_element(link)
        self.page.wait_for_load_state()
        return self

    def open(self, address):
        self.page.goto(address)
        return self.wait_for_game()

    def wait_for_game(self):
        """Waits for the game's page and its scripts."""
        self.page.wait_for_selector("#game")
        self.page.wait_for_load_state()
        return self

    def get_invitation(self, label="Invitation link"):
        """Returns the link's path, so that each phone opens it on its own server."""
        self.tap("Invite")
        link = self.page.get_by_role("textbox", name=gettext(label), include_hidden=True).input_value()
        self.tap("Done")
        return re.sub(r"^https?://[^/]+", "", link)

    def open_round(self):
        return self.tap_element(self.page.locator("#score-round"))

    def select_player(self, name):
        tabs = self.page.get_by_role("navigation", name="Players")
        return self.tap_element(tabs.get_by_role("button", name=name))

    def get_card_center(self, card):
        return tuple(self.page.evaluate(GET_CARD_CENTER, str(card)))

    def _get_center(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, kind, *points, **parameters):
        touch_points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": touch_points, **parameters}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def swipe(self, first, last):
        (x, y), end = self.get_card_center(first), self.get_card_center(last)
        self.touch("Start", (x, y))
        if first != last:
            self.touch("Move", ((x + end[0]) / 2, (y + end[1]) / 2))
            self.touch("Move", end)
        self.touch("End")
        return self

    def add_cards(self, cards):
        """Adds cards, or codes such as "4h 5h", to the zone that is selected."""
        cards = rummy.parse_cards(cards) if isinstance(cards, str) and cards else cards
        expect(self.page.locator("#deck")).to_be_visible()
        taken = self.page.locator("#deck button").evaluate_all(LIST_TAKEN_CARDS)
        for index, (first, last) in enumerate(plan_gestures(cards, map(rummy.Card.from_code, taken))):
            if index == 0:
                self._wait_for_double_tap(self.page.locator(f"#round button[value='{first}']"))
            self.swipe(first, last)
        return self

    def type_cards(self, text):
        self.tap("Type or say cards").page.get_by_role("textbox", name="Cards").fill(text)
        return self.tap("Add cards")

    def enter(self, table="", hand="", *, all_at_once=False):
        """Enters one player's cards and moves on. Without `hand`, they went out or are forgiven."""
        self.add_cards(table)
        if all_at_once:
            self.tap_element(self.page.get_by_label("All at once"))
        if not hand and self.button("Went out").is_visible():
            return self.tap("Went out")
        if hand and self.button("Hand").is_visible():
            self.tap("Hand")
        if hand and self.button("Table").is_visible():
            self.add_cards(hand)
        return self.tap("Next")

    def type_points(self, typed):
        for key in str(typed):
            self.tap({"-": "minus", "+": "plus"}.get(key, key))
        return self

    def play_points(self, *scores):
        """Confirms scores that no pack can give, which tests use to end a game quickly."""
        self.open_round()
        if self.button("Just the points").is_visible():
            self.tap("Just the points")
        for score in scores:
            self.type_points(score).tap_element(self.page.locator("#next"))
        board, warning = self.page.locator("#board"), self.button("That's right")
        expect(board.or_(warning).filter(visible=True).first).to_be_visible()
        return self if board.is_visible() else self.save()

    def expect_score(self, score):
        expect(self.page.locator("#net b")).to_have_text(score)
        return self

    def expect_turn(self, name):
        expect(self.page.locator("#turn b").filter(visible=True)).to_have_text(name)
        return self

    def get_held_cards(self, zone="table"):
        keys = self.page.locator(f"#round [data-held={zone}]:not([hidden])")
        return set(keys.evaluate_all("keys => keys.map(key => key.value)"))

    def answer_questions(self, choose_answer):
        """`choose_answer(operations)` returns the index of the button to tap."""
        choices = self.page.locator("#findings .choice").filter(visible=True)
        result = self.page.locator("#findings .list, #board [data-sheet-revision]").filter(visible=True)
        while True:
            expect(choices.or_(result).first).to_be_visible()
            actions = choices.evaluate_all("buttons => buttons.map(button => button.dataset.action)")
            if not actions:
                return self
            action = actions[choose_answer([json.loads(action)["operation"] for action in actions])]
            chosen = self.page.locator(f"#findings .choice[data-action={json.dumps(action)}]")
            self.tap_element(chosen)
            expect(chosen).to_be_hidden()

    def save(self):
        """Waits for the review, as a player would read it, and saves."""
        expect(self.page.locator("#findings .list")).to_be_visible()
        self.tap("Save round")
        expect(self.page.locator("#board")).to_be_visible()
        return self

    def play(self, simulated):
        """Enters a round from `rummy.simulation.simulate_round`, from the scoreboard and back to it."""
        self.open_round()
        for entry in simulated.entries:
            self.enter(entry.table, entry.hand, all_at_once=entry.all_at_once)
        return self.answer_questions(choose_true_answer(simulated.answers)).save()

    def expect_totals(self, totals):
        """`totals` maps each side's name to its total."""
        for name, total in totals.items():
            row = self.page.locator(".standings li").filter(has=self.page.get_by_text(name, exact=True))
            expect(row.locator("b")).to_have_text(format_number(total))
        return self
