"""Weighs two readings of a sheet: its rows are rounds, or the differences between its rows are."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp, log, log1p
from operator import sub

type Rows = Sequence[tuple[int, ...]]

# The prior probability, mean and scale of logistic distributions of round scores, from low-scoring to high.
SCORE_DISTRIBUTIONS = (
    (0.05, 5, 10),
    (0.12, 15, 18),
    (0.18, 25, 23),
    (0.25, 45, 26),
    (0.25, 70, 30),
    (0.14, 105, 40),
    (0.01, 170, 75),
)
# Whoever goes out has melded, so a round in which nobody scores is rarer than independent scores suggest.
SCORELESS_ROUND_LOG_ODDS = -0.5
# A loss is limited to the cards in a hand, so large losses are rarer than equally distant gains.
LARGE_LOSS = -60
LARGE_LOSS_SCALE = 40
MIN_RESET_TOTAL = 150
RESET_LOG_ODDS = -4.0  # of another game's running totals beginning with no sign of it in the sheet


def compute_log_odds_of_rounds(rows: Rows) -> float:
    """Returns the log likelihood ratio of `rows` as round scores, against `rows` as running totals."""
    rounds = list(list_differences(rows))
    as_running_totals = _compute_log_likelihood(rounds)
    if reset_indexes := [index for index, pair in enumerate(pairwise(rows), 1) if is_reset(*pair)]:
        for index in reset_indexes:
            rounds[index] = rows[index]
        as_several_games = _compute_log_likelihood(rounds) + RESET_LOG_ODDS * len(reset_indexes)
        as_running_totals = max(as_running_totals, as_several_games)
    return _compute_log_likelihood(rows) - as_running_totals


def is_reset(earlier: Sequence[int], later: Sequence[int]) -> bool:
    """Whether running totals start again at `later`."""
    return max(earlier) >= MIN_RESET_TOTAL and 2 * max(later) < max(earlier)


def list_differences(rows: Rows) -> Rows:
    """Returns the rounds that have `rows` as their running totals."""
    return [*rows[:1], *(tuple(map(sub, later, earlier, strict=True)) for earlier, later in pairwise(rows))]


def _compute_log_likelihood(rounds: Rows) -> float:
    """One of `SCORE_DISTRIBUTIONS` applies to all `rounds`."""
    log_likelihoods = [
        log(prior) + sum(_compute_log_density(score, mean, scale) for scores in rounds for score in scores)
        for prior, mean, scale in SCORE_DISTRIBUTIONS
    ]
    highest = max(log_likelihoods)
    mixture = highest + log(sum(exp(value - highest) for value in log_likelihoods))
    return mixture + SCORELESS_ROUND_LOG_ODDS * sum(max(scores) <= 0 for scores in rounds)


@lru_cache(maxsize=2**14)
def _compute_log_density(score: int, mean: int, scale: int) -> float:
    distance = abs(score - mean) / scale
    loss_penalty = max(LARGE_LOSS - score, 0) / LARGE_LOSS_SCALE
    return -distance - 2 * log1p(exp(-distance)) - log(scale) - loss_penalty
