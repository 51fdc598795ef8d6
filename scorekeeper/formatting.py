"""Formats numbers, lists, names and cards for display in the active language."""

import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from babel import Locale, UnknownLocaleError, numbers
from django.utils.formats import get_format, number_format
from django.utils.translation import get_language, gettext, ngettext, pgettext

import rummy

MIN_GROUPED_NUMBER = 10_000  # the first with thousands separators
FIRST_STRONG_ISOLATE = "\u2068"
POP_DIRECTIONAL_ISOLATE = "\u2069"
# Right-to-left letters and digits, and the controls that change the direction of what follows.
REORDERING_CLASSES = frozenset({"R", "AL", "AN", "RLE", "RLO", "RLI", "LRE", "LRO", "LRI", "FSI"})


def format_number(points: int | None) -> str:
    if points is None:
        return "–"
    digits = str(abs(points))
    if abs(points) >= MIN_GROUPED_NUMBER:
        digits = number_format(abs(points), force_grouping=True)
    return f"−{digits}" if points < 0 else digits


def format_signed(points: int | None) -> str:
    return f"+{format_number(points)}" if points and points > 0 else format_number(points)


def format_money(hundredths: int, currency: str | None = None) -> str:
    """Returns "€1.50", "¥150", or "1.50" without a `currency`. It never rounds."""
    sign = "−" if hundredths < 0 else ""
    if not currency:
        units, remainder = divmod(abs(hundredths), 100)
        return f"{sign}{format_number(units)}{get_format('DECIMAL_SEPARATOR')}{remainder:02}"
    amount = Decimal(abs(hundredths)).scaleb(-2)
    # Without `currency_digits`, the locale's pattern gives two decimals.
    is_payable = hundredths % get_minor_unit(currency) == 0
    return sign + numbers.format_currency(amount, currency, locale=get_locale(), currency_digits=is_payable)


def get_minor_unit(currency: str | None) -> int:
    """Returns the smallest amount that can be paid in `currency`, in hundredths: 1, or 100 for JPY."""
    return 100 if currency and numbers.get_currency_precision(currency) == 0 else 1


def get_locale() -> Locale:
    """Returns the CLDR locale of the active language, or English if CLDR has none."""
    return _parse_locale(get_language())


@cache
def _parse_locale(language: str) -> Locale:
    try:
        return Locale.parse(language, sep="-")
    except UnknownLocaleError, ValueError:
        return Locale("en")


def format_ordinal(number: int) -> str:
    """Returns "1st". The suffix agrees with the language's word for a place in a ranking."""
    last_digit = 0 if number % 100 in (11, 12, 13) else number % 10
    if number == 1:
        template = pgettext("ordinal 1", "%(number)dst")
    elif last_digit == 1:
        template = pgettext("ordinal 21, 31, ...", "%(number)dst")
    elif last_digit == 2:
        template = pgettext("ordinal 2, 22, ...", "%(number)dnd")
    elif last_digit == 3:
        template = pgettext("ordinal 3, 23, ...", "%(number)drd")
    else:
        template = pgettext("other ordinals", "%(number)dth")
    return template % {"number": number}


def format_list(items: Iterable[object]) -> str:
    """Returns "Ann, Ben and Cleo". Each item is isolated, as by `isolate_text`."""
    *first, last = [isolate_text(item) for item in items] or [""]
    if not first:
        return last
    return gettext("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last}


def isolate_text(value: object) -> str:
    """Returns `value` as text that cannot reorder the numbers and arrows around it.

    Left-to-right text is returned unchanged, so that it carries no invisible characters when it is copied.
    """
    text = str(value)
    if text.isascii() or REORDERING_CLASSES.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"{FIRST_STRONG_ISOLATE}{text}{POP_DIRECTIONAL_ISOLATE}"


def translate_message(message: rummy.Message) -> str:
    return message.render(gettext, ngettext)


def format_card(card: rummy.Card) -> str:
    """Returns the short form of `card`: "Q♥", or "D♥" in German."""
    return translate_message(card.symbol_message)


def format_rank(card: rummy.Card) -> str:
    """Returns the rank as it is printed on `card`: "Q", or "D" in German."""
    return card.rank_label if card.is_joker else format_card(card).replace(card.suit_symbol, "")


def get_notation_language() -> str:
    """Returns the language in which to parse typed cards: the active one, if it has a word list."""
    language = get_language()
    return language if language in rummy.LANGUAGES else "en"
