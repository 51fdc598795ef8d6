"""The view model of the Players page."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from django import forms

from scorekeeper import limits
from scorekeeper.forms.seats import START_AT_ZERO
from scorekeeper.models import Activity, Player, Seat
from scorekeeper.presenters.activities import describe_activity
from scorekeeper.presenters.other_games import OtherGame, list_other_games
from scorekeeper.selectors.chosen_rules import has_no_end
from scorekeeper.selectors.groups import RunningGame
from scorekeeper.selectors.seats import Seating, get_lowest_total


class Action(Enum):
    """The forms whose text is shown again after an error. All others are `OTHER`."""

    RENAME = auto()
    TAKE_OVER = auto()
    JOIN = auto()
    APPEARANCE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Submission:
    """The form that was just submitted, and the seat that it was for."""

    action: Action
    form: forms.Form
    seat_id: int | None = None

    def get_text(self, action: Action, name: str, default: str = "", seat_id: int | None = None) -> str:
        """Returns the rejected text of the field `name` if it belongs to that form, and else `default`."""
        if self.form.errors and (action, seat_id) == (self.action, self.seat_id):
            return self.form[name].value() or ""
        return default


@dataclass(frozen=True)
class SeatRow:
    seat: Seat
    neighbour_id: int
    partners: Sequence[Seat]
    is_dealer: bool
    other_game: OtherGame | None
    name_text: str
    take_over_text: str
    appearance_form: forms.Form | None  # while it is being filled in
    has_errors: bool


@dataclass(frozen=True)
class JoinSection:
    name_text: str
    after_text: str
    start_text: str
    total_text: str
    lowest_total: int
    has_errors: bool


@dataclass(frozen=True)
class SeatChangeLine:
    """The latest seat change, which can be undone, or if `is_undone` redone."""

    pk: int
    text: str
    is_undone: bool
    is_reversible: bool
    needs_confirmation: bool


@dataclass(frozen=True)
class PlayersPage:
    is_member: bool
    is_running: bool
    has_teams: bool
    may_move: bool
    may_leave: bool
    rows: Sequence[SeatRow]
    departed_seats: Sequence[Seat]
    join: JoinSection | None
    suggested_names: Sequence[str]
    other_games: Sequence[OtherGame]
    activity: SeatChangeLine | None
    has_errors_at_top: bool
    is_feedback_focused: bool
    open_round_number: int
    is_round_being_entered: bool
    may_end: bool
    may_resume: bool
    has_no_end: bool
    has_stake: bool


def build_players_page(
    *,
    seating: Seating,
    frequent_players: Sequence[Player],
    running_games: Sequence[RunningGame],
    is_member: bool,
    submission: Submission,
) -> PlayersPage:
    sheet, rules = seating.sheet, seating.sheet.rules
    is_running = seating.dealer is not None
    is_table_full = len(sheet.playing) >= limits.MAX_PLAYERS
    other_games = list_other_games(item for item in running_games if is_running and item.game != sheet.game)
    rows = [_build_seat_row(seating, index, submission, other_games) for index in range(len(sheet.playing))]
    may_join = is_member and is_running and not rules.teams and not is_table_full
    join = _build_join_section(seating, submission) if may_join else None
    has_errors_in_place = any(row.has_errors for row in rows) or (join is not None and join.has_errors)
    seated_ids = {seat.player_id for seat in sheet.playing}
    return PlayersPage(
        is_member=is_member,
        is_running=is_running,
        has_teams=bool(rules.teams),
        may_move=len(rows) > limits.MIN_PLAYERS,
        may_leave=len(rows) > limits.MIN_PLAYERS and not rules.teams,
        rows=rows,
        departed_seats=[seat for seat in sheet.seats if seat.left],
        join=join,
        suggested_names=[player.name for player in frequent_players if player.pk not in seated_ids],
        other_games=other_games,
        activity=_build_activity_line(seating, submission.form),
        has_errors_at_top=bool(submission.form.errors) and not has_errors_in_place,
        is_feedback_focused=submission.form.is_bound and not submission.form.errors,
        open_round_number=sheet.game.rounds_played + 1,
        is_round_being_entered=seating.is_round_being_entered,
        may_end=is_running and sheet.game.rounds_played > 0,
        may_resume=sheet.standings.ended_early,
        has_no_end=has_no_end(rules),
        has_stake=rules.stake > 0,
    )


def _build_seat_row(
    seating: Seating, index: int, submission: Submission, other_games: Sequence[OtherGame]
) -> SeatRow:
    seats = seating.sheet.playing
    seat = seats[index]
    is_choosing = (submission.action, submission.seat_id) == (Action.APPEARANCE, seat.pk)
    return SeatRow(
        seat=seat,
        neighbour_id=seats[index - 1].pk,
        partners=[other for other in seats if other.side == seat.side and other != seat],
        is_dealer=seat == seating.dealer,
        other_game=next((other for other in other_games if seat.player in other.players), None),
        name_text=submission.get_text(Action.RENAME, "name", seat.player.name, seat.pk),
        take_over_text=submission.get_text(Action.TAKE_OVER, "name", seat_id=seat.pk),
        appearance_form=submission.form if is_choosing and not submission.form.is_valid() else None,
        has_errors=bool(submission.form.errors) and submission.seat_id == seat.pk,
    )


def _build_join_section(seating: Seating, submission: Submission) -> JoinSection:
    return JoinSection(
        name_text=submission.get_text(Action.JOIN, "name"),
        after_text=submission.get_text(Action.JOIN, "after"),
        start_text=submission.get_text(Action.JOIN, "start") or START_AT_ZERO,
        total_text=submission.get_text(Action.JOIN, "total"),
        lowest_total=get_lowest_total(seating.sheet),
        has_errors=bool(submission.form.errors) and submission.action is Action.JOIN,
    )


def _build_activity_line(seating: Seating, form: forms.Form) -> SeatChangeLine | None:
    for activity in (seating.redoable_activity, seating.last_activity):
        if activity and activity.kind == Activity.Kind.SEATS:
            needs_confirmation = form.has_error("confirmed")
            return SeatChangeLine(
                activity.pk,
                describe_activity(activity),
                activity.undone,
                bool(activity.undo),
                needs_confirmation,
            )
    return None
