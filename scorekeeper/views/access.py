"""Authorization. A link grants a role, and everything else is looked up among the games that it reaches."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from scorekeeper.errors import ValidationError
from scorekeeper.models import Game, Group
from scorekeeper.models.game import GameQuerySet
from scorekeeper.selectors import links

type View = Callable[..., HttpResponseBase]

GET = ("GET", "HEAD")
POST = ("POST",)


class Role(IntEnum):
    WATCH = 1
    PLAY = 2
    GROUP = 3


@dataclass(frozen=True)
class Access:
    link: str
    role: Role
    group: Group
    game: Game | None = None  # the game of an invitation, a screen link or a watch link

    @property
    def may_play(self) -> bool:
        return self.role >= Role.PLAY

    @property
    def is_member(self) -> bool:
        return self.role is Role.GROUP

    @property
    def games(self) -> GameQuerySet:
        if self.game is None:
            return Game.objects.active().filter(group=self.group)
        if self.link == self.game.watch_link:
            return Game.objects.active().filter(pk=self.game.pk)
        return self.game.list_with_rematches()

    def select_game(self, game_id: int) -> list[Game]:
        """Returns the rows of `games.filter(pk=game_id)`, without compiling a query."""
        game = self.game
        if game is None:
            return links.select_game_of_group(self.group.pk, game_id)
        if game.pk == game_id:
            return [] if game.deleted_at else [game]
        if self.link == game.watch_link:
            return []
        return links.select_rematch(game.group_id, game.series.hex, game.pk, game_id)

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.link, *args])


def _get_first_or_404[Row](rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def resolve_link(link: str) -> Access:
    """Raises Http404 unless `link` reaches something. A link to rematches outlives its own game."""
    if link.startswith("g-"):
        return Access(link, Role.GROUP, _get_first_or_404(links.select_group(link)))
    if link.startswith("i-"):
        role, games = Role.PLAY, links.select_game_by_invitation(link)
    else:
        role, games = Role.WATCH, links.select_game_by_watch_link(link)
    game = _get_first_or_404(games)
    access = Access(link, role, game.group, game)
    if game.deleted_at and not access.games.exists():
        raise Http404
    return access


def link_view(role: Role, methods: tuple[str, ...] = GET) -> Callable[[View], View]:
    """For `view(request, access, ...)`. An uncaught `ValidationError` is shown on the game or group."""

    def decorate(view: View) -> View:
        @require_http_methods(methods)
        @wraps(view)
        def authorize_link(request: HttpRequest, link: str, **ids: Any) -> HttpResponseBase:
            access = request.access = resolve_link(link)  # type: ignore[attr-defined]
            request.accepts_get = "GET" in methods  # type: ignore[attr-defined]
            if access.role < role:
                raise PermissionDenied
            try:
                return view(request, access, **ids)
            except ValidationError as error:
                messages.error(request, str(error))
                return redirect(
                    access.url("game", ids["game_id"]) if "game_id" in ids else access.url("link")
                )

        return authorize_link

    return decorate


def game_view(role: Role, methods: tuple[str, ...] = GET) -> Callable[[View], View]:
    """For `view(request, access, game, ...)`."""

    def decorate(view: View) -> View:
        @link_view(role, methods)
        @wraps(view)
        def authorize_game(
            request: HttpRequest, access: Access, game_id: int, **ids: Any
        ) -> HttpResponseBase:
            return view(request, access, _get_first_or_404(access.select_game(game_id)), **ids)

        return authorize_game

    return decorate
