"""Saving, correcting and deleting rounds."""

from copy import copy

from django.utils import timezone
from django.utils.translation import gettext as _

import rummy
from scorekeeper.db.transactions import lock_game
from scorekeeper.errors import StaleDataError
from scorekeeper.models import Entry, Game, Round
from scorekeeper.models.breakdown import build_breakdown
from scorekeeper.models.events import RoundCorrected, RoundDeleted, RoundSaved, ScoreChange
from scorekeeper.selectors.drafts import Draft
from scorekeeper.selectors.game_state import load_game_state
from scorekeeper.selectors.score_sheet import SheetTotals, get_open_round, load_sheet_totals
from scorekeeper.services.changes import Change, change_score_sheet
from scorekeeper.services.checkpoints import precompute_checkpoints
from scorekeeper.services.entries import update_round


class UnfinishedCorrectionError(Exception):
    def __init__(self, correction: Round) -> None:
        self.correction = correction


def assign_scores(draft: Draft) -> None:
    """Sets the scores, breakdowns and mark of a draft that is ready, without storing them."""
    review, round_ = draft.review(), draft.round
    library_entries = draft.library_entries
    round_.scores = [None] * (max(entry.seat.side for entry in draft.entries) + 1)
    for index, entry in enumerate(draft.entries):
        entry.set_breakdown(build_breakdown(review.reading, index, library_entries[index]))
        entry.went_out = entry.is_out
        round_.scores[entry.seat.side] = review.reading.scores[draft.rules.get_side(index)]
    round_.side_out = next((entry.seat.side for entry in draft.gone_out), None)
    if round_.count_anyway and rummy.review_round(draft.rules, library_entries).problems:
        round_.mark = Round.Mark.ANYWAY
    else:
        round_.count_anyway = False
        round_.mark = Round.Mark.UNCHECKED if review.unchecked else Round.Mark.NONE


def write_draft(draft: Draft) -> None:
    """Stores the round and its entries, and deletes the entries of seats that have left."""
    draft.round.save()
    draft.round.entries.exclude(seat__in=[entry.seat_id for entry in draft.entries]).delete()
    for entry in draft.entries:
        entry.save()


def mark_as_version(draft: Draft, status: Round.Status) -> None:
    """Prepares the copy `draft` to be stored as a new version of its round, whose entries have no author."""
    draft.round.status, draft.round.is_pristine = status, False
    for entry in draft.entries:
        entry.author = ""


def store_version(draft: Draft, status: Round.Status) -> Draft:
    """Stores a copy of `draft` as a new version of its round."""
    version = Draft(copy(draft.round), draft.rules, list(map(copy, draft.entries)))
    mark_as_version(version, status)
    version.round.pk = None
    version.round.save()
    for entry in version.entries:
        entry.pk, entry.round = None, version.round
    Entry.objects.bulk_create(version.entries)
    return version


def save_round(game: Game, draft: Draft) -> None:
    """Puts a draft that is ready on the score sheet. Requires the lock on `game`."""
    round_, change, sheet = draft.round, Change(game), load_sheet_totals(game)
    assign_scores(draft)
    event: RoundSaved | RoundCorrected
    if draft.correcting:
        replaced = _get_saved_round(game, round_.position)
        change.update(replaced, status=Round.Status.DROPPED)
        change.record_undo(round_, status=Round.Status.DROPPED)
        event = RoundCorrected(round_.number, list_score_changes(sheet, replaced, round_))
    else:
        change.record_undo(round_, status=Round.Status.OPEN, held=True, dealer_id=round_.dealer_id)
        round_.dealer, round_.saved_at = sheet.get_next_dealer(round_), timezone.now()
        event = RoundSaved(round_.number, _get_name_of_player_out(draft))
    round_.status = Round.Status.SAVED
    write_draft(draft)
    change.finish(event)


def list_score_changes(sheet: SheetTotals, before: Round, after: Round) -> tuple[ScoreChange, ...]:
    scores = zip(sheet.sides, sheet.get_scores(before), sheet.get_scores(after), strict=True)
    return tuple(ScoreChange(side.name, old, new) for side, old, new in scores if old != new)


def _get_name_of_player_out(draft: Draft) -> str | None:
    if draft.gone_out:
        return draft.gone_out[0].seat.player.name
    return None if any(entry.by_points for entry in draft.entries) else ""


def _get_saved_round(game: Game, position: int) -> Round:
    saved = game.rounds.saved().filter(position=position).first()
    if saved is None:
        raise StaleDataError(_("That round is no longer on the sheet."))
    return saved


def start_correction(*, game_id: int, position: int, discards_changes: bool = True) -> Round:
    """Returns a correction that equals the saved round.

    A modified one is dropped if `discards_changes`, and otherwise raises `UnfinishedCorrectionError`.
    """
    with lock_game(game_id) as game:
        saved = _get_saved_round(game, position)
        state = load_game_state(game, [saved.pk])
        for correction in state.corrections:
            if correction.round.position == position:
                if not state.is_modified(correction):
                    return correction.round
                if not discards_changes:
                    raise UnfinishedCorrectionError(correction.round)
        game.rounds.correcting().filter(position=position).update(status=Round.Status.DROPPED)
        draft = state.saved_drafts[position]
        correction = store_version(draft, Round.Status.CORRECTING)
        # It takes over the round's alternatives, which count as a modification.
        update_round(correction, is_pristine=not game.alternatives.filter(position=position).exists())
        return correction.round


@precompute_checkpoints
def delete_round(*, game_id: int, position: int, round_id: int | None = None) -> None:
    """`round_id` is the version that the user saw. Raises `StaleDataError` if it has been replaced."""
    with change_score_sheet(game_id) as change:
        game = change.game
        if round_id and not game.rounds.saved().filter(position=position).exists():
            return
        round_ = _get_saved_round(game, position)
        if round_id not in (None, round_.pk):
            raise StaleDataError(_("That round has changed since you opened it, so it was not deleted."))
        change.update(round_, status=Round.Status.DROPPED)
        open_round = get_open_round(game)
        if open_round and round_.number == game.rounds_played:
            change.update(open_round, dealer_id=round_.dealer_id)
        if game.ended_early and game.rounds_played == 1:
            change.update(game, ended_early=False)
        change.finish(RoundDeleted(round_.number))
