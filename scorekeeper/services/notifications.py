"""Notifies clients of a change to many games at once. Call these inside a write transaction."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from scorekeeper.db.bulk import Table
from scorekeeper.db.transactions import game_changed, get_next_revision
from scorekeeper.models import Game


def _raise_revisions(games: QuerySet[Game], **values: Any) -> None:
    revision = Greatest(F("revision") + 1, get_next_revision(0))
    game_ids = list(games.values_list("pk", flat=True))
    games.update(revision=revision, sheet_revision=revision, **values)

    def send_signals() -> None:
        for game_id in game_ids:
            game_changed.send(Game, game_id=game_id)

    transaction.on_commit(send_signals)


def refresh_scoreboards(games: QuerySet[Game]) -> None:
    """Makes clients reload the scoreboards of `games`, without counting as activity in them."""
    _raise_revisions(games)


def close_streams(games: QuerySet[Game]) -> None:
    """Ends the streams of `games`, so that each client's link is authorized again."""
    unfinished_ids = list(games.filter(finished_at=None).order_by("changed_at").values_list("pk", flat=True))
    now = timezone.now()
    _raise_revisions(games, access_revision=F("access_revision") + 1, changed_at=now)
    # Home offers the game that changed last, so those in progress keep their order.
    Table(Game, ["changed_at"]).update_column(
        {game_id: now + timedelta(microseconds=index) for index, game_id in enumerate(unfinished_ids)}
    )
