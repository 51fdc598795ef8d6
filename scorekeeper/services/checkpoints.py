"""Stores the checkpoint and number of each saved round.

A change to an early round of a long game invalidates thousands of checkpoints, which take too long to compute
under the write lock. Under `precompute_checkpoints`, such a transaction is rolled back, the checkpoints are
computed with no lock, and the transaction is repeated with the result.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from itertools import batched

import rummy
from scorekeeper.db.bulk import IDS_PER_QUERY, Row, Table
from scorekeeper.models import Entry, Game, Round, Seat
from scorekeeper.models.checkpoint import Checkpoint, ScoredEntry, assign_checkpoints, decode_checkpoint
from scorekeeper.selectors.score_sheet import get_checkpoint

MAX_ROUNDS_UNDER_LOCK = 200
MAX_ROLLBACKS = 3  # a game that keeps changing then has its checkpoints computed under the lock


@dataclass(frozen=True)
class _Fold:
    """Determines the checkpoints of `round_ids`, because scores change only with `sheet_revision`."""

    sheet_revision: int
    rules: rummy.Rules
    start: Checkpoint
    round_ids: list[int]

    def compute_rows(self) -> list[Row]:
        """Returns the checkpoint, number and id of each round whose stored values differ."""
        rows: list[Row] = []
        checkpoint = self.start
        for round_ids in batched(self.round_ids, IDS_PER_QUERY, strict=False):
            queryset = Round.objects.filter(pk__in=round_ids).order_by("position")
            rounds = list(queryset.only("scores", "side_out", "checkpoint", "number"))
            stored_values = {round_.pk: (round_.checkpoint, round_.number) for round_ in rounds}
            entry_rows = Entry.objects.filter(round__in=round_ids).values_list(*ScoredEntry._fields)
            checkpoint = assign_checkpoints(
                self.rules, checkpoint, rounds, map(ScoredEntry._make, entry_rows)
            )
            rows += [
                (round_.checkpoint, round_.number, round_.pk)
                for round_ in rounds
                if stored_values[round_.pk] != (round_.checkpoint, round_.number)
            ]
        return rows


@dataclass
class _Precomputation:
    """The state of one call of a function that has `precompute_checkpoints`."""

    rollback_count: int = 0
    fold: _Fold | None = None
    rows: list[Row] = field(default_factory=list)


class _LongFoldError(Exception):
    def __init__(self, fold: _Fold) -> None:
        self.fold = fold


_precomputation: ContextVar[_Precomputation | None] = ContextVar("precomputation", default=None)


def precompute_checkpoints[**P, Result](service: Callable[P, Result]) -> Callable[P, Result]:
    """`service` may be called again after a rollback, so it must load what it changes."""

    @wraps(service)
    def call_service(*args: P.args, **kwargs: P.kwargs) -> Result:
        state = _Precomputation()
        with _precomputation.set(state):
            while True:
                try:
                    return service(*args, **kwargs)
                except _LongFoldError as error:
                    state.fold = error.fold
                state.rows = state.fold.compute_rows()
                state.rollback_count += 1

    return call_service


def update_checkpoints(*, game: Game, seats: list[Seat], first_position: int) -> None:
    """Recomputes the saved rounds from `first_position` on, continuing from the checkpoint before it.

    Requires a write transaction, in which only the first of those rounds has had its scores written.
    """
    saved_rounds = game.rounds.saved().order_by("position")
    round_ids = list(saved_rounds.filter(position__gte=first_position).values_list("pk", flat=True))
    if not round_ids:
        return
    table = Table(Round, ["checkpoint", "number"])
    start = get_checkpoint(seats, saved_rounds.filter(position__lt=first_position).last())
    # The first round is separate, because a rollback would lose its scores.
    table.update_rows(_Fold(game.sheet_revision, game.rules, start, round_ids[:1]).compute_rows())
    if later_ids := round_ids[1:]:
        start = decode_checkpoint(Round.objects.values_list("checkpoint", flat=True).get(pk=round_ids[0]))
        table.update_rows(_get_rows(game, _Fold(game.sheet_revision, game.rules, start, later_ids)))


def _get_rows(game: Game, fold: _Fold) -> list[Row]:
    state = _precomputation.get()
    has_uncommitted_change = game.sheet_revision == game.revision  # an earlier one, in this transaction
    if state and not has_uncommitted_change:
        if state.fold == fold:
            return state.rows
        if len(fold.round_ids) > MAX_ROUNDS_UNDER_LOCK and state.rollback_count < MAX_ROLLBACKS:
            raise _LongFoldError(fold)
    return fold.compute_rows()
