"""Tests on a column's numbers that tell counters and derived values from scores."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import fmean

type Series = Sequence[int | None]

MIN_COUNTING_SHARE = 0.6


def is_counter(numbers: Sequence[int]) -> bool:
    """Whether `numbers` mostly count by one, in either direction and perhaps starting again."""
    if len(numbers) < 2 or min(numbers) < 0:
        return False
    if sorted(numbers) == list(range(1, len(numbers) + 1)):
        return True
    steps = list(pairwise(numbers))
    ascending = sum(later == earlier + 1 or (later == 1 and earlier > 1) for earlier, later in steps)
    descending = sum(later == earlier - 1 or (earlier == 1 and later > 1) for earlier, later in steps)
    has_unit_step = any(abs(later - earlier) == 1 for earlier, later in steps)
    return has_unit_step and max(ascending, descending) >= MIN_COUNTING_SHARE * len(steps)


def is_group_counter(numbers: Sequence[int]) -> bool:
    """Whether `numbers` repeat, and change by one at most, as in 8, 8, 8, 9, 9."""
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    return 0 in steps and min(numbers) > 0 and (steps <= {0, 1} or steps <= {0, -1})


def count_accumulations(totals: Series, scores: Series) -> tuple[int, int]:
    """Returns how many of `totals` add a score to the previous total, and how many fit no running total.

    A total that equals its score starts a game, and counts as neither.
    """
    match_count = mismatch_count = running_total = 0
    for total, score in zip(totals, scores, strict=True):
        if score is None:
            mismatch_count += bool(total)
            continue
        running_total += score
        if total is None:
            continue
        if total != score:
            match_count += total == running_total
            mismatch_count += total != running_total
        running_total = total
    return match_count, mismatch_count


def is_running_total(totals: Series, scores: Series) -> bool:
    """Tolerates a few mistakes, so that they are reported as wrong totals."""
    match_count, mismatch_count = count_accumulations(totals, scores)
    return match_count > 0 and match_count >= 2 * mismatch_count


def is_combination(values: Series, first: Series, second: Series) -> bool:
    """Whether `values` is the sum or difference of two players' scores, by round or accumulated."""
    for sign in (1, -1):
        combined = [(a or 0) + sign * (b or 0) for a, b in zip(first, second, strict=True)]
        if any(combined) and all(abs(v or 0) == abs(c) for v, c in zip(values, combined, strict=True)):
            return True
        total = 0
        for value, step in zip(values, combined, strict=True):
            total += step
            if abs(value or 0) != abs(total):
                break
        else:
            return any(combined)
    return False


def is_aggregate(values: Sequence[int], columns: Sequence[Sequence[int]]) -> bool:
    """Whether `values` is a statistic of the `columns`' scores or running totals, such as the lead."""
    for rows in (zip(*columns, strict=True), zip(*map(accumulate, columns), strict=True)):
        statistics = (
            (row[-1], row[0], sum(row), fmean(row), row[-1] - row[0], row[-1] - row[-2])
            for row in map(sorted, rows)
        )
        for expected in zip(*statistics, strict=True):
            # A mean may be rounded in either direction.
            if all(abs(value - number) < 1 for value, number in zip(values, expected, strict=True)):
                return any(values)
    return False
