"""Inserts many versions of rounds in short transactions. They are invisible until their status changes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import batched

from django.db import Error

from scorekeeper.db.bulk import Table, list_field_names, reserve_ids
from scorekeeper.models import Entry, Game, Round
from scorekeeper.selectors.drafts import Draft
from scorekeeper.services.rounds import mark_as_version
from scorekeeper.services.staging import write_in_background

ROUNDS_PER_TRANSACTION = 100


@contextmanager
def stage_rounds(*, game: Game, drafts: Sequence[Draft]) -> Iterator[list[int]]:
    """Yields the ids of staged copies of `drafts`. Those that the block leaves staged are deleted.

    It stops early, and yields fewer ids, if the score sheet is no longer at `game.sheet_revision`.
    """
    round_ids: list[int] = []
    try:
        for batch in batched(drafts, ROUNDS_PER_TRANSACTION, strict=False):
            if not (batch_ids := _insert_drafts(game, batch)):
                break
            round_ids += batch_ids
        yield round_ids
    finally:
        with suppress(Error, OSError):  # as on a full disk; `purge_staged_rounds` then deletes them
            staged_ids = set(game.rounds.staged().values_list("pk", flat=True))
            _delete_rounds(game.group_id, sorted(staged_ids.intersection(round_ids)))


def _insert_drafts(game: Game, drafts: Sequence[Draft]) -> Sequence[int]:
    for draft in drafts:
        mark_as_version(draft, Round.Status.STAGED)
    round_fields, entry_fields = list_field_names(Round, "id"), list_field_names(Entry, "id", "round")
    round_columns, entry_columns = Table(Round, round_fields), Table(Entry, entry_fields)
    round_rows = [round_columns.encode_instance(draft.round) for draft in drafts]
    entry_rows = [list(map(entry_columns.encode_instance, draft.entries)) for draft in drafts]
    with write_in_background(game.group_id):
        # The row lock keeps an undo from deleting a seat that the entries refer to.
        if not Game.objects.select_for_update().filter(pk=game.pk, sheet_revision=game.sheet_revision):
            return []
        round_ids = reserve_ids(Round, len(drafts))
        Table(Round, ["id", *round_fields]).insert_rows(
            (round_id, *row) for round_id, row in zip(round_ids, round_rows, strict=True)
        )
        Table(Entry, ["round", *entry_fields]).insert_rows(
            (round_id, *row) for round_id, rows in zip(round_ids, entry_rows, strict=True) for row in rows
        )
    return round_ids


def purge_staged_rounds() -> None:
    """Deletes what a killed process left. A change of rules that is running finds its rounds missing."""
    staged_rounds = Round.objects.staged()
    for group_id in set(staged_rounds.values_list("game__group", flat=True)):
        _delete_rounds(
            group_id, list(staged_rounds.filter(game__group=group_id).values_list("pk", flat=True))
        )


def _delete_rounds(group_id: int, round_ids: Sequence[int]) -> None:
    for batch in batched(round_ids, ROUNDS_PER_TRANSACTION, strict=False):
        with write_in_background(group_id):
            Round.objects.staged().filter(pk__in=batch).delete()
