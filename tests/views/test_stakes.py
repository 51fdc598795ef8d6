import re

import pytest

from scorekeeper.models import Game, HouseRules
from tests.game_driver import GameDriver
from tests.ledger_driver import list_debts
from tests.page_text import get_page_text, submit_form
from tests.transfer.round_trip import assert_round_trip

PLAYERS = {"player": ["Ann", "Ben"]}


def get_stake():
    rules = Game.objects.latest("pk").rules
    return rules.stake, rules.currency


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"stake_amount": "0,05", "currency": "eur"}, (5, "EUR")),
        ({"stake_amount": "5c"}, (5, None)),
        ({"stake": "5"}, (5, None)),
        ({"switch": "penny-a-point", "currency": "GBP"}, (1, "GBP")),
        ({"switch": "penny-a-point", "stake_amount": "0"}, (0, None)),
    ],
)
def test_a_new_game_stores_its_stake(client, fields, expected):
    submit_form(client, "/", **PLAYERS, **fields)
    assert get_stake() == expected


@pytest.mark.parametrize(
    ("fields", "expected_error"),
    [
        ({"stake_amount": "5", "currency": "EUR"}, "Is the stake €0.05 or €5.00 a point?"),
        ({"stake_amount": "0.05", "currency": "ZZZ"}, "Choose “Currency” from its list."),
        ({"stake_amount": "0.05", "stake": "6"}, "Give the stake only once."),
    ],
)
def test_an_unclear_stake_starts_no_game(client, fields, expected_error):
    assert expected_error in submit_form(client, "/", 422, **PLAYERS, **fields)
    assert not Game.objects.exists()


def test_the_next_game_is_offered_the_last_stake(client):
    markup = client.get(GameDriver(stake=5, currency="NOK").group_url("link")).text
    assert re.search(r'name="stake_amount"\s+value="0.05"', markup)
    assert '<option value="NOK" selected>' in markup


def test_the_hundredths_field_overrides_the_last_stake(client):
    submit_form(client, GameDriver(stake=5, currency="EUR").group_url("start"), **PLAYERS, stake="2")
    assert get_stake() == (2, "EUR")


def test_saved_rules_keep_the_currency(client):
    submit_form(client, "/", **PLAYERS, stake_amount="0.10", currency="SEK", save_as="Ours")
    assert HouseRules.objects.get().recipe.options == {"stake": 10, "currency": "SEK"}


def test_the_rules_page_states_the_stake_in_its_currency(client):
    text = get_page_text(client, GameDriver(stake=1, currency="GBP").url("rules"))
    assert "£0.01 for every point" in text
    assert "house rules" not in text


def test_a_rule_change_previews_the_stake_as_money(client):
    driver = GameDriver(stake=1).play(10, 20)
    text = submit_form(client, driver.url("change_rules"), stake_amount="5c", currency="EUR")
    assert re.search(r"Stake per point.{1,5}0\.01.{1,12}€0\.05", text)


def set_currency(client, driver, currency):
    submit_form(client, driver.url("change_rules"), currency=currency, apply=driver.game.sheet_revision)


def test_a_finished_game_can_be_given_a_currency(client):
    driver = GameDriver(stake=1).play(500, 400)
    set_currency(client, driver, "EUR")
    assert list_debts(assert_round_trip(driver.group)) == [("Ben", "Ann", 100, "EUR")]


def test_a_currency_can_be_removed(client):
    driver = GameDriver(stake=1, currency="EUR").play(500, 400)
    set_currency(client, driver, "")
    assert list_debts(assert_round_trip(driver.group)) == [("Ben", "Ann", 100, "")]


def test_undo_reverts_a_change_of_currency(client):
    driver = GameDriver(stake=1).play(500, 400)
    set_currency(client, driver, "EUR")
    submit_form(client, driver.url("undo", driver.last_activity.pk))
    assert list_debts(driver.group) == [("Ben", "Ann", 100, "")]
