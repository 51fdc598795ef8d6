"""Downloads of a whole group."""

from collections.abc import Generator
from contextlib import closing

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from scorekeeper.models import Group
from scorekeeper.transfer import exporting, spreadsheets
from scorekeeper.views.access import GET, Access, Role, link_view
from scorekeeper.views.bulk import run_as_bulk

XLSX_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# An export within this size is sent whole: it has a length, and a failure gets an error page.
MAX_BUFFERED_BYTES = 2**20


@run_as_bulk(GET)
@link_view(Role.GROUP)
def download_json(request: HttpRequest, access: Access) -> HttpResponseBase:
    return _build_download(access.group, "json", "application/json", exporting.generate_json(access.group))


@run_as_bulk(GET)
@link_view(Role.GROUP)
def download_csv(request: HttpRequest, access: Access) -> HttpResponseBase:
    chunks = spreadsheets.generate_csv(access.group, timezone.get_current_timezone())
    return _build_download(access.group, "csv", "text/csv; charset=utf-8", chunks)


@run_as_bulk(GET)
@link_view(Role.GROUP)
def download_xlsx(request: HttpRequest, access: Access) -> HttpResponseBase:
    chunks = spreadsheets.generate_xlsx(access.group, timezone.get_current_timezone())
    return _build_download(access.group, "xlsx", XLSX_CONTENT_TYPE, chunks)


def _build_download(
    group: Group, extension: str, content_type: str, chunks: Generator[bytes]
) -> HttpResponseBase:
    name = slugify(f"rummy {group.name} {timezone.localdate()}", allow_unicode=True)
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{extension}")
    headers = {"Content-Type": content_type, "Content-Disposition": disposition}
    buffer = bytearray()
    for chunk in chunks:
        buffer += chunk
        if len(buffer) > MAX_BUFFERED_BYTES:
            return StreamingHttpResponse(_prepend_chunk(bytes(buffer), chunks), headers=headers)
    return HttpResponse(bytes(buffer), headers=headers)


def _prepend_chunk(first_chunk: bytes, chunks: Generator[bytes]) -> Generator[bytes]:
    with closing(chunks):  # ends the snapshot if the client leaves
        yield first_chunk
        yield from chunks
