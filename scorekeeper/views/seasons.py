"""A group's seasons, and the table that a season's own link shows."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from scorekeeper.forms.history import GameListForm
from scorekeeper.forms.seasons import SeasonForm, VersionForm
from scorekeeper.models import Season
from scorekeeper.presenters.seasons import (
    SeasonsPage,
    build_season_heading,
    build_season_page,
    build_table_view,
)
from scorekeeper.selectors.season_table import load_season_table
from scorekeeper.selectors.seasons import (
    compute_season_version,
    list_deleted_seasons,
    list_seasons,
    select_current_season,
)
from scorekeeper.services import seasons
from scorekeeper.views.access import GET, POST, Access, Role, link_view
from scorekeeper.views.partials import capture_errors
from scorekeeper.views.sharing import build_shared_link


@link_view(Role.GROUP)
def show_seasons(request: HttpRequest, access: Access) -> HttpResponse:
    active, deleted = list_seasons(access.group), list_deleted_seasons(access.group)
    current = select_current_season(active)
    deleted_id = GameListForm(request.GET).get_deleted_game_id()
    page = SeasonsPage(
        current=build_table_view(current, load_season_table(current)) if current else None,
        others=[build_season_heading(season) for season in active if season != current],
        deleted=[season for season in deleted if season.pk != deleted_id],
        just_deleted=next((season for season in deleted if season.pk == deleted_id), None),
    )
    return render(request, "seasons/seasons.html", {"page": page})


@link_view(Role.GROUP)
def show_season(request: HttpRequest, access: Access, season_id: int) -> HttpResponse:
    season = _get_season(access, season_id)
    if season.deleted_at:
        return _redirect_to_undo(access, season)
    return _render_season(request, "seasons/season.html", season)


@require_safe
def show_shared_season(request: HttpRequest, season: Season) -> HttpResponse:
    """`resolve_link` does not know a season's link, so this is the only view that the link reaches."""
    return _render_season(request, "seasons/shared.html", season)


@link_view(Role.GROUP, GET + POST)
def create_season(request: HttpRequest, access: Access) -> HttpResponse:
    return _handle_season_form(request, access, None)


@link_view(Role.GROUP, GET + POST)
def edit_season(request: HttpRequest, access: Access, season_id: int) -> HttpResponse:
    season = _get_season(access, season_id)
    if season.deleted_at:
        return _redirect_to_undo(access, season)
    return _handle_season_form(request, access, season)


@link_view(Role.GROUP, POST)
def delete_season(request: HttpRequest, access: Access, season_id: int) -> HttpResponse:
    season = _get_season(access, season_id)
    seasons.delete_season(season=season)
    return _redirect_to_undo(access, season)


@link_view(Role.GROUP, POST)
def restore_season(request: HttpRequest, access: Access, season_id: int) -> HttpResponse:
    seasons.restore_season(season=_get_season(access, season_id))
    return redirect(access.url("season", season_id))


@link_view(Role.GROUP, POST)
def replace_season_link(request: HttpRequest, access: Access, season_id: int) -> HttpResponse:
    season = _get_season(access, season_id)
    seasons.replace_season_link(season=season, expected_version=VersionForm(request.POST).get_version())
    messages.success(request, gettext("The old link has stopped. The table has a new one, below."))
    return redirect(access.url("season", season_id) + "?show=link")


def _get_season(access: Access, season_id: int) -> Season:
    return get_object_or_404(access.group.seasons.restorable(), pk=season_id)


def _redirect_to_undo(access: Access, season: Season) -> HttpResponse:
    return redirect(f"{access.url('seasons')}?deleted={season.pk}")


def _render_season(request: HttpRequest, template_name: str, season: Season) -> HttpResponse:
    link, is_link_shown = build_shared_link(request, season.link), request.GET.get("show") == "link"
    page = build_season_page(season, load_season_table(season), link, is_link_shown=is_link_shown)
    return render(request, template_name, {"page": page, "season": season})


def _handle_season_form(request: HttpRequest, access: Access, season: Season | None) -> HttpResponse:
    form = SeasonForm(request.POST if request.method == "POST" else None, season)
    version = form.get_version()
    if form.is_valid():
        values = {name: form.cleaned_data[name] for name in ("name", "first_day", "last_day")}
        with capture_errors(form):
            if season:
                seasons.update_season(season=season, expected_version=version, **values)
            else:
                season = seasons.create_season(group=access.group, **values)
            return redirect(access.url("season", season.pk))
    # After a field error the client keeps its version, so that a conflict is still reported later.
    if season and (not form.is_bound or form.non_field_errors()):
        version = compute_season_version(season)
    context = {"form": form, "season": season, "version": version}
    return render(request, "seasons/edit.html", context, status=422 if form.errors else 200)
