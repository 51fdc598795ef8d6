"""Creates seasons and payments, and reads tables and debts as plain values."""

from datetime import date

from scorekeeper.selectors.balances import get_last_payment_id, load_accounts
from scorekeeper.selectors.season_table import load_season_table
from scorekeeper.services.payments import record_payment
from scorekeeper.services.seasons import create_season


def add_season(group, name="League", first_day="2000-01-01", last_day=None):
    last_day = last_day and date.fromisoformat(last_day)
    return create_season(group=group, name=name, first_day=date.fromisoformat(first_day), last_day=last_day)


def add_payment(group, payer_name, payee_name, hundredths, currency=""):
    payment, _is_new = record_payment(
        group=group,
        payer=group.players.get(name=payer_name),
        payee=group.players.get(name=payee_name),
        hundredths=hundredths,
        currency=currency,
        last_seen_id=get_last_payment_id(group),
    )
    return payment


def list_debts(group):
    """Returns (payer name, payee name, hundredths, currency) for each debt."""
    return [
        (debt.payer.name, debt.payee.name, debt.hundredths, account.currency)
        for account in load_accounts(group)
        for debt in account.debts
    ]


def list_table_rows(season):
    """Returns (rank, name, points) for each row."""
    return [(rank, result.player.name, result.points) for rank, result in load_season_table(season).rows]
