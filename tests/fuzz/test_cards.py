from hypothesis import strategies as st

import rummy
from rummy.notation import english
from rummy.notation.languages import LANGUAGES, get_vocabulary
from tests.fuzz.runner import run_fuzzer

SYMBOLS = [*"23456789ajqkthscd♥♠♣♦-–,.:;/&()'\n🃏🂡\u0301\u200b\ufe0f²", "10", "jk", "..", "hand", "table"]


def build_text_strategy(language):
    vocabulary = get_vocabulary(language)
    words = [*vocabulary.words, *vocabulary.rank_codes, *vocabulary.suit_codes] if vocabulary else []
    parts = st.sampled_from(SYMBOLS) | st.sampled_from([*english.WORDS, *words]) | st.text(max_size=2)
    spaced_parts = st.tuples(parts, st.sampled_from([" ", " ", ""])).map("".join)
    texts = st.lists(spaced_parts, min_size=1, max_size=16).map("".join)
    return st.tuples(texts, st.just(language), st.sampled_from([None, 1, 2]))


def check_typed_cards(example):
    text, language, decks = example
    parsed = rummy.read_cards(text, decks=decks, language=language)
    groups = (*parsed.groups, *parsed.hand_groups, *parsed.table_groups)
    assert {card for group in groups for card in group} <= {*rummy.DECK, rummy.JOKER}
    assert all(
        part.removeprefix("hand: ").removeprefix("table: ") in text or part in text for part in parsed.unread
    )
    assert all(
        parsed.unread[ambiguity.unread_index].endswith(ambiguity.text) for ambiguity in parsed.ambiguities
    )
    try:
        cards = rummy.parse_cards(text, decks=decks, language=language)
    except rummy.NotationError:
        return
    assert (cards, parsed.unread) == (tuple(card for group in groups for card in group), ())


def test_any_text_gives_the_same_real_cards_in_both_parsers_or_is_reported():
    run_fuzzer(st.one_of(map(build_text_strategy, LANGUAGES)), check_typed_cards)
