"""The summary of an evening. It covers only the games that the link reaches."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.models import Game
from scorekeeper.presenters.evening_summary import build_evening_page, build_evening_picture
from scorekeeper.presenters.picture import PictureDialog
from scorekeeper.selectors.evening_summary import load_evening_summary
from scorekeeper.views.access import Access, Role, game_view


@game_view(Role.WATCH)
def show_evening(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    page = build_evening_page(load_evening_summary(game, access.games, with_milestones=access.is_member))
    return render(request, "evening/evening.html", {"page": page, "game": game})


@game_view(Role.WATCH)
def show_evening_picture(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    page = build_evening_page(load_evening_summary(game, access.games, with_milestones=False))
    if not page.rows:
        return HttpResponse(status=HTTPStatus.CONFLICT)
    return render(request, "sharing/picture.html", {"page": PictureDialog(build_evening_picture(page))})
