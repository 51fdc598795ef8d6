"""The stake and currency fields of the rules picker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from babel import Locale, numbers
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from scorekeeper.formatting import format_money, get_locale
from scorekeeper.forms.money import list_current_currencies
from scorekeeper.forms.rules import RulesForm
from scorekeeper.forms.stakes import AmbiguousStakeError, serialize_stake

COMMON_CURRENCIES = ("USD", "EUR", "GBP", "CAD", "AUD", "CHF", "SEK", "MXN")


@dataclass(frozen=True)
class StakeInput:
    value: str  # "" unless it overrides the switches
    standard_value: str
    currency_options: SafeString
    errors: Sequence[str]
    readings: Sequence[tuple[str, str]]  # the value and label of each meaning of an ambiguous `value`


def build_stake_input(form: RulesForm, values: Mapping[str, list[str]]) -> StakeInput:
    currency = "" if "currency" in form.errors else values.get("currency", [""])[-1].strip().upper()
    errors = form.errors.as_data().get("stake_amount", [])
    return StakeInput(
        value=values.get("stake_amount", [""])[-1].strip(),
        standard_value=serialize_stake(0),
        currency_options=_render_currency_options(get_locale(), currency, gettext("Other currencies")),
        errors=[message for error in errors for message in error.messages],
        readings=[
            (serialize_stake(hundredths), format_money(hundredths, currency))
            for error in errors
            if isinstance(error, AmbiguousStakeError)
            for hundredths in error.readings
        ],
    )


def get_currency_name(currency: str, locale: Locale) -> str:
    name = numbers.get_currency_name(currency, locale=locale)
    return name[:1].upper() + name[1:]


@lru_cache(maxsize=64)
def _render_currency_options(locale: Locale, selected: str, others_label: str) -> SafeString:
    """Cached, because a template loop over 150 options would double the time to render Home."""

    def render_options(codes: Sequence[str]) -> SafeString:
        rows = (
            (code, " selected" * (code == selected), code, get_currency_name(code, locale)) for code in codes
        )
        return format_html_join("", '<option value="{}"{}>{} · {}</option>', rows)

    first_codes = [code for code in dict.fromkeys((selected, *COMMON_CURRENCIES)) if code]
    other_codes = [code for code in list_current_currencies() if code not in first_codes]
    markup = '{}<optgroup label="{}">{}</optgroup>'
    return format_html(markup, render_options(first_codes), others_label, render_options(other_codes))
