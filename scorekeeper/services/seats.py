"""Changes who plays, where they sit and whether the game goes on. Each change can be undone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext, ngettext

from scorekeeper import limits
from scorekeeper.errors import DuplicateNameError, StaleDataError, ValidationError
from scorekeeper.formatting import isolate_text
from scorekeeper.models import Entry, Player, Seat, events
from scorekeeper.selectors.chosen_rules import has_no_end
from scorekeeper.selectors.score_sheet import SheetTotals, get_open_round, list_seats, load_sheet_totals
from scorekeeper.selectors.seats import get_dealer, get_lowest_total
from scorekeeper.services.changes import Change, change_score_sheet
from scorekeeper.services.checkpoints import precompute_checkpoints
from scorekeeper.services.games import get_or_create_player, validate_start_total
from scorekeeper.services.packs import adapt_pack
from scorekeeper.services.players import rename_player


def rename_seat(*, game_id: int, seat_id: int, name: str) -> None:
    """Renames the seat's player in all games."""
    with change_score_sheet(game_id) as change:
        player = _get_seat(list_seats(change.game), seat_id).player
        old_name = player.name
        change.record_undo(player, name=old_name, key=player.key)
        rename_player(player=player, name=name)
        if player.name != old_name:
            change.finish(events.PlayerRenamed(old_name, player.name))


def move_seat(*, game_id: int, seat_id: int, after_id: int) -> None:
    """Moves the seat to the left of the seat `after_id`."""
    with _change_running_game(game_id) as (change, sheet):
        seat, neighbour = _get_seat(sheet.playing, seat_id), _get_seat(sheet.playing, after_id)
        current_neighbour = sheet.playing[sheet.playing.index(seat) - 1]
        if neighbour not in (seat, current_neighbour):
            _insert_seat(change, sheet, seat, neighbour)
            change.finish(events.PlayerMoved(seat.player.name, neighbour.player.name))


def choose_dealer(*, game_id: int, seat_id: int) -> None:
    with _change_running_game(game_id) as (change, sheet):
        seat = _get_seat(sheet.playing, seat_id)
        if seat != get_dealer(sheet):
            _set_dealer(change, seat)
            change.finish(events.DealerChosen(seat.player.name, change.game.rounds_played + 1))


@precompute_checkpoints
def join_game(*, game_id: int, name: str, start_total: int | None, after_id: int) -> None:
    """Seats a newcomer to the left of the seat `after_id`. A `start_total` of None means the lowest total."""
    with _change_running_game(game_id) as (change, sheet):
        _require_no_teams(sheet)
        player = get_or_create_player(group=change.game.group, name=name)
        if seat := _find_player_seat(sheet, player):
            if seat.left:
                message = gettext("%(name)s left earlier, and can come back with the same total.")
            else:
                message = gettext("%(name)s is already at the table.")
            raise DuplicateNameError(message % {"name": isolate_text(player)})
        if start_total is None:
            start_total = get_lowest_total(sheet)
        else:
            validate_start_total(rules=sheet.rules, name=player.name, total=start_total)
        side = len(sheet.sides)
        seat = _create_seat(change, sheet, player=player, number=side, side=side, start=start_total)
        _insert_seat(change, sheet, seat, _get_seat(sheet.playing, after_id))
        pack = adapt_pack(change=change, old_count=len(sheet.playing), new_count=len(sheet.playing) + 1)
        change.finish(events.PlayerJoined(player.name, start_total, pack))


@precompute_checkpoints
def leave_game(*, game_id: int, seat_id: int) -> None:
    with _change_running_game(game_id) as (change, sheet):
        _require_no_teams(sheet)
        seat = _get_seat(sheet.seats, seat_id)
        if not seat.left:
            pack = adapt_pack(change=change, old_count=len(sheet.playing), new_count=len(sheet.playing) - 1)
            _vacate_seat(change, seat)
            change.finish(events.PlayerLeft(seat.player.name, seat.total, pack))


@precompute_checkpoints
def rejoin_game(*, game_id: int, seat_id: int) -> None:
    with _change_running_game(game_id) as (change, sheet):
        _require_no_teams(sheet)
        seat = _get_seat(sheet.seats, seat_id)
        if seat.left:
            pack = adapt_pack(change=change, old_count=len(sheet.playing), new_count=len(sheet.playing) + 1)
            _set_dealer(change, get_dealer(sheet))
            change.update(seat, left=False)
            change.finish(events.PlayerReturned(seat.player.name, seat.total, pack))


