"""Shows an import's progress in the terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import OutputWrapper

from scorekeeper.transfer.progress import Progress


@contextmanager
def show_progress(output: OutputWrapper) -> Iterator[Progress]:
    """Rewrites one line of `output`, and erases it at the end. Writes nothing to a file or a pipe."""
    line = ""

    def write_line(stored_count: int, total_count: int) -> None:
        nonlocal line
        if total_count:
            line = f"Importing: {stored_count:,} of {total_count:,} games"
            output.write(f"\r{line}", style_func=str, ending="")
            output.flush()

    try:
        yield Progress(on_change=write_line if output.isatty() else None)
    finally:
        if line:
            output.write(f"\r{' ' * len(line)}\r", style_func=str, ending="")
