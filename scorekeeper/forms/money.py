"""Amounts of money as users type them: "0.05", "0,05", "5c", "€1,200.50"."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from babel import numbers
from babel.core import get_global
from django import forms
from django.conf import settings
from django.utils.formats import get_format
from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.formatting import format_money, get_minor_unit

MINOR_UNIT_NAMES = frozenset(
    {
        "c",
        "¢",
        "ct",
        "cts",
        "cent",
        "cents",
        "centime",
        "centimes",
        "céntimo",
        "céntimos",
        "centavo",
        "centavos",
    }
    | {"p", "penny", "pence", "pennies", "öre", "øre", "ören", "rappen"}
)
_AMOUNT = re.compile(
    r"(?P<prefix>[^\d.,+−-]*)(?P<number>[.,]?\d(?:[\d.,'’ ]*\d)?)(?:[.,:]-|[.,])?(?P<suffix>\D*)"
)
_NUMBER = re.compile(
    r"(?P<units>\d*|[1-9]\d{0,2}(?P<separator>[.,'’ ])\d{3}(?:(?P=separator)\d{3})*)"
    r"(?:(?!(?P=separator))[.,](?P<decimals>\d+))?"
)
_AMBIGUOUS_NUMBER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class TypedAmount:
    hundredths: int
    is_bare_integer: bool  # it has neither decimals nor a unit


def parse_amount(text: str, currency: str | None) -> TypedAmount:
    """Raises `forms.ValidationError` unless `text` is one amount of `currency` in whole hundredths."""
    is_short = len(text) <= limits.MAX_SHORT_TEXT_LENGTH
    amount = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip()) if is_short else None
    number = _NUMBER.fullmatch(amount["number"]) if amount else None
    if not amount or not number or (amount["prefix"] and amount["suffix"]):
        raise _build_format_error(currency)
    units, decimals = number["units"], number["decimals"] or ""
    has_decimals = get_minor_unit(currency) == 1
    if _AMBIGUOUS_NUMBER.fullmatch(amount["number"]):
        if has_decimals:
            message = gettext("“%(text)s” can be read in two ways. Leave out the thousands separator.")
            raise forms.ValidationError(message, code="ambiguous", params={"text": amount["number"]})
        units, decimals = amount["number"], ""
    unit_name = (amount["prefix"] + amount["suffix"]).strip(" .").casefold()
    is_minor_unit = has_decimals and unit_name in MINOR_UNIT_NAMES
    if unit_name and not is_minor_unit:
        _validate_unit_name(unit_name, currency)
    digit_count = 0 if is_minor_unit else 2
    if decimals[digit_count:].strip("0"):
        raise build_minor_unit_error(currency)
    digits = re.sub(r"\D", "", units) + decimals[:digit_count].ljust(digit_count, "0")
    return TypedAmount(int(digits or 0), is_bare_integer=not (decimals or unit_name))


def serialize_amount(hundredths: int, currency: str | None) -> str:
    """Returns the text for an input field: no symbol and no thousands separator."""
    units, remainder = divmod(hundredths, 100)
    if get_minor_unit(currency) > 1 and not remainder:
        return str(units)
    return f"{units}{get_format('DECIMAL_SEPARATOR')}{remainder:02}"


def build_minor_unit_error(currency: str | None) -> forms.ValidationError:
    message = gettext("Amounts go in steps of %(amount)s.")
    amount = format_money(get_minor_unit(currency), currency)
    return forms.ValidationError(message, code="too_precise", params={"amount": amount})


def _build_format_error(currency: str | None) -> forms.ValidationError:
    example = serialize_amount(5 * get_minor_unit(currency), currency)
    message = gettext("Write an amount of money, such as %(example)s.")
    return forms.ValidationError(message, code="invalid", params={"example": example})


def _validate_unit_name(unit_name: str, currency: str | None) -> None:
    if currency and unit_name in _list_unit_names(currency):
        return
    if currency:
        message = gettext("“%(unit)s” doesn't match the currency, %(currency)s. Write just the amount.")
    else:
        message = gettext("“%(unit)s” needs a currency. Choose one, or write just the amount.")
    raise forms.ValidationError(message, code="unit", params={"unit": unit_name, "currency": currency})


@cache
def _list_unit_names(currency: str) -> frozenset[str]:
    """Returns the code, symbols and names of `currency` in every language of the application."""
    names = {currency}
    for language, _name in settings.LANGUAGES:
        symbol = numbers.get_currency_symbol(currency, language)
        names |= {symbol, symbol.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")}  # "CA$" is also written "$"
        for count in (1, 2):
            names.update(numbers.get_currency_name(currency, count, language).split())
    return frozenset(name.casefold() for name in names)


@cache
def list_current_currencies() -> list[str]:
    """Returns the ISO 4217 codes that are legal tender in some territory."""
    territories = get_global("territory_currencies")
    return sorted({code for name in territories for code in numbers.get_territory_currencies(name)})
