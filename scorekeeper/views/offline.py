"""The data for offline play, and the endpoints that receive what a client queued."""

import msgspec
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.utils.translation import get_language

from scorekeeper import submissions
from scorekeeper.live.snapshots import get_snapshot
from scorekeeper.models import Game
from scorekeeper.presenters.game_page import get_storage_key
from scorekeeper.presenters.offline_sheet import build_offline_sheet
from scorekeeper.presenters.offline_texts import get_offline_texts
from scorekeeper.presenters.submissions import build_outcome
from scorekeeper.selectors.last_round import load_editable_round
from scorekeeper.selectors.rematch_seats import map_rematch_seats
from scorekeeper.selectors.scoreboard import load_scoreboard
from scorekeeper.services import queued_rounds
from scorekeeper.templatetags.sources import list_static_imports, read_minified
from scorekeeper.views.access import POST, Access, Role, game_view
from scorekeeper.views.corrections import get_correction_id

ENTRY_MODULE = "js/game/offline/main.js"


def _build_response(value: object) -> HttpResponse:
    response = HttpResponse(msgspec.json.encode(value), content_type="application/json")
    response["Cache-Control"] = "private, no-store"
    return response


def _decode_body[T](request: HttpRequest, body_type: type[T]) -> T:
    try:
        return msgspec.json.decode(request.body, type=body_type)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadRequest(f"Invalid {body_type.__name__}: {error}") from error


def _respond_with_outcome(request: HttpRequest, game: Game, outcome: submissions.Outcome) -> HttpResponse:
    snapshot = get_snapshot(game.pk, correction_id=get_correction_id(request))
    return _build_response({"outcome": outcome, "state": msgspec.Raw(snapshot.play)})


@game_view(Role.PLAY)
def show_offline_data(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    scoreboard = load_scoreboard(game)
    loaded_paths = list_static_imports("js/game/main.js")
    imports = [path for path in list_static_imports(ENTRY_MODULE) if path not in loaded_paths]
    data = {
        "sheet": build_offline_sheet(scoreboard, load_editable_round(scoreboard.sheet)),
        "language": get_language(),
        "texts": get_offline_texts(),
        "styles": read_minified("css/offline.css").strip(),
        "modules": [static(path) for path in (ENTRY_MODULE, *imports, "js/game/celebration.js")],
    }
    return _build_response(data)


@game_view(Role.PLAY, POST)
def submit_round(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    submission = _decode_body(request, submissions.RoundSubmission)
    result = queued_rounds.submit_round(game_id=game.pk, submission=submission)
    return _respond_with_outcome(request, game, build_outcome(result, submission.answers))


@game_view(Role.PLAY, POST)
def submit_rematch(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    submission = _decode_body(request, submissions.RematchSubmission)
    rematch = queued_rounds.submit_rematch(game_id=game.pk, ends_game=submission.ends_game)
    if rematch is None:
        return _respond_with_outcome(request, game, submissions.GameRunning(game.rounds_played))
    outcome = submissions.RematchStarted(
        access.url("game", rematch.pk), get_storage_key(rematch), map_rematch_seats(game, rematch)
    )
    return _respond_with_outcome(request, game, outcome)