@precompute_checkpoints
def take_over_seat(*, game_id: int, seat_id: int, name: str) -> None:
    """Replaces a team's player with the player called `name`."""
    with _change_running_game(game_id) as (change, sheet):
        if not sheet.rules.teams:
            raise ValidationError(
                gettext("Seats are taken over only in a team game. A newcomer can join instead.")
            )
        number = _get_seat(sheet.seats, seat_id).number
        player = get_or_create_player(group=change.game.group, name=name)
        seat = _find_player_seat(sheet, player)
        if seat and seat.number != number:
            if seat.left:
                message = gettext("%(name)s had another seat in this game.")
            else:
                message = gettext("%(name)s has another seat in this game.")
            raise DuplicateNameError(message % {"name": isolate_text(player)})
        if seat and not seat.left:
            return
        old_seat, dealer = _get_seat(sheet.playing, seat_id), get_dealer(sheet)
        if seat is None:
            # A team's starting total is read from whichever of its seats comes first.
            seat = _create_seat(
                change, sheet, player=player, number=number, side=old_seat.side, start=old_seat.start
            )
        _insert_seat(change, sheet, seat, old_seat)
        _set_dealer(change, seat if dealer == old_seat else dealer)
        _vacate_seat(change, old_seat)
        change.update(seat, left=False)
        change.finish(events.SeatTakenOver(player.name, old_seat.player.name))


def end_game(*, game_id: int) -> None:
    """Ends the game at its current totals."""
    with change_score_sheet(game_id) as change:
        game = change.game
        if not game.rounds_played:
            raise ValidationError(gettext("No round has been scored yet, so nobody can win."))
        if not game.finished_at:
            change.update(game, ended_early=True)
            change.finish(events.GameEnded(game.rounds_played, early=not has_no_end(game.rules)))


def resume_game(*, game_id: int) -> None:
    with change_score_sheet(game_id) as change:
        if change.game.ended_early:
            change.update(change.game, ended_early=False)
            change.finish(events.GameResumed())


@contextmanager
def _change_running_game(game_id: int) -> Iterator[tuple[Change, SheetTotals]]:
    with change_score_sheet(game_id) as change:
        if change.game.finished_at:
            raise ValidationError(gettext("This game is over, so its players stay as they are."))
        yield change, load_sheet_totals(change.game)


def _require_no_teams(sheet: SheetTotals) -> None:
    if sheet.rules.teams:
        raise ValidationError(gettext("Teams are fixed at the start. A newcomer can take over a seat."))


def _get_seat(seats: Sequence[Seat], seat_id: int) -> Seat:
    seat = next((seat for seat in seats if seat.pk == seat_id), None)
    if seat is None:
        raise StaleDataError(gettext("That player isn't at the table."))
    return seat


def _find_player_seat(sheet: SheetTotals, player: Player) -> Seat | None:
    return next((seat for seat in sheet.seats if seat.player == player), None)


def _set_dealer(change: Change, dealer: Seat) -> None:
    if open_round := get_open_round(change.game):
        change.update(open_round, dealer_id=dealer.pk)


def _insert_seat(change: Change, sheet: SheetTotals, seat: Seat, neighbour: Seat) -> None:
    """Positions `seat` after `neighbour`. The dealer of the open round stays the same."""
    _set_dealer(change, get_dealer(sheet))
    ordered_seats = [other for other in sheet.seats if other != seat]
    ordered_seats.insert(ordered_seats.index(neighbour) + 1, seat)
    for position, other in enumerate(ordered_seats):
        if other.position != position:
            change.update(other, position=position)


def _create_seat(
    change: Change, sheet: SheetTotals, *, player: Player, number: int, side: int, start: int
) -> Seat:
    if len(sheet.seats) >= limits.MAX_SEATS:
        message = ngettext(
            "One game can have %(count)d player in all, counting those who left.",
            "One game can have %(count)d players in all, counting those who left.",
            limits.MAX_SEATS,
        )
        raise ValidationError(message % {"count": limits.MAX_SEATS})
    seat = change.game.seats.create(
        player=player, number=number, side=side, start=start, position=len(sheet.seats)
    )
    change.record_creation(seat)
    return seat


def _vacate_seat(change: Change, seat: Seat) -> None:
    for entry in Entry.objects.filter(seat=seat, round__in=change.game.rounds.open()):
        if not entry.blank:
            message = gettext("%(name)s has a score in round %(number)d. Save it first, or take it back.")
            raise ValidationError(message % {"name": isolate_text(seat), "number": entry.round.number})
    change.update(seat, left=True)
