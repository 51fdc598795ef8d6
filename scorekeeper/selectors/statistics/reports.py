"""Collects the statistics of a group, or of one player."""

from dataclasses import dataclass

from django.db.models import QuerySet

from scorekeeper.models import Game, Group, Player
from scorekeeper.selectors.statistics import trends
from scorekeeper.selectors.statistics.pairs import (
    HeadToHead,
    Partnership,
    list_head_to_heads,
    list_partnerships,
)
from scorekeeper.selectors.statistics.players import PlayerStatistics, load_player_statistics
from scorekeeper.selectors.statistics.records import Record, StreakRecord, find_streak_record, load_records
from scorekeeper.selectors.statistics.results import load_results

MAX_PARTNERSHIP_COUNT = 10


@dataclass(frozen=True)
class Report:
    """The sections that a group's report and a player's have in common."""

    card_round_count: int
    records: list[Record]
    streak_record: StreakRecord | None
    partnerships: list[Partnership]


@dataclass(frozen=True)
class GroupReport(Report):
    players: list[PlayerStatistics]  # those with a result
    all_players: list[PlayerStatistics]
    finished_game_count: int
    unfinished_game_count: int
    win_trends: list[trends.Trend]
    head_to_head_player: Player | None
    head_to_heads: list[HeadToHead]  # of `head_to_head_player`


@dataclass(frozen=True)
class PlayerReport(Report):
    statistics: PlayerStatistics
    recent_averages: list[int | None]
    head_to_heads: list[HeadToHead]


def load_group_report(group: Group, games: QuerySet[Game], versus_id: int = 0) -> GroupReport:
    """Compares the player `versus_id` with the others, or the first player if that one has no result."""
    result_set = load_results(games)
    statistics_by_id = load_player_statistics(group, result_set)
    players = [statistics for statistics in statistics_by_id.values() if statistics.has_results]
    candidates = sorted(players, key=lambda statistics: statistics.player.pk != versus_id)
    versus = candidates[0] if candidates else None
    return GroupReport(
        card_round_count=result_set.count_card_rounds(),
        records=load_records(players),
        streak_record=find_streak_record(players),
        partnerships=list_partnerships(result_set, statistics_by_id)[:MAX_PARTNERSHIP_COUNT],
        players=players,
        all_players=list(statistics_by_id.values()),
        finished_game_count=len(result_set.finished_game_indexes),
        unfinished_game_count=result_set.game_count - len(result_set.finished_game_indexes),
        win_trends=trends.compute_win_trends(result_set, players),
        head_to_head_player=versus.player if versus else None,
        head_to_heads=list_head_to_heads(versus, players) if versus else [],
    )


def load_player_report(group: Group, player: Player, games: QuerySet[Game]) -> PlayerReport:
    result_set = load_results(games.filter(pk__in=player.seats.values("game")))
    statistics_by_id = load_player_statistics(group, result_set)
    statistics = statistics_by_id[player.pk]
    all_partnerships = list_partnerships(result_set, statistics_by_id)
    return PlayerReport(
        card_round_count=statistics.card_round_count,
        records=load_records([statistics]),
        streak_record=find_streak_record([statistics]),
        partnerships=[partnership for partnership in all_partnerships if player in partnership.partners],
        statistics=statistics,
        recent_averages=trends.list_recent_averages(statistics),
        head_to_heads=list_head_to_heads(statistics, statistics_by_id.values()),
    )
