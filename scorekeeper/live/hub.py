"""One task for each worker, which detects changes to subscribed games and sends them to their streams."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.conf import settings
from django.db import connection
from django.dispatch import receiver

from scorekeeper.db.outages import get_first_line, is_outage
from scorekeeper.db.transactions import game_changed
from scorekeeper.live.stream import Receive, Send, Stream
from scorekeeper.live.updates import find_cached_event, load_recent_revisions, load_revisions, load_updates

type ChangedGames = dict[int, int | None]  # the new revision, if it is known, by game id

POLL_SECONDS = 0.05  # for recent writes by other workers
SINGLE_WORKER_POLL_SECONDS = 0.25  # for those of commands; a worker's own writes need no poll
FULL_SCAN_SECONDS = 3.0  # for what a poll can miss: clock skew, a slow commit, an outage, a restore
RETRY_SECONDS = 0.25

logger = logging.getLogger(__name__)
_changed_games: ContextVar[ChangedGames | None] = ContextVar("changed_games", default=None)


@contextmanager
def collect_changed_games() -> Iterator[ChangedGames]:
    """Collects the games that are changed inside the block."""
    changed_games: ChangedGames = {}
    with _changed_games.set(changed_games):
        yield changed_games


@receiver(game_changed)
def _record_change(game_id: int, revision: int | None = None, **_: object) -> None:
    if (changed_games := _changed_games.get()) is not None:
        changed_games[game_id] = revision


def get_poll_interval() -> float:
    """Servers on other machines may share a PostgreSQL database."""
    is_single_worker = settings.WORKERS == 1 and connection.vendor == "sqlite"
    return SINGLE_WORKER_POLL_SECONDS if is_single_worker else POLL_SECONDS


class Hub:
    def __init__(self) -> None:
        self._poll_interval = get_poll_interval()
        self._streams_by_game: dict[int, set[Stream]] = {}
        self._changed_ids: set[int] = set()
        self._newly_subscribed_ids: set[int] = set()
        self._wakeup = asyncio.Event()
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="hub")
        self._next_poll_time = self._next_full_scan_time = 0.0
        self._is_closed = False

    async def serve(self, stream: Stream, receive: Receive, send: Send) -> None:
        game_id = stream.subscription.game_id
        self._streams_by_game.setdefault(game_id, set()).add(stream)
        self._newly_subscribed_ids.add(game_id)  # it may have changed since the view read it
        self._wakeup.set()
        if self._is_closed:
            stream.close()
        try:
            await stream.run(receive, send)
        finally:
            self._streams_by_game[game_id].remove(stream)
            if not self._streams_by_game[game_id]:
                del self._streams_by_game[game_id]

    def notify(self, changed_games: ChangedGames) -> None:
        """Delivers this worker's own writes without waiting for the next poll."""
        for game_id, revision in changed_games.items():
            if not self._deliver_cached_state(game_id, revision):
                self._changed_ids.add(game_id)
                self._wakeup.set()

    def _deliver_cached_state(self, game_id: int, revision: int | None) -> bool:
        """Saves a query and two thread switches. Returns False if a stream still needs an update."""
        streams = self._streams_by_game.get(game_id, ())
        if revision is None:
            return not streams
        subscriptions = {stream.subscription for stream in streams}
        events = {subscription: find_cached_event(subscription, revision) for subscription in subscriptions}
        for stream in streams:
            # Requests can finish in another order than they committed in.
            if (event := events[stream.subscription]) and revision > stream.revision:
                stream.publish(event)
        return all(events.values())

    def close(self) -> None:
        self._is_closed = True
        for streams in self._streams_by_game.values():
            for stream in streams:
                stream.close()

    async def run(self) -> None:
        is_failing = False
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._next_poll_time if self._streams_by_game else None):
                    await self._wakeup.wait()
            self._wakeup.clear()
            try:
                await self._poll_revisions()
                await self._deliver_updates()
                is_failing = False
            except Exception as error:
                if not is_failing:
                    logger.error(
                        "Live updates are paused: %s", get_first_line(error), exc_info=not is_outage(error)
                    )
                is_failing, self._next_full_scan_time = True, 0.0
                await asyncio.sleep(RETRY_SECONDS)

    async def _poll_revisions(self) -> None:
        now = asyncio.get_running_loop().time()
        if now < self._next_poll_time:
            return
        self._next_poll_time = now + self._poll_interval
        game_ids, self._newly_subscribed_ids = self._newly_subscribed_ids, set()
        if now >= self._next_full_scan_time:
            self._next_full_scan_time, game_ids = now + FULL_SCAN_SECONDS, set(self._streams_by_game)
        revisions = await self._run_query(lambda: load_recent_revisions() | load_revisions(game_ids))
        for game_id in self._streams_by_game.keys() & (game_ids | revisions.keys()):
            if any(stream.revision != revisions.get(game_id) for stream in self._streams_by_game[game_id]):
                self._changed_ids.add(game_id)

    async def _deliver_updates(self) -> None:
        # A stream that opens during the query may already be ahead of it, so it waits for the next poll.
        streams = [
            stream for game_id in self._changed_ids for stream in self._streams_by_game.get(game_id, ())
        ]
        self._changed_ids.clear()
        if not streams:
            return
        subscriptions = {stream.subscription for stream in streams}
        events = await self._run_query(lambda: load_updates(subscriptions))
        for stream in streams:
            if event := events.get(stream.subscription):
                stream.publish(event)
            else:
                stream.close()

    async def _run_query[T](self, query: Callable[[], T]) -> T:
        def run_in_thread() -> T:
            try:
                return query()
            except Exception:
                connection.close()  # so that the next query reconnects
                raise

        return await asyncio.get_running_loop().run_in_executor(self._executor, run_in_thread)
