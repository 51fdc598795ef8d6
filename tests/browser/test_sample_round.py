from playwright.sync_api import expect

LIST_LEFTOVERS = """async () => [
    ...Object.keys(localStorage),
    ...await caches.keys(),
    ...await navigator.serviceWorker.getRegistrations(),
]"""


def open_sample(phone, **options):
    return phone(**options).open("/learn/sample/").tap("Score this round")


def test_the_sample_round_is_scored_on_the_pad_and_leaves_nothing_behind(phone):
    player = open_sample(phone, host="localhost")
    player.enter("4h 5h 6h 7h Ks Kd Kc").enter("9s 9d 9c 8h", "3s 2c Jd").enter("10c Jc Qc", "As 8s 5d Qd")
    player.tap("Save round").expect_text("That's a round scored").expect_text("+52").expect_text("−8")
    assert player.page.evaluate(LIST_LEFTOVERS) == []
    assert {cookie["name"] for cookie in player.page.context.cookies()} <= {"tz"}


def test_the_guide_follows_the_cards_that_are_entered(phone):
    player = open_sample(phone).add_cards("4h 5h 6h 7h 2c").expect_text("Tap it again to take it off")
    expect(player.page.locator("#deck [data-expected]")).to_have_count(3)
    player.swipe("2c", "2c").add_cards("Ks Kd Kc").expect_text("No cards left")
    player.tap("Went out").expect_text("Now Ben")


def test_the_button_that_the_hint_names_is_highlighted(phone):
    player = open_sample(phone).add_cards("4h 5h 6h 7h Ks Kd Kc").expect_text("No cards left")
    accent_colour = player.page.locator("#guide").evaluate("guide => getComputedStyle(guide).backgroundColor")
    expect(player.page.locator("#went-out")).to_have_css("background-color", accent_colour)
    expect(player.page.locator("#next")).not_to_have_css("background-color", accent_colour)
