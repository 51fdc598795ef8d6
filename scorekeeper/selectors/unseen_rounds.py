"""The saved rounds that a client with a queue has not seen, any of which may be the round that it submits."""

from collections.abc import Iterable

from scorekeeper.selectors.drafts import Draft, load_entries
from scorekeeper.selectors.game_state import GameState
from scorekeeper.submissions import RoundSubmission

MAX_COMPARED_ROUNDS = 50


def load_unseen_rounds(state: GameState, submission: RoundSubmission) -> list[Draft]:
    rounds, cursor = state.game.rounds, submission.cursor
    first_position = rounds.filter(pk=cursor.first_round or 0).values_list("position", flat=True).first() or 0
    unseen = rounds.saved().filter(position__gte=first_position).exclude(position__in=cursor.matched)
    return load_entries(state.game, state.seats, list(unseen.order_by("position")[:MAX_COMPARED_ROUNDS]))


def find_earlier_version(saved_drafts: Iterable[Draft], submission: RoundSubmission) -> Draft | None:
    """Returns the round that an unanswered request saved for `submission`, unless it was corrected since."""
    versions = set(submission.earlier_versions)
    return next(
        (saved for saved in saved_drafts if {entry.version for entry in saved.entries} <= versions), None
    )
