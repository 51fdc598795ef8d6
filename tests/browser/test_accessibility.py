"""Small screens, large text, keyboards and screen readers."""

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.browser.axe import list_axe_violations
from tests.browser.layout import LAYOUTS, apply_layout, list_layout_faults
from tests.browser.screens import NAMES, visit_every_screen

AXE_COLOR_SCHEMES = {"small phone": "dark", "phone": "light"}  # by layout
COUNT_USABLE_KEYS = """keys => keys.filter(key => {
    const box = key.getBoundingClientRect();
    return box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth
        && box.width >= 24 && box.height >= 24;
}).length"""


@pytest.mark.slow
@pytest.mark.parametrize(("language", "color_schemes"), [("en", AXE_COLOR_SCHEMES), ("de", {})])
def test_every_screen_fits_every_layout_and_passes_axe(phone, language, color_schemes):
    """One walk serves all layouts, because walking takes most of the time."""
    host, faults = phone(locale=language, reduced_motion="reduce"), []
    with translation.override(language):
        for screen in visit_every_screen(host):
            for name, layout in LAYOUTS.items():
                apply_layout(host, layout)
                found = list_layout_faults(host, NAMES)
                if name in color_schemes:
                    host.page.emulate_media(color_scheme=color_schemes[name])
                    found += list_axe_violations(host.page)
                faults += [f"{screen}, {name}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<p style="width: 2em; overflow-wrap: anywhere">Rename</p>', "broken: Rename"),
        ('<p style="width: 2em; overflow: hidden; text-overflow: ellipsis">History</p>', "cut off: History"),
        ('<div style="height: 0">One</div><div>Two</div>', "overlap: One / Two"),
        ('<p style="width: 200vw">Wide</p>', "the page is too wide"),
    ],
)
def test_the_layout_check_finds_each_kind_of_fault(phone, markup, expected):
    driver = phone(is_mobile=False)
    driver.page.set_content(f"<!DOCTYPE html>{markup}")
    assert list_layout_faults(driver) == [expected]


def test_axe_reports_a_violation_that_appears_after_its_first_run(phone):
    page = phone(is_mobile=False).page
    page.set_content('<!DOCTYPE html><html lang="en"><title>Title</title><p>Text</p>')
    assert list_axe_violations(page) == []
    page.evaluate("document.body.append(document.createElement('button'))")
    (violation,) = list_axe_violations(page)
    assert violation.startswith("<button></button> Fix any of the following")


def test_a_round_can_be_played_with_text_at_200_percent(phone):
    host = phone().open_game("Ann", "Ben", hand_size=1).open_round()
    apply_layout(host, LAYOUTS["200% text"])
    host.tap("hearts").swipe("4h", "6h").tap("Went out", "Hand", "spades", "king of spades", "Next")
    host.save().expect_totals({"Ann": 15, "Ben": -10})


@pytest.mark.parametrize("viewport", [(360, 560), (390, 664), (664, 340), (820, 1100), (1280, 720)])
def test_the_whole_deck_fits_without_scrolling(phone, viewport):
    host = phone(viewport=viewport).open_game(*"ABCDEFGH", switch="jokers").open_round()
    assert host.page.locator("#deck button, #joker, #next").evaluate_all(COUNT_USABLE_KEYS) == 54
    host.swipe("4h", "6h").swipe("9s", "9c").expect_score("+42")


def test_a_whole_game_by_keyboard_with_scores_and_problems_announced(phone):
    host = phone(viewport=(1024, 900), has_touch=False, is_mobile=False)
    keys, announcement = host.page.keyboard, host.page.locator("#announcement")

    def press_button(name):
        button = host.button(name)
        expect(button).to_be_enabled()
        for _ in range(40):
            if button.evaluate("button => button === document.activeElement"):
                return keys.press("Enter")
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def type_keys(names):
        for name in names.split():
            keys.press(name)

    host.page.goto("/")
    host.name_players("Ann", "Ben")
    press_button("Start game")
    host.wait_for_game()
    press_button("Score round 1")
    type_keys("ArrowRight Space ArrowRight Space ArrowRight Space")
    expect(announcement).to_have_text("Ann, +9")
    press_button("Went out")
    type_keys("ArrowDown Space")
    press_button("Hand")
    type_keys("ArrowDown Space")
    press_button("Next")
    expect(announcement).to_contain_text("Ben's 4♥ isn't in a meld")
    press_button("Remove it")
    press_button("Save round")
    expect(announcement).to_contain_text("Ann, 9, Ben, −4, Round 1 saved. Ann went out.")
    press_button("Score round 2")
    press_button("Just the points")
    type_keys("5 0 0 Enter - 5 Enter")
    expect(announcement).to_contain_text("Is 500 right for Ann?")
    press_button("Save round")
    expect(announcement).to_contain_text("Ann wins!")
