"""Loads the per-player results of a set of games."""

from functools import cached_property

import numpy as np
from django.db.models import QuerySet
from numpy.typing import NDArray

from scorekeeper.models import Game
from scorekeeper.models.summary import RESULT_FORMATS, Result, decode_results

type Integers = NDArray[np.int64]

RESULT_DTYPE = np.dtype(
    [(name, f"S{code[:-1]}" if code.endswith("s") else f"<{code}") for name, code in RESULT_FORMATS.items()]
)


class ResultSet:
    """The results of many games as columns. Rows are in chronological order, and a game's are adjacent."""

    def __init__(self, packed_results: bytes | bytearray) -> None:
        self.rows = np.frombuffer(packed_results, RESULT_DTYPE)
        self._columns: dict[str, Integers] = {}

    def get_column(self, field_name: str) -> Integers:
        """Returns a cached contiguous copy, which is much faster to index than the packed records."""
        if field_name not in self._columns:
            self._columns[field_name] = self.rows[field_name].copy()
        return self._columns[field_name]

    def get_result(self, row_index: int) -> Result:
        return decode_results(self.rows[row_index].tobytes())[0]

    @cached_property
    def _is_first_row(self) -> NDArray[np.bool]:
        return np.diff(self.get_column("game"), prepend=0) != 0

    @cached_property
    def game_indexes(self) -> Integers:
        """For each row, the number of games before its own."""
        return self._is_first_row.cumsum() - 1

    @cached_property
    def finished_game_indexes(self) -> Integers:
        return np.flatnonzero(self._compute_game_maxima("rank"))

    @cached_property
    def game_count(self) -> int:
        return int(self._is_first_row.sum())

    def count_card_rounds(self) -> int:
        """Counts, for each game, the rounds of the player who entered the most rounds by cards."""
        return int(self._compute_game_maxima("card_round_count").sum())

    def _compute_game_maxima(self, field_name: str) -> Integers:
        return np.maximum.reduceat(self.get_column(field_name), np.flatnonzero(self._is_first_row))

    @cached_property
    def player_ids(self) -> Integers:
        """Distinct and sorted."""
        return np.unique(self.get_column("player"))

    @cached_property
    def player_indexes(self) -> Integers:
        """For each row, the index of its player in `player_ids`."""
        return self.player_ids.searchsorted(self.get_column("player"))

    def group_rows_by_player(self) -> dict[int, Integers]:
        """Returns the row indexes of each player id, in chronological order."""
        # NumPy sorts integers of up to 16 bits in linear time.
        keys = self.player_indexes.astype(np.min_scalar_type(len(self.player_ids)))
        groups = np.split(keys.argsort(kind="stable"), np.bincount(keys).cumsum())
        return dict(zip(self.player_ids.tolist(), groups[:-1], strict=True))


def select_packed_results(games: QuerySet[Game]) -> QuerySet[Game, bytes | memoryview]:
    """Selects `Summary.results` of those `games` that have a saved round, in chronological order."""
    played_games = games.filter(rounds_played__gt=0).order_by("started_at", "pk")
    return played_games.values_list("summary__results", flat=True)


def load_results(games: QuerySet[Game]) -> ResultSet:
    # Streaming avoids a second copy of all the records, and the page faults of allocating it.
    packed_results = bytearray()
    for game_results in select_packed_results(games).iterator():
        packed_results += game_results
    return ResultSet(packed_results)
