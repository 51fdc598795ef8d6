"""Error pages say what to do next. They need no database, and repeat nothing from the request."""

from dataclasses import dataclass

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

OUTAGE_RETRY_SECONDS = 2


@dataclass(frozen=True)
class ErrorPage:
    heading: str
    advice: str


def _render_error(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    return render(request, "errors/page.html", {"page": ErrorPage(heading, advice)}, status=status)


def render_bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return render_too_large(request, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    advice = _("Nothing was changed. Go back and try again.")
    return _render_error(request, 400, _("That couldn't be read"), advice)


def render_forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("Ask whoever started the game for an invitation, or for the group's own link.")
    return _render_error(request, 403, _("This link doesn't allow that"), advice)


def render_csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was changed. Go back, reload and try again. Cookies must be allowed for this site.")
    return _render_error(request, 403, _("That page was out of date"), advice)


def render_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _(
        "If the link was replaced, ask someone at the table for a new one. "
        "If the game was deleted, History can bring it back."
    )
    return _render_error(request, 404, _("Nothing is here"), advice)


def render_too_large(request: HttpRequest, limit_bytes: int) -> HttpResponse:
    advice = _("The limit is %(megabytes)d MB. Nothing was changed. Go back and send less.")
    return _render_error(request, 413, _("That is too large"), advice % {"megabytes": limit_bytes // 2**20})


def render_server_error(request: HttpRequest) -> HttpResponse:
    advice = _("Your saved rounds are safe. Go back and try again.")
    return _render_error(request, 500, _("Something went wrong"), advice)


@require_safe
def show_no_signal_page(request: HttpRequest) -> HttpResponse:
    """The service worker caches it, and shows it in place of a page that it cannot fetch."""
    advice = _("This page needs the server. The last game that was open on this phone works without it.")
    return _render_error(request, 200, _("No signal."), advice)


def render_outage(request: HttpRequest) -> HttpResponse:
    advice = _(
        "The server's disk is full, or it can't reach its database. "
        "Your saved rounds are safe. Go back and try again in a moment."
    )
    response = _render_error(request, 503, _("Nothing can be saved just now"), advice)
    response["Retry-After"] = str(OUTAGE_RETRY_SECONDS)
    return response
