"""Replaces a game's content in place, so that its id and links stay valid.

The previous content is kept in a deleted game, whose uid derives from the game's uid and the import.
"""

from collections.abc import Collection, Mapping
from itertools import batched
from uuid import UUID, uuid5

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from scorekeeper.db.bulk import Table, list_field_names
from scorekeeper.models import Activity, AlternativeEntry, Game, ImportBatch, Round, Seat, Summary
from scorekeeper.models.summary import replace_id
from scorekeeper.services.notifications import refresh_scoreboards
from scorekeeper.services.steps import Step

PAIRS_PER_QUERY = 400

_CONTENT_FIELDS = (
    "options",
    "earlier_options",
    "chosen_options",
    "note",
    "started_at",
    "imported",
    "ended_early",
    "finished_at",
    "rounds_played",
    "is_long",
)


def get_previous_uid(uid: UUID, batch: ImportBatch) -> UUID:
    """Returns the uid of the deleted game that holds what the game `uid` had before `batch` replaced it."""
    return uuid5(uid, str(batch.created_at.timestamp()))


def replace_content(*, uids: Collection[UUID], batch: ImportBatch) -> None:
    """Swaps the content of each game in `uids` with that of its deleted game in `batch`.

    Requires a write transaction.
    """
    if not uids:
        return
    ids = dict(batch.group.games.values_list("uid", "pk"))
    _swap_contents({ids[uid]: ids[get_previous_uid(uid, batch)] for uid in uids})
    batch.games.filter(deleted_at=batch.created_at).update(import_batch=None)


def revert_replacements(*, batch: ImportBatch) -> None:
    """Gives each game that `batch` replaced its previous content. Requires a write transaction.

    The imported content becomes a game of `batch`, as if it had been added, for `undo_import` to delete.
    """
    games = Game.objects.filter(group=batch.group_id)
    deleted_ids = dict(games.filter(deleted_at=batch.created_at).values_list("uid", "pk"))
    if not deleted_ids:
        return
    previous_ids = {
        game_id: previous_id
        for game_id, uid in games.values_list("pk", "uid")
        if (previous_id := deleted_ids.get(get_previous_uid(uid, batch)))
    }
    _swap_contents(previous_ids)
    games.filter(pk__in=previous_ids.values()).update(import_batch=batch, deleted_at=None)


def _swap_contents(other_ids: Mapping[int, int]) -> None:
    """Exchanges the seats, rounds, activities, rules and note of each game in `other_ids` with its value's.

    Totals and checkpoints move with their rows, so nothing is recomputed. A second call reverses it.
    """
    for pairs in batched(other_ids.items(), PAIRS_PER_QUERY, strict=False):
        games = Game.objects.filter(pk__in=[game_id for pair in pairs for game_id in pair])
        refresh_scoreboards(games)  # first, because it locks their rows
        games.update(changed_at=timezone.now())
        seats = Seat.objects.filter(game__in=[game_id for game_id, _other_id in pairs])
        claims = list(seats.exclude(client_id="").values_list("game", "player", "client_id"))
        _swap_child_rows(pairs)
        seats.update(client_id="")
        for game_id, player_id, client_id in claims:
            Seat.objects.filter(game=game_id, player=player_id).update(client_id=client_id)
        _swap_fields(pairs)
        _update_steps(games)


def _swap_child_rows(pairs: Collection[tuple[int, int]]) -> None:
    with connection.cursor() as cursor:
        for model in (Seat, Round, AlternativeEntry, Activity):
            # The sum of a pair minus one of its ids is the other id.
            cursor.executemany(
                f"UPDATE {model._meta.db_table} SET game_id = %s - game_id WHERE game_id IN (%s, %s)",
                [(sum(pair), *pair) for pair in pairs],
            )


def _swap_fields(pairs: Collection[tuple[int, int]]) -> None:
    other_ids = dict(pairs) | {other_id: game_id for game_id, other_id in pairs}
    Table(Game, _CONTENT_FIELDS).copy_values(other_ids)
    Table(Summary, list_field_names(Summary, "game", "group")).copy_values(other_ids)
    summaries = Summary.objects.filter(pk__in=other_ids).values_list("pk", "results")
    Table(Summary, ["results"]).update_column(
        {pk: replace_id(results, "game", other_ids[pk], pk) for pk, results in summaries}
    )


def _update_steps(games: QuerySet[Game]) -> None:
    """Makes undo and redo steps refer to their game, instead of the game that they came from."""
    # Most activities save a round, and their steps name no game.
    activities = Activity.objects.filter(Q(undo__icontains="game") | Q(redo__isnull=False), game__in=games)
    changed_activities = []
    for activity in activities:
        undo = _retarget_steps(activity.undo, activity.game_id)
        redo = activity.redo and _retarget_steps(activity.redo, activity.game_id)
        if undo != list(map(tuple, activity.undo)) or redo:
            activity.undo, activity.redo = undo, redo
            changed_activities.append(activity)
    Table(Activity, ["undo", "redo"]).update_instances(changed_activities)


def _retarget_steps(steps: list[Step], game_id: int) -> list[Step]:
    retargeted_steps = []
    for model_name, pk, values in steps:
        new_values = values | {"game_id": game_id} if values and "game_id" in values else values
        retargeted_steps.append((model_name, game_id if model_name == "Game" else pk, new_values))
    return retargeted_steps
