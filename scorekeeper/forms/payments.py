"""The form that records a payment."""

from typing import override

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from scorekeeper.formatting import format_money, get_minor_unit
from scorekeeper.forms.money import build_minor_unit_error, parse_amount
from scorekeeper.models import Group
from scorekeeper.models.payment import MAX_PAYMENT_HUNDREDTHS

RELOAD_ERROR = gettext_lazy("That form was out of date. Check it, and send it again.")
RELOAD_ERRORS = dict.fromkeys(("required", "invalid", "min_value", "max_value"), RELOAD_ERROR)


class PaymentForm(forms.Form):
    """`cleaned_data["hundredths"]` is the parsed `amount`."""

    amount = forms.CharField(required=False)
    currency = forms.RegexField(r"\A[A-Z]{3}\Z", required=False, error_messages=RELOAD_ERRORS)
    # The debt that `amount` is a part of, in hundredths. A larger amount is probably a typing error.
    owed = forms.IntegerField(required=False, min_value=1, error_messages=RELOAD_ERRORS)
    last_seen_id = forms.IntegerField(min_value=0, error_messages=RELOAD_ERRORS)

    def __init__(self, data: QueryDict | None, group: Group) -> None:
        super().__init__(data)
        for name, message in (
            ("payer", gettext("Choose who paid.")),
            ("payee", gettext("Choose who was paid.")),
        ):
            error_messages = dict.fromkeys(("required", "invalid_choice"), message)
            self.fields[name] = forms.ModelChoiceField(group.players.all(), error_messages=error_messages)

    @override
    def clean(self) -> None:
        if self.errors:
            return
        currency, owed = self.cleaned_data["currency"], self.cleaned_data["owed"]
        hundredths = parse_amount(self.cleaned_data["amount"], currency).hundredths
        if hundredths % get_minor_unit(currency):
            raise build_minor_unit_error(currency)
        if not hundredths:
            raise forms.ValidationError(gettext("A payment must be more than nothing."), code="min")
        if hundredths > MAX_PAYMENT_HUNDREDTHS:
            raise forms.ValidationError(gettext("That amount is too large."), code="max")
        if owed and hundredths > owed:
            message = gettext(
                "That is more than the %(amount)s that is owed. If it is right, record it here."
            )
            raise forms.ValidationError(
                message, code="excess", params={"amount": format_money(owed, currency)}
            )
        self.cleaned_data["hundredths"] = hundredths
