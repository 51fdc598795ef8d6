"""Undoing the latest change to a score sheet, and redoing it."""

from django.db import IntegrityError
from django.utils.translation import gettext as _

from scorekeeper.db.transactions import lock_game
from scorekeeper.errors import ConfirmationRequiredError, DuplicateNameError, StaleDataError
from scorekeeper.formatting import isolate_text
from scorekeeper.models import Activity, Entry, Game, Player
from scorekeeper.models.events import PlayerRenamed
from scorekeeper.selectors.activities import get_last_activity, get_redoable_activity
from scorekeeper.selectors.drafts import load_entries
from scorekeeper.selectors.score_sheet import list_seats
from scorekeeper.services.changes import reconcile_game
from scorekeeper.services.checkpoints import precompute_checkpoints
from scorekeeper.services.notifications import refresh_scoreboards
from scorekeeper.services.rounds import assign_scores, write_draft
from scorekeeper.services.steps import Step, apply_steps


@precompute_checkpoints
def undo_activity(*, game_id: int, activity_id: int, confirmed: bool = False) -> None:
    """Raises `ConfirmationRequiredError` if it would discard later input, unless `confirmed`."""
    with lock_game(game_id) as game:
        if game.activities.filter(pk=activity_id, undone=True).exists():
            return
        activity = get_last_activity(game)
        if activity is None or activity.pk != activity_id or not activity.undo:
            raise StaleDataError(_("That can no longer be undone, because the game has moved on."))
        _reverse_activity(game, activity, activity.undo, confirmed)


@precompute_checkpoints
def redo_activity(*, game_id: int, activity_id: int, confirmed: bool = False) -> None:
    """Raises `ConfirmationRequiredError` if it would discard later input, unless `confirmed`."""
    with lock_game(game_id) as game:
        if game.activities.filter(pk=activity_id, undone=False).exists():
            return
        activity = get_redoable_activity(game)
        if activity is None or activity.pk != activity_id:
            raise StaleDataError(_("That can no longer be redone, because the game has moved on."))
        _reverse_activity(game, activity, activity.redo or [], confirmed)


def _reverse_activity(game: Game, activity: Activity, steps: list[Step], confirmed: bool) -> None:
    renamed_ids = [pk for model, pk, _values in steps if model == "Player"]
    if not confirmed:
        _check_no_entry_is_lost(game, steps)
        _check_no_rename_is_lost(activity, renamed_ids)
    previous_history = game.rules_history
    try:
        inverse_steps = apply_steps(steps)
    except IntegrityError:
        raise DuplicateNameError(_("That can't be done, because someone else now has that name.")) from None
    activity.undone = not activity.undone
    if activity.undone:
        activity.redo = inverse_steps
    else:
        activity.undo, activity.redo = inverse_steps, None
    activity.save(update_fields=["undone", "undo", "redo"])
    game.refresh_from_db(fields=["options", "earlier_options", "chosen_options", "ended_early"])
    if activity.kind == Activity.Kind.SAVED:
        round_id = next(pk for model, pk, _values in steps if model == "Round")
        _update_scores(game, activity, round_id)
    reconcile_game(game, steps, previous_history)
    if renamed_ids:
        refresh_scoreboards(game.group.games.filter(seats__player__in=renamed_ids).exclude(pk=game.pk))


def _update_scores(game: Game, activity: Activity, round_id: int) -> None:
    """An open round has no scores, since they could name seats that a further undo removes."""
    rounds = game.rounds.filter(pk=round_id)
    if activity.undone:
        rounds.update(scores=[], side_out=None, mark="", saved_at=None)
        Entry.objects.filter(round=round_id).update(score=None, breakdown={})
        return
    (draft,) = load_entries(game, list_seats(game), list(rounds))
    assign_scores(draft)
    draft.round.saved_at = activity.at
    write_draft(draft)


def _check_no_entry_is_lost(game: Game, steps: list[Step]) -> None:
    removed_seat_ids = [
        pk for model, pk, values in steps if model == "Seat" and (values is None or values.get("left"))
    ]
    entries = Entry.objects.filter(round__in=game.rounds.open(), seat__in=removed_seat_ids)
    if entry := next((entry for entry in entries if not entry.blank), None):
        message = _("%(name)s has already been entered in round %(number)d. This takes that entry away.")
        raise ConfirmationRequiredError(
            message % {"name": isolate_text(entry.seat), "number": entry.round.number}
        )


def _check_no_rename_is_lost(activity: Activity, player_ids: list[int]) -> None:
    event = activity.get_event()
    expected_name = None
    if isinstance(event, PlayerRenamed):
        expected_name = event.old_name if activity.undone else event.new_name
    for player in Player.objects.filter(pk__in=player_ids):
        if player.name != expected_name:
            message = _("This player is now called %(name)s. This replaces that name in all of their games.")
            raise ConfirmationRequiredError(message % {"name": isolate_text(player)})
