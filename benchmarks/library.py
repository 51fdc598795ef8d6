"""Times the rules library on freshly simulated rounds.

Times are CPU time, so other work on the machine disturbs them little.
"""

from dataclasses import replace
from functools import partial
from random import Random
from statistics import median, quantiles

from benchmarks import every_score
from benchmarks.every_score import measure_milliseconds
from rummy import DECK, JOKER, Entry, Rules, arrange, read_cards, review_round, score_round
from rummy.simulation import inject_entry_error, simulate_round

ONE_DECK, TWO_DECKS = (2, 3, 4), (8,)
# Name, rules, players, and the p99 targets in ms for arranging and for finding every score.
SCENARIOS = (
    ("one deck", Rules(), ONE_DECK, 5, 10),
    ("one deck, 2 jokers", Rules(jokers=2), ONE_DECK, 5, 10),
    ("8 players, 4 jokers", Rules(jokers=4), TWO_DECKS, 50, 250),
    ("one deck, 2 jokers as cards", Rules(jokers=2, joker_scores_as_card=True), ONE_DECK, None, None),
    ("8 players, 4 jokers as cards", every_score.RULES, TWO_DECKS, None, None),
)
TYPED_CARDS = {
    "en": "4-7 of hearts, four kings, hand: queen of spades",
    "de": "Herz 4 bis 7, vier Könige, auf der Hand Pik Dame",
    "es": "del 4 al 7 de corazones, cuatro reyes, en la mano reina de picas",
    "fr": "du 4 au 7 de cœur, carré de rois, en main dame de pique",
    "sv": "hjärter 4 till 7, fyra kungar, på handen spader dam",
}
PERMISSIVE_RULES = Rules(
    decks=2, jokers=4, jokers_per_meld=4, aces="wrap", set_suits_differ=False, ace_set_value=5
)


def truncate_entries(entries, rng):
    """A round during entry: seat by seat on one client, or concurrently on several."""
    seat, is_concurrent = rng.randrange(len(entries)), rng.random() < 0.5
    return [
        replace(entry, table=entry.table[: rng.randint(0, len(entry.table))])
        if is_concurrent or index == seat
        else (entry if index < seat else Entry(went_out=False))
        for index, entry in enumerate(entries)
    ]


def generate_rounds(rules, players, round_count, rng):
    """A third have an entry error, and half were entered without swipes."""
    for _ in range(round_count):
        entries = simulate_round(rules, rng.choice(players), rng).entries
        if rng.random() < 0.5:
            entries = [replace(entry, swipes=()) for entry in entries]
        yield inject_entry_error(entries, rng) if rng.random() < 1 / 3 else entries


def generate_full_tables(rng):
    """All 108 cards on the table, divided among the seats in blocks or round-robin."""
    by_rank, by_suit = sorted(DECK * 2), sorted(DECK, key=lambda card: card.suit) * 2
    for players in (1, 2, 3, 4, 8):
        for cards in (by_rank, by_suit, rng.sample(by_rank, len(by_rank))):
            pack = [*cards, *[JOKER] * 4]
            blocks = [pack[seat * 108 // players : (seat + 1) * 108 // players] for seat in range(players)]
            for tables in (blocks, [pack[seat::players] for seat in range(players)]):
                yield [Entry(table, went_out=False) for table in (*tables, ())[: max(2, players)]]


def build_row(label, times, target):
    measured = f"p99 {quantiles(times, n=100)[98]:.1f} ms, median {median(times):.1f} ms"
    return label, measured, f"p99 {target} ms" if target else ""


def measure_typed_cards(repeat_count):
    """Reads a player's cards in each language. The median excludes the loading of its vocabulary."""
    for label, factor in (("a player's cards", 1), ("ten times that", 10)):
        medians = []
        for language, text in TYPED_CARDS.items():
            read_text = partial(read_cards, "\n".join([text] * factor), decks=1, language=language)
            assert not read_text().unread, read_text().unread
            medians.append(median(measure_milliseconds(read_text) for _ in range(repeat_count)))
        yield f"Read {label}, slowest language", f"{max(medians):.2f} ms", ""


def measure(scale):
    rng, rows = Random(), []
    for name, rules, players, arrange_target, score_target in SCENARIOS:
        rounds = list(generate_rounds(rules, players, scale.library_round_count, rng))
        partial_rounds = rounds + [truncate_entries(entries, rng) for entries in rounds]
        for label, call, tables, target in (
            ("Arrange after a tap", arrange, partial_rounds, arrange_target),
            ("Every distinct score", score_round, rounds, score_target),
            ("Review before saving", review_round, rounds, None),
        ):
            if call is score_round and rules is every_score.RULES:
                continue  # measured by `benchmarks.scores`, with a timeout and a larger sample
            rows.append(
                build_row(
                    f"{label}: {name}",
                    [measure_milliseconds(call, rules, entries) for entries in tables],
                    target,
                )
            )
        limit_count = sum(review_round(rules, entries).reached_step_limit for entries in rounds)
        rows.append((f"At the step limit: {name}", f"{limit_count} of {len(rounds)} rounds", "0"))
    worst_case_rules = (
        PERMISSIVE_RULES,
        PERMISSIVE_RULES.replace(joker_scores_as_card=True, layoff_needs_meld=True),
    )
    worst_cases = [(rules, entries) for rules in worst_case_rules for entries in generate_full_tables(rng)]
    worst_cases = worst_cases[:: scale.full_table_step]
    for label, call in (("Arrange", arrange), ("Review", review_round)):
        slowest = max(measure_milliseconds(call, *table) for table in worst_cases)
        rows.append(
            (f"{label} the worst of {len(worst_cases)} tables of 108 cards", f"{slowest:.0f} ms", "1000 ms")
        )
    return [*rows, *measure_typed_cards(scale.request_count)]
