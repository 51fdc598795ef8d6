"""View models of the pages for settling up and for winnings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from django.core.paginator import Page
from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.formatting import format_list, format_money, get_locale, isolate_text
from scorekeeper.forms.money import serialize_amount
from scorekeeper.models import Payment, Player
from scorekeeper.presenters.charts import Chart, Series, build_line_chart
from scorekeeper.presenters.stakes import get_currency_name
from scorekeeper.selectors.balances import Account, Debt
from scorekeeper.selectors.winnings import Winnings

MIN_CHART_GAME_COUNT = 2


@dataclass(frozen=True)
class AmountRow:
    player: Player
    amount: str  # signed
    is_negative: bool


@dataclass(frozen=True)
class DebtRow:
    debt: Debt
    amount: str
    field_value: str


@dataclass(frozen=True)
class AccountView:
    currency: str
    currency_name: str
    debts: Sequence[DebtRow]
    balances: Sequence[AmountRow]  # without those of 0


@dataclass(frozen=True)
class MoneyPage:
    accounts: Sequence[AccountView]
    payments: Page[Payment]
    last_payment_id: int
    players: Sequence[Player]  # those who have played for money


@dataclass(frozen=True)
class WinningsView:
    currency_name: str
    game_count: int
    rows: Sequence[AmountRow]
    chart: Chart | None


def build_money_page(accounts: Sequence[Account], payments: Page[Payment], last_payment_id: int) -> MoneyPage:
    players = {player for account in accounts for player in account.balances}
    views = [_build_account_view(account) for account in accounts]
    views.sort(key=lambda view: not view.debts)
    return MoneyPage(views, payments, last_payment_id, sorted(players, key=attrgetter("key")))


def build_winnings_view(winnings: Winnings, players: Mapping[int, Player]) -> WinningsView:
    totals = {players[player_id]: total for player_id, total in winnings.totals.items()}
    has_chart = winnings.game_count >= MIN_CHART_GAME_COUNT
    return WinningsView(
        currency_name=_describe_currency(winnings.currency),
        game_count=winnings.game_count,
        rows=_list_amount_rows(totals, winnings.currency),
        chart=_build_chart(winnings, totals) if has_chart else None,
    )


def get_payment_parameters(payment: Payment) -> dict[str, str]:
    """Returns the values for a sentence about `payment`."""
    return {
        "payer": isolate_text(payment.payer),
        "payee": isolate_text(payment.payee),
        "amount": format_money(payment.hundredths, payment.currency),
    }


def _build_account_view(account: Account) -> AccountView:
    currency = account.currency
    debts = [
        DebtRow(debt, format_money(debt.hundredths, currency), serialize_amount(debt.hundredths, currency))
        for debt in account.debts
    ]
    balances = {player: balance for player, balance in account.balances.items() if balance}
    return AccountView(currency, _describe_currency(currency), debts, _list_amount_rows(balances, currency))


def _describe_currency(currency: str) -> str:
    return get_currency_name(currency, get_locale()) if currency else gettext("No currency")


def _list_amount_rows(amounts: Mapping[Player, int], currency: str) -> list[AmountRow]:
    return [
        AmountRow(player, "+" * (amount > 0) + format_money(amount, currency), is_negative=amount < 0)
        for player, amount in sorted(amounts.items(), key=lambda item: (-item[1], item[0].key))
    ]


def _build_chart(winnings: Winnings, totals: Mapping[Player, int]) -> Chart:
    """Covers the `MAX_PLAYERS` largest absolute `totals`."""
    format_value = partial(format_money, currency=winnings.currency)
    players = sorted(totals, key=lambda player: -abs(totals[player]))[: limits.MAX_PLAYERS]
    series = [
        Series(player.name, player.colour, winnings.running_totals[player.pk], player.emoji)
        for player in players
    ]
    final_totals = format_list(f"{isolate_text(player)} {format_value(totals[player])}" for player in players)
    title = gettext("Money, game by game: %(totals)s") % {"totals": final_totals}
    return build_line_chart(title, series, format_value=format_value)
