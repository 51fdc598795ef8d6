"""Undoes an import as a whole."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext, ngettext

from scorekeeper.db.transactions import read_snapshot, write_transaction
from scorekeeper.errors import ConfirmationRequiredError, ValidationError
from scorekeeper.models import Activity, Entry, Game, Group
from scorekeeper.services.notifications import close_streams
from scorekeeper.services.replacements import revert_replacements
from scorekeeper.services.staging import discard_games, try_purge_staging_areas


@dataclass(frozen=True)
class UndoneImport:
    game_count: int
    player_count: int


def list_changed_games(games: QuerySet[Game]) -> QuerySet[Game]:
    """Returns those of `games` that have a note, or that someone has played on since their import."""
    # Imported activities cannot be undone or redone, and imported entries have no version.
    activities = Activity.objects.filter(~Q(undo=[]) | Q(redo__isnull=False), game=OuterRef("pk"))
    entries = Entry.objects.filter(round__game=OuterRef("pk")).exclude(version="")
    return games.filter(Exists(activities) | Exists(entries) | ~Q(note=""))


def undo_import(*, group: Group, batch_id: int, confirmed: bool = False) -> UndoneImport:
    """Removes the batch's games, and its players who are in no other game. Restores the games it replaced.

    Raises `ConfirmationRequiredError` if a game has changed since the import, unless `confirmed`.
    """
    games = Game.objects.filter(import_batch=batch_id, group=group)
    # Reading every entry takes too long for the transaction, which checks only what changes meanwhile.
    with read_snapshot():
        revisions = dict(games.values_list("pk", "revision"))
        changed_ids = set(list_changed_games(games).values_list("pk", flat=True))
    with write_transaction(group):
        batch = group.import_batches.filter(pk=batch_id).first()
        if batch is None:
            raise ValidationError(gettext("That import has already been undone."))
        revert_replacements(batch=batch)
        if not confirmed:
            _require_unchanged(games.active(), revisions, changed_ids)
        game_count = games.count()
        close_streams(games)
        area = discard_games(games=games)
        group.games.filter(deleted_at=batch.created_at).update(deleted_at=None)
        batch.seasons.all().delete()
        batch.payments.all().delete()
        group.payments.filter(undone_at=batch.created_at).update(undone_at=None)
        players = batch.players.unused()
        player_count = players.update(group=area.group, import_batch=None)
        # Deleting the batch here would update each of its games.
        batch.group = area.group
        batch.save(update_fields=["group"])
    try_purge_staging_areas()
    return UndoneImport(game_count, player_count)


def _require_unchanged(games: QuerySet[Game], revisions: dict[int, int], changed_ids: set[int]) -> None:
    """`changed_ids` are the games that had changes at `revisions`. Writing a note raises no revision."""
    suspect_ids = [
        game_id
        for game_id, revision, note in games.values_list("pk", "revision", "note")
        if note or game_id in changed_ids or revision != revisions.get(game_id)
    ]
    if changed_count := list_changed_games(games.filter(pk__in=suspect_ids)).count():
        message = ngettext(
            "%(count)s game has a note or later changes, which undoing the import would lose.",
            "%(count)s games have a note or later changes, which undoing the import would lose.",
            changed_count,
        )
        raise ConfirmationRequiredError(message % {"count": changed_count})
