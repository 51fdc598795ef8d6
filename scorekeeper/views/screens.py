"""The watch-only screen, and the script that keeps a screen awake."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scorekeeper.models import Game
from scorekeeper.presenters.game_page import encode_connection_texts
from scorekeeper.presenters.screens import ScreenPage, build_screen_page
from scorekeeper.views.access import Access, Role, link_view
from scorekeeper.views.scoreboard import load_scoreboard_view


def _load_screen_page(access: Access, game: Game | None) -> ScreenPage:
    """Shows the latest game that `access` reaches, or else `game`, which has just been deleted."""
    game = access.games.order_by("pk").last() or game
    if game is None:
        raise Http404
    return build_screen_page(load_scoreboard_view(access, game))


def render_screen_page(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    page = _load_screen_page(access, game)
    return render(request, "screens/screen.html", {"page": page, "texts": encode_connection_texts()})


@link_view(Role.WATCH)
def show_screen_board(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "screens/board.html", {"page": _load_screen_page(access, None)})


@require_safe
def serve_keep_awake_module(request: HttpRequest) -> HttpResponse:
    """Has a fixed URL, because the inlined script that imports it cannot know the hashed ones."""
    return render(request, "screens/keep_awake.js", content_type="text/javascript")
