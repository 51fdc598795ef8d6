"""Evenings won and points by year in long games, whose wins say little or never come."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby
from typing import NamedTuple

from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Entry, Game, Group
from scorekeeper.selectors.evenings import find_winner, get_evening_date
from scorekeeper.selectors.history import GameCriteria, filter_games


class _RoundRow(NamedTuple):
    day: date | None
    scores: list[int | None]  # by side
    entries: list[tuple[int, int, int]]  # player id, side and own score


@dataclass
class EveningCounts:
    """One player's."""

    evening_count: int = 0
    win_count: int = 0
    # Their own points, not their team's. The year is None for rounds without a date.
    points_by_year: Counter[int | None] = field(default_factory=Counter)


@dataclass
class EveningTotals:
    evening_count: int = 0
    by_player: defaultdict[int, EveningCounts] = field(default_factory=lambda: defaultdict(EveningCounts))


def load_evening_totals(group: Group, criteria: GameCriteria) -> EveningTotals:
    """The dates of `criteria` select evenings, whenever their game started."""
    totals = EveningTotals()
    # A subquery, because beside the other conditions SQLite ignores the partial index on `is_long`.
    long_games = group.games.filter(is_long=True).values("pk")
    games = filter_games(group, replace(criteria, first_day=None, last_day=None)).filter(pk__in=long_games)
    with read_snapshot():
        for game in games.order_by().only("group"):
            for day, rows in groupby(_load_round_rows(game), lambda row: row.day):
                if _is_in_period(day, criteria):
                    _add_evening(totals, day, list(rows))
    return totals


def _load_round_rows(game: Game) -> Iterator[_RoundRow]:
    rounds = game.rounds.saved().order_by("position")
    entry_rows = Entry.objects.filter(round__in=rounds).values_list(
        "round", "seat__player", "seat__side", "score"
    )
    entries: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for round_id, player_id, side, score in entry_rows:
        entries[round_id].append((player_id, side, score or 0))
    for round_id, saved_at, scores in rounds.values_list("pk", "saved_at", "scores"):
        yield _RoundRow(get_evening_date(saved_at) if saved_at else None, scores, entries[round_id])


def _is_in_period(day: date | None, criteria: GameCriteria) -> bool:
    if day is None:
        return criteria.first_day is None and criteria.last_day is None
    return (criteria.first_day or date.min) <= day <= (criteria.last_day or date.max)


def _add_evening(totals: EveningTotals, day: date | None, rows: list[_RoundRow]) -> None:
    points_by_side: defaultdict[int, int] = defaultdict(int)
    sides_by_player, year = {}, day.year if day else None
    for row in rows:
        for side, score in enumerate(row.scores):
            if score is not None:
                points_by_side[side] += score
        for player_id, side, score in row.entries:
            sides_by_player[player_id] = side
            totals.by_player[player_id].points_by_year[year] += score
    if day:
        totals.evening_count += 1
        winning_side, _margin = find_winner(points_by_side) or (None, 0)
        for player_id, side in sides_by_player.items():
            totals.by_player[player_id].evening_count += 1
            totals.by_player[player_id].win_count += side == winning_side
