"""Groups a long game's rounds by evening: consecutive rounds of one day, in the current time zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import groupby

from django.utils import timezone

from scorekeeper.selectors.round_ranges import ScoredRound, build_scored_round
from scorekeeper.selectors.score_sheet import SheetTotals

# The local time at which the date of an evening changes, so that play past midnight stays in one evening.
DAY_START = timedelta(hours=5)
# Bounds the search for the end of an evening that extends beyond the loaded rounds.
MAX_SEARCHED_ROUNDS = 300


@dataclass(frozen=True)
class Evening:
    day: date | None  # None for rounds that were imported without a date
    rounds: list[ScoredRound]  # those that were loaded
    # Over the whole evening, by the index of each side that played. Empty if its bounds are unknown.
    points: dict[int, int]


def get_evening_date(moment: datetime) -> date:
    return (timezone.localtime(moment) - DAY_START).date()


def get_evening_bounds(day: date) -> tuple[datetime, datetime]:
    """Returns the inclusive start and the exclusive end of the evening of `day`."""
    start = timezone.make_aware(datetime.combine(day, time.min) + DAY_START)
    return start, start + timedelta(days=1)


def find_winner(points: dict[int, int]) -> tuple[int, int] | None:
    """Returns the side with the most `points` and its margin, or None for a tie or fewer than two sides."""
    ranked = sorted(points, key=points.__getitem__, reverse=True)
    margin = points[ranked[0]] - points[ranked[1]] if len(ranked) > 1 else 0
    return (ranked[0], margin) if margin else None


def load_evenings(sheet: SheetTotals, rounds: Sequence[ScoredRound]) -> list[Evening]:
    """Groups the consecutive `rounds`, in order."""
    evenings = []
    for day, group in groupby(rounds, _get_round_date):
        members = list(group)
        first, last = members[0], members[-1]
        points = {}
        if day:
            before = _load_totals_before(sheet, day, first) if first is rounds[0] else first.previous_totals
            after = _load_totals_after(sheet, day, last) if last is rounds[-1] else last.totals
            if before and after:
                points = _subtract_totals(after, before, members)
        evenings.append(Evening(day, members, points))
    return evenings


def _get_round_date(scored: ScoredRound) -> date | None:
    return get_evening_date(scored.round.saved_at) if scored.round.saved_at else None


def _subtract_totals(
    after: tuple[int, ...], before: tuple[int, ...], rounds: list[ScoredRound]
) -> dict[int, int]:
    return {
        side: total - before[side]
        for side, total in enumerate(after)
        if total != before[side] or any(scored.scores[side] is not None for scored in rounds)
    }


def _load_totals_before(sheet: SheetTotals, day: date, scored: ScoredRound) -> tuple[int, ...] | None:
    numbers = (scored.round.number - MAX_SEARCHED_ROUNDS, scored.round.number)
    if previous := _find_round_outside(sheet, day, numbers, "-number"):
        return previous.totals
    return tuple(side.start for side in sheet.sides) if numbers[0] <= 1 else None


def _load_totals_after(sheet: SheetTotals, day: date, scored: ScoredRound) -> tuple[int, ...] | None:
    numbers = (scored.round.number, scored.round.number + MAX_SEARCHED_ROUNDS)
    if numbers[0] < sheet.round_count and (following := _find_round_outside(sheet, day, numbers, "number")):
        return following.previous_totals
    return sheet.standings.totals if numbers[1] >= sheet.round_count else None


def _find_round_outside(
    sheet: SheetTotals, day: date, numbers: tuple[int, int], ordering: str
) -> ScoredRound | None:
    """Returns the first round by `ordering`, within the inclusive `numbers`, that is not on `day`."""
    start, end = get_evening_bounds(day)
    rounds = sheet.game.rounds.saved().filter(number__range=numbers)
    rounds = rounds.exclude(saved_at__gte=start, saved_at__lt=end)
    round_ = rounds.order_by(ordering).first()
    return build_scored_round(sheet, round_) if round_ else None
