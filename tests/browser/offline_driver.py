"""Steps that the tests of offline play share."""

from playwright.sync_api import expect

READ_QUEUE = "Object.keys(localStorage).filter((key) => key.startsWith('queued '))"


def start_offline(driver, server, *names, **options):
    driver.open_game(*names or ("Ann", "Ben"), **options).wait_for_offline_play()
    server.kill()
    return driver.expect_text("No signal")


def wait_for_delivery(driver):
    expect(driver.page.locator(".provisional-note")).to_have_count(0)
    driver.wait_for_game()
    assert driver.page.evaluate(READ_QUEUE) == []
    return driver


def play_cards(driver, *entries):
    driver.open_round()
    if driver.button("Enter the cards").is_visible():
        driver.tap("Enter the cards")
    for table, hand in entries:
        driver.enter(table, hand)
    return driver


def choose_value(driver, points):
    return driver.tap_element(driver.page.get_by_role("button", name=f"Points: {points}").first)


def read_sheet(server):
    """Returns each game's saved scores, as the database has them."""
    return server.run_python(
        "from scorekeeper.models import Game\n"
        "games = Game.objects.order_by('pk')\n"
        "print([[saved.scores for saved in game.rounds.saved().order_by('position')] for game in games])"
    )
