"""Reports how far an import has come, to the terminal or to the page that started it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_urlsafe


@dataclass(frozen=True)
class Progress:
    # With it, any worker finds the counts in the import's `StagingArea`.
    key: str = field(default_factory=token_urlsafe)
    # Receives the number of games stored so far, and the number to store.
    on_change: Callable[[int, int], None] | None = None
