import json

import pytest

from scorekeeper.live.snapshots import get_snapshot
from scorekeeper.services import rounds
from tests.game_driver import GameDriver

pytestmark = pytest.mark.django_db


@pytest.fixture
def driver():
    return GameDriver().play(10, 20).play(30, 40).play(5, 5)


def get_shared_state(driver, correction_id=None):
    return json.loads(get_snapshot(driver.id, correction_id=correction_id).play)


def start_correction(driver, position):
    return rounds.start_correction(game_id=driver.id, position=position).pk


def test_open_corrections_add_nothing_to_the_shared_state(driver):
    expected = get_shared_state(driver) | {"revision": 0}
    for position in (1, 2, 3):
        start_correction(driver, position)
    assert get_shared_state(driver) | {"revision": 0} == expected


def test_state_has_only_the_correction_that_was_asked_for(driver):
    first_id = start_correction(driver, 1)
    start_correction(driver, 2)
    drafts = get_shared_state(driver, first_id)["drafts"]
    assert [(draft["number"], draft["correcting"]) for draft in drafts] == [(4, False), (1, True)]


def test_correction_of_another_game_is_not_included(driver):
    other_id = start_correction(GameDriver().play(1, 2), 1)
    assert get_shared_state(driver, other_id) == get_shared_state(driver)


def test_correction_is_listed_while_it_differs_from_its_round(driver):
    correction_id = start_correction(driver, 2)
    driver.put(0, 35)
    assert get_shared_state(driver)["corrections"] == [{"id": correction_id, "number": 2}]
    driver.put(0, 30)
    assert get_shared_state(driver)["corrections"] == []


def test_late_entry_makes_a_correction_modified():
    driver = GameDriver()
    late_operation = driver.build_put(0, 60)
    correction_id = start_correction(driver.play(45, 5), 1)
    driver.send(late_operation, client="guest")
    assert get_shared_state(driver)["corrections"] == [{"id": correction_id, "number": 1}]
