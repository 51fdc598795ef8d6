import pytest
from django import forms

from scorekeeper.forms.money import list_current_currencies, parse_amount
from scorekeeper.forms.stakes import AmbiguousStakeError, parse_stake


@pytest.mark.parametrize(
    ("text", "currency", "expected"),
    [
        *(
            (text, "", 5)
            for text in ("0.05", "0,05", ".05", " 5c ", "5 cents", "5¢", "5p", "0.050", "０．０５")
        ),
        *((text, "EUR", 150) for text in ("1.5", "1,50 €", "€1.50", "EUR 1.50", "1.50 euros", "150 ct.")),
        *((text, "EUR", 120_050) for text in ("1,200.50", "1.200,50", "1\u202f200,50", "1'200.50")),
        ("1,200,000", "USD", 120_000_000),
        ("$2", "CAD", 200),
        ("5 kr", "SEK", 500),
        ("5:-", "SEK", 500),
        ("50 öre", "SEK", 50),
        ("1,200", "JPY", 120_000),
        ("¥5", "JPY", 500),
    ],
)
def test_an_amount_is_read_as_people_type_it(text, currency, expected):
    assert parse_amount(text, currency).hundredths == expected


@pytest.mark.parametrize(
    ("text", "currency", "expected_code"),
    [
        *(
            (text, "EUR", "invalid")
            for text in ("", "five", "-5", "−5", "1.2.3", "1 2", "1e3", "€5c", "9" * 61)
        ),
        ("1,200", "EUR", "ambiguous"),
        ("1.200", "", "ambiguous"),
        ("0.005", "EUR", "too_precise"),
        ("0.5c", "EUR", "too_precise"),
        ("$5", "EUR", "unit"),
        ("€5", "", "unit"),
        ("5-", "EUR", "unit"),
        ("5c", "JPY", "unit"),
    ],
)
def test_an_unclear_amount_is_refused_with_its_cause(text, currency, expected_code):
    with pytest.raises(forms.ValidationError) as raised:
        parse_amount(text, currency)
    assert raised.value.code == expected_code


def test_a_bare_integer_stake_has_two_readings():
    with pytest.raises(AmbiguousStakeError) as raised:
        parse_stake("5", "EUR")
    assert raised.value.messages == ["Is the stake €0.05 or €5.00 a point?"]
    assert raised.value.readings == (5, 500)


@pytest.mark.parametrize(
    ("text", "currency", "expected"),
    [("0", "EUR", 0), ("5", "JPY", 500), ("€5", "EUR", 500), ("5.00", "", 500)],
)
def test_an_integer_stake_with_one_reading_is_accepted(text, currency, expected):
    assert parse_stake(text, currency) == expected


def test_a_stake_above_the_maximum_is_refused():
    with pytest.raises(forms.ValidationError, match=r"€100\.00 a point at most"):
        parse_stake("100.01", "EUR")


def test_withdrawn_currencies_and_metals_are_not_offered():
    assert {"EUR", "JPY", "DEM", "XAU"} & set(list_current_currencies()) == {"EUR", "JPY"}
