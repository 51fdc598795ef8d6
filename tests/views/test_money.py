import re
from html import unescape

import pytest

from scorekeeper.models import Payment
from tests.game_driver import GameDriver
from tests.ledger_driver import add_payment, list_debts
from tests.page_text import get_page_text, submit_form


@pytest.fixture
def driver():
    """Ben owes Ann €1.00, and Cy owes her €4.00."""
    return GameDriver("Ann", "Ben", "Cy", stake=1, currency="EUR").play(500, 400, 100)


def list_paid_forms(client, driver):
    """Returns the hidden fields of each Mark as paid button."""
    forms = re.findall(r"<form\b.*?</form>", client.get(driver.group_url("money")).text, flags=re.DOTALL)
    pattern = r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"'
    return [dict(re.findall(pattern, unescape(form))) for form in forms if "mark-paid" in form]


def submit_payment(client, driver, fields, status=200, **overrides):
    return submit_form(client, driver.group_url("money"), status, **fields | overrides)


def test_the_page_says_who_owes_whom(client, driver):
    text = get_page_text(client, driver.group_url("money"))
    assert "Ben owes Ann €1.00" in text
    assert "Balances Ann +€5.00 Ben −€1.00 Cy −€4.00" in text


def test_a_group_without_stakes_is_told_how_to_set_one(client):
    assert "set a stake under Rules" in get_page_text(client, GameDriver().play(500, 0).group_url("money"))


def test_a_game_without_a_currency_shows_bare_amounts(client):
    driver = GameDriver(stake=1).play(500, 400)
    assert "Still owed Ben owes Ann 1.00" in get_page_text(client, driver.group_url("money"))


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("currency", ["EUR", "JPY", None])
def test_marking_a_debt_as_paid_clears_it(client, language, currency):
    driver = GameDriver(stake=1000, currency=currency).play(500, 0)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    submit_payment(client, driver, list_paid_forms(client, driver)[0])
    assert list_debts(driver.group) == []


def test_two_clients_can_mark_different_debts(client, driver):
    texts = [submit_payment(client, driver, fields) for fields in list_paid_forms(client, driver)]
    assert "All square" in texts[-1]


def test_a_part_payment_leaves_the_rest(client, driver):
    text = submit_payment(client, driver, list_paid_forms(client, driver)[1], amount="1,50")
    assert "Cy owes Ann €2.50" in text
    assert "Cy paid Ann €1.50" in text


def test_the_same_payment_from_two_clients_is_recorded_once(client, driver):
    first, second = (list_paid_forms(client, driver)[0] for _ in range(2))
    submit_payment(client, driver, first)
    assert "Already marked as paid: €1.00 from Ben to Ann" in submit_payment(client, driver, second)
    assert Payment.objects.count() == 1


def test_an_equal_instalment_is_recorded_after_the_first_was_seen(client, driver):
    for _ in range(2):
        submit_payment(client, driver, list_paid_forms(client, driver)[1], amount="1")
    assert ("Cy", "Ann", 200, "EUR") in list_debts(driver.group)


def test_another_amount_from_a_stale_page_is_not_recorded(client, driver):
    fields = list_paid_forms(client, driver)[1]
    submit_payment(client, driver, fields, amount="1")
    assert "€1.00 from Cy to Ann has just been marked as paid" in submit_payment(client, driver, fields)
    assert Payment.objects.count() == 1


def test_a_repeated_undo_restores_the_debt_once(client, driver):
    expected = list_debts(driver.group)
    payment = add_payment(driver.group, "Ben", "Ann", 100, "EUR")
    for _ in range(2):
        text = submit_form(client, driver.group_url("undo_payment", payment.pk))
    assert "Ben paid Ann €" not in text
    assert list_debts(driver.group) == expected


@pytest.mark.parametrize(
    ("overrides", "expected_error"),
    [
        ({"amount": "100"}, "more than the €1.00 that is owed"),
        ({"amount": "0"}, "more than nothing"),
        ({"amount": "-1"}, "Write an amount of money"),
        ({"amount": "$1"}, "doesn't match the currency"),
        ({"amount": "0.50", "currency": "JPY"}, "steps of ¥1"),
        ({"amount": "9" * 30, "owed": ""}, "too large"),
        ({"payer": ""}, "Choose who paid"),
        ({"last_seen_id": ""}, "out of date"),
    ],
)
def test_an_invalid_payment_is_refused(client, driver, overrides, expected_error):
    assert expected_error in submit_payment(
        client, driver, list_paid_forms(client, driver)[0], 422, **overrides
    )
    assert not Payment.objects.exists()


def test_nobody_pays_themselves(client, driver):
    fields = list_paid_forms(client, driver)[0]
    assert "two different players" in submit_payment(client, driver, fields, 422, payee=fields["payer"])


def test_older_payments_are_on_the_next_page(client, driver):
    for hundredths in range(1, 12):
        add_payment(driver.group, "Cy", "Ann", hundredths, "EUR")
    assert re.findall(r"Cy paid Ann (\S+)", get_page_text(client, driver.group_url("money"), page=2)) == [
        "€0.01"
    ]


def test_winnings_ignore_payments(client, driver):
    add_payment(driver.group, "Cy", "Ann", 400, "EUR")
    assert "Euro 1 game Ann +€5.00 Ben −€1.00 Cy −€4.00" in get_page_text(
        client, driver.group_url("winnings")
    )


def test_winnings_follow_the_filter(client, driver):
    assert "None of these games" in get_page_text(client, driver.group_url("winnings"), until="2001-01-01")
