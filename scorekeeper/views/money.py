"""Settling up, and winnings. Only members see these."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from scorekeeper.db.transactions import read_snapshot
from scorekeeper.errors import StaleDataError
from scorekeeper.forms.history import GameListForm, PeriodFilterForm
from scorekeeper.forms.payments import PaymentForm
from scorekeeper.presenters.money import build_money_page, build_winnings_view, get_payment_parameters
from scorekeeper.selectors.balances import get_last_payment_id, load_accounts, load_payment_page
from scorekeeper.selectors.history import filter_games
from scorekeeper.selectors.winnings import load_winnings
from scorekeeper.services import payments
from scorekeeper.views.access import GET, POST, Access, Role, link_view
from scorekeeper.views.partials import capture_errors, render_page


@link_view(Role.GROUP, GET + POST)
def settle_up(request: HttpRequest, access: Access) -> HttpResponse:
    """POST records a payment."""
    form = PaymentForm(request.POST if request.method == "POST" else None, access.group)
    if form.is_valid():
        with capture_errors(form):
            _record_payment(request, access, form)
            return redirect(access.url("money"))
    # One snapshot, so that `last_payment_id` is exactly the last payment that the balances include.
    with read_snapshot():
        page = build_money_page(
            accounts=load_accounts(access.group),
            payments=load_payment_page(access.group, GameListForm(request.GET).get_page_number()),
            last_payment_id=get_last_payment_id(access.group),
        )
    return render(
        request, "money/money.html", {"page": page, "form": form}, status=422 if form.errors else 200
    )


def _record_payment(request: HttpRequest, access: Access, form: PaymentForm) -> None:
    values = {
        name: form.cleaned_data[name] for name in ("payer", "payee", "hundredths", "currency", "last_seen_id")
    }
    try:
        payment, is_new = payments.record_payment(group=access.group, **values)
    except StaleDataError as error:
        messages.error(request, str(error))
        return
    if is_new:
        message = gettext("Marked as paid: %(amount)s from %(payer)s to %(payee)s.")
    else:
        message = gettext("Already marked as paid: %(amount)s from %(payer)s to %(payee)s. It counts once.")
    messages.success(request, message % get_payment_parameters(payment))


@link_view(Role.GROUP, POST)
def undo_payment(request: HttpRequest, access: Access, payment_id: int) -> HttpResponse:
    payment = get_object_or_404(access.group.payments, pk=payment_id)
    payments.undo_payment(payment=payment)
    message = gettext("No longer marked as paid: %(amount)s from %(payer)s to %(payee)s.")
    messages.success(request, message % get_payment_parameters(payment))
    return redirect(access.url("money"))


@link_view(Role.GROUP)
def show_winnings(request: HttpRequest, access: Access) -> HttpResponse:
    form = PeriodFilterForm(request.GET, access.group)
    with read_snapshot():
        winnings = load_winnings(filter_games(access.group, form.get_criteria()))
        players = access.group.players.in_bulk()
    page = [build_winnings_view(item, players) for item in winnings]
    return render_page(request, "money/winnings.html", "results", page, form=form)
