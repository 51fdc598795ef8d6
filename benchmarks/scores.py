"""Every score of many rounds of eight players with four jokers as cards, which finds the rare slow ones."""

from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from random import Random

from benchmarks import every_score
from benchmarks.library import build_row, generate_rounds
from benchmarks.versions import CURRENT

WORKER_COUNT = 2


def time_new_rounds(round_count):
    rounds = generate_rounds(every_score.RULES, [every_score.PLAYER_COUNT], round_count, Random())
    return every_score.time_rounds(CURRENT, rounds)


def measure(scale):
    with ThreadPoolExecutor() as executor:
        timings = executor.map(time_new_rounds, [scale.score_round_count // WORKER_COUNT] * WORKER_COUNT)
        duration_lists, limit_counts = zip(*timings, strict=True)
    durations = list(chain.from_iterable(duration_lists))
    return [
        ("Sizes", f"{len(durations):,} rounds of 8 players, 4 jokers as cards", ""),
        build_row("Every distinct score", durations, 250),
        (f"Stopped after {every_score.TIMEOUT_SECONDS} s", str(every_score.count_timeouts(durations)), ""),
        ("At the step limit of the review", str(sum(limit_counts)), "1 in 10,000"),
    ]
