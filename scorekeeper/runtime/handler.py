"""Runs Django on fixed pools of threads, under an event loop that does all the waiting for clients.

Django's own ASGI handler starts a thread and a database connection for each request, and switches
threads twice for each middleware. Here a request switches once, and only when it has fully arrived.
"""

from contextlib import closing
from functools import partial
from io import BytesIO
from typing import IO, Any, override

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase

from scorekeeper.live.events import SubscriptionResponse
from scorekeeper.live.hub import ChangedGames, Hub, collect_changed_games
from scorekeeper.live.stream import Receive, Scope, Send, Stream
from scorekeeper.middleware import BODY_ERROR_KEY
from scorekeeper.runtime.pools import RequestPools
from scorekeeper.runtime.responses import StreamingSender, build_start_message
from scorekeeper.views.bulk import is_bulk_request
from scorekeeper.views.uploads import exceeds_body_limit


class Handler(ASGIHandler):
    def __init__(self, hub: Hub) -> None:
        self.load_middleware(is_async=False)
        self.hub = hub
        self.pools = RequestPools(has_single_writer=connection.vendor == "sqlite")

    @override
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if stream := await self._handle_request(scope, receive, send):
            await self.hub.serve(stream, receive, send)

    async def _handle_request(self, scope: Scope, receive: Receive, send: Send) -> Stream | None:
        """Returns before a stream begins, so that an open one keeps no request or response in memory."""
        receiver = LimitedReceiver(receive, scope)
        try:
            body = await self.read_body(receiver)
        except RequestAborted:
            return None
        except OSError as error:  # a large body is spooled to a temporary file
            scope, body = {**scope, BODY_ERROR_KEY: error}, BytesIO()
        run_django = partial(self._run_django, scope, body, receiver.size)
        # Django only refuses an incomplete body, and the rest of it is still arriving.
        is_body_complete = not receiver.is_over_limit and BODY_ERROR_KEY not in scope
        with body:
            if is_bulk_request(scope["method"], scope["path"]) and is_body_complete:
                with closing(StreamingSender(receive, send)) as sender:
                    result = await self.pools.run_bulk_request(partial(run_django, sender))
            else:
                result = await self.pools.run_request(scope["method"], run_django)
        response, content, changed_games = result
        # After the response is rendered, so that the hub finds its state in the cache.
        self.hub.notify(changed_games)
        if content is None:
            return None
        stream = None
        if isinstance(response, SubscriptionResponse) and scope["method"] == "GET":
            del response["Content-Length"]
            is_gzipped = response.has_header("Content-Encoding")
            stream = Stream(response.subscription, response.first_event, gzip=is_gzipped)
        await send(build_start_message(response))
        if not stream:
            await send({"type": "http.response.body", "body": content})
        return stream

    def _run_django(
        self, scope: Scope, body: IO[bytes], size: int, sender: StreamingSender | None = None
    ) -> tuple[HttpResponseBase, bytes | None, ChangedGames]:
        """The content is None if `sender` has already sent the response."""
        signals.request_started.send(sender=type(self), scope=scope)
        request, error_response = self.create_request(scope, body)
        with collect_changed_games() as changed_games:
            if request:
                request.META["CONTENT_LENGTH"] = str(size)  # a chunked body declares none
            response = self.get_response(request) if request else error_response
        assert isinstance(response, HttpResponse | StreamingHttpResponse)
        try:
            if sender and isinstance(response, StreamingHttpResponse):
                sender.send_response(response)
                return response, None, changed_games
            return response, response.getvalue(), changed_games
        finally:
            response.close()
            if request:
                # Middleware leaves reference cycles, whose collection would pause every thread.
                vars(request).clear()


class LimitedReceiver:
    """Stops reading a body that exceeds the limit of its path. The middleware then rejects it by size."""

    def __init__(self, receive: Receive, scope: Scope) -> None:
        self._receive, self._path = receive, scope["path"]
        # httptools has checked that it fits 64 bits, but allows more leading zeros than `int` does.
        self._declared_size = int(dict(scope["headers"]).get(b"content-length", b"").lstrip(b"0") or 0)
        self._received_size = 0

    @property
    def size(self) -> int:
        return max(self._declared_size, self._received_size)

    @property
    def is_over_limit(self) -> bool:
        return exceeds_body_limit(self._path, self.size)

    async def __call__(self) -> Any:
        if not self.is_over_limit:
            message = await self._receive()
            self._received_size += len(message.get("body", b""))
            if not self.is_over_limit:
                return message
        return {"type": "http.request"}
