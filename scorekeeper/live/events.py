"""What is sent on a stream, and to whom."""

from typing import NamedTuple

from django.http import HttpResponse


class Subscription(NamedTuple):
    """What a link lets a client follow, for as long as the game's access revision is unchanged.

    Clients with equal subscriptions share each event.
    """

    game_id: int
    access_revision: int
    may_play: bool
    language: str
    correction_id: int | None = None


class Event(NamedTuple):
    parts: tuple[bytes, ...]  # each is compressed by itself: see `compression`
    revision: int = -1

    @classmethod
    def from_state(cls, state: bytes, revision: int) -> Event:
        return cls((b"data: ", state, b"\n\n"), revision)

    @property
    def text(self) -> bytes:
        return b"".join(self.parts)


PING = Event((b"event: ping\ndata:\n\n",))  # browsers drop an event that has no data line
RETRY = Event((b"retry: 1000\n\n",))


class SubscriptionResponse(HttpResponse):
    """A stream's first event. `runtime.handler` keeps it open; under another server, the client polls."""

    def __init__(self, subscription: Subscription, first_event: Event) -> None:
        super().__init__(RETRY.text + first_event.text, content_type="text/event-stream")
        self["Cache-Control"] = "private, no-store, no-transform"
        self["X-Accel-Buffering"] = "no"
        self.subscription, self.first_event = subscription, first_event
