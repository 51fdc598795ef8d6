"""Operations on one entry. Versions from different clients are chosen between, and never combined."""

from copy import copy

from msgspec.structs import replace

from scorekeeper import operations
from scorekeeper.db.compiled import update_row
from scorekeeper.models import AlternativeEntry, Entry, Player
from scorekeeper.models.notices import CardReleased, Notice, OutWithCards, PointsUnread, TextUnread
from scorekeeper.operations import Applied, EntryContent, Outcome
from scorekeeper.selectors.drafts import Draft
from scorekeeper.services.entry_content import OperationRejectedError, add_typed_cards, normalize_content

# Assigning a foreign key rewrites its indexes, even if the value is unchanged.
_UPDATED_FIELDS = tuple(field.name for field in Entry._meta.concrete_fields if not field.is_relation)


def get_entry(draft: Draft, seat_id: int | None) -> Entry:
    entry = draft.find_entry(seat_id)
    if entry is None:
        raise OperationRejectedError("unknown-seat")
    return entry


def put_entry(draft: Draft, operation: operations.PutEntry, client_id: str) -> Outcome:
    """Replaces the entry if `operation` builds on it and comes from its author. Otherwise keeps both."""
    entry = get_entry(draft, operation.seat)
    content, partly_read = _resolve_content(draft, operation)
    is_author = entry.author in ("", client_id)
    if entry.blank or (is_author and operation.base == entry.version):
        if content.by_points != entry.by_points and not (draft.correcting or draft.is_transient):
            Player.objects.filter(pk=entry.seat.player_id).update(by_points=content.by_points)
        notice = None if content.done else entry.get_notice()
        if operation.content.done and not content.done:
            # The author has already moved on to the next player.
            notice = _explain_unfinished(content, partly_read)
        delete_alternatives(draft, [a for a in draft.list_alternatives(entry) if a.author == client_id])
        write_entry(draft, entry, content, version=operation.id, author=client_id, notice=notice)
    elif _store_alternative(draft, entry, content, operation.id, client_id) and content.done:
        entry.done, entry.notice = True, None
        save_entry(draft, entry)
    return partly_read or Applied()


def put_late_entry(draft: Draft, saved: Draft | None, operation: operations.PutEntry, client_id: str) -> None:
    """Handles an entry for a closed version of a round. `draft` is the version that users now work on."""
    entry = get_entry(draft, operation.seat)
    content, _partly_read = _resolve_content(draft, operation)
    if saved and get_entry(saved, operation.seat).is_equivalent(entry.copy_with(content)):
        content = entry.get_content()
    _store_alternative(draft, entry, content, operation.id, client_id)


def take_over_entry(draft: Draft, operation: operations.TakeOverEntry, client_id: str) -> None:
    """The entry becomes unfinished, so that the round is not saved before the new author has changed it."""
    entry = _get_entry_at_base(draft, operation)
    content = replace(entry.get_content(), done=False)
    write_entry(draft, entry, content, version=operation.id, author=client_id, notice=entry.get_notice())


def revise_entry(draft: Draft, operation: operations.ReviseEntry) -> None:
    entry = _get_entry_at_base(draft, operation)
    content = normalize_content(replace(entry.get_content(), table=operation.table, hand=operation.hand))
    write_entry(draft, entry, content, version=operation.id, author=entry.author)


def release_card(draft: Draft, operation: operations.ReleaseCard) -> None:
    entry = _get_entry_at_base(draft, operation)
    content = entry.get_content()
    table, hand = list(content.table), list(content.hand)
    from_hand = operation.card in hand
    if not from_hand and operation.card not in table:
        raise OperationRejectedError("outdated")
    (hand if from_hand else table).remove(operation.card)
    content = normalize_content(replace(content, table=tuple(table), hand=tuple(hand), done=False))
    notice = CardReleased(operation.card, from_hand, operation.owner)
    write_entry(draft, entry, content, version=operation.id, author=entry.author, notice=notice)


def resolve_conflict(draft: Draft, operation: operations.ChooseVersion) -> AlternativeEntry | None:
    """Deletes the seat's alternatives. Returns the chosen one, or None if the current entry was chosen."""
    entry = get_entry(draft, operation.seat)
    alternatives = draft.list_alternatives(entry)
    versions = {entry.version, *(alternative.version for alternative in alternatives)}
    if set(operation.offered) != versions or operation.version not in versions:
        raise OperationRejectedError("outdated")
    delete_alternatives(draft, alternatives)
    return next((chosen for chosen in alternatives if chosen.version == operation.version), None)


