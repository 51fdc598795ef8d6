"""Chooses the swipes and taps with which a player would enter cards on the pad."""

from collections import Counter
from itertools import combinations

import rummy

ROWS = [rummy.DECK[first : first + 4] for first in range(0, 52, 4)]
COLUMNS = [rummy.DECK[first::4] for first in range(4)]
SWIPES = [line[a : b + 1] for line in ROWS + COLUMNS for a, b in combinations(range(len(line)), 2)]


def plan_gestures(cards, taken=()):
    """Yields the first and last card of a few swipes and taps that add `cards`, passing over `taken` ones."""
    remaining, skippable = Counter(cards), set(taken)
    while remaining := +remaining:
        usable = skippable | set(remaining)
        swipes = [
            swipe for swipe in SWIPES if remaining[swipe[0]] and remaining[swipe[-1]] and set(swipe) <= usable
        ]
        single_tap = (next(iter(remaining)),)
        best = max(swipes, key=lambda swipe: sum(card in remaining for card in swipe), default=single_tap)
        remaining.subtract(card for card in best if card in remaining)
        yield best[0], best[-1]
