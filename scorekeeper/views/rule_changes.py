"""Changing the rules in mid-game: the picker, then a preview that asks questions, then the change."""

from functools import partial
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from scorekeeper.errors import ValidationError
from scorekeeper.forms.rescoring import AnswersForm
from scorekeeper.forms.rules import RuleChangeForm
from scorekeeper.models import Game, HouseRules
from scorekeeper.presenters.rule_changes import build_change_page, build_preview_page
from scorekeeper.selectors.chosen_rules import get_chosen_recipe
from scorekeeper.selectors.earlier_rules import has_started
from scorekeeper.selectors.groups import list_house_rules
from scorekeeper.services import rule_changes
from scorekeeper.services.games import UnplayableRulesError
from scorekeeper.services.rescoring import plan_rule_change
from scorekeeper.views.access import GET, POST, Access, Role, game_view
from scorekeeper.views.bulk import run_as_bulk
from scorekeeper.views.corrections import report_dropped_corrections
from scorekeeper.views.partials import capture_errors


@run_as_bulk(POST)
@game_view(Role.PLAY, GET + POST)
def change_rules(request: HttpRequest, access: Access, game: Game) -> HttpResponse:
    player_count = game.seats.playing().count()
    data = request.POST if request.method == "POST" else None
    form = RuleChangeForm(data, recipe=get_chosen_recipe(game, player_count), player_count=player_count)
    if form.is_valid() and not form.cleaned_data["back"]:
        try:
            return _preview_or_apply(request, access, game, form)
        except UnplayableRulesError as error:
            form.add_error("preset", str(error))
        except ValidationError as error:
            form.add_error("scope", str(error))
    page = build_change_page(
        form=form,
        game=game,
        house_rules=_list_visible_rules(access),
        may_save=access.is_member,
        has_started=has_started(game),
    )
    context = {"game": game, "page": page, "form": form}
    return render(request, "rule_changes/change.html", context, status=_get_status(bool(form.errors)))


def _preview_or_apply(request: HttpRequest, access: Access, game: Game, form: RuleChangeForm) -> HttpResponse:
    answers_form = AnswersForm(request.POST)
    build_plan = partial(
        plan_rule_change,
        recipe=form.get_recipe(),
        answers=answers_form.get_valid_answers(),
        from_next_round=form.from_next_round,
    )
    plan = build_plan(game=game)
    save_as = form.cleaned_data["save_as"] if access.is_member else ""
    if form.cleaned_data["apply"] is not None:
        with capture_errors(answers_form), report_dropped_corrections(request, game):
            rule_changes.change_rules(
                plan=plan, previewed_revision=form.cleaned_data["apply"], save_as=save_as
            )
            return redirect(access.url("game", game.pk))
        # Rescoring a long game takes seconds, in which another client may have changed it.
        current_game = Game.objects.get(pk=game.pk)
        if current_game.sheet_revision != game.sheet_revision:
            plan = build_plan(game=current_game)
    page = build_preview_page(form=form, plan=plan, house_rules=_list_visible_rules(access), save_as=save_as)
    has_errors = bool(answers_form.errors) or any(panel.hand and panel.hand.error for panel in page.questions)
    context = {"game": game, "page": page, "form": answers_form}
    return render(request, "rule_changes/preview.html", context, status=_get_status(has_errors))


def _list_visible_rules(access: Access) -> list[HouseRules]:
    """Saved rules belong to the group, so an invitation does not reveal them."""
    return list_house_rules(access.group) if access.is_member else []


def _get_status(has_errors: bool) -> HTTPStatus:
    return HTTPStatus.UNPROCESSABLE_CONTENT if has_errors else HTTPStatus.OK
