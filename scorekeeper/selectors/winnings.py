"""What players have won and lost in games with a stake, separately for each currency."""

from collections import defaultdict
from collections.abc import Buffer
from dataclasses import dataclass
from math import ceil

import numpy as np
from django.db.models import QuerySet
from numpy.typing import NDArray

from scorekeeper.models import Game
from scorekeeper.selectors.statistics.results import ResultSet, select_packed_results

MAX_SAMPLE_COUNT = 48


@dataclass(frozen=True)
class Winnings:
    currency: str  # "" for games without one
    game_count: int  # of the games in which something was owed
    # By player id: hundredths won, from 0 before the first game, sampled at equal numbers of games.
    running_totals: dict[int, list[int]]

    @property
    def totals(self) -> dict[int, int]:
        return {player_id: totals[-1] for player_id, totals in self.running_totals.items()}


def load_winnings(games: QuerySet[Game]) -> list[Winnings]:
    """Returns an item for each currency of `games`, the most recently played first."""
    summaries = select_packed_results(games).values_list("summary__currency", "summary__results")
    packed_results: defaultdict[str, list[Buffer]] = defaultdict(list)
    for currency, packed in reversed(summaries):
        packed_results[currency].append(packed)
    winnings = []
    for currency, newest_first in packed_results.items():
        rows = ResultSet(b"".join(reversed(newest_first))).rows
        if rows["balance"].any():
            winnings.append(_accumulate_rows(currency, rows[rows["balance"] != 0]))
    return winnings


def _accumulate_rows(currency: str, rows: NDArray[np.void]) -> Winnings:
    """`rows` are in chronological order, and those of one game are adjacent."""
    game_indexes = np.cumsum(np.diff(rows["game"], prepend=rows["game"][0]) != 0)
    game_count = int(game_indexes[-1]) + 1
    sample_indexes = 1 + game_indexes // ceil(game_count / MAX_SAMPLE_COUNT)
    player_ids, player_indexes = np.unique(rows["player"], return_inverse=True)
    increments = np.zeros((len(player_ids), sample_indexes[-1] + 1), np.int64)
    np.add.at(increments, (player_indexes, sample_indexes), rows["balance"])
    running_totals = increments.cumsum(axis=1).tolist()
    return Winnings(currency, game_count, dict(zip(player_ids.tolist(), running_totals, strict=True)))
