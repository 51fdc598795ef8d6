import asyncio
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from scorekeeper.runtime import pools
from tests.servers import wait_until


def run_in_new_loop(coroutine):
    """On another thread, because Playwright may already run an event loop in this one."""
    with ThreadPoolExecutor(1) as executor:
        return executor.submit(asyncio.run, coroutine).result()


def test_consecutive_writes_share_a_thread(monkeypatch):
    monkeypatch.setattr(pools, "SLOW_WRITE_SECONDS", 60)

    async def run_writes():
        request_pools = pools.RequestPools(has_single_writer=True)
        return await asyncio.gather(
            *(request_pools.run_request("POST", threading.get_ident) for _ in range(20))
        )

    assert len(set(run_in_new_loop(run_writes()))) == 1


def test_backlog_of_quick_writes_stays_on_one_thread(monkeypatch):
    # The clock is frozen, so no write counts as slow, however long the others wait.
    monkeypatch.setattr(pools, "time", SimpleNamespace(monotonic=lambda: 0.0))

    def run_write():
        time.sleep(pools.SLOW_WRITE_SECONDS / 2)
        return threading.get_ident()

    async def run_writes():
        request_pools = pools.RequestPools(has_single_writer=True)
        return await asyncio.gather(*(request_pools.run_request("POST", run_write) for _ in range(6)))

    assert len(set(run_in_new_loop(run_writes()))) == 1


@pytest.mark.parametrize("has_single_writer", [True, False])
def test_a_slow_write_blocks_no_other_and_each_runs_once(has_single_writer):
    has_started, may_finish, calls = threading.Event(), threading.Event(), []

    def run_slow_write():
        has_started.set()
        may_finish.wait(timeout=30)
        calls.append("slow")

    async def run_writes():
        request_pools = pools.RequestPools(has_single_writer=has_single_writer)
        slow_write = asyncio.create_task(request_pools.run_request("POST", run_slow_write))
        await asyncio.to_thread(has_started.wait)
        await request_pools.run_request("POST", lambda: calls.append("quick"))
        may_finish.set()
        await slow_write
        await request_pools.run_request("POST", lambda: calls.append("last"))

    run_in_new_loop(run_writes())
    assert calls == ["quick", "slow", "last"]


def test_switch_interval_is_short_only_during_a_slow_write():
    default_interval = sys.getswitchinterval()

    def run_slow_write():
        return wait_until(lambda: sys.getswitchinterval() < default_interval, timeout_seconds=10)

    async def run_write():
        return await pools.RequestPools(has_single_writer=True).run_request("POST", run_slow_write)

    assert run_in_new_loop(run_write())
    assert sys.getswitchinterval() == default_interval
