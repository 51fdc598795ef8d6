"""Statistics for one player at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorekeeper.models import Group, Player
from scorekeeper.models.summary import Result
from scorekeeper.selectors.statistics.results import Integers, ResultSet

RECENT_OUTCOME_COUNT = 10


def divide_rounded(dividend: int, divisor: int) -> int | None:
    """Returns the nearest integer, rounding halves away from zero, or None if `divisor` is 0."""
    if not divisor:
        return None
    magnitude = (2 * abs(dividend) + divisor) // (2 * divisor)
    return magnitude if dividend >= 0 else -magnitude


@dataclass(frozen=True, eq=False)
class PlayerStatistics:
    player: Player
    colour: int
    result_set: ResultSet
    row_indexes: Integers  # of this player's results, in chronological order

    @property
    def has_results(self) -> bool:
        return len(self.row_indexes) > 0

    def get_column(self, field_name: str) -> Integers:
        return self.result_set.get_column(field_name).take(self.row_indexes)

    def _sum_column(self, field_name: str) -> int:
        return int(self.get_column(field_name).sum())

    def get_maximum(self, field_name: str) -> int | None:
        """Returns the largest value of `field_name`, ignoring 0."""
        values = self.get_column(field_name)
        return _find_maximum(values[values != 0])

    def find_first_result(self, field_name: str, value: int) -> Result:
        index = (self.get_column(field_name) == value).argmax()
        return self.result_set.get_result(self.row_indexes[index])

    @cached_property
    def outcomes(self) -> bytes:
        """1 for a win and 0 for a loss, for each game that the player played to its end."""
        ranks = self.get_column("rank")
        return bytes(ranks[ranks > 0] == 1)

    @property
    def recent_outcomes(self) -> list[bool]:
        return list(map(bool, self.outcomes[-RECENT_OUTCOME_COUNT:]))

    @property
    def game_count(self) -> int:
        return len(self.outcomes)

    @cached_property
    def win_count(self) -> int:
        return self.outcomes.count(1)

    @property
    def win_percentage(self) -> int | None:
        return divide_rounded(100 * self.win_count, self.game_count)

    @cached_property
    def current_streak(self) -> int:
        return len(self.outcomes.rpartition(b"\0")[2])

    @cached_property
    def longest_streak(self) -> int:
        loss_indexes = np.flatnonzero(np.frombuffer(b"\0" + self.outcomes + b"\0", np.uint8) == 0)
        return int(np.diff(loss_indexes).max()) - 1

    @cached_property
    def round_count(self) -> int:
        return self._sum_column("round_count")

    @cached_property
    def average_round_score(self) -> int | None:
        return divide_rounded(self._sum_column("points"), self.round_count)

    @cached_property
    def best_round_score(self) -> int | None:
        # 0 is a valid score, except in a game in which the player had no round.
        return _find_maximum(self.get_column("best_score")[self.get_column("round_count") > 0])

    @cached_property
    def card_round_count(self) -> int:
        return self._sum_column("card_round_count")

    @cached_property
    def went_out_count(self) -> int:
        return self._sum_column("went_out_count")

    @property
    def went_out_percentage(self) -> int | None:
        return divide_rounded(100 * self.went_out_count, self.card_round_count)

    @cached_property
    def hand_penalty(self) -> int:
        return self._sum_column("hand_penalty")

    @property
    def average_hand_penalty(self) -> int | None:
        return divide_rounded(self.hand_penalty, self.card_round_count)


def _find_maximum(values: Integers) -> int | None:
    return int(values.max()) if len(values) else None


def load_player_statistics(group: Group, result_set: ResultSet) -> dict[int, PlayerStatistics]:
    """Returns the statistics of every player of `group` by player id, ordered by `_get_ranking_key`."""
    rows_by_player = result_set.group_rows_by_player()
    no_rows = np.empty(0, np.int64)
    all_statistics = [
        PlayerStatistics(player, player.colour, result_set, rows_by_player.get(player.pk, no_rows))
        for player in group.players.all()
    ]
    all_statistics.sort(key=_get_ranking_key)
    return {statistics.player.pk: statistics for statistics in all_statistics}


def _get_ranking_key(statistics: PlayerStatistics) -> tuple[int, bool, int, int, str]:
    """Most wins, then fewest games, then the best average round. Players with no finished game come last."""
    has_no_games = statistics.game_count == 0
    average_score = statistics.average_round_score or 0
    return -statistics.win_count, has_no_games, statistics.game_count, -average_score, statistics.player.key
