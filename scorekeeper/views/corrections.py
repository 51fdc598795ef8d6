"""The correction that a request is about, and those that its action discards."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext

from scorekeeper.models import Game, Round
from scorekeeper.selectors.game_state import load_game_state


def get_correction_id(request: HttpRequest) -> int | None:
    """Returns the query parameter `correction`, by which a page asks for one in its state."""
    value = request.GET.get("correction", "")
    return int(value) if re.fullmatch(r"[0-9]{1,9}", value) else None


@contextmanager
def report_dropped_corrections(request: HttpRequest, game: Game) -> Iterator[None]:
    """Adds a message for each modified correction of `game` that the block drops."""
    numbers = load_game_state(game).modified_corrections
    yield
    for round_id in game.rounds.filter(pk__in=numbers, status=Round.Status.DROPPED).values_list(
        "pk", flat=True
    ):
        message = gettext("The unfinished edit of round %(number)d was closed.")
        messages.info(request, message % {"number": numbers[round_id]})
