"""What players still owe: their winnings less the recorded payments, separately for each currency."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import F, Max, Sum

from scorekeeper.formatting import get_minor_unit
from scorekeeper.models import Group, Payment, Player
from scorekeeper.selectors.winnings import load_winnings

PAYMENTS_PER_PAGE = 10


@dataclass(frozen=True)
class Debt:
    payer: Player
    payee: Player
    hundredths: int


@dataclass(frozen=True)
class Account:
    currency: str  # "" for games without one
    # Hundredths that each player is owed or, if negative, owes. They add up to 0.
    balances: dict[Player, int]
    debts: list[Debt]  # paying them all clears `balances`


def load_accounts(group: Group) -> list[Account]:
    """Returns an account for each currency of a game or a payment, the most recently played first."""
    totals = {item.currency: Counter(item.totals) for item in load_winnings(group.games.active())}
    payments = group.payments.active().values_list("currency", "payer", "payee").order_by("currency")
    for currency, payer_id, payee_id, hundredths in payments.annotate(Sum("hundredths")):
        currency_totals = totals.setdefault(currency, Counter())
        currency_totals[payer_id] += hundredths
        currency_totals[payee_id] -= hundredths
    players = group.players.in_bulk()
    accounts = []
    for currency, currency_totals in totals.items():
        # By name, because ids differ in an imported copy of the group.
        by_name = sorted(currency_totals.items(), key=lambda item: players[item[0]].key)
        rounded = round_balances(dict(by_name), get_minor_unit(currency))
        balances = {players[player_id]: hundredths for player_id, hundredths in rounded.items()}
        accounts.append(Account(currency, balances, compute_debts(balances)))
    return accounts


def round_balances(balances: Mapping[int, int], unit: int) -> dict[int, int]:
    """Rounds `balances` to multiples of `unit` by largest remainder, so that they still add up to 0."""
    rounded = {player_id: balance - balance % unit for player_id, balance in balances.items()}
    by_remainder = sorted(balances, key=lambda player_id: -(balances[player_id] % unit))
    for player_id in by_remainder[: -sum(rounded.values()) // unit]:
        rounded[player_id] += unit
    return rounded


def compute_debts(balances: Mapping[Player, int]) -> list[Debt]:
    """Returns fewer debts than there are players.

    Debtors and creditors are matched in the order of `balances` and not by amount, so that paying one
    debt, in whole or in part, leaves the others unchanged.
    """
    remaining = dict(balances)
    payers = deque(player for player, balance in balances.items() if balance < 0)
    payees = deque(player for player, balance in balances.items() if balance > 0)
    debts = []
    while payers and payees:
        payer, payee = payers[0], payees[0]
        hundredths = min(-remaining[payer], remaining[payee])
        debts.append(Debt(payer, payee, hundredths))
        remaining[payer] += hundredths
        remaining[payee] -= hundredths
        if not remaining[payer]:
            payers.popleft()
        if not remaining[payee]:
            payees.popleft()
    return debts


def get_last_payment_id(group: Group) -> int:
    """Returns 0 if `group` has no payment."""
    return int(group.payments.aggregate(last_id=Max("pk", default=0))["last_id"])


def load_payment_page(group: Group, page_number: int) -> Page[Payment]:
    """Returns payments that are not undone, newest first. Those between merged players are omitted."""
    payments = group.payments.active().exclude(payer=F("payee")).select_related("payer", "payee")
    page = Paginator(payments.order_by("-paid_at", "-pk"), PAYMENTS_PER_PAGE).get_page(page_number)
    page.object_list = list(page.object_list)
    return page
