"""The stake of the rules picker, as money per point."""

from django import forms
from django.utils.translation import gettext

import rummy
from scorekeeper.formatting import format_money, get_minor_unit
from scorekeeper.forms.money import parse_amount, serialize_amount

MAX_STAKE = next(option.maximum for option in rummy.OPTIONS if option.name == "stake")


class AmbiguousStakeError(forms.ValidationError):
    """`readings` are the stakes that the text can mean, in hundredths."""

    def __init__(self, readings: tuple[int, int], currency: str | None) -> None:
        minor, major = (format_money(hundredths, currency) for hundredths in readings)
        message = gettext("Is the stake %(minor)s or %(major)s a point?")
        super().__init__(message, code="ambiguous", params={"minor": minor, "major": major})
        self.readings = readings


def parse_stake(text: str, currency: str | None) -> int:
    """Returns hundredths per point. Raises `forms.ValidationError` for invalid or ambiguous `text`."""
    amount = parse_amount(text, currency)
    if amount.hundredths > MAX_STAKE:
        message = gettext("The stake can be %(amount)s a point at most.")
        raise forms.ValidationError(message, code="max", params={"amount": format_money(MAX_STAKE, currency)})
    # Players say "5 a point" for five cents.
    if amount.hundredths and amount.is_bare_integer and get_minor_unit(currency) == 1:
        raise AmbiguousStakeError((amount.hundredths // 100, amount.hundredths), currency)
    return amount.hundredths


def serialize_stake(hundredths: int) -> str:
    """Always has decimals, so that it is unambiguous in any currency that is chosen later."""
    return serialize_amount(hundredths, None)
