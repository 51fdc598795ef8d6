"""An import writes into a staging area, and its last transaction moves the rows to the group.

The area has a copy of each of the group's players, so that no row of the group refers to a staged one.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from uuid import uuid4

from django.db import Error, connection
from django.utils import timezone
from django.utils.translation import gettext

from scorekeeper.db.bulk import Table
from scorekeeper.db.transactions import NEW_GROUP, write_transaction
from scorekeeper.errors import ValidationError
from scorekeeper.models import Game, Group, ImportBatch, Player, Seat
from scorekeeper.models.group import StagingArea
from scorekeeper.models.names import get_folded_name_key
from scorekeeper.services import staging
from scorekeeper.services.games import create_group
from scorekeeper.transfer.progress import Progress

MAX_ATTEMPTS = 3


class ImportConflictError(Exception):
    """The group has changed in a way that invalidates what was staged."""


def retry_on_conflict[Result](attempt_import: Callable[[], Result]) -> Result:
    for _attempt in range(MAX_ATTEMPTS):
        with suppress(ImportConflictError):
            return attempt_import()
    raise ValidationError(gettext("The group kept changing meanwhile, so nothing was brought in. Try again."))


class StagedImport:
    """Create it with `stage_import`. `target` is the group to import into, or None for a new one."""

    def __init__(self, target: Group | None, address: str, progress: Progress) -> None:
        self.target, self.progress = target, progress
        with staging.write_in_background(NEW_GROUP):
            self.group = create_group(address="" if target else address)
            self.area = staging.create_staging_area(
                group=self.group, lease=staging.LEASE_DURATION, progress_key=progress.key
            )
            self.batch = self.group.import_batches.create()
            originals = list(target.players.order_by("pk")) if target else []
            copies = Player.objects.bulk_create(map(self._copy_player, originals))
        self._originals = {copy_.pk: player for copy_, player in zip(copies, originals, strict=True)}

    def _copy_player(self, player: Player) -> Player:
        player_copy = copy(player)
        player_copy.pk, player_copy.group, player_copy.import_batch = None, self.group, None
        return player_copy

    def get_final_player(self, staged_player: Player) -> Player:
        """Returns the player who will have the seats of `staged_player`: its original, or itself if new."""
        return self._originals.get(staged_player.pk, staged_player)

    @contextmanager
    def write_batch(self) -> Iterator[None]:
        """One short transaction in the area."""
        with staging.write_in_background(self.group):
            self._renew_lease()
            yield

    def report_progress(self, stored_count: int, total_count: int) -> None:
        """The page sees the counts after the next `write_batch`."""
        self.area.stored_count, self.area.total_count = stored_count, total_count
        if self.progress.on_change:
            self.progress.on_change(stored_count, total_count)

    @contextmanager
    def publish(self, is_plan_valid: Callable[[], bool]) -> Iterator[ImportBatch]:
        """The last transaction. Moves the staged rows to the group, and yields their batch.

        Raises `ImportConflictError` if the group's players have changed, or unless `is_plan_valid()`.
        """
        new_players = self.group.players.exclude(pk__in=self._originals)
        with self.write_batch():
            new_players.update(import_batch=self.batch)
        with staging.write_in_background(self.target or self.group):
            self._renew_lease()
            if self.target is None:
                self.area.delete()
                self.group.deleted_at = None
                self.group.save(update_fields=["deleted_at"])
            elif self._have_players_changed(self.target, list(new_players)) or not is_plan_valid():
                raise ImportConflictError
            else:
                self._move_rows(self.target)
            yield self.batch

    def _renew_lease(self) -> None:
        areas = StagingArea.objects.filter(group=self.group, progress_key=self.progress.key)
        expires_at = timezone.now() + staging.LEASE_DURATION
        counts = {"stored_count": self.area.stored_count, "total_count": self.area.total_count}
        if not areas.update(expires_at=expires_at, **counts):  # it was purged, or a backup was restored
            raise _build_interruption_error()

    def _have_players_changed(self, target: Group, new_players: list[Player]) -> bool:
        if not Group.objects.filter(pk=target.pk, created_at=target.created_at).exists():
            raise _build_interruption_error()
        current_players = {player.pk: player for player in target.players.all()}
        for original in self._originals.values():
            current = current_players.pop(original.pk, None)
            if current is None or _get_player_state(current) != _get_player_state(original):
                return True
        return not _list_identities(current_players.values()).isdisjoint(_list_identities(new_players))

    def _move_rows(self, target: Group) -> None:
        staged_games = self.group.games.all()
        # A deleted game gives up its uid: whoever imports it again wants it as the file has it.
        namesake_ids = target.games.filter(uid__in=staged_games.values("uid")).values_list("pk", flat=True)
        Table(Game, ["uid"]).update_column({game_id: uuid4() for game_id in namesake_ids})
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {Seat._meta.db_table} SET player_id = %s WHERE player_id = %s",
                [(original.pk, copy_id) for copy_id, original in self._originals.items()],
            )
        staging.move_games(games=staged_games, group=target)
        Player.objects.filter(import_batch=self.batch).update(group=target)
        self.batch.group = target
        self.batch.save(update_fields=["group"])

    def discard(self) -> None:
        """Deletes whatever is still in the area."""
        areas = StagingArea.objects.filter(group=self.group, progress_key=self.progress.key)
        # If this fails too, as on a full disk, the lease expires by itself.
        with suppress(Error, OSError), write_transaction(self.group):
            areas.update(expires_at=timezone.now(), progress_key="")
        staging.try_purge_staging_areas()


@contextmanager
def stage_import(*, group: Group | None, address: str, progress: Progress | None) -> Iterator[StagedImport]:
    """`address` is the client's, for `create_group`. Nothing reaches a group unless the block publishes."""
    staging.purge_staging_areas()  # frees the space of an import that filled the disk
    staged = StagedImport(group, address, progress or Progress())
    try:
        yield staged
    finally:
        staged.discard()


def _build_interruption_error() -> ValidationError:
    return ValidationError(gettext("The import was interrupted, so nothing was brought in. Try again."))


def _get_player_state(player: Player) -> tuple[object, ...]:
    return player.uid, player.key, player.colour, player.emoji


def _list_identities(players: Iterable[Player]) -> set[object]:
    return {identity for player in players for identity in (player.uid, get_folded_name_key(player.name))}
