"""Locks on files in the data directory. The operating system releases them when a process dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks

POLL_SECONDS = 0.001


@contextmanager
def open_lock_file(name: str) -> Iterator[int]:
    """Yields a file descriptor. Every write opens one, and a file object would double the cost."""
    descriptor = os.open(f"{settings.DATA_DIR}/{name}", os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        yield descriptor
    finally:
        try:
            locks.unlock(descriptor)  # Windows does not release it promptly on close
        finally:
            os.close(descriptor)


def try_lock(descriptor: int, mode: int = locks.LOCK_EX) -> bool:
    return locks.lock(descriptor, mode | locks.LOCK_NB)


def is_locked(name: str, mode: int = locks.LOCK_EX) -> bool:
    """Returns whether another open file has a lock on `name` that conflicts with `mode`."""
    with open_lock_file(name) as descriptor:
        return not try_lock(descriptor, mode)
