import pytest
from django.utils import translation

from scorekeeper.formatting import format_money


@pytest.mark.parametrize(
    ("language", "hundredths", "currency", "expected"),
    [
        ("en", 150, None, "1.50"),
        ("en", -150, "EUR", "−€1.50"),
        ("de", 123_450, "EUR", "1.234,50\xa0€"),
        ("sv", 500, "SEK", "5,00\xa0kr"),
        ("en", 15_000, "JPY", "¥150"),
        ("en", 5_050, "JPY", "¥50.50"),
        ("en", 150, "KWD", "KWD1.500"),
        ("en", 150, "ZZZ", "ZZZ1.50"),
    ],
)
def test_money_has_the_symbol_and_decimals_of_its_currency(language, hundredths, currency, expected):
    with translation.override(language):
        assert format_money(hundredths, currency) == expected
