"""Permanently removes what can no longer be restored, and what nothing needs any more."""

from datetime import datetime, timedelta
from itertools import batched

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from scorekeeper.db.copies import delete_partial_backups
from scorekeeper.db.transactions import NEW_GROUP, write_transaction
from scorekeeper.db.vacuum import erase_deleted_rows, request_vacuum
from scorekeeper.models import Game, Group, Player, Receipt, Round, Season
from scorekeeper.models.deletion import get_restore_cutoff
from scorekeeper.services.pairing import delete_expired_pairings
from scorekeeper.services.staged_rounds import purge_staged_rounds
from scorekeeper.services.staging import (
    create_staging_area,
    discard_games,
    purge_staging_areas,
    write_in_background,
)

GAME_BATCH_SIZE = 200  # so that no operation waits long for the write lock


def purge_expired_data() -> None:
    cutoff = get_restore_cutoff()
    _discard_groups()
    _discard_games()
    purge_staging_areas()
    purge_staged_rounds()
    _purge_seasons()
    _purge_receipts(cutoff)
    _clear_creator_addresses()
    delete_expired_pairings()
    with write_transaction(NEW_GROUP):  # excludes a running restore
        delete_partial_backups()
    erase_deleted_rows()


def _discard_groups() -> None:
    expired = Group.objects.expired()
    for group_id in list(expired.values_list("pk", flat=True)):
        with write_in_background(group_id):
            if group := expired.filter(pk=group_id).first():  # a restore may have replaced it meanwhile
                create_staging_area(group=group)
                request_vacuum()


def _purge_seasons() -> None:
    expired = Season.objects.expired()
    for group_id in set(expired.values_list("group", flat=True)):
        with write_transaction(group_id):
            expired.filter(group=group_id).delete()


def _clear_creator_addresses() -> None:
    """The limit on new groups counts only the last hour."""
    groups = Group.objects.filter(created_at__lt=timezone.now() - timedelta(hours=1))
    with write_transaction(NEW_GROUP):
        groups.exclude(created_from="").update(created_from="")


def _discard_games() -> None:
    """Also removes the players who have no other game and no payment."""
    expired = Game.objects.expired().filter(group__staging_area=None)
    for group_id in set(expired.values_list("group", flat=True)):
        game_ids = list(expired.filter(group=group_id).values_list("pk", flat=True))
        for batch in batched(game_ids, GAME_BATCH_SIZE, strict=False):
            with write_in_background(group_id):
                games = expired.filter(pk__in=batch)  # a restore may have replaced them meanwhile
                player_ids = set(Player.objects.filter(seats__game__in=games).values_list("pk", flat=True))
                discard_games(games=games)
                Player.objects.filter(pk__in=player_ids).unused().delete()


def _purge_receipts(cutoff: datetime) -> None:
    """A client may resend an operation at any time, so its receipt stays while its round accepts it."""
    rounds = Round.objects.filter(game=OuterRef("game"))
    is_superseded = Q(game__finished_at__lt=cutoff) | Exists(rounds.filter(saved_at__gt=OuterRef("at")))
    unsaved = rounds.filter(Q(status=Round.Status.CORRECTING) | Q(status=Round.Status.OPEN, held=True))
    expired = Receipt.objects.filter(is_superseded, ~Exists(unsaved), at__lt=cutoff)
    for group_id in set(expired.values_list("game__group", flat=True).distinct()):
        with write_transaction(group_id):
            expired.filter(game__group=group_id).delete()
