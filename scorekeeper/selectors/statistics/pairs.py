"""Statistics for two players at a time: as opponents, and as partners."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np

from scorekeeper.models import Player
from scorekeeper.selectors.statistics.players import PlayerStatistics, divide_rounded
from scorekeeper.selectors.statistics.results import Integers, ResultSet

SIDE_BIT_COUNT = 8  # the size of `Result.side` in a packed record


@dataclass(frozen=True)
class HeadToHead:
    """How many games a player finished ahead of `opponent`, behind them, and tied with them."""

    opponent: Player
    ahead_count: int
    behind_count: int
    tie_count: int

    @property
    def game_count(self) -> int:
        return self.ahead_count + self.behind_count + self.tie_count


@dataclass(frozen=True)
class Partnership:
    partners: tuple[Player, Player]
    game_count: int
    win_count: int

    @property
    def win_percentage(self) -> int | None:
        return divide_rounded(100 * self.win_count, self.game_count)


def list_head_to_heads(
    statistics: PlayerStatistics, opponents: Iterable[PlayerStatistics]
) -> list[HeadToHead]:
    """Compares `statistics` with those `opponents` who share a finished game, most games first."""
    result_set = statistics.result_set
    ranks, own_ranks = result_set.get_column("rank"), _broadcast_to_games(statistics, "rank")
    is_opponent = (ranks > 0) & (own_ranks > 0)
    is_opponent &= result_set.get_column("side") != _broadcast_to_games(statistics, "side")
    outcome_masks = (own_ranks < ranks, own_ranks > ranks, own_ranks == ranks)
    comparisons = []
    for opponent in opponents:
        rows = opponent.row_indexes[is_opponent.take(opponent.row_indexes)]
        if len(rows):
            counts = (int(np.count_nonzero(mask.take(rows))) for mask in outcome_masks)
            comparisons.append(HeadToHead(opponent.player, *counts))
    return sorted(comparisons, key=lambda comparison: -comparison.game_count)


def _broadcast_to_games(statistics: PlayerStatistics, field_name: str) -> Integers:
    """Returns, for each row, the player's value in that row's game, or 0 if they were not in it."""
    result_set, own_values = statistics.result_set, statistics.get_column(field_name)
    values_by_game = np.zeros(result_set.game_count, own_values.dtype)
    values_by_game[result_set.game_indexes.take(statistics.row_indexes)] = own_values
    return values_by_game.take(result_set.game_indexes)


def list_partnerships(
    result_set: ResultSet, statistics_by_id: dict[int, PlayerStatistics]
) -> list[Partnership]:
    """Returns every pair of partners: most wins first, then fewest games."""
    first_rows, second_rows = _find_partner_rows(result_set)
    first, second = result_set.player_indexes[first_rows], result_set.player_indexes[second_rows]
    players = [statistics_by_id[player_id].player for player_id in result_set.player_ids.tolist()]
    pair_keys = np.minimum(first, second) * len(players) + np.maximum(first, second)
    game_counts = _count_values(pair_keys)
    win_counts = _count_values(pair_keys[result_set.get_column("rank")[first_rows] == 1])
    partnerships = []
    for pair_key, game_count in game_counts.items():
        first_index, second_index = divmod(pair_key, len(players))
        partners = (players[first_index], players[second_index])
        partnerships.append(Partnership(partners, game_count, win_counts.get(pair_key, 0)))
    return sorted(partnerships, key=lambda partnership: (-partnership.win_count, partnership.game_count))


def _find_partner_rows(result_set: ResultSet) -> tuple[Integers, Integers]:
    """Returns two parallel arrays of row indexes, with each pair that finished a game on the same side."""
    rows = np.flatnonzero(result_set.get_column("rank"))
    side_keys = (result_set.game_indexes << SIDE_BIT_COUNT | result_set.get_column("side")).take(rows)
    order = side_keys.argsort(kind="stable")
    rows, side_keys = rows.take(order), side_keys.take(order)
    first_rows, second_rows = [], []
    # Partners are now adjacent, so a side of n players has pairs at offsets 1 to n - 1.
    for offset in count(1):
        matches = np.flatnonzero(side_keys[:-offset] == side_keys[offset:])
        first_rows.append(rows[matches])
        second_rows.append(rows[matches + offset])
        if not len(matches):
            break
    return np.concatenate(first_rows), np.concatenate(second_rows)


def _count_values(values: Integers) -> dict[int, int]:
    distinct_values, counts = np.unique(values, return_counts=True)
    return dict(zip(distinct_values.tolist(), counts.tolist(), strict=True))
