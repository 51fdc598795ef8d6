"""The hub's queries. The database is the only link between workers, so there is no broker."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import batched

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet
from django.utils import timezone, translation

from scorekeeper.db.compiled import CompiledQuery
from scorekeeper.db.outages import is_outage
from scorekeeper.live.events import Event, Subscription
from scorekeeper.live.snapshots import Snapshot, find_snapshot, get_snapshot
from scorekeeper.models import Game

# A write is timestamped shortly before it commits, and by its own machine's clock.
RECENT_WINDOW = timedelta(seconds=1)
MAX_QUERY_PARAMETERS = 900

logger = logging.getLogger(__name__)


@CompiledQuery
def _select_revisions_since(timestamp: datetime) -> QuerySet[Game, tuple[int, int]]:
    return Game.objects.filter(changed_at__gte=timestamp).values_list("id", "revision")


def load_recent_revisions() -> dict[int, int]:
    return dict(_select_revisions_since(timezone.now() - RECENT_WINDOW))


def load_revisions(game_ids: Collection[int]) -> dict[int, int]:
    revisions: dict[int, int] = {}
    for batch in batched(game_ids, MAX_QUERY_PARAMETERS, strict=False):
        revisions.update(Game.objects.filter(id__in=batch).values_list("id", "revision"))
    return revisions


def load_event(subscription: Subscription, revision: int) -> Event | None:
    """The game's state, at `revision` or later. None if the subscription's access has been revoked."""
    with translation.override(subscription.language):
        state = get_snapshot(subscription.game_id, revision, correction_id=subscription.correction_id)
    return _build_event(subscription, state)


def find_cached_event(subscription: Subscription, revision: int) -> Event | None:
    """Runs no query. None if the state at `revision` is not cached, or access has been revoked."""
    state = find_snapshot(subscription.game_id, revision, subscription.language, subscription.correction_id)
    return _build_event(subscription, state) if state else None


def _build_event(subscription: Subscription, state: Snapshot) -> Event | None:
    if state.access_revision != subscription.access_revision:
        return None
    return Event.from_state(state.play if subscription.may_play else state.watch, state.revision)


def load_updates(subscriptions: Collection[Subscription]) -> dict[Subscription, Event]:
    """Omits a subscription whose game is gone, revoked or fails to render, so that it delays no other."""
    revisions = load_revisions({subscription.game_id for subscription in subscriptions})
    events = {}
    for subscription in subscriptions:
        revision = revisions.get(subscription.game_id)
        if revision is not None and (event := _try_load_event(subscription, revision)):
            events[subscription] = event
    return events


def _try_load_event(subscription: Subscription, revision: int) -> Event | None:
    try:
        return load_event(subscription, revision)
    except ObjectDoesNotExist:
        return None
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("Could not render game %s", subscription.game_id)
        return None
