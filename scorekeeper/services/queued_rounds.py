"""Applies a round that a client queued offline: exactly once, and through the ordinary review."""

from copy import copy
from dataclasses import dataclass

from scorekeeper import limits
from scorekeeper.db.transactions import lock_game
from scorekeeper.models import Entry, Game, Round
from scorekeeper.operations import PutEntry
from scorekeeper.selectors.drafts import Draft, load_entries
from scorekeeper.selectors.game_state import GameState, load_game_state
from scorekeeper.selectors.unseen_rounds import find_earlier_version, load_unseen_rounds
from scorekeeper.services import entries, games, seats
from scorekeeper.services.changes import invalidate_redo
from scorekeeper.services.checkpoints import precompute_checkpoints
from scorekeeper.services.entry_content import OperationRejectedError
from scorekeeper.services.retractions import retract_round, store_receipts
from scorekeeper.services.rounds import save_round, store_version
from scorekeeper.submissions import (
    GameOver,
    InReview,
    PlayersAbsent,
    QueuedEntry,
    Refused,
    Retracted,
    RoundSubmission,
)


@dataclass(frozen=True)
class Accepted:
    position: int
    saved: Draft | None  # None if the round has been deleted


@dataclass(frozen=True)
class Conflicting:
    stored: Draft
    submitted: Draft


type SubmissionResult = Accepted | Conflicting | InReview | PlayersAbsent | GameOver | Refused | Retracted


@precompute_checkpoints
def submit_round(*, game_id: int, submission: RoundSubmission) -> SubmissionResult:
    """Repeating a submission changes nothing, and returns the current status of its round."""
    if submission.retracts:
        retract_round(game_id=game_id, submission=submission)
        return Retracted()
    try:
        _review_before_locking(game_id, submission)
        with lock_game(game_id) as game:
            return _apply_submission(load_game_state(game), submission)
    except OperationRejectedError as error:
        return Refused(error.reason)


def submit_rematch(*, game_id: int, ends_game: bool) -> Game | None:
    """Returns the next game of the series, which it starts if necessary, or None while the game runs."""
    game = Game.objects.get(pk=game_id)
    if rematch := game.list_rematches().order_by("pk").first():
        return rematch
    if not game.finished_at:
        if not (ends_game and game.rounds_played):
            return None
        seats.end_game(game_id=game_id)
    return games.start_rematch(game_id=game_id)


def _review_before_locking(game_id: int, submission: RoundSubmission) -> None:
    """Runs the solver outside the write transaction, which blocks other writers. The result is cached."""
    if draft := load_game_state(Game.objects.get(pk=game_id)).current_draft:
        _build_preview(draft, submission).arrange()


def _apply_submission(state: GameState, submission: RoundSubmission) -> SubmissionResult:
    game = state.game
    if receipt := game.receipts.filter(operation_id=submission.id).first():
        return _get_status(state, receipt.outcome.get("position", 0), submission.client)
    if submission.corrects:
        return _apply_correction(state, submission, submission.corrects)
    unseen = load_unseen_rounds(state, submission)
    if own := find_earlier_version(unseen, submission):
        if _is_unchanged(own, _build_preview(own, submission), submission):
            return _record_receipt(game, submission, own.round.position)
        return _replace_saved_round(game, own, submission)
    previews = [_build_preview(saved, submission) for saved in unseen]
    for saved, preview in zip(unseen, previews, strict=True):
        if _is_same_round(saved, preview):
            return _record_receipt(game, submission, saved.round.position)
    resolution = submission.resolution
    if not (resolution and resolution.kind in ("append", "merge")):
        for saved, preview in zip(unseen, previews, strict=True):
            if saved.round.position in submission.cursor.distinct:
                continue
            if resolution and resolution.round == saved.round.pk:
                return _replace_saved_round(game, saved, submission)
            return Conflicting(saved, preview)
    return _fill_open_round(state, submission)


def _apply_correction(state: GameState, submission: RoundSubmission, round_id: int) -> SubmissionResult:
    game = state.game
    edited = game.rounds.filter(pk=round_id).first()
    if edited is None:
        raise OperationRejectedError("unknown-round")
    drafts = load_entries(game, state.seats, list(game.rounds.saved().filter(position=edited.position)))
    if not drafts:
        raise OperationRejectedError("round-closed")
    (saved,) = drafts
    preview = _build_preview(saved, submission)
    if _is_unchanged(saved, preview, submission):
        return _record_receipt(game, submission, edited.position)
    if saved.round.pk != (submission.resolution.round if submission.resolution else round_id):
        return Conflicting(saved, preview)
    return _replace_saved_round(game, saved, submission)


def _is_unchanged(saved: Draft, preview: Draft, submission: RoundSubmission) -> bool:
    has_same_answers = all(list(answer) in saved.round.answers for answer in submission.answers)
    return has_same_answers and _has_same_entries(saved, preview)


