"""Counts how often a bare score sheet, with only names and numbers, is misread or gets a question.

Run `python -m benchmarks.sheet_readings [SEED]`. The games are simulated, and none is a real one.
"""

import os
import sys
from collections import Counter
from functools import partial
from itertools import accumulate
from random import Random

import django

NAMES = ("Ann", "Ben", "Cy", "Di")
TARGET = 500
SHEETS_PER_MODEL = 500
ROW_LIMITS = (2, 3, 4, 6, 100)


def sum_random_cards(rng, count, has_face_values):
    ranks = (rng.randint(1, 13) for _ in range(count))
    return sum(15 if rank == 1 else 10 if rank > 9 else rank if has_face_values else 5 for rank in ranks)


def simulate_card_round(rng, player_count, *, has_face_values):
    """Each score is melded cards minus cards in hand. In most rounds, one player has gone out."""
    out_index = rng.randrange(player_count) if rng.random() < 0.92 else None
    mean_count = rng.uniform(0.5, 1.6) * 21 / player_count
    scores = []
    for index in range(player_count):
        if index == out_index:
            meld_count, hand_count = max(6, round(rng.gauss(1.2 * mean_count, 0.45 * mean_count))), 0
        else:
            meld_count = max(0, round(rng.gauss(0.8 * mean_count, 0.45 * mean_count)))
            hand_count = 1 + int(rng.expovariate(0.4)) + 4 * (meld_count == 0)
        melded, in_hand = (sum_random_cards(rng, n, has_face_values) for n in (meld_count, hand_count))
        scores.append(melded - in_hand)
    return tuple(scores)


def simulate_normal_round(rng, player_count, *, mean, deviation):
    return tuple(5 * round(rng.gauss(mean, deviation) / 5) for _ in range(player_count))


MODELS = (
    *(partial(simulate_card_round, has_face_values=value) for value in (False, True)),
    *(
        partial(simulate_normal_round, mean=mean, deviation=deviation)
        for mean, deviation in ((110, 70), (65, 50), (40, 50), (20, 35))
    ),
)


def simulate_game(rng, simulate_round, row_limit):
    player_count = rng.choice([2, 2, 3, 4])
    rounds = [simulate_round(rng, player_count)]
    while len(rounds) < row_limit and max(map(sum, zip(*rounds, strict=True))) < TARGET:
        rounds.append(simulate_round(rng, player_count))
    return rounds


def classify_reading(rows, expected_rounds):
    from scorekeeper.transfer.score_sheets.analysis import Source, analyze_sheet
    from scorekeeper.transfer.score_sheets.mapping import Choices

    text = "\n".join(",".join(map(str, row)) for row in [NAMES[: len(rows[0])], *rows])
    analysis = analyze_sheet(Source(text=text), Choices())
    if analysis.questions or analysis.error:
        return "asked"
    actual = [[round_.scores for round_ in game.rounds] for game in analysis.result.games]
    if actual == [expected_rounds]:
        return "right"
    return "misread with a remark" if analysis.result.has_assumed_rounds else "misread silently"


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    rng = Random(sys.argv[1] if len(sys.argv) > 1 else "sheets")
    sheet_count = SHEETS_PER_MODEL * len(MODELS)
    for row_limit in ROW_LIMITS:
        counts = {"rounds": Counter(), "running totals": Counter()}
        for model in MODELS * SHEETS_PER_MODEL:
            rounds = simulate_game(rng, model, row_limit)
            running_totals = list(zip(*map(accumulate, zip(*rounds, strict=True)), strict=True))
            counts["rounds"][classify_reading(rounds, rounds)] += 1
            counts["running totals"][classify_reading(running_totals, rounds)] += 1
        for kind, count in counts.items():
            shares = ", ".join(f"{name} {count[name] / sheet_count:.1%}" for name in sorted(count))
            print(f"At most {row_limit} rows of {kind}: {shares}")


if __name__ == "__main__":
    main()
