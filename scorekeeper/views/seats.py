"""The Players page. An action that takes a name needs the group's link, because names belong to the group."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scorekeeper.errors import ConfirmationRequiredError
from scorekeeper.forms.appearance import AppearanceForm
from scorekeeper.forms.rounds import ConfirmationForm
from scorekeeper.forms.seats import ActionForm, JoinForm, NameForm, NeighbourForm
from scorekeeper.models import Game
from scorekeeper.presenters.seats import Action, Submission, build_players_page
from scorekeeper.selectors.groups import list_frequent_players, list_group_running_games
from scorekeeper.selectors.seats import load_seating
from scorekeeper.services import seats, undo
from scorekeeper.services.appearances import choose_appearance
from scorekeeper.views.access import GET, POST, Access, Role, game_view
from scorekeeper.views.partials import capture_errors, is_htmx_request


@game_view(Role.PLAY)
def show_players(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    return _render_page(request, access, game, Submission(Action.OTHER, ActionForm()))


@game_view(Role.GROUP, POST)
def rename_seat(request: HttpRequest, access: Access, game: Game, seat_id: int) -> HttpResponse:
    form = NameForm(request.POST)
    if form.is_valid():
        with capture_errors(form):
            seats.rename_seat(game_id=game.pk, seat_id=seat_id, name=form.cleaned_data["name"])
    return _respond(request, access, game, Submission(Action.RENAME, form, seat_id))


@game_view(Role.GROUP, GET + POST)
def edit_appearance(request: HttpRequest, access: Access, game: Game, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(game.seats.select_related("player"), pk=seat_id)
    other_seats = list(game.seats.playing().exclude(pk=seat_id).select_related("player"))
    form = AppearanceForm(request.POST if request.method == "POST" else None, seat, other_seats)
    submission = Submission(Action.APPEARANCE, form, seat_id)
    if not form.is_valid():
        return _render_page(request, access, game, submission)
    choose_appearance(player=seat.player, **form.cleaned_data)
    return _respond(request, access, game, submission)


@game_view(Role.GROUP, POST)
def take_over_seat(request: HttpRequest, access: Access, game: Game, seat_id: int) -> HttpResponse:
    form = NameForm(request.POST)
    if form.is_valid():
        with capture_errors(form):
            seats.take_over_seat(game_id=game.pk, seat_id=seat_id, name=form.cleaned_data["name"])
    return _respond(request, access, game, Submission(Action.TAKE_OVER, form, seat_id))


@game_view(Role.GROUP, POST)
def join_game(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    form = JoinForm(request.POST)
    if form.is_valid():
        with capture_errors(form):
            seats.join_game(
                game_id=game.pk,
                name=form.cleaned_data["name"],
                start_total=form.cleaned_data["total"],
                after_id=form.cleaned_data["after"],
            )
    return _respond(request, access, game, Submission(Action.JOIN, form))


@game_view(Role.PLAY, POST)
def move_seat(request: HttpRequest, access: Access, game: Game, seat_id: int) -> HttpResponse:
    form = NeighbourForm(request.POST)
    if form.is_valid():
        with capture_errors(form):
            seats.move_seat(game_id=game.pk, seat_id=seat_id, after_id=form.cleaned_data["after"])
    return _respond(request, access, game, Submission(Action.OTHER, form, seat_id))


@game_view(Role.PLAY, POST)
def choose_dealer(request: HttpRequest, access: Access, game: Game, seat_id: int) -> HttpResponse:
    return _change_seat(request, access, game, seat_id, seats.choose_dealer)


@game_view(Role.PLAY, POST)
def leave_game(request: HttpRequest, access: Access, game: Game, seat_id: int) -> HttpResponse:
    return _change_seat(request, access, game, seat_id, seats.leave_game)


@game_view(Role.PLAY, POST)
def rejoin_game(request: HttpRequest, access: Access, game: Game, seat_id: int) -> HttpResponse:
    return _change_seat(request, access, game, seat_id, seats.rejoin_game)


@game_view(Role.PLAY, POST)
def end_game(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    return _change_game_status(request, access, game, seats.end_game)


@game_view(Role.PLAY, POST)
def resume_game(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    return _change_game_status(request, access, game, seats.resume_game)


@game_view(Role.PLAY, POST)
def undo_seat_change(request: HttpRequest, access: Access, game: Game, activity_id: int) -> HttpResponse:
    return _reverse_activity(request, access, game, activity_id, undo.undo_activity)


@game_view(Role.PLAY, POST)
def redo_seat_change(request: HttpRequest, access: Access, game: Game, activity_id: int) -> HttpResponse:
    return _reverse_activity(request, access, game, activity_id, undo.redo_activity)


def _change_seat(
    request: HttpRequest, access: Access, game: Game, seat_id: int, service: Callable[..., None]
) -> HttpResponse:
    form = ActionForm(request.POST)
    if form.is_valid():
        with capture_errors(form):
            service(game_id=game.pk, seat_id=seat_id)
    return _respond(request, access, game, Submission(Action.OTHER, form, seat_id))


def _change_game_status(
    request: HttpRequest, access: Access, game: Game, service: Callable[..., None]
) -> HttpResponse:
    form = ActionForm(request.POST)
    if form.is_valid():
        with capture_errors(form):
            service(game_id=game.pk)
            return redirect(access.url("game", game.pk))
    return _respond(request, access, game, Submission(Action.OTHER, form))


def _reverse_activity(
    request: HttpRequest, access: Access, game: Game, activity_id: int, service: Callable[..., None]
) -> HttpResponse:
    form = ConfirmationForm(request.POST)
    if form.is_valid():
        with capture_errors(form):
            try:
                service(game_id=game.pk, activity_id=activity_id, confirmed=form.cleaned_data["confirmed"])
            except ConfirmationRequiredError as error:
                form.add_error("confirmed", str(error))
    return _respond(request, access, game, Submission(Action.OTHER, form))


def _respond(request: HttpRequest, access: Access, game: Game, submission: Submission) -> HttpResponse:
    if not is_htmx_request(request) and not submission.form.errors:
        return redirect(access.url("seats", game.pk))
    game.refresh_from_db()
    return _render_page(request, access, game, submission)


def _render_page(request: HttpRequest, access: Access, game: Game, submission: Submission) -> HttpResponse:
    page = build_players_page(
        seating=load_seating(game),
        frequent_players=list_frequent_players(access.group) if access.is_member else [],
        running_games=list_group_running_games(access.group) if access.is_member else [],
        is_member=access.is_member,
        submission=submission,
    )
    template = "seats/players.html#players" if is_htmx_request(request) else "seats/players.html"
    status = HTTPStatus.UNPROCESSABLE_CONTENT if submission.form.errors else HTTPStatus.OK
    return render(request, template, {"game": game, "page": page, "form": submission.form}, status=status)
