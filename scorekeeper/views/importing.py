"""Imports a JSON export at once, or a score sheet after a preview, and undoes an import."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from scorekeeper.config.network import get_client_address
from scorekeeper.errors import ConfirmationRequiredError, ValidationError
from scorekeeper.formatting import format_number
from scorekeeper.forms.importing import ImportForm, Submission, UndoImportForm, pack_file
from scorekeeper.models import Group
from scorekeeper.presenters.import_preview import build_preview_page, compute_checksum
from scorekeeper.presenters.import_results import (
    build_differences_page,
    describe_export_import,
    describe_sheet_import,
)
from scorekeeper.selectors.imports import ImportSummary, find_running_import, list_recent_imports
from scorekeeper.services import imports
from scorekeeper.transfer.comparison import find_differences
from scorekeeper.transfer.export_files import is_export, open_export_file
from scorekeeper.transfer.importing import find_group_with_games, import_games
from scorekeeper.transfer.progress import Progress
from scorekeeper.transfer.reading import Export, read_export
from scorekeeper.transfer.score_sheets.analysis import analyze_sheet
from scorekeeper.transfer.score_sheets.grid import MAX_CHARACTERS
from scorekeeper.transfer.score_sheets.planning import ImportPlan, plan_import
from scorekeeper.transfer.score_sheets.storage import find_group_with_sheet, import_sheet
from scorekeeper.views.access import GET, POST, Access, Role, link_view
from scorekeeper.views.bulk import run_as_bulk
from scorekeeper.views.cookies import list_known_groups, remember_link
from scorekeeper.views.uploads import allow_upload

PROGRESS_KEY_PATTERN = re.compile(r"[0-9-]{16,64}")


@dataclass(frozen=True)
class UploadPage:
    imports: list[ImportSummary] = field(default_factory=list)
    error: str = ""
    cells: str = ""
    unconfirmed_batch_id: int | None = None
    max_file_bytes: int = settings.MAX_UPLOAD_BYTES


@run_as_bulk(POST)
@allow_upload()
@require_http_methods(GET + POST)
def import_into_new_group(request: HttpRequest) -> HttpResponse:
    return _handle_import(request, None)


@run_as_bulk(POST)
@allow_upload()
@link_view(Role.GROUP, GET + POST)
def import_into_group(request: HttpRequest, access: Access) -> HttpResponse:
    return _handle_import(request, access.group)


@require_http_methods(GET)
def show_progress(request: HttpRequest) -> HttpResponse:
    """The key is known only to the page that started the import, and reveals nothing but the counts."""
    area = find_running_import(_read_progress(request, "key").key)
    if area is None:
        return HttpResponse(status=204)
    stored, total = area.stored_count, area.total_count
    message = ngettext(
        "%(stored)s of %(total)s game is ready…", "%(stored)s of %(total)s games are ready…", total
    )
    text = message % {"stored": format_number(stored), "total": format_number(total)}
    return JsonResponse({"stored": stored, "total": total, "text": text})


def _read_progress(request: HttpRequest, parameter: str = "progress") -> Progress:
    key = request.GET.get(parameter, "")
    return Progress(key) if PROGRESS_KEY_PATTERN.fullmatch(key) else Progress()


@run_as_bulk(POST)
@link_view(Role.GROUP, POST)
def undo_import(request: HttpRequest, access: Access) -> HttpResponse:
    form = UndoImportForm(request.POST)
    if not form.is_valid():
        return _render_upload_page(request, access.group, error=gettext("Choose an import from the list."))
    batch_id = form.cleaned_data["batch"]
    try:
        undone = imports.undo_import(
            group=access.group, batch_id=batch_id, confirmed=form.cleaned_data["confirmed"]
        )
    except ConfirmationRequiredError as error:
        return _render_upload_page(request, access.group, error=str(error), unconfirmed_batch_id=batch_id)
    except ValidationError as error:
        return _render_upload_page(request, access.group, error=str(error))
    message = ngettext(
        "The import is undone. %(count)s game was removed.",
        "The import is undone. %(count)s games were removed.",
        undone.game_count,
    )
    messages.success(request, message % {"count": undone.game_count})
    return redirect("import_games", access.group.link)


def _handle_import(request: HttpRequest, group: Group | None) -> HttpResponse:
    if request.method != "POST":
        return _render_upload_page(request, group)
    form = ImportForm(request.POST, request.FILES)
    cells = ""
    try:
        with open_export_file(
            form.open_file(), form.cleaned_data.get("encoding", ""), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        ) as export_file:
            if export_file:
                return _import_export(request, form, read_export(export_file), group)
        submission = form.get_submission()
        cells = submission.cells if len(submission.cells) <= MAX_CHARACTERS else ""
        if is_export(submission.source.text):
            return _import_export(request, form, read_export(submission.source.text), group)
        return _preview_or_import_sheet(request, form, submission, group)
    except ValidationError as error:
        return _render_upload_page(request, group, error=str(error), cells=cells)


def _import_export(
    request: HttpRequest, form: ImportForm, export: Export, group: Group | None
) -> HttpResponse:
    target_group = group or find_group_with_games(export, list_known_groups(request))
    differences = find_differences(export=export, group=target_group) if target_group else []
    decision = form.cleaned_data.get("differing")
    if differences:
        checksum = export.source.compute_checksum()
        # A large file is chosen again, and a decision holds only for the file that was compared.
        if not decision or form.cleaned_data.get("confirm") not in ("", checksum):
            page = build_differences_page(differences, pack_file(export.source.file), checksum)
            context = {"page": page, "form": form, "group": group}
            return _render(request, "importing/differences.html", context, status=200)
    replace_uids = [difference.uid for difference in differences if decision == "replace"]
    result = import_games(
        export=export,
        group=target_group,
        replace_uids=replace_uids,
        address=get_client_address(request),
        progress=_read_progress(request),
    )
    return _redirect_to_history(request, result.group, describe_export_import(result))


def _preview_or_import_sheet(
    request: HttpRequest, form: ImportForm, submission: Submission, group: Group | None
) -> HttpResponse:
    choices = form.get_current_choices(submission.source)
    analysis = analyze_sheet(submission.source, choices, form.cleaned_data.get("worksheet", ""))
    checksum = compute_checksum(analysis)
    games = analysis.result.games if analysis.result else ()
    target_group = group or find_group_with_sheet(games, list_known_groups(request))
    # Only what was previewed is imported, so a change made since then is shown first.
    if checksum and form.is_valid() and form.cleaned_data["confirm"] == checksum:
        result = import_sheet(
            games=games,
            group=target_group,
            target=choices.target,
            over=form.cleaned_data["over"],
            address=get_client_address(request),
            progress=_read_progress(request),
        )
        return _redirect_to_history(request, result.group, describe_sheet_import(result))
    plan = ImportPlan()
    try:
        plan = plan_import(games, target_group)
    except ValidationError as error:
        analysis = replace(analysis, error=error)
    page = build_preview_page(form, submission, choices, analysis, plan)
    context = {"page": page, "form": form, "group": group}
    return _render(request, "importing/preview.html", context, status=422 if page.errors else 200)


def _render_upload_page(
    request: HttpRequest,
    group: Group | None,
    *,
    error: str = "",
    cells: str = "",
    unconfirmed_batch_id: int | None = None,
) -> HttpResponse:
    page = UploadPage(list_recent_imports(group) if group else [], error, cells, unconfirmed_batch_id)
    context = {"page": page, "form": ImportForm(), "group": group}
    return _render(request, "importing/upload.html", context, status=422 if error else 200)


def _render(
    request: HttpRequest, template: str, context: Mapping[str, object], *, status: int
) -> HttpResponse:
    partial = "#body" if HtmxDetails(request) else ""
    return render(request, template + partial, context, status=status)


def _redirect_to_history(request: HttpRequest, group: Group, message: str) -> HttpResponse:
    messages.success(request, message)
    response = redirect("history", group.link)
    remember_link(request, response, group.link)
    return response
