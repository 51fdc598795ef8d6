"""The response to a write while a backup is being restored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from scorekeeper.views.errors import OUTAGE_RETRY_SECONDS, ErrorPage


def render_restore_in_progress(request: HttpRequest) -> HttpResponse:
    page = ErrorPage(
        gettext("Nothing can be saved just now"),
        gettext("A backup is being restored. Nothing was changed. Go back and try again in a moment."),
    )
    response = render(request, "errors/page.html", {"page": page}, status=503)
    response["Retry-After"] = str(OUTAGE_RETRY_SECONDS)
    return response
