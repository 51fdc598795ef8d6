"""Stores game records in a staging area. Rows are built outside any transaction, and inserted in batches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched, groupby
from operator import itemgetter
from uuid import UUID

from scorekeeper.db.bulk import reserve_ids
from scorekeeper.models import Game, Player, Round, Seat
from scorekeeper.transfer import format as schema
from scorekeeper.transfer.rows import ReservedIds, RowBuilder
from scorekeeper.transfer.staging import StagedImport

ROUNDS_PER_CHUNK = 1_000  # bounds the rows in memory
ROWS_PER_TRANSACTION = 600  # bounds the time that another writer waits


def store_games(
    *, records: Iterable[schema.Game], count: int, staged: StagedImport, players: Mapping[UUID, Player]
) -> None:
    """Creates a game for each of the `count` `records`, in order. `players` are in the staging area."""
    stored_count = 0
    staged.report_progress(stored_count, count)
    builder = RowBuilder(staged, players)
    for chunk in _split_into_chunks(records):
        rows = builder.build_rows(chunk, _reserve_ids(chunk, staged))
        for batch in batched(rows, ROWS_PER_TRANSACTION, strict=False):
            with staged.write_batch():
                for table, table_rows in groupby(batch, itemgetter(0)):
                    table.insert_rows(map(itemgetter(1), table_rows))
        stored_count += len(chunk)
        staged.report_progress(stored_count, count)


def _split_into_chunks(records: Iterable[schema.Game]) -> Iterator[list[schema.Game]]:
    chunk: list[schema.Game] = []
    round_count = 0
    for record in records:
        chunk.append(record)
        round_count += len(record.rounds) + 1
        if round_count >= ROUNDS_PER_CHUNK:
            yield chunk
            chunk, round_count = [], 0
    if chunk:
        yield chunk


def _reserve_ids(records: Sequence[schema.Game], staged: StagedImport) -> ReservedIds:
    """Checkpoints and summaries contain ids, so these are needed before any row is inserted."""
    with staged.write_batch():
        return ReservedIds(
            games=iter(reserve_ids(Game, len(records))),
            seats=iter(reserve_ids(Seat, sum(len(record.seats) for record in records))),
            # A running game may need an open round too.
            rounds=iter(reserve_ids(Round, sum(len(record.rounds) + 1 for record in records))),
        )
