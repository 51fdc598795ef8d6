"""What a link reaches. Every request runs these queries, so they are compiled."""

from django.db.models import Q, QuerySet

from scorekeeper.db.compiled import CompiledQuery
from scorekeeper.models import Game, Group


@CompiledQuery
def select_group(link: str) -> QuerySet[Group]:
    return Group.objects.active().filter(link=link)


@CompiledQuery
def select_game_by_invitation(link: str) -> QuerySet[Game]:
    return Game.objects.select_related("group").filter(invitation=link, group__deleted_at=None)


@CompiledQuery
def select_game_by_watch_link(link: str) -> QuerySet[Game]:
    condition = Q(watch_link=link) | Q(screen_link=link)
    return Game.objects.select_related("group").filter(condition, group__deleted_at=None)


@CompiledQuery
def select_game_of_group(group_id: int, game_id: int) -> QuerySet[Game]:
    return Game.objects.active().filter(group=group_id, pk=game_id)


@CompiledQuery
def select_rematch(group_id: int, series_hex: str, first_id: int, game_id: int) -> QuerySet[Game]:
    first_game = Game(pk=first_id, group_id=group_id, series=series_hex)
    return first_game.list_rematches().filter(pk=game_id)