def _has_same_entries(saved: Draft, preview: Draft) -> bool:
    return all(map(Entry.is_equivalent, saved.entries, preview.entries, strict=True))


def _build_preview(draft: Draft, submission: RoundSubmission) -> Draft:
    """Returns a transient draft with the seats and rules of `draft`, and the submitted entries."""
    round_ = copy(draft.round)
    round_.status, round_.answers, round_.count_anyway = Round.Status.CORRECTING, [], False
    blank_entries = [Entry(round=round_, seat=entry.seat) for entry in draft.entries]
    preview = Draft(round_, draft.rules, blank_entries, is_transient=True)
    _write_entries(preview, submission)
    return preview


def _is_same_round(saved: Draft, preview: Draft) -> bool:
    """Equal scores suffice, because one client may have entered the cards and another only the points."""
    if _has_same_entries(saved, preview):
        return True
    if not preview.complete:
        return False
    return [entry.score for entry in saved.entries] == [score.total for score in preview.arrange().players]


def _list_absent_seats(draft: Draft, submission: RoundSubmission) -> list[int]:
    if submission.omits_absent:
        return []
    return [queued.seat for queued in submission.entries if not draft.find_entry(queued.seat)]


def _replace_saved_round(game: Game, saved: Draft, submission: RoundSubmission) -> SubmissionResult:
    if absent_seats := _list_absent_seats(saved, submission):
        return PlayersAbsent(absent_seats)
    game.rounds.correcting().filter(position=saved.round.position).update(status=Round.Status.DROPPED)
    return _review_and_save(game, store_version(saved, Round.Status.CORRECTING), submission)


def _fill_open_round(state: GameState, submission: RoundSubmission) -> SubmissionResult:
    game, draft, resolution = state.game, state.current_draft, submission.resolution
    if draft is None:
        return GameOver(game.rounds_played)
    if game.rounds_played >= limits.MAX_ROUNDS:
        raise OperationRejectedError("too-many-rounds")
    if absent_seats := _list_absent_seats(draft, submission):
        return PlayersAbsent(absent_seats)
    if not (resolution and resolution.kind == "merge" and resolution.round == draft.round.pk):
        preview = _build_preview(draft, submission)
        for queued in submission.entries:
            stored, submitted = draft.find_entry(queued.seat), preview.find_entry(queued.seat)
            if not stored or not submitted or _may_replace(draft, stored, queued, submission.client):
                continue
            if not stored.is_equivalent(submitted):
                return Conflicting(draft, preview)
    invalidate_redo(game)
    return _review_and_save(game, draft, submission)


def _may_replace(draft: Draft, stored: Entry, queued: QueuedEntry, client_id: str) -> bool:
    """A round that was reopened holds an earlier round's entries, even if this client is their author."""
    if stored.blank or draft.correcting or stored.version == queued.base:
        return True
    return stored.author == client_id and not draft.round.held


def _write_entries(draft: Draft, submission: RoundSubmission) -> None:
    """An entry that differs from another client's becomes an alternative, as with any `PutEntry`."""
    for queued in submission.entries:
        entry = draft.find_entry(queued.seat)
        if entry is None:
            continue
        base = ""
        if _may_replace(draft, entry, queued, submission.client):
            entry.author, base = submission.client, entry.version
        operation = PutEntry(
            id=submission.id,
            round=draft.round.pk,
            seat=queued.seat,
            base=base,
            content=queued.content,
            typed=queued.typed,
        )
        entries.put_entry(draft, operation, submission.client)
        if submission.accepts_warnings and not queued.typed:
            entry.warnings_accepted = True
            entries.save_entry(draft, entry)
    melded = {(entry.seat_id, code) for entry in draft.entries for code in entry.table.split()}
    submitted = [answer for answer in submission.answers if answer[:2] in melded]
    answers = {tuple(answer[:3]): list(answer) for answer in (*draft.round.answers, *submitted)}
    entries.update_round(draft, answers=list(answers.values()))


def _review_and_save(game: Game, draft: Draft, submission: RoundSubmission) -> SubmissionResult:
    _write_entries(draft, submission)
    if draft.is_ready(ignore_warnings=False):
        save_round(game, draft)
    return _record_receipt(game, submission, draft.round.position)


def _record_receipt(game: Game, submission: RoundSubmission, position: int) -> SubmissionResult:
    store_receipts(game, (submission.id, *submission.superseded), position)
    return _get_status(load_game_state(game), position, submission.client)


def _get_status(state: GameState, position: int, client_id: str) -> SubmissionResult:
    game = state.game
    versions = game.rounds.filter(position=position)
    if open_round := versions.open().first():
        return (
            GameOver(game.rounds_played) if game.finished_at else InReview(open_round.pk, open_round.number)
        )
    if correction := versions.correcting().filter(entries__author=client_id).first():
        return InReview(correction.pk, correction.number)
    saved = load_entries(game, state.seats, list(versions.saved()))
    return Accepted(position, saved[0] if saved else None)
