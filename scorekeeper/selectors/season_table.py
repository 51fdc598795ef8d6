"""Ranks the players of a season.

In each game a side scores `WINNER_POINTS` times the share of the other sides that it beat, and a tie counts
as half. So the mean is half of `WINNER_POINTS` at every table size.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scorekeeper import limits
from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Player, Season
from scorekeeper.selectors.seasons import filter_season_games
from scorekeeper.selectors.statistics.results import load_results

WINNER_POINTS = 10
# Every share is a whole number of 1/SHARE_DENOMINATOR, so that sums are exact integers.
SHARE_DENOMINATOR = 2 * lcm(*range(1, limits.MAX_PLAYERS))
RANK_COLUMN_COUNT = limits.MAX_SEATS + 1


@dataclass(frozen=True)
class SeasonResult:
    player: Player
    points: Fraction
    game_count: int
    win_count: int
    average_score: Fraction  # of the player's own rounds

    @property
    def sort_key(self) -> tuple[Fraction, int, Fraction]:
        return -self.points, -self.win_count, -self.average_score


@dataclass(frozen=True)
class SeasonTable:
    game_count: int
    rows: list[tuple[int, SeasonResult]]  # each with its rank, which equal results share


def compute_rank_points(rank: int, side_count: int) -> Fraction:
    """Returns the points for `rank` among `side_count` sides, when no other side has that rank."""
    return _convert_shares(int(_compute_shares(np.array(side_count - rank), 0, side_count)))


def load_season_table(season: Season) -> SeasonTable:
    """A player who left a game before its end has no result in it."""
    with read_snapshot():
        rows = load_results(filter_season_games(season)).rows
        players = Player.objects.filter(group=season.group_id).in_bulk()
    rows = rows[rows["rank"] > 0]
    game_ids, game_indexes = np.unique(rows["game"], return_inverse=True)
    player_ids, player_indexes = np.unique(rows["player"], return_inverse=True)

    def sum_by_player(values: ArrayLike) -> list[int]:
        sums = np.zeros(len(player_ids), np.int64)
        np.add.at(sums, player_indexes, np.asarray(values, np.int64))
        return list(sums.tolist())

    shares = _compute_row_shares(game_indexes, len(game_ids), rows["side"], rows["rank"])
    ones = np.ones(len(rows), np.int64)
    columns = map(sum_by_player, (shares, ones, rows["rank"] == 1, rows["points"], rows["round_count"]))
    results = [
        SeasonResult(
            player=players[player_id],
            points=_convert_shares(share_sum),
            game_count=game_count,
            win_count=win_count,
            average_score=Fraction(score_sum, round_count or 1),
        )
        for player_id, share_sum, game_count, win_count, score_sum, round_count in zip(
            player_ids.tolist(), *columns, strict=True
        )
    ]
    return SeasonTable(len(game_ids), _rank_results(results))


def _compute_row_shares(
    game_indexes: NDArray[np.intp], game_count: int, sides: NDArray[np.integer], ranks: NDArray[np.integer]
) -> NDArray[np.int64]:
    """Returns each row's share. The arrays have an element for each player in each game."""
    # Partners have the same side and rank, and count as one opponent.
    _, side_rows = np.unique(game_indexes * limits.MAX_SEATS + sides, return_index=True)
    cells = game_indexes * RANK_COLUMN_COUNT + ranks
    sides_by_rank = np.bincount(cells[side_rows], minlength=game_count * RANK_COLUMN_COUNT)
    sides_up_to_rank = sides_by_rank.reshape(game_count, RANK_COLUMN_COUNT).cumsum(axis=1)
    side_counts = sides_up_to_rank[game_indexes, -1]
    beaten_counts = side_counts - sides_up_to_rank[game_indexes, ranks]
    return _compute_shares(beaten_counts, sides_by_rank[cells] - 1, side_counts)


def _compute_shares(
    beaten_counts: NDArray[np.int64],
    tied_counts: NDArray[np.int64] | int,
    side_counts: NDArray[np.int64] | int,
) -> NDArray[np.int64]:
    return (2 * beaten_counts + tied_counts) * SHARE_DENOMINATOR // (2 * (side_counts - 1))


def _convert_shares(share_sum: int) -> Fraction:
    return Fraction(WINNER_POINTS * share_sum, SHARE_DENOMINATOR)


def _rank_results(results: list[SeasonResult]) -> list[tuple[int, SeasonResult]]:
    ordered = sorted(results, key=lambda result: (result.sort_key, result.player.key))
    ranks: dict[object, int] = {}
    return [(ranks.setdefault(result.sort_key, rank), result) for rank, result in enumerate(ordered, 1)]
