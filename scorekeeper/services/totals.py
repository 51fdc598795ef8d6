"""Keeps the values that derive from a game's saved rounds up to date."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from django.utils import timezone

from scorekeeper.models import Game, Round, Seat, Summary
from scorekeeper.models.checkpoint import ScoredEntry, assign_checkpoints, create_checkpoint
from scorekeeper.models.game import is_long_game
from scorekeeper.selectors.score_sheet import SheetTotals, build_sheet_totals, list_seats, load_sheet_totals
from scorekeeper.services.checkpoints import update_checkpoints
from scorekeeper.services.summaries import summarize_totals


def recompute_totals(game: Game, *, first_position: int | None = 0) -> None:
    """Updates checkpoints, totals, round numbers, the open round and the summary.

    The checkpoints before `first_position` must be valid; None means all. Requires a write transaction.
    """
    if first_position is not None:
        update_checkpoints(game=game, seats=list_seats(game), first_position=first_position)
    sheet = load_sheet_totals(game)
    for seat in assign_totals(sheet):
        seat.save(update_fields=["total", "rank", "won"])
    game.save(update_fields=["rounds_played", "is_long", "finished_at", "sheet_revision"])
    _update_unsaved_rounds(sheet)
    summarize_totals(sheet).save()


def derive_new_game(
    *, game: Game, seats: Sequence[Seat], rounds: Sequence[Round], entries: Iterable[ScoredEntry]
) -> tuple[Summary, Round | None]:
    """Sets in memory what `recompute_totals` would store, for rows that have ids and are not yet inserted.

    Returns the game's summary, and the open round that must be added to `rounds`, if any.
    """
    get_position = attrgetter("position")
    saved_rounds = sorted((r for r in rounds if r.status == Round.Status.SAVED), key=get_position)
    assign_checkpoints(game.rules, create_checkpoint(seats), saved_rounds, entries)
    last_round = saved_rounds[-1] if saved_rounds else None
    sheet = build_sheet_totals(game, sorted(seats, key=get_position), last_round)
    assign_totals(sheet)
    unsaved_rounds = [round_ for round_ in rounds if round_.status != Round.Status.SAVED]
    _assign_numbers(sheet, unsaved_rounds, {round_.position: round_ for round_ in saved_rounds}.get)
    open_round = _build_open_round(sheet) if _needs_open_round(sheet, unsaved_rounds) else None
    return summarize_totals(sheet), open_round


def assign_totals(sheet: SheetTotals) -> list[Seat]:
    """Sets the derived fields of the game and its seats, without storing them. Returns the changed seats."""
    game = sheet.game
    game.rounds_played = sheet.round_count
    game.is_long = is_long_game(sheet.rules, sheet.round_count)
    game.finished_at = (game.finished_at or timezone.now()) if sheet.standings.over else None
    game.sheet_revision = game.revision
    changed_seats = []
    for seat in sheet.seats:
        side = sheet.sides[seat.side]
        result = (side.total, side.rank, side.won and not seat.left)
        if (seat.total, seat.rank, seat.won) != result:
            seat.total, seat.rank, seat.won = result
            changed_seats.append(seat)
    return changed_seats


def _update_unsaved_rounds(sheet: SheetTotals) -> None:
    """Numbers the corrections and open rounds, and gives a running game an open round."""
    rounds = sheet.game.rounds
    unsaved_rounds = list(rounds.unsaved())
    for round_ in _assign_numbers(
        sheet, unsaved_rounds, lambda position: rounds.saved().filter(position=position).first()
    ):
        round_.save(update_fields=["number"])
    if _needs_open_round(sheet, unsaved_rounds):
        # One status at a time, so that the index yields the maximum without a scan.
        last_dropped = rounds.filter(status=Round.Status.DROPPED).order_by("position").last()
        _build_open_round(sheet, last_dropped).save()


def _assign_numbers(
    sheet: SheetTotals, unsaved_rounds: Iterable[Round], find_saved_round: Callable[[int], Round | None]
) -> list[Round]:
    """Returns those of `unsaved_rounds` whose number has changed. `find_saved_round` takes a position."""
    changed_rounds = []
    for round_ in unsaved_rounds:
        saved_round = None if round_.status == Round.Status.OPEN else find_saved_round(round_.position)
        number = saved_round.number if saved_round else sheet.round_count + 1
        if round_.number != number:
            round_.number = number
            changed_rounds.append(round_)
    return changed_rounds


def _needs_open_round(sheet: SheetTotals, unsaved_rounds: Iterable[Round]) -> bool:
    return not sheet.standings.over and all(round_.status != Round.Status.OPEN for round_ in unsaved_rounds)


def _build_open_round(sheet: SheetTotals, last_dropped: Round | None = None) -> Round:
    positions = [round_.position for round_ in (last_dropped, sheet.last_round) if round_]
    return Round(game=sheet.game, position=max(positions, default=0) + 1, number=sheet.round_count + 1)
