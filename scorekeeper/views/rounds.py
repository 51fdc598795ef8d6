"""A saved round's page, and correcting and deleting the round."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scorekeeper.errors import StaleDataError
from scorekeeper.forms.rounds import CorrectRoundForm, DeleteRoundForm
from scorekeeper.models import Game, Round
from scorekeeper.presenters.round_page import build_round_page
from scorekeeper.selectors.saved_round import load_saved_round
from scorekeeper.services import rounds
from scorekeeper.views.access import POST, Access, Role, game_view


@game_view(Role.WATCH)
def show_round(request: HttpRequest, access: Access, game: Game, position: int) -> HttpResponse:
    if saved := load_saved_round(game, position):
        return render(request, "rounds/round.html", {"game": game, "page": build_round_page(saved)})
    if game.rounds.filter(position=position).exists():
        raise StaleDataError(_("That round is no longer on the sheet."))
    raise Http404


@game_view(Role.PLAY, POST)
def correct_round(request: HttpRequest, access: Access, game: Game, position: int) -> HttpResponse:
    form = CorrectRoundForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    seat_id, is_confirmed = form.cleaned_data["seat"], form.cleaned_data["confirmed"]
    try:
        correction = rounds.start_correction(
            game_id=game.pk, position=position, discards_changes=is_confirmed
        )
    except rounds.UnfinishedCorrectionError as error:
        url = _build_correction_url(access, error.correction, seat_id)
        context = {"game": game, "correction": error.correction, "correction_url": url, "seat_id": seat_id}
        return render(request, "rounds/unfinished_edit.html", context)
    return redirect(_build_correction_url(access, correction, seat_id))


def _build_correction_url(access: Access, correction: Round, seat_id: int | None) -> str:
    url = f"{access.url('game', correction.game_id)}?correction={correction.pk}#round={correction.pk}"
    return f"{url}&seat={seat_id}" if seat_id else url


@game_view(Role.PLAY, POST)
def delete_round(request: HttpRequest, access: Access, game: Game, position: int) -> HttpResponse:
    form = DeleteRoundForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    rounds.delete_round(game_id=game.pk, position=position, round_id=form.cleaned_data["version"])
    return redirect(access.url("game", game.pk))
