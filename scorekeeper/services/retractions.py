"""Removes what the server received of a queued round that its user then undid or deleted."""

from collections.abc import Iterable
from contextlib import suppress

from scorekeeper.db.transactions import lock_game
from scorekeeper.errors import StaleDataError
from scorekeeper.models import Game, Receipt
from scorekeeper.operations import EntryContent
from scorekeeper.selectors.game_state import load_game_state
from scorekeeper.selectors.unseen_rounds import find_earlier_version, load_unseen_rounds
from scorekeeper.services.entries import write_entry
from scorekeeper.services.rounds import delete_round
from scorekeeper.submissions import RoundSubmission


def store_receipts(game: Game, operation_ids: Iterable[str], position: int) -> None:
    """Marks `operation_ids` as applied to the round at `position`, so that a delayed request does nothing."""
    outcome = {"kind": "applied", "position": position}
    receipts = [
        Receipt(game=game, operation_id=operation_id, outcome=outcome) for operation_id in operation_ids
    ]
    Receipt.objects.bulk_create(receipts, ignore_conflicts=True)


def retract_round(*, game_id: int, submission: RoundSubmission) -> None:
    """Idempotent. It leaves alone other clients' unsaved entries, and a round that has been corrected."""
    with lock_game(game_id) as game:
        state = load_game_state(game)
        store_receipts(game, (*submission.earlier_versions, *submission.superseded), 0)
        if draft := state.current_draft:
            for entry in draft.entries:
                if entry.author == submission.client and entry.version in submission.earlier_versions:
                    blank_content = EntryContent(by_points=entry.by_points)
                    write_entry(draft, entry, blank_content, version=submission.id, author="")
        saved = find_earlier_version(load_unseen_rounds(state, submission), submission)
    if saved:
        with suppress(StaleDataError):
            delete_round(game_id=game_id, position=saved.round.position, round_id=saved.round.pk)
