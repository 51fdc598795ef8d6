"""What one game is compared with in its group's history. As little of that history as possible is read."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from scorekeeper.models import Game, Seat, Summary
from scorekeeper.models.summary import RecordKind
from scorekeeper.selectors.statistics.players import PlayerStatistics, load_player_statistics
from scorekeeper.selectors.statistics.results import load_results

# Nearly every streak is decided within this many of the latest games.
RECENT_GAME_COUNT = 100


def list_top_values(game: Game, kind: RecordKind, limit: int) -> list[int]:
    """Returns the `limit` largest positive values of `kind` in the other games, one per game."""
    other_games = _filter_other_games(game).filter(pk=OuterRef("game"))
    summaries = Summary.objects.filter(Exists(other_games), group=game.group_id, **{f"{kind}__gt": 0})
    return list(summaries.order_by(f"-{kind}").values_list(kind, flat=True)[:limit])


@dataclass(frozen=True)
class WinHistory:
    """The wins in the games that started before `game`, which is the order of the statistics."""

    game: Game
    recent_statistics: dict[int, PlayerStatistics]  # by player id, over the latest `RECENT_GAME_COUNT` games
    recent_game_count: int

    def load_statistics(self, seat: Seat) -> PlayerStatistics:
        """In the result, `current_streak` is exact, and so is whether `win_count` is 0."""
        recent = self.recent_statistics[seat.player_id]
        has_win_and_loss = 0 < recent.win_count < recent.game_count
        if has_win_and_loss or self.recent_game_count < RECENT_GAME_COUNT:
            return recent
        own_games = _filter_earlier_games(self.game).filter(pk__in=seat.player.seats.values("game"))
        return _load_statistics(self.game, own_games)[seat.player_id]

    def exceeds_longest_streak(self, length: int) -> bool:
        """Reads every game only if no recent streak has reached `length`."""
        if length <= _get_longest_streak(self.recent_statistics.values()):
            return False
        return length > _get_longest_streak(
            _load_statistics(self.game, _filter_earlier_games(self.game)).values()
        )


def load_win_history(game: Game) -> WinHistory:
    earlier_games = _filter_earlier_games(game).order_by("-started_at", "-pk")
    game_ids = list(earlier_games.values_list("pk", flat=True)[:RECENT_GAME_COUNT])
    return WinHistory(game, _load_statistics(game, Game.objects.filter(pk__in=game_ids)), len(game_ids))


def list_overlapping_player_ids(game: Game) -> set[int]:
    """Returns the players who finished a game that started while `game` was running."""
    games = _filter_other_games(game).filter(started_at__gt=game.started_at).exclude(finished_at=None)
    return set(Seat.objects.playing().filter(game__in=games).values_list("player", flat=True))


def _filter_other_games(game: Game) -> QuerySet[Game]:
    """Omits games that started after `game` finished, so that they take no record back from it."""
    games = Game.objects.active().filter(group=game.group_id).exclude(pk=game.pk)
    return games.filter(started_at__lte=game.finished_at) if game.finished_at else games


def _filter_earlier_games(game: Game) -> QuerySet[Game]:
    games = Game.objects.active().filter(group=game.group_id, started_at__lte=game.started_at)
    return games.exclude(started_at=game.started_at, pk__gte=game.pk).exclude(finished_at=None)


def _load_statistics(game: Game, games: QuerySet[Game]) -> dict[int, PlayerStatistics]:
    return load_player_statistics(game.group, load_results(games))


def _get_longest_streak(players: Collection[PlayerStatistics]) -> int:
    return max(statistics.longest_streak for statistics in players)
