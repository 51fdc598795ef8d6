import pytest

from rummy import Rules, RulesError


@pytest.mark.parametrize("currency", ["", "eur", "EURO", "€", "EUR\n", 978, False])
def test_a_currency_is_three_capital_letters(currency):
    with pytest.raises(RulesError, match="three capital letters"):
        Rules(currency=currency)


def test_a_currency_is_stored_with_the_rules():
    assert Rules.from_dict(Rules(currency="SEK").to_dict()).currency == "SEK"


def test_a_currency_is_not_a_house_rule():
    assert Rules(stake=1, currency="GBP").title(2) == Rules(stake=1).title(2)


def test_a_stake_is_not_a_house_rule():
    assert Rules(stake=5).title(2) == "Standard"
