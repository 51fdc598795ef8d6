"""The thread pools of one worker. Each kind of request has its own, so that none can starve another."""

import asyncio
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

READ_THREAD_COUNT = 8
WRITE_THREAD_COUNT = 8
BULK_THREAD_COUNT = 4
READ_METHODS = ("GET", "HEAD")
SLOW_WRITE_SECONDS = 0.025

# A tap releases the GIL at each row and system call, and a busy thread then keeps it for the switch
# interval. At Python's default of 5 ms, those waits add up to most of a second.
SHORT_SWITCH_INTERVAL_SECONDS = 0.0002


class RequestPools:
    def __init__(self, *, has_single_writer: bool) -> None:
        """If the database `has_single_writer`, writes queue for the primary thread, unless its write is slow.

        They cost a fifth less on one thread: SQLite discards a connection's cache when another one writes.
        """
        self._read_executor = ThreadPoolExecutor(READ_THREAD_COUNT, thread_name_prefix="read")
        self._primary_executor = ThreadPoolExecutor(1, thread_name_prefix="write")
        self._overflow_executor = ThreadPoolExecutor(WRITE_THREAD_COUNT - 1, thread_name_prefix="overflow")
        self._bulk_executor = ThreadPoolExecutor(BULK_THREAD_COUNT, thread_name_prefix="bulk")
        self._write_semaphore = asyncio.Semaphore(WRITE_THREAD_COUNT)  # so that a backlog sets no timers
        self._overflow_delay = SLOW_WRITE_SECONDS if has_single_writer else 0.0
        self._primary_start_time: float | None = None  # of the write that is running on the primary thread
        self._long_request_count = 0
        self._default_switch_interval = sys.getswitchinterval()

    async def run_request[Result](self, method: str, function: Callable[[], Result]) -> Result:
        if method in READ_METHODS:
            return await asyncio.get_running_loop().run_in_executor(self._read_executor, function)
        async with self._write_semaphore:
            return await self._run_write_request(function)

    async def run_bulk_request[Result](self, function: Callable[[], Result]) -> Result:
        with self._shorten_switch_interval():
            return await asyncio.get_running_loop().run_in_executor(self._bulk_executor, function)

    async def _run_write_request[Result](self, function: Callable[[], Result]) -> Result:
        future = self._submit_write(function)
        result = asyncio.wrap_future(future)
        while not result.done():
            was_running = future.running()
            await asyncio.wait([result], timeout=SLOW_WRITE_SECONDS)
            if was_running and not result.done():
                with self._shorten_switch_interval():
                    await result
            elif self._is_primary_blocked() and future.cancel():  # fails once it has started
                future = self._overflow_executor.submit(function)
                result = asyncio.wrap_future(future)
        return result.result()

    def _submit_write[Result](self, function: Callable[[], Result]) -> Future[Result]:
        if self._is_primary_blocked():
            return self._overflow_executor.submit(function)
        return self._primary_executor.submit(self._run_on_primary_thread, function)

    def _run_on_primary_thread[Result](self, function: Callable[[], Result]) -> Result:
        self._primary_start_time = time.monotonic()
        try:
            return function()
        finally:
            self._primary_start_time = None

    def _is_primary_blocked(self) -> bool:
        start_time = self._primary_start_time
        return start_time is not None and time.monotonic() - start_time >= self._overflow_delay

    @contextmanager
    def _shorten_switch_interval(self) -> Iterator[None]:
        self._long_request_count += 1
        sys.setswitchinterval(SHORT_SWITCH_INTERVAL_SECONDS)
        try:
            yield
        finally:
            self._long_request_count -= 1
            if not self._long_request_count:
                sys.setswitchinterval(self._default_switch_interval)
