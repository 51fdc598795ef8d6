"""Records and undoes payments between the players of a group."""

from django.utils import timezone
from django.utils.translation import gettext

from scorekeeper.db.transactions import write_transaction
from scorekeeper.errors import StaleDataError, ValidationError
from scorekeeper.formatting import format_money, isolate_text
from scorekeeper.models import Group, Payment, Player


def record_payment(
    *, group: Group, payer: Player, payee: Player, hundredths: int, currency: str, last_seen_id: int
) -> tuple[Payment, bool]:
    """Returns the payment, and whether it is new. `last_seen_id` is the last payment id that the client saw.

    An equal payment that the client has not seen is the same one, from a repeated request or another client.
    Raises `StaleDataError` for an unseen payment between the same players with another amount.
    """
    with write_transaction(group):
        if group.players.filter(pk__in=[payer.pk, payee.pk]).count() != 2:
            raise ValidationError(gettext("Choose two different players of this group."))
        payments = group.payments.active().filter(payer=payer, payee=payee, currency=currency)
        unseen = list(payments.filter(pk__gt=last_seen_id).order_by("pk"))
        for payment in unseen:
            if payment.hundredths == hundredths:
                return payment, False
        if unseen:
            message = gettext(
                "%(amount)s from %(payer)s to %(payee)s has just been marked as paid, so yours is not "
                "recorded. Check what is still owed."
            )
            amount = format_money(sum(payment.hundredths for payment in unseen), currency)
            names = {"payer": isolate_text(payer), "payee": isolate_text(payee)}
            raise StaleDataError(message % {"amount": amount, **names})
        return group.payments.create(payer=payer, payee=payee, hundredths=hundredths, currency=currency), True


def undo_payment(*, payment: Payment) -> None:
    """A repeat changes nothing."""
    with write_transaction(payment.group_id):
        Payment.objects.active().filter(pk=payment.pk).update(undone_at=timezone.now())
