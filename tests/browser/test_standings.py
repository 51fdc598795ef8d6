"""The scoreboard's animations, and its totals when it cannot be updated."""

import pytest
from playwright.sync_api import expect

RECORD_COUNTS = """() => {
    window.counts = [];
    new MutationObserver((records) => counts.push(...records.map(({ target }) => target.dataset.count)))
        .observe(document.body, { subtree: true, attributeFilter: ["data-count"] });
}"""
# Offline play prefetches modules, which does not run them.
LIST_IMPORTS = """performance.getEntriesByType("resource")
    .filter(({ initiatorType }) => initiatorType !== "fetch").map(({ name }) => name).join()"""


@pytest.mark.parametrize(("motion", "expected"), [("no-preference", True), ("reduce", False)])
def test_totals_count_up_and_a_win_is_celebrated_unless_motion_is_reduced(phone, motion, expected):
    host = phone(reduced_motion=motion).open_game("Ann", "Ben")
    host.page.evaluate(RECORD_COUNTS)
    host.play_points(505, 10).expect_totals({"Ann": 505})
    expect(host.page.locator("[data-count]")).to_have_count(0)
    assert bool(host.page.evaluate("counts")) == expected
    assert ("celebration" in host.page.evaluate(LIST_IMPORTS)) == expected


def test_the_totals_and_the_open_round_are_current_when_the_scoreboard_cannot_be_fetched(phone):
    host = phone().open_game("Ann", "Ben").wait_for_offline_play()
    host.page.route("**/board/", lambda route: route.abort())
    host.play_points(85, 10).expect_text("Score round 2").expect_totals({"Ann": 85})
