"""The game's page, its scoreboard, and the operations that clients send from it."""

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.middleware.csrf import get_token
from django.middleware.gzip import re_accepts_gzip
from django.shortcuts import redirect, render

from scorekeeper.forms.operations import decode_batch
from scorekeeper.live.compression import GzipEncoder
from scorekeeper.live.snapshots import get_snapshot, render_snapshot
from scorekeeper.models import Game
from scorekeeper.presenters.game_page import build_play_page
from scorekeeper.services import games
from scorekeeper.services.operations import apply_operations
from scorekeeper.views.access import POST, Access, Role, game_view
from scorekeeper.views.cookies import is_known_link, remember_link
from scorekeeper.views.corrections import get_correction_id
from scorekeeper.views.scoreboard import load_scoreboard_view
from scorekeeper.views.screens import render_screen_page


def render_game_page(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    if not access.may_play:
        return render_screen_page(request, access, game)
    scoreboard = load_scoreboard_view(access, game)
    get_token(request)  # the page's script reads it from the cookie
    is_new_guest = not (access.is_member or game.finished_at or is_known_link(request, access.link))
    snapshot = get_snapshot(game.pk, correction_id=get_correction_id(request))
    page = build_play_page(scoreboard, snapshot.play.decode(), asks_for_seat=is_new_guest)
    response = render(request, "game/play.html", {"page": page, "scoreboard": scoreboard})
    remember_link(request, response, access.link)
    return response


show_game = game_view(Role.WATCH)(render_game_page)


@game_view(Role.WATCH)
def show_scoreboard(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    if access.may_play:
        get_token(request)  # a client that has lost its cookie gets a new one here
    return render(request, "game/scoreboard.html", {"scoreboard": load_scoreboard_view(access, game)})


@game_view(Role.PLAY, POST)
def receive_operations(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    try:
        batch = decode_batch(request.body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return HttpResponseBadRequest(f"Invalid operation batch: {error}", content_type="text/plain")
    correction_id = get_correction_id(request)
    result = apply_operations(
        game_id=game.pk, client_id=batch.client_id, batch=batch.operations, correction_id=correction_id
    )
    outcomes = msgspec.json.encode(batch.rejections | result.outcomes)
    state = render_snapshot(result.state, correction_id).play
    return _build_json_response(request, [b'{"outcomes":%b,"state":' % outcomes, state, b"}"])


def _build_json_response(request: HttpRequest, parts: list[bytes]) -> HttpResponse:
    """Compresses `parts` separately, so that the streams need not compress the same state again."""
    if not re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        return HttpResponse(b"".join(parts), content_type="application/json")
    content = GzipEncoder().encode_parts(parts, is_last=True)
    return HttpResponse(content, content_type="application/json", headers={"Content-Encoding": "gzip"})


@game_view(Role.PLAY, POST)
def start_rematch(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    return redirect(access.url("game", games.start_rematch(game_id=game.pk).pk))
