"""Runs a property: on a few fixed examples by default, or on new ones for `FUZZ_SECONDS`."""

import os
import time

from hypothesis import HealthCheck, given, settings

SECONDS_VARIABLE = "FUZZ_SECONDS"
SMOKE_EXAMPLE_COUNT = 5


def run_fuzzer(strategy, check_example, *, batch_size=200):
    """Calls `check_example` with values of `strategy`. The deadline is checked after each `batch_size`."""
    seconds = float(os.environ.get(SECONDS_VARIABLE, "0"))
    example_count = 0

    @settings(
        max_examples=batch_size if seconds else SMOKE_EXAMPLE_COUNT,
        derandomize=not seconds,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def run_batch(example):
        nonlocal example_count
        example_count += 1
        check_example(example)

    start, cpu_start = time.monotonic(), time.process_time()
    run_batch()
    while time.monotonic() - start < seconds:
        run_batch()
    elapsed, cpu_time = time.monotonic() - start, time.process_time() - cpu_start
    print(
        f"\n{check_example.__name__}: {example_count} examples in {elapsed:.0f} s ({cpu_time:.0f} s of CPU)"
    )
