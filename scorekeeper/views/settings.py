"""A group's Settings page: its name, players, saved rules and links."""

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from scorekeeper.errors import StaleDataError
from scorekeeper.formatting import isolate_text
from scorekeeper.forms.appearance import AppearanceForm
from scorekeeper.forms.history import get_valid_value
from scorekeeper.forms.settings import (
    ExpandPlayerForm,
    MergePlayerForm,
    RenamePlayerForm,
    ReplaceLinksForm,
    RetirePlayerForm,
)
from scorekeeper.forms.versioned_text import GroupNameForm
from scorekeeper.models import Group, HouseRules, Player
from scorekeeper.presenters.settings import SettingsPage
from scorekeeper.selectors.players import load_roster
from scorekeeper.services import groups, players
from scorekeeper.services.appearances import choose_appearance
from scorekeeper.views.access import GET, POST, Access, Role, link_view
from scorekeeper.views.cookies import remember_link
from scorekeeper.views.partials import capture_errors, is_htmx_request, render_page
from scorekeeper.views.sharing import build_shared_link


@link_view(Role.GROUP)
def show_settings(request: HttpRequest, access: Access) -> HttpResponse:
    """htmx requests this to expand a player of a long roster, or to discard an edit of the group's name."""
    if player_id := get_valid_value(ExpandPlayerForm(request.GET), "player"):
        return _render_settings(request, access, "players", player_id)
    return _render_settings(request, access, "group_name")


@link_view(Role.GROUP, POST)
def rename_group(request: HttpRequest, access: Access) -> HttpResponse:
    form = GroupNameForm(request.POST, access.group.name)
    if form.is_valid():
        with capture_errors(form):
            name, version = form.cleaned_data["name"], form.cleaned_data["version"]
            groups.rename_group(group=access.group, name=name, expected_version=version)
            return _report_success(request, access, "group_name", gettext("Name saved."))
    return _render_settings(request, access, "group_name", name_form=form)


@link_view(Role.GROUP, POST)
def rename_player(request: HttpRequest, access: Access, player_id: int) -> HttpResponse:
    player = _find_group_object(Player, access.group, player_id)
    if player is None:
        return _report_missing_player(request, access)
    form = RenamePlayerForm(request.POST)
    if form.is_valid():
        with capture_errors(form):
            old_name = player.name
            players.rename_player(player=player, name=form.cleaned_data["name"])
            names = {"old_name": isolate_text(old_name), "name": isolate_text(player)}
            message = gettext("%(old_name)s is now called %(name)s.") % names
            if player.name == old_name:
                message = gettext("Name saved.")
            return _report_success(request, access, "players", message, player.pk)
    return _render_settings(request, access, "players", player.pk, rename_form=form)


@link_view(Role.GROUP, GET + POST)
def edit_appearance(request: HttpRequest, access: Access, player_id: int) -> HttpResponse:
    player = _find_group_object(Player, access.group, player_id)
    if player is None:
        return _report_missing_player(request, access)
    form = AppearanceForm(request.POST if request.method == "POST" else None, player)
    if form.is_valid():
        choose_appearance(player=player, **form.cleaned_data)
        return _report_success(request, access, "players", gettext("Colour and emoji saved."), player.pk)
    return _render_settings(request, access, "players", player.pk, appearance_form=form)


@link_view(Role.GROUP, POST)
def retire_player(request: HttpRequest, access: Access, player_id: int) -> HttpResponse:
    player = _find_group_object(Player, access.group, player_id)
    if player is None:
        return _report_missing_player(request, access)
    form = RetirePlayerForm(request.POST)
    is_returning = form.is_valid() and form.cleaned_data["back"]
    players.retire_player(player=player, retired=not is_returning)
    if is_returning:
        message = gettext("%(name)s is again offered for new games.")
    else:
        message = gettext("%(name)s is no longer offered for new games.")
    return _report_success(request, access, "players", message % {"name": isolate_text(player)}, player.pk)


@link_view(Role.GROUP, GET + POST)
def merge_player(request: HttpRequest, access: Access, player_id: int) -> HttpResponse:
    """GET shows the choices for one player. Listing them for every player would be quadratic."""
    source = _find_group_object(Player, access.group, player_id)
    if source is None:
        return _report_missing_player(request, access)
    form = MergePlayerForm(request.POST if request.method == "POST" else None, source)
    if form.is_valid():
        with capture_errors(form):
            target = form.cleaned_data["into"]
            players.merge_players(source=source, target=target)
            names = {"source": isolate_text(source), "target": isolate_text(target)}
            message = gettext("%(source)s's games are now %(target)s's.") % names
            return _report_success(request, access, "players", message, target.pk)
    return _render_settings(request, access, "players", source.pk, merge_form=form)


@link_view(Role.GROUP, POST)
def forget_rules(request: HttpRequest, access: Access, rules_id: int) -> HttpResponse:
    house_rules = _find_group_object(HouseRules, access.group, rules_id)
    if house_rules is None:
        return _report_success(request, access, "saved_rules", gettext("Those rules are already forgotten."))
    groups.delete_house_rules(house_rules=house_rules)
    message = gettext("“%(name)s” is forgotten. Games keep the rules that they were played by.")
    return _report_success(request, access, "saved_rules", message % {"name": isolate_text(house_rules)})


@require_POST
def replace_links(request: HttpRequest, link: str) -> HttpResponse:
    """Not a `link_view`: when the form is resubmitted, `link` is revoked and the form's link authorizes."""
    new_link = ReplaceLinksForm(request.POST, link).get_new_link()
    group = get_object_or_404(Group.objects.active(), link__in=[link, new_link])
    try:
        groups.replace_links(group=group, new_link=new_link)
    except StaleDataError:
        raise Http404 from None
    messages.success(request, gettext("The old links have stopped. Share this one with the group."))
    response = redirect("settings", new_link)
    remember_link(request, response, new_link, replacing=link)
    return response


def _find_group_object[T: (Player, HouseRules)](model: type[T], group: Group, pk: int) -> T | None:
    """Returns None if the row is gone, as after a repeated POST. Raises `Http404` for another group's row."""
    instance = model.objects.filter(pk=pk).first()
    if instance is not None and instance.group_id != group.pk:
        raise Http404
    return instance


def _report_missing_player(request: HttpRequest, access: Access) -> HttpResponse:
    return _report_success(
        request, access, "players", gettext("That player has already been merged or removed.")
    )


def _report_success(
    request: HttpRequest, access: Access, partial_name: str, message: str, player_id: int | None = None
) -> HttpResponse:
    messages.success(request, message)
    if is_htmx_request(request):
        return _render_settings(request, access, partial_name, player_id)
    return redirect(access.url("settings"))


def _render_settings(
    request: HttpRequest, access: Access, partial_name: str, player_id: int | None = None, **forms: BaseForm
) -> HttpResponse:
    group = access.group
    page = SettingsPage(
        group=group,
        group_link=build_shared_link(request, access.link),
        roster=load_roster(group),
        house_rules=list(group.house_rules.order_by("name")),
        expanded_player_id=player_id,
        is_link_shown=request.GET.get("show") == "link",
    )
    forms.setdefault("name_form", GroupNameForm(None, group.name))
    forms["links_form"] = ReplaceLinksForm(None, access.link)
    return render_page(request, "settings/settings.html", partial_name, page, **forms)
