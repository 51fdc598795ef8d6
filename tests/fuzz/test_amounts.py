from django import forms
from hypothesis import strategies as st

from scorekeeper.forms.money import parse_amount, serialize_amount
from tests.fuzz.runner import run_fuzzer

PARTS = [*"0015900.,.,' -−:%€$£c²٣\u0301", "000", "kr", "cents", "EUR", "1e3", "9" * 9]
TEXTS = st.lists(st.sampled_from(PARTS), max_size=6).map("".join)


def check_amount(example):
    text, currency = example
    try:
        hundredths = parse_amount(text, currency).hundredths
    except forms.ValidationError:
        return
    serialized = serialize_amount(hundredths, currency)
    assert parse_amount(serialized, currency).hundredths == hundredths >= 0


def test_any_text_is_refused_or_gives_an_amount_that_round_trips():
    run_fuzzer(st.tuples(TEXTS, st.sampled_from([None, "EUR", "USD", "SEK", "JPY"])), check_amount)
