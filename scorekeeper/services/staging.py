"""Staging areas: hidden groups, which are filled or emptied in many short transactions.

One short transaction moves games between such a group and a real one, so a large import or removal is
atomic, and yet no other writer waits long. What a killed process leaves behind expires, and is purged.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import batched

from django.db import Error
from django.db.models import Model, QuerySet
from django.utils import timezone

from scorekeeper.db.outages import get_first_line
from scorekeeper.db.transactions import write_transaction
from scorekeeper.db.write_lock import yield_to_writers
from scorekeeper.models import Activity, Game, Group, Player, Receipt, Round, Seat, Summary
from scorekeeper.models.group import StagingArea

# A `deleted_at` before any restore period hides a group from every page, link and command.
HIDDEN_DELETED_AT = datetime(1970, 1, 1, tzinfo=UTC)
LEASE_DURATION = timedelta(minutes=2)

# In order of deletion: a model, its path to the group, and the rows per transaction. Entries go with rounds.
_DELETION_STEPS: tuple[tuple[type[Model], str, int], ...] = (
    (Round, "game__group", 100),
    (Activity, "game__group", 500),
    (Receipt, "game__group", 500),
    (Game, "group", 50),
    (Player, "group", 100),
)

logger = logging.getLogger(__name__)


@contextmanager
def write_in_background(group: Group | int) -> Iterator[None]:
    """A `write_transaction` that lets waiting writers go first."""
    yield_to_writers()
    with write_transaction(group):
        yield


def create_staging_area(
    *, group: Group | None = None, lease: timedelta = timedelta(), progress_key: str = ""
) -> StagingArea:
    """Hides `group`, by default a new one. It can be purged after `lease`. Requires a write transaction."""
    group = group or Group()
    group.deleted_at = HIDDEN_DELETED_AT
    group.save()
    return StagingArea.objects.create(
        group=group, expires_at=timezone.now() + lease, progress_key=progress_key
    )


def move_games(*, games: QuerySet[Game], group: Group) -> int:
    """Returns the number of `games`. Requires a write transaction."""
    Summary.objects.filter(game__in=games).update(group=group)
    return games.update(group=group)


def discard_games(*, games: QuerySet[Game]) -> StagingArea:
    """Moves `games` to a new, expired area, and unseats their players. Requires a write transaction."""
    area = create_staging_area()
    Seat.objects.filter(game__in=games).update(player=area.group.players.create())
    move_games(games=games, group=area.group)
    return area


def purge_staging_areas() -> None:
    for area in StagingArea.objects.expired():
        purge_staging_area(area=area)


def try_purge_staging_areas() -> None:
    """Cleans up after an action, whose own outcome an outage here must not hide."""
    try:
        purge_staging_areas()
    except (Error, OSError) as error:
        logger.warning("Hidden rows are left for the next purge: %s", get_first_line(error))


def purge_staging_area(*, area: StagingArea) -> None:
    """Deletes `area` with its group, if it has expired."""
    # Checked in each transaction, because a restore may give the same ids to other rows.
    expired_areas = StagingArea.objects.expired().filter(pk=area.pk)
    for model, group_path, batch_size in _DELETION_STEPS:
        rows = model._base_manager.filter(**{group_path: area.group_id})
        for ids in batched(list(rows.values_list("pk", flat=True)), batch_size, strict=False):
            with write_in_background(area.group_id):
                # With no progress key, an import that wakes up cannot renew its lease.
                if not expired_areas.update(progress_key=""):
                    return
                model._base_manager.filter(pk__in=ids).delete()
    with write_in_background(area.group_id):
        Group.objects.filter(staging_area__in=expired_areas).delete()
