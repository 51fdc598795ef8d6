import asyncio
import errno
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile

import pytest
from django.conf import settings

from scorekeeper.live.hub import Hub
from scorekeeper.runtime.handler import Handler


def send_request(handler, chunks, headers=(), method="POST", path="/new/"):
    """Returns the response's status, and the number of `chunks` that were read."""
    scope = {
        "type": "http",
        "method": method,
        "path": path,
        "headers": [(b"host", b"table.test"), *headers],
    }
    unread_chunks, messages = list(chunks), []

    async def receive():
        return {"type": "http.request", "body": unread_chunks.pop(0), "more_body": bool(unread_chunks)}

    async def send(message):
        messages.append(message)

    with ThreadPoolExecutor(1) as executor:  # Playwright may already run an event loop in this thread
        executor.submit(asyncio.run, handler(scope, receive, send)).result()
    return messages[0]["status"], len(chunks) - len(unread_chunks)


@pytest.fixture
def handler():
    return Handler(Hub())


@pytest.mark.parametrize("zero_count", [0, 5000])
def test_body_declared_too_large_is_refused_unread(handler, zero_count):
    header = (b"content-length", b"0" * zero_count + b"%d" % (settings.MAX_BODY_BYTES + 1))
    assert send_request(handler, [b"x"], [header]) == (413, 0)


def test_chunked_body_is_read_only_until_it_exceeds_the_limit(handler):
    assert send_request(handler, [b"x" * settings.MAX_BODY_BYTES, b"x", b"x"]) == (413, 2)


@pytest.mark.filterwarnings("ignore:Unclosed file:ResourceWarning")  # Django's `read_body` leaves it open
def test_full_temporary_directory_gives_503(handler, monkeypatch):
    def fail_to_write(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SpooledTemporaryFile, "write", fail_to_write)
    assert send_request(handler, [b"x", b"x"]) == (503, 1)


def test_request_attributes_are_freed_without_garbage_collection(handler, monkeypatch):
    references, get_response = [], handler.get_response

    def record_request(request):
        response = get_response(request)
        references.append(weakref.ref(request.htmx))  # it refers back to `request`
        return response

    monkeypatch.setattr(handler, "get_response", record_request)
    gc.disable()
    try:
        send_request(handler, [b""], method="GET", path="/no-signal/")
        assert [reference() for reference in references] == [None]
    finally:
        gc.enable()
