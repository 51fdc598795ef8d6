"""One client's open connection. It holds no thread and no database connection."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from scorekeeper.live.compression import GzipEncoder
from scorekeeper.live.events import PING, RETRY, Event, Subscription

type Scope = Mapping[str, Any]
type Receive = Callable[[], Awaitable[Any]]
type Send = Callable[[Any], Awaitable[None]]

PING_SECONDS = 15.0


class Stream:
    def __init__(self, subscription: Subscription, first_event: Event, *, gzip: bool) -> None:
        self.subscription = subscription
        self.revision = first_event.revision
        self._pending_event: Event | None = first_event
        self._is_open = True
        self._is_ping_due = False
        self._last_send_time = time.monotonic()
        self._ping_timer: asyncio.TimerHandle | None = None
        self._wakeup: asyncio.Future[None] | None = None  # an asyncio.Event takes 1 kB more
        self._encoder = GzipEncoder() if gzip else None

    def publish(self, event: Event) -> None:
        """Each event is the whole state, so a slow client skips to the latest and no queue grows."""
        if event.revision != self.revision:
            self.revision, self._pending_event = event.revision, event
            self._wake()

    def close(self) -> None:
        self._is_open = False
        self._wake()

    def _wake(self) -> None:
        if self._wakeup and not self._wakeup.done():
            self._wakeup.set_result(None)

    def _check_silence(self) -> None:
        """Requests a ping if nothing has been sent for `PING_SECONDS`."""
        remaining_seconds = self._last_send_time + PING_SECONDS - time.monotonic()
        if remaining_seconds <= 0:
            self._is_ping_due, remaining_seconds = True, PING_SECONDS
            self._wake()
        self._ping_timer = asyncio.get_running_loop().call_later(remaining_seconds, self._check_silence)

    async def run(self, receive: Receive, send: Send) -> None:
        disconnection = asyncio.ensure_future(receive())
        disconnection.add_done_callback(lambda _: self.close())
        self._check_silence()
        try:
            await _send_body(send, self._encode(RETRY))
            await self._send_events(send)
            trailer = self._encoder.encode_parts((), is_last=True) if self._encoder else b""
            await _send_body(send, trailer, more=False)
        finally:
            disconnection.cancel()
            if self._ping_timer:
                self._ping_timer.cancel()

    async def _send_events(self, send: Send) -> None:
        while self._is_open:
            if self._pending_event:
                await _send_body(send, self._pop_pending_event())
            elif self._is_ping_due:
                self._is_ping_due = False
                await _send_body(send, self._encode(PING))
            else:
                self._wakeup = asyncio.get_running_loop().create_future()
                await self._wakeup

    def _pop_pending_event(self) -> bytes:
        event, self._pending_event = self._pending_event, None
        return self._encode(event) if event else b""

    def _encode(self, event: Event) -> bytes:
        self._last_send_time = time.monotonic()
        return self._encoder.encode_parts(event.parts) if self._encoder else event.text


async def _send_body(send: Send, body: bytes, *, more: bool = True) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": more})
