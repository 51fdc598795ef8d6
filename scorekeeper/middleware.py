"""What every request and response has in common."""

import errno
import logging
from collections.abc import Callable
from functools import cache
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from scorekeeper.db.outages import get_first_line, is_outage
from scorekeeper.db.restore_lock import RestoreInProgressError
from scorekeeper.views.cookies import upgrade_links_cookie
from scorekeeper.views.errors import render_outage, render_too_large
from scorekeeper.views.health import check_health
from scorekeeper.views.restoring import render_restore_in_progress
from scorekeeper.views.uploads import exceeds_body_limit, get_body_limit

type GetResponse = Callable[[HttpRequest], HttpResponse]

BODY_ERROR_KEY = "scorekeeper.body_error"  # in the ASGI scope: the `OSError` from storing the body

logger = logging.getLogger(__name__)
_list_time_zones = cache(available_timezones)


def add_privacy_headers(get_response: GetResponse) -> GetResponse:
    """URLs and pages contain secret links, so no search engine or shared cache may store them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "no-store" not in response.get("Cache-Control", ""):
            # History navigation reuses a no-cache page without revalidation, which would show old scores.
            is_html = response.get("Content-Type", "").startswith("text/html")
            response["Cache-Control"] = "private, no-store" if is_html else "private, no-cache"
        response["X-Robots-Tag"] = "noindex"
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def answer_health_check(get_response: GetResponse) -> GetResponse:
    """A load balancer uses plain http and an IP address, so it skips the redirect and the host check."""
    return lambda request: check_health(request) if request.path == "/health/" else get_response(request)


def limit_body_size(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        size = str(request.META.get("CONTENT_LENGTH", ""))
        if size.isdecimal() and exceeds_body_limit(request.path_info, int(size)):
            return render_too_large(request, get_body_limit(request.path_info))
        return get_response(request)

    return middleware


class OutageMiddleware:
    """Answers 503 when the database is unreachable or being restored, or the disk is full."""

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if error := getattr(request, "scope", {}).get(BODY_ERROR_KEY):
            logger.error("Cannot store a request's body: %s", error)
            return render_outage(request)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RestoreInProgressError):
            return render_restore_in_progress(request)
        is_disk_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
        if not (is_outage(error) or is_disk_full):
            return None
        logger.error("Cannot read or write the database: %s", get_first_line(error))
        return render_outage(request)


def upgrade_cookies(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        upgrade_links_cookie(request, response)
        return response

    return middleware


def activate_client_time_zone(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponse:
        zone = unquote(request.COOKIES.get("tz", ""))
        with timezone.override(zone if zone and zone in _list_time_zones() else None):
            return get_response(request)

    return middleware