def adopt_alternative(draft: Draft, alternative: AlternativeEntry) -> None:
    """It keeps its version, so that its author's next operation builds on it."""
    entry, content = get_entry(draft, alternative.seat_id), alternative.get_content()
    write_entry(draft, entry, content, version=alternative.version, author=alternative.author)


def write_entry(
    draft: Draft,
    entry: Entry,
    content: EntryContent,
    *,
    version: str,
    author: str,
    notice: Notice | None = None,
) -> None:
    """Stores a new version of `entry`, and discards the decisions that depended on the previous one."""
    previous = copy(entry)
    entry.set_content(content)
    entry.set_notice(notice)
    entry.version = version
    entry.author = "" if entry.blank else author
    if not entry.is_equivalent(previous):
        entry.warnings_accepted = False
        _discard_decisions(draft, previous, entry)
    save_entry(draft, entry)
    # Not before it is finished: on the way to 450, the author passes through another client's 45.
    if entry.done:
        delete_alternatives(draft, [a for a in draft.list_alternatives(entry) if a.is_equivalent(entry)])


def save_entry(draft: Draft, entry: Entry) -> None:
    if draft.is_transient:
        return
    if entry.pk:
        update_row(entry, _UPDATED_FIELDS)
    else:
        entry.save()


def update_round(draft: Draft, **values: object) -> None:
    changed_fields = [name for name, value in values.items() if getattr(draft.round, name) != value]
    for name in changed_fields:
        setattr(draft.round, name, values[name])
    if changed_fields and not draft.is_transient:
        draft.round.save(update_fields=changed_fields)


def _discard_decisions(draft: Draft, previous: Entry, entry: Entry) -> None:
    previous_table, table = previous.table.split(), entry.table.split()
    answers = [
        [seat_id, code, copy, points]
        for seat_id, code, copy, points in draft.round.answers
        if seat_id != entry.seat_id or previous_table.count(code) == table.count(code)
    ]
    has_same_cards = sorted(previous_table) == sorted(table) and previous.hand == entry.hand
    has_same_hand_state = previous.hand_state is entry.hand_state
    update_round(
        draft,
        answers=answers,
        count_anyway=draft.round.count_anyway and has_same_cards,
        going_out_settled=draft.round.going_out_settled and has_same_hand_state,
    )


def _resolve_content(
    draft: Draft, operation: operations.PutEntry
) -> tuple[EntryContent, operations.PartlyRead | None]:
    content, partly_read = add_typed_cards(draft, operation.content, operation.typed)
    return normalize_content(content), partly_read


def _explain_unfinished(content: EntryContent, partly_read: operations.PartlyRead | None) -> Notice:
    """Returns why `_resolve_content` did not leave `content` finished."""
    if partly_read:
        return TextUnread(", ".join(partly_read.unread + partly_read.surplus))
    return PointsUnread() if content.by_points else OutWithCards()


def _get_entry_at_base(draft: Draft, operation: operations.EntryOperation) -> Entry:
    entry = get_entry(draft, operation.seat)
    if entry.version != operation.base:
        raise OperationRejectedError("outdated")
    return entry


def _store_alternative(draft: Draft, entry: Entry, content: EntryContent, version: str, author: str) -> bool:
    """Replaces the alternative of `author`. Returns True, and stores none, if `content` equals `entry`."""
    candidate = entry.copy_with(content)
    is_equal = candidate.is_equivalent(entry)
    delete_alternatives(draft, [own for own in draft.list_alternatives(entry) if own.author == author])
    if not is_equal and not candidate.blank:
        alternative = AlternativeEntry(
            game_id=draft.round.game_id,
            position=draft.round.position,
            seat=entry.seat,
            author=author,
            version=version,
        )
        alternative.set_content(content)
        alternative.save()
        draft.alternatives.append(alternative)
    return is_equal


def delete_alternatives(draft: Draft, alternatives: list[AlternativeEntry]) -> None:
    for alternative in alternatives:
        draft.alternatives.remove(alternative)
        alternative.delete()
