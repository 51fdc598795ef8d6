"""What Home reads: a group's players, rules and running games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

import rummy
from scorekeeper.models import Game, Group, HouseRules, Player, Seat
from scorekeeper.selectors.chosen_rules import get_chosen_recipe
from scorekeeper.selectors.evenings import get_evening_bounds, get_evening_date
from scorekeeper.selectors.history import prefetch_seats

MAX_FREQUENT_PLAYERS = 24
MAX_RUNNING_GROUP_GAMES = 3
MAX_LOADED_RUNNING_GAMES = 12
UNPLAYED_IMPORT = Q(imported=True, changed_at=F("started_at"))


@dataclass(frozen=True)
class RunningGame:
    """An unfinished game, its seats, and the link that opens it."""

    game: Game
    seats: Sequence[Seat]
    link: str


def list_games(group: Group) -> QuerySet[Game]:
    return group.games.active()


def get_last_recipe(group: Group | None) -> rummy.Recipe:
    """Returns the choice of rules in the latest game. Nobody chose those of an imported score sheet."""
    game = list_games(group).filter(imported=False).order_by("started_at").last() if group else None
    if game is None:
        return rummy.Recipe()
    return get_chosen_recipe(game, game.seats.playing().count())


def list_house_rules(group: Group | None) -> list[HouseRules]:
    return list(group.house_rules.order_by("name")) if group else []


def list_frequent_players(group: Group | None) -> list[Player]:
    """Returns the players to offer: those of the latest game first, in seating order."""
    if group is None:
        return []
    players = group.players.filter(retired=False)
    # One index lookup for each player. An aggregate would read every seat of the group.
    last_seat = Seat.objects.filter(player=OuterRef("pk")).order_by("-pk")[:1]
    players = players.annotate(
        last_game_id=Subquery(last_seat.values("game")), last_seat_id=Subquery(last_seat.values("pk"))
    )
    players = players.order_by(F("last_game_id").desc(nulls_last=True), "last_seat_id")
    # Ids do not follow dates after an import of old games, so the latest games by date go first.
    latest_games = group.games.active().order_by("-started_at", "-pk")[:MAX_FREQUENT_PLAYERS]
    seats = Seat.objects.filter(game__in=latest_games, player__retired=False).select_related("player")
    recent_players = [seat.player for seat in seats.order_by("-game__started_at", "-game", "pk")]
    return list(dict.fromkeys([*recent_players, *players[:MAX_FREQUENT_PLAYERS]]))[:MAX_FREQUENT_PLAYERS]


def find_last_result(group: Group | None) -> Game | None:
    """Returns the latest finished game, with its seats, unless one of its players has started another since.

    A running game at another table therefore does not hide it.
    """
    if group is None:
        return None
    games = list_games(group).order_by("-started_at", "-pk").prefetch_related(prefetch_seats())
    later_player_ids: set[int] = set()
    for game in games[: MAX_RUNNING_GROUP_GAMES + 1]:
        player_ids = {seat.player_id for seat in game.seats.all() if not seat.left}
        if game.finished_at and later_player_ids.isdisjoint(player_ids):
            return game
        later_player_ids |= player_ids
    return None


def list_group_running_games(group: Group | None) -> list[RunningGame]:
    """Returns up to `MAX_LOADED_RUNNING_GAMES`, the most recently changed first."""
    if group is None:
        return []
    # An old sheet that stops short of the target was abandoned. The group's latest game was not.
    latest_ids = list_games(group).order_by("-started_at", "-pk").values("pk")[:1]
    games = _filter_running(list_games(group).filter(~UNPLAYED_IMPORT | Q(pk__in=latest_ids)))
    return [_build_running_game(game, group.link) for game in games[:MAX_LOADED_RUNNING_GAMES]]


def list_running_games(
    group: Group | None, group_games: Sequence[RunningGame], invited_games: Iterable[Game]
) -> list[RunningGame]:
    """Returns those of `group_games` that Home lists, and all that the invitations to `invited_games` reach.

    Home lists the latest few, and any other that was played this evening. The most recently changed is first.
    """
    running_games = _list_reachable_games([game for game in invited_games if game.group != group])
    evening_start, _end = get_evening_bounds(get_evening_date(timezone.now()))
    for index, running in enumerate(group_games):
        is_in_play = running.game.rounds_played and running.game.changed_at >= evening_start
        if index < MAX_RUNNING_GROUP_GAMES or is_in_play:
            running_games.append(running)
    return sorted(running_games, key=lambda running: running.game.changed_at, reverse=True)


def _list_reachable_games(invited_games: Iterable[Game]) -> list[RunningGame]:
    # A deleted game's invitation still reaches its rematches, and a series' earliest one reaches the most.
    latest_first = sorted(invited_games, key=lambda game: game.pk, reverse=True)
    earliest_games = {(game.group_id, game.series): game for game in latest_first}
    if not earliest_games:
        return []
    reachable_games = Game.objects.none()
    for game in earliest_games.values():
        reachable_games |= game.list_with_rematches()
    return [
        _build_running_game(game, earliest_games[game.group_id, game.series].invitation)
        for game in _filter_running(reachable_games.exclude(UNPLAYED_IMPORT))
    ]


def _filter_running(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(finished_at=None).order_by("-changed_at").prefetch_related(prefetch_seats())


def _build_running_game(game: Game, link: str) -> RunningGame:
    return RunningGame(game, list(game.seats.all()), link)
