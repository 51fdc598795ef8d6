"""The fold over a game's saved rounds. Each round stores its result, from which the next one continues."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

import rummy
from scorekeeper.models.breakdown import Breakdown
from scorekeeper.models.game import Seat
from scorekeeper.models.round import Round


class ScoredEntry(NamedTuple):
    """The columns of a saved `Entry` that the fold reads."""

    round_id: int
    seat_id: int
    score: int | None
    by_points: bool
    went_out: bool
    breakdown: Mapping[str, Any]


class SeatAggregate(Struct, frozen=True, array_like=True):
    """One seat's own results, without its partners'. The fields are those of `summary.Result`."""

    round_count: int = 0
    points: int = 0
    best_score: int | None = None
    card_round_count: int = 0
    went_out_count: int = 0
    hand_penalty: int = 0
    max_hand_penalty: int = 0
    longest_run: tuple[str, ...] = ()


class Checkpoint(Struct, frozen=True, array_like=True):
    """Stored by position. Changing a field requires a migration that recomputes the checkpoints."""

    standings: rummy.Checkpoint
    largest_deficits: tuple[int, ...]  # by side: the most it trailed the leader after a round that it played
    seats: dict[int, SeatAggregate]  # by seat id, for the seats that have played a round


decode_checkpoint = msgspec.json.Decoder(Checkpoint).decode


def create_checkpoint(seats: Collection[Seat]) -> Checkpoint:
    """Returns the checkpoint before the first round of the game that has `seats`."""
    start_totals = {seat.side: seat.start for seat in seats}  # equal for all seats of a side
    playing_sides = {seat.side for seat in seats if not seat.left}
    sides = range(len(start_totals))
    standings = rummy.create_checkpoint(
        len(sides),
        start=[start_totals[side] for side in sides],
        playing=[side in playing_sides for side in sides],
    )
    return Checkpoint(standings, (0,) * len(sides), {})


def pad_scores(scores: Sequence[int | None], side_count: int) -> list[int | None]:
    """Returns `scores` with None for each side that joined after the round."""
    return [*scores, *[None] * side_count][:side_count]


def assign_checkpoints(
    rules: rummy.Rules, checkpoint: Checkpoint, rounds: Iterable[Round], entries: Iterable[ScoredEntry]
) -> Checkpoint:
    """Sets `checkpoint` and `number` of the consecutive `rounds` that follow `checkpoint`, in memory.

    Returns the last checkpoint.
    """
    entries_by_round: defaultdict[int, list[ScoredEntry]] = defaultdict(list)
    for entry in entries:
        entries_by_round[entry.round_id].append(entry)
    for round_ in rounds:
        checkpoint = _advance_checkpoint(rules, checkpoint, round_, entries_by_round[round_.pk])
        round_.checkpoint = msgspec.json.encode(checkpoint).decode()
        round_.number = checkpoint.standings.round_count
    return checkpoint


def _advance_checkpoint(
    rules: rummy.Rules, checkpoint: Checkpoint, round_: Round, entries: Iterable[ScoredEntry]
) -> Checkpoint:
    scores = pad_scores(round_.scores, len(checkpoint.largest_deficits))
    standings = rummy.advance_standings(rules, checkpoint.standings, scores, round_.side_out)
    totals = {side: standings.totals[side] for side, score in enumerate(scores) if score is not None}
    highest_total = max(totals.values(), default=0)
    deficits = list(checkpoint.largest_deficits)
    for side, total in totals.items():
        deficits[side] = max(deficits[side], highest_total - total)
    seats = dict(checkpoint.seats)
    for entry in entries:
        seats[entry.seat_id] = _add_entry(seats.get(entry.seat_id, SeatAggregate()), entry)
    return Checkpoint(standings, tuple(deficits), dict(sorted(seats.items())))


def _add_entry(aggregate: SeatAggregate, entry: ScoredEntry) -> SeatAggregate:
    score = entry.score or 0
    aggregate = msgspec.structs.replace(
        aggregate,
        round_count=aggregate.round_count + 1,
        points=aggregate.points + score,
        best_score=score if aggregate.best_score is None else max(aggregate.best_score, score),
    )
    if entry.by_points:
        return aggregate
    breakdown = msgspec.convert(entry.breakdown, Breakdown)
    hand_penalty = breakdown.hand_penalty
    return msgspec.structs.replace(
        aggregate,
        card_round_count=aggregate.card_round_count + 1,
        went_out_count=aggregate.went_out_count + entry.went_out,
        hand_penalty=aggregate.hand_penalty + hand_penalty,
        max_hand_penalty=max(aggregate.max_hand_penalty, hand_penalty),
        longest_run=max(aggregate.longest_run, breakdown.run, key=len),
    )
