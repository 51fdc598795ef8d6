"""Builds rounds from card notation or from a seed."""

from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from rummy import (
    DECK,
    JOKER,
    OPTIONS,
    Entry,
    InvalidRound,
    Rules,
    RulesError,
    parse_cards,
    read_cards,
    review_round,
    score_round,
)


def repeat_with_seeds(examples):
    """Runs a test with this many values of `seed`, the same ones every time."""
    deterministic = settings(derandomize=True, deadline=None, database=None, max_examples=examples)
    return lambda test: deterministic(given(seed=st.integers(0, 2**32))(test))


def build_entry(text, **details):
    """From "table / hand". A meld that is written between full stops was swiped."""
    table, _, hand = text.partition("/")
    swipes = read_cards(table).groups if "." in table else ()
    return Entry(parse_cards(table), parse_cards(hand), swipes=swipes, **details)


def build_entries(*seats):
    return [build_entry(seat) if isinstance(seat, str) else seat for seat in seats]


def format_cards(cards):
    return " ".join(str(getattr(card, "card", card)) for card in cards)


def list_scores(rules, entries):
    try:
        return sorted(reading.scores for reading in score_round(rules, entries))
    except InvalidRound:
        return []


def answer_questions(rules, entries, answer, **options):
    """The review after the function `answer` has answered every question."""
    answers = []
    while (review := review_round(rules, entries, answers, **options)).question:
        assert answer(review.question) not in answers
        answers.append(answer(review.question))
    return review


def generate_rules(rng, max_players=8):
    """Any playable combination of all the options, and a number of players."""
    while True:
        options = {option.name: _generate_value(option, rng) for option in OPTIONS}
        options["hand_size"] = rng.choice([None, None, 3, 5, 7, 10])
        options["teams"] *= rng.random() < 0.5
        rules, players = Rules(**options), rng.randint(2, max_players)
        try:
            rules.check(players)
        except RulesError:
            continue
        return rules, players


def _generate_value(option, rng):
    if option.kind == "flag":
        return rng.random() < 0.5
    if option.kind == "currency":
        return None
    if option.kind == "choice":
        return rng.choice(option.choices)[0]
    return rng.choice([getattr(Rules(), option.name), rng.randint(option.minimum, min(option.maximum, 50))])


def generate_ambiguous_round(rules, players, rng):
    """A few melds near the aces, so that most rounds have several readings or none."""
    pack = Counter([*DECK * rules.count_decks(players), *[JOKER] * rules.jokers])
    tables = [[] for _ in range(players)]
    suits = rng.sample("shcd", rng.randint(1, 2))
    for _ in range(rng.randint(1, 5)):
        start, size = (
            rng.choice([1, 1, 1, 2, 2, 3, 10, 11, 12, 12, 13]),
            rng.choice([3, 3, 3, 4, 4, 5, 6, 13]),
        )
        if rng.random() < 0.35:
            same_rank = [card for card in pack.elements() if card.rank == start]
            meld = rng.sample(same_rank, min(size, len(same_rank)))
        else:
            suit_cards = [card for card in DECK if card.suit == suits[start % len(suits)]] * 2
            meld = suit_cards[start - 1 : start - 1 + size]
        meld = [JOKER if rng.random() < 0.06 * pack[JOKER] or not pack[card] else card for card in meld]
        if Counter(meld) <= pack and len(meld) > 2:
            pack -= Counter(meld)
            opener, offset = rng.randrange(players), rng.randrange(len(meld) - 2)
            for index, card in enumerate(meld):
                tables[opener if offset <= index < offset + 3 else rng.randrange(players)].append(card)
    hands = rng.sample(list(pack.elements()), players)
    entries = [
        Entry(table, [hand], adjustment=rng.randint(-2, 2)) for table, hand in zip(tables, hands, strict=True)
    ]
    if rng.random() < 0.7:
        entries[0] = replace(entries[0], hand=(), all_at_once=rng.random() < 0.5)
    return entries
