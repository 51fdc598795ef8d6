"""Sends Django's responses as ASGI messages."""

import asyncio
from collections.abc import Mapping
from typing import Any

from django.http import StreamingHttpResponse
from django.http.response import HttpResponseBase

from scorekeeper.live.stream import Receive, Send

SEND_TIMEOUT_SECONDS = 60  # for one chunk; a stalled client holds a thread and a database snapshot


def build_start_message(response: HttpResponseBase) -> dict[str, Any]:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [(name.encode(), value.encode("latin-1")) for name, value in [*response.items(), *cookies]]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


class StreamingSender:
    """Sends a response from the thread that produces it, because a database snapshot belongs to its thread.

    Create it on the event loop, after the request's body has been received, and close it there.
    """

    def __init__(self, receive: Receive, send: Send) -> None:
        self._loop, self._send = asyncio.get_running_loop(), send
        self._disconnection = asyncio.ensure_future(receive())

    def send_response(self, response: StreamingHttpResponse) -> None:
        """Produces chunks only as fast as the client reads them. Stops if it disconnects or stalls."""
        try:
            self._send_message(build_start_message(response))
            for chunk in response:
                if self._disconnection.done():
                    return
                self._send_message({"type": "http.response.body", "body": chunk, "more_body": True})
            self._send_message({"type": "http.response.body"})
        except TimeoutError:
            return  # uvicorn then closes the connection, so the client sees that the body is incomplete

    def _send_message(self, message: Mapping[str, Any]) -> None:
        sending = asyncio.wait_for(self._send(message), SEND_TIMEOUT_SECONDS)
        asyncio.run_coroutine_threadsafe(sending, self._loop).result()

    def close(self) -> None:
        self._disconnection.cancel()
