"""Home: the running games, and the form that starts a new one."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from scorekeeper.config.network import get_client_address
from scorekeeper.errors import ValidationError
from scorekeeper.forms.new_game import NewGameForm
from scorekeeper.models import Game, Group
from scorekeeper.presenters.home import build_home_page
from scorekeeper.selectors import groups
from scorekeeper.selectors.seasons import find_shared_season
from scorekeeper.selectors.tallies import load_table_evening
from scorekeeper.services.games import UnplayableRulesError
from scorekeeper.services.new_games import start_game_from_recipe
from scorekeeper.views.access import GET, POST, Access, Role, link_view
from scorekeeper.views.cookies import list_known_groups, list_known_invitations, remember_link
from scorekeeper.views.game import render_game_page
from scorekeeper.views.link_reminder import is_link_kept
from scorekeeper.views.seasons import show_shared_season


@require_http_methods(GET + POST)
def show_home(request: HttpRequest) -> HttpResponse:
    """Redirects to the client's latest group, if it has one."""
    group = next((group for group in list_known_groups(request) if not group.deleted_at), None)
    if group and request.method != "POST":
        return redirect("link", group.link)
    return _handle_new_game_form(request, None)


@require_http_methods(GET + POST)
def show_new_group_form(request: HttpRequest) -> HttpResponse:
    return _handle_new_game_form(request, None)


def follow_link(request: HttpRequest, link: str) -> HttpResponseBase:
    if Group.objects.deleted().filter(link=link).exists():
        return redirect("restore_group", link)
    if season := find_shared_season(link):
        return show_shared_season(request, season)
    return _open_link(request, link)


@link_view(Role.WATCH)
def _open_link(request: HttpRequest, access: Access) -> HttpResponseBase:
    if not access.is_member:
        return render_game_page(request, access, access.games.latest("pk"))
    response = _handle_new_game_form(request, access.group)
    remember_link(request, response, access.link)
    return response


@link_view(Role.GROUP, POST)
def start_game(request: HttpRequest, access: Access) -> HttpResponse:
    return _handle_new_game_form(request, access.group)


def _handle_new_game_form(request: HttpRequest, group: Group | None) -> HttpResponse:
    recipe = groups.get_last_recipe(group)
    form = NewGameForm(request.POST if request.method == "POST" else None, recipe=recipe)
    if form.is_valid():
        try:
            game = _start_game(request, group, form)
        except UnplayableRulesError as error:
            form.add_error("preset", str(error))
        except ValidationError as error:
            form.add_error(None, str(error))
        else:
            return redirect("game", game.group.link, game.pk)
    group_games, last_game = groups.list_group_running_games(group), groups.find_last_result(group)
    last_evening = None
    if group and last_game:
        last_evening = load_table_evening(last_game, list(last_game.seats.all()), groups.list_games(group))
    page = build_home_page(
        form=form,
        group=group,
        recipe=recipe,
        running_games=groups.list_running_games(group, group_games, list_known_invitations(request)),
        group_games=group_games,
        last_game=last_game,
        last_evening=last_evening,
        is_link_kept=group is not None and is_link_kept(request, group),
        frequent_players=groups.list_frequent_players(group),
        house_rules=groups.list_house_rules(group),
        has_known_groups=group is not None or bool(list_known_groups(request)),
    )
    status = HTTPStatus.UNPROCESSABLE_CONTENT if form.errors else HTTPStatus.OK
    return render(request, "home/home.html", {"page": page, "form": form}, status=status)


def _start_game(request: HttpRequest, group: Group | None, form: NewGameForm) -> Game:
    return start_game_from_recipe(
        group=group,
        names=form.cleaned_data["player"],
        start_totals=form.cleaned_data["start_total"],
        recipe=form.get_recipe(),
        save_as=form.cleaned_data["save_as"],
        idempotency_token=form.cleaned_data["form"],
        address=get_client_address(request),
    )
