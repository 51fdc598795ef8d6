from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.models import Game
from scorekeeper.selectors.balances import compute_debts, load_payment_page, round_balances
from scorekeeper.selectors.winnings import load_winnings
from scorekeeper.services import history, rounds
from scorekeeper.services.players import merge_players
from scorekeeper.services.purge import purge_expired_data
from tests.game_driver import GameDriver
from tests.ledger_driver import add_payment, list_debts

BALANCES = st.lists(st.integers(-1000, 1000), max_size=7).map(
    lambda rest: dict(enumerate([*rest, -sum(rest)]))
)


@pytest.fixture
def driver(db):
    """Ben owes Ann 1.00."""
    return GameDriver(stake=1).play(500, 400)


def merge_by_name(group, source_name, target_name):
    merge_players(source=group.players.get(name=source_name), target=group.players.get(name=target_name))


def pay_debt(balances, debt, hundredths):
    balances[debt.payer] += hundredths
    balances[debt.payee] -= hundredths


@given(BALANCES)
def test_paying_every_debt_clears_the_balances(balances):
    for debt in compute_debts(balances):
        pay_debt(balances, debt, debt.hundredths)
    assert not any(balances.values())


@given(BALANCES)
def test_paying_one_debt_leaves_the_others_unchanged(balances):
    debts = compute_debts(balances)
    for debt in debts:
        remaining = dict(balances)
        pay_debt(remaining, debt, debt.hundredths)
        assert compute_debts(remaining) == [other for other in debts if other != debt]


@given(BALANCES)
def test_rounded_balances_are_near_whole_units_that_add_up_to_zero(balances):
    rounded = round_balances(balances, 100)
    assert sum(rounded.values()) == 0
    assert all(value % 100 == 0 and abs(value - balances[key]) < 100 for key, value in rounded.items())


def test_games_in_one_currency_are_netted(driver):
    GameDriver(group=driver.group, stake=2).play(480, 500)
    assert list_debts(driver.group) == [("Ben", "Ann", 60, "")]


def test_currencies_are_never_added(driver):
    GameDriver(group=driver.group, stake=1, currency="EUR").play(480, 500)
    add_payment(driver.group, "Ann", "Ben", 5, "EUR")
    assert list_debts(driver.group) == [("Ann", "Ben", 15, "EUR"), ("Ben", "Ann", 100, "")]


def test_partners_owe_whole_yen(db):
    group = GameDriver(*"ABCD", teams=2, stake=100, currency="JPY").play(250, 200, 250, 199).group
    debts = list_debts(group)
    assert all(hundredths % 100 == 0 for _payer, _payee, hundredths, _currency in debts)
    for debt in debts:
        add_payment(group, *debt)
    assert len(debts) > 1
    assert list_debts(group) == []


def test_a_correction_after_a_payment_leaves_the_difference(driver):
    add_payment(driver.group, "Ben", "Ann", 100)
    rounds.start_correction(game_id=driver.id, position=1)
    driver.play(500, 430)
    assert list_debts(driver.group) == [("Ann", "Ben", 30, "")]


def test_a_payment_for_a_deleted_game_is_owed_back(driver):
    add_payment(driver.group, "Ben", "Ann", 100)
    history.delete_game(game=driver.game)
    assert list_debts(driver.group) == [("Ann", "Ben", 100, "")]


def test_purging_a_game_keeps_players_who_have_a_payment(driver):
    group = driver.group
    add_payment(group, "Ben", "Ann", 100)
    Game.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    purge_expired_data()
    assert not Game.objects.exists()
    assert list_debts(group) == [("Ann", "Ben", 100, "")]


def test_a_merge_moves_payments_made_and_received(driver):
    GameDriver("Annie", "Benny", group=driver.group, stake=1).play(500, 450)
    add_payment(driver.group, "Benny", "Annie", 20)
    merge_by_name(driver.group, "Benny", "Ben")
    merge_by_name(driver.group, "Annie", "Ann")
    assert list_debts(driver.group) == [("Ben", "Ann", 130, "")]


def test_a_payment_between_merged_players_cancels_out(driver):
    GameDriver("Ann", "Benny", group=driver.group, stake=1).play(450, 500)
    add_payment(driver.group, "Ben", "Benny", 50)
    merge_by_name(driver.group, "Benny", "Ben")
    assert list_debts(driver.group) == [("Ben", "Ann", 50, "")]
    assert load_payment_page(driver.group, 1).object_list == []


def test_running_totals_follow_the_games_with_a_stake(driver):
    GameDriver(group=driver.group).play(0, 500)
    GameDriver(group=driver.group, stake=1).play(470, 500)
    (winnings,) = load_winnings(driver.group.games.all())
    assert list(winnings.running_totals.values()) == [[0, 100, 70], [0, -100, -70]]


def test_debts_do_not_depend_on_the_order_in_which_players_were_created(db):
    group = GameDriver("Di", "Ben", stake=1).play(500, 400).group
    GameDriver("Ann", "Cy", group=group, stake=1).play(500, 400)
    assert list_debts(group) == [("Ben", "Ann", 100, ""), ("Cy", "Di", 100, "")]
