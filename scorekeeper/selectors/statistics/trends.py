"""Time series of wins and average scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from scorekeeper import limits
from scorekeeper.selectors.statistics.players import PlayerStatistics, divide_rounded
from scorekeeper.selectors.statistics.results import ResultSet

MIN_GAME_COUNT = 2  # with fewer games, a series is empty
MAX_SAMPLE_COUNT = 48
RECENT_GAME_COUNT = 20


@dataclass(frozen=True)
class Trend:
    """One player's running total. It starts at 0, and is sampled at equal numbers of games."""

    statistics: PlayerStatistics
    totals: list[int]


def compute_win_trends(result_set: ResultSet, players: Sequence[PlayerStatistics]) -> list[Trend]:
    """Covers the first `MAX_PLAYERS` of `players` who have a win."""
    game_indexes = result_set.finished_game_indexes
    if len(game_indexes) < MIN_GAME_COUNT:
        return []
    step = ceil(len(game_indexes) / MAX_SAMPLE_COUNT)
    sampled_games = [*game_indexes[step - 1 : -1 : step], game_indexes[-1]]
    winners = [statistics for statistics in players if statistics.win_count]
    trends = []
    for statistics in winners[: limits.MAX_PLAYERS]:
        won_games = result_set.game_indexes[statistics.row_indexes[statistics.get_column("rank") == 1]]
        trends.append(Trend(statistics, [0, *won_games.searchsorted(sampled_games, "right").tolist()]))
    return trends


def list_recent_averages(statistics: PlayerStatistics) -> list[int | None]:
    """Returns the player's average round score in each of their latest games."""
    recent_results = map(statistics.result_set.get_result, statistics.row_indexes[-RECENT_GAME_COUNT:])
    averages = [
        divide_rounded(result.points, result.round_count) for result in recent_results if result.round_count
    ]
    return averages if len(averages) >= MIN_GAME_COUNT else []
