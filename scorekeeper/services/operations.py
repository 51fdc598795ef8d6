"""Applies a client's operations in order, each exactly once, and only to the round that it names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import msgspec
from django.db.models import QuerySet

from scorekeeper import limits, operations
from scorekeeper.db.compiled import CompiledQuery, insert_row
from scorekeeper.db.transactions import lock_game
from scorekeeper.models import Game, Receipt, Round
from scorekeeper.operations import Applied, CorrectionOpened, NotReady, Operation, Outcome, Rejected
from scorekeeper.selectors.drafts import Draft, load_entries
from scorekeeper.selectors.game_state import GameState, load_game_state
from scorekeeper.services import entries
from scorekeeper.services.changes import invalidate_redo
from scorekeeper.services.checkpoints import precompute_checkpoints
from scorekeeper.services.entry_content import OperationRejectedError
from scorekeeper.services.reviews import apply_decision
from scorekeeper.services.rounds import save_round, store_version


@dataclass(frozen=True)
class BatchResult:
    outcomes: dict[str, Outcome]  # by operation id
    state: GameState  # after the last operation


@precompute_checkpoints
def apply_operations(
    *, game_id: int, client_id: str, batch: Sequence[Operation], correction_id: int | None = None
) -> BatchResult:
    """The resulting state includes the correction `correction_id`, if it is still open."""
    round_ids = {operation.round for operation in batch if isinstance(operation, operations.RoundOperation)}
    if correction_id:
        round_ids.add(correction_id)
    outcomes: dict[str, Outcome] = {}
    state = None
    for is_save, group in groupby(batch, key=lambda operation: isinstance(operation, operations.SaveRound)):
        if is_save:
            _review_before_locking(state or load_game_state(Game.objects.get(pk=game_id), round_ids))
        with lock_game(game_id) as game:
            dispatcher = _Dispatcher(game, client_id, round_ids)
            outcomes |= dispatcher.apply_once(list(group))
        state = dispatcher.state
    if state is None:
        state = load_game_state(Game.objects.get(pk=game_id), round_ids)
    elif _should_save_automatically(state):
        state = _save_automatically(game_id, round_ids)
    return BatchResult(outcomes, state)


def edit_draft(*, draft: Draft, operation: operations.RoundOperation, client_id: str) -> Outcome:
    """Applies an operation that changes only `draft`. Raises `OperationRejectedError`."""
    match operation:
        case operations.PutEntry():
            return entries.put_entry(draft, operation, client_id)
        case operations.TakeOverEntry():
            entries.take_over_entry(draft, operation, client_id)
        case operations.ReviseEntry():
            entries.revise_entry(draft, operation)
        case operations.ReleaseCard():
            entries.release_card(draft, operation)
        case operations.ChooseVersion():
            if chosen := entries.resolve_conflict(draft, operation):
                entries.adopt_alternative(draft, chosen)
        case operations.ReviewOperation():
            apply_decision(draft, operation)
        case _:
            raise OperationRejectedError("invalid")
    return Applied()


def _review_before_locking(state: GameState) -> None:
    """Runs the solver outside the write transaction, which blocks other writers. The result is cached."""
    for draft in (*state.open_drafts[:1], *state.corrections):
        draft.is_ready(ignore_warnings=True)


def _should_save_automatically(state: GameState) -> bool:
    """When several clients have entered, there is no one scorekeeper to press Save."""
    draft = state.current_draft
    if draft is None or draft.round.held or state.game.rounds_played >= limits.MAX_ROUNDS:
        return False
    has_several_authors = len({entry.author for entry in draft.entries}) > 1
    return has_several_authors and draft.is_ready(ignore_warnings=False)


def _save_automatically(game_id: int, round_ids: Collection[int]) -> GameState:
    with lock_game(game_id) as game:
        state = load_game_state(game)
        if state.current_draft and _should_save_automatically(state):
            save_round(game, state.current_draft)
        return load_game_state(game, round_ids)


@CompiledQuery
def _find_receipts(game_id: int, operation_id: str) -> QuerySet[Receipt, tuple[Any]]:
    return Receipt.objects.filter(game=game_id, operation_id=operation_id).values_list("outcome")


class _Dispatcher:
    """Routes operations to the drafts of a locked game, and keeps `state` current."""

    def __init__(self, game: Game, client_id: str, round_ids: Collection[int]) -> None:
        self.game = game
        self.client_id = client_id
        self.round_ids = round_ids
        self.state = load_game_state(game, round_ids)

    def apply_once(self, batch: list[Operation]) -> dict[str, Outcome]:
        outcomes: dict[str, Outcome] = {
            operation.id: msgspec.convert(stored, Outcome)
            for operation in batch
            for (stored,) in _find_receipts(self.game.pk, operation.id)
        }
        for operation in batch:
            if operation.id in outcomes:
                continue
            try:
                outcome = self._apply(operation)
            except OperationRejectedError as error:
                outcome = Rejected(error.reason)
            outcomes[operation.id] = outcome
            stored = msgspec.to_builtins(outcome)
            insert_row(Receipt(game_id=self.game.pk, operation_id=operation.id, outcome=stored))
        self._mark_pristine_corrections()
        return outcomes

    def _mark_pristine_corrections(self) -> None:
        stale = [
            draft
            for draft in self.state.corrections
            if draft.round.is_pristine == self.state.is_modified(draft)
        ]
        for correction in stale:
            entries.update_round(correction, is_pristine=not correction.round.is_pristine)
        if stale:
            self._reload_state()

    def _reload_state(self) -> None:
        self.state = load_game_state(self.game, self.round_ids)

    def _apply(self, operation: Operation) -> Outcome:
        if isinstance(operation, operations.ClaimSeat):
            return self._claim_seat(operation)
        draft = self.state.find_unsaved_draft(operation.round)
        if draft is None:
            outcome = self._apply_to_closed_round(operation)
            self._reload_state()
            return outcome
        digest = draft.digest if draft.round.held else None
        outcome = self._apply_to_draft(draft, operation)
        is_decision = isinstance(operation, operations.ReviewOperation)
        if digest and (is_decision or digest != draft.digest):
            invalidate_redo(self.game)
        return outcome

    def _apply_to_draft(self, draft: Draft, operation: operations.RoundOperation) -> Outcome:
        if isinstance(operation, operations.SaveRound):
            return self._save_round(draft, ignore_warnings=operation.digest == draft.digest)
        if isinstance(operation, operations.AbandonCorrection) and draft.correcting:
            entries.update_round(draft, status=Round.Status.DROPPED)
            self._reload_state()
            return Applied()
        return edit_draft(draft=draft, operation=operation, client_id=self.client_id)

    def _save_round(self, draft: Draft, *, ignore_warnings: bool) -> Outcome:
        if not draft.correcting:
            if self.game.finished_at:
                raise OperationRejectedError("game-over")
            if draft is not self.state.current_draft:
                raise OperationRejectedError("round-waiting")
            if self.game.rounds_played >= limits.MAX_ROUNDS:
                raise OperationRejectedError("too-many-rounds")
        if not draft.is_ready(ignore_warnings=ignore_warnings):
            return NotReady()
        save_round(self.game, draft)
        self._reload_state()
        return Applied()

    def _apply_to_closed_round(self, operation: operations.RoundOperation) -> Outcome:
        closed = self.game.rounds.filter(pk=operation.round).first()
        if closed is None:
            raise OperationRejectedError("unknown-round")
        if isinstance(operation, operations.AbandonCorrection):
            return Applied()
        saved = self._load_saved_draft(closed.position)
        unsaved = (*self.state.open_drafts, *self.state.corrections)
        draft = next((draft for draft in unsaved if draft.round.position == closed.position), saved)
        if draft is None:
            if isinstance(operation, operations.PutEntry):
                self._keep_for_deleted_round(closed, operation)
            return Rejected("round-deleted")
        match operation:
            case operations.PutEntry():
                entries.put_late_entry(draft, saved, operation, self.client_id)
            case operations.ChooseVersion() if draft.round.pk == closed.pk:
                return self._choose_late_version(draft, operation)
            case operations.SaveRound() if closed.status == Round.Status.SAVED:
                pass
            case _:
                raise OperationRejectedError("round-closed")
        return Applied()

    def _keep_for_deleted_round(self, closed: Round, operation: operations.PutEntry) -> None:
        """Stores the entry as an alternative, which is offered if the deletion is undone."""
        (draft,) = load_entries(self.game, self.state.seats, [closed])
        draft.alternatives = list(self.game.alternatives.filter(position=closed.position))
        entries.put_late_entry(draft, None, operation, self.client_id)

    def _load_saved_draft(self, position: int) -> Draft | None:
        if draft := self.state.saved_drafts.get(position):
            return draft
        rounds = list(self.game.rounds.saved().filter(position=position))
        return next(iter(load_entries(self.game, self.state.seats, rounds)), None)

    def _choose_late_version(self, saved: Draft, operation: operations.ChooseVersion) -> Outcome:
        chosen = entries.resolve_conflict(saved, operation)
        if chosen is None:
            return Applied()
        correction = store_version(saved, Round.Status.CORRECTING)
        # Warnings about the other entries were seen when the round was saved.
        for entry in correction.entries:
            entry.warnings_accepted = True
        entries.adopt_alternative(correction, chosen)
        if correction.is_ready(ignore_warnings=False):
            save_round(self.game, correction)
            return Applied()
        return CorrectionOpened(correction.round.pk)

    def _claim_seat(self, operation: operations.ClaimSeat) -> Outcome:
        seats = self.state.seats
        claimed = next((seat for seat in seats if seat.pk == operation.seat), None)
        if operation.seat and claimed is None:
            raise OperationRejectedError("unknown-seat")
        if claimed and claimed.client_id not in ("", self.client_id) and not operation.replace:
            raise OperationRejectedError("seat-occupied")
        for seat in seats:
            if seat is claimed or seat.client_id == self.client_id:
                seat.client_id = self.client_id if seat is claimed else ""
                seat.save(update_fields=["client_id"])
        return Applied()
