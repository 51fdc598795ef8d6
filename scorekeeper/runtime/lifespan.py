"""A worker's background tasks, from its start to its end."""

import asyncio
import gc
import logging
import multiprocessing
import signal
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType

from django.db import connection

from scorekeeper.db.vacuum import erase_deleted_rows, is_vacuum_pending
from scorekeeper.live.hub import Hub
from scorekeeper.live.stream import Receive, Send
from scorekeeper.services.purge import purge_expired_data
from scorekeeper.services.staging import purge_staging_areas

# Less than a day, because the monotonic clock stops while a laptop sleeps.
PURGE_INTERVAL_SECONDS = 6 * 60 * 60
CLEANUP_INTERVAL_SECONDS = 5 * 60

logger = logging.getLogger(__name__)


async def run_lifespan(hub: Hub, receive: Receive, send: Send) -> None:
    await receive()
    _close_hub_on_signal(hub)
    _stop_with_parent_process()
    if is_vacuum_pending():  # a server that is never idle has no other opportunity
        await asyncio.to_thread(_run_job, partial(erase_deleted_rows, may_block=True))
    tasks = [asyncio.create_task(hub.run()), asyncio.create_task(_purge_periodically())]
    gc.freeze()  # later collections, and the exit, then skip all of Django's objects
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await send({"type": "lifespan.shutdown.complete"})


def _close_hub_on_signal(hub: Hub) -> None:
    """uvicorn sends the shutdown event only after all responses have ended, and a stream never ends."""
    loop = asyncio.get_running_loop()

    def handle_signal(previous_handler: Callable[..., object], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(hub.close)
        previous_handler(number, frame)

    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(previous_handler := signal.getsignal(number)):
                signal.signal(number, partial(handle_signal, previous_handler))


def _stop_with_parent_process() -> None:
    """A worker whose supervisor was killed would otherwise keep the port."""
    parent = multiprocessing.parent_process()
    if parent is None:
        return

    def wait_for_parent() -> None:
        parent.join()
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=wait_for_parent, name="parent-monitor", daemon=True).start()


async def _purge_periodically() -> None:
    while True:
        await asyncio.to_thread(_run_job, purge_expired_data)
        for _ in range(PURGE_INTERVAL_SECONDS // CLEANUP_INTERVAL_SECONDS):
            await asyncio.sleep(CLEANUP_INTERVAL_SECONDS)
            await asyncio.to_thread(_run_job, _finish_deferred_work)


def _finish_deferred_work() -> None:
    purge_staging_areas()
    if is_vacuum_pending():
        erase_deleted_rows()


def _run_job(job: Callable[[], None]) -> None:
    try:
        job()
    except Exception:
        logger.exception("Could not purge expired games; retrying later")
    finally:
        connection.close()
