"""Compares a sheet's games with a group's, for the preview and for the import alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import QuerySet

from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Game, Group
from scorekeeper.models.names import get_folded_name_key
from scorekeeper.services.imports import list_changed_games
from scorekeeper.transfer.score_sheets.application import SheetGame
from scorekeeper.transfer.score_sheets.identity import (
    IdentifiedGame,
    RescoredGameIndex,
    StoredGameIndex,
    get_scores,
    identify_games,
    load_stored_games,
)
from scorekeeper.transfer.score_sheets.renames import apply_renames, find_renames


@dataclass
class ImportPlan:
    new_games: list[IdentifiedGame] = field(default_factory=list)  # with the players' current names
    known_count: int = 0
    overlapping_count: int = 0
    replaced_ids: dict[UUID, int] = field(default_factory=dict)  # of shorter versions, by a new game's uid
    stored_ids: set[int] = field(default_factory=set)  # of the imported games that the plan is based on
    renames: dict[str, str] = field(default_factory=dict)  # from `find_renames`
    new_names: list[str] = field(default_factory=list)  # of the players that the import creates


def list_imported_games(group: Group) -> QuerySet[Game]:
    return group.games.active().filter(imported=True)


def plan_import(games: Sequence[SheetGame], group: Group | None) -> ImportPlan:
    """`group` is None for a new group. Raises the `ValidationError` of `find_renames`."""
    plan = ImportPlan(new_games=identify_games(games))
    player_keys: set[str] = set()
    if group:
        with read_snapshot():
            _exclude_stored_games(plan, list_imported_games(group))
            player_keys.update(map(get_folded_name_key, group.players.values_list("name", flat=True)))
    for name in dict.fromkeys(name for identified in plan.new_games for name in identified.game.names):
        if (key := get_folded_name_key(name)) not in player_keys:
            player_keys.add(key)
            plan.new_names.append(name)
    return plan


def _exclude_stored_games(plan: ImportPlan, imported_games: QuerySet[Game]) -> None:
    rows = list(imported_games.values_list("pk", "uid", "import_batch"))
    plan.stored_ids = {pk for pk, _uid, _batch_id in rows}
    batch_ids = {uid: batch_id for _pk, uid, batch_id in rows}
    games = plan.new_games
    # An import without a batch kept only one of equal games, and importing its sheet again must add nothing.
    plan.new_games = [
        g for g in games if g.uid not in batch_ids and batch_ids.get(g.content_uid, 0) is not None
    ]
    plan.known_count = len(games) - len(plan.new_games)
    if not plan.new_games or not rows:
        return
    stored_games = load_stored_games(imported_games)
    plan.renames = find_renames(games, stored_games)
    sheet_uids = {identified.uid for identified in games}
    other_games = [stored for stored in stored_games if stored.uid not in sheet_uids]
    index, rescored_index = StoredGameIndex(other_games), RescoredGameIndex(other_games)
    candidates, plan.new_games = plan.new_games, []
    for original in candidates:
        identified = apply_renames(original, plan.renames)
        shorter = index.find_shorter_version(identified.game)
        if shorter and shorter.scores == get_scores(identified.game):
            plan.known_count += 1  # a name was changed both in the sheet and in the group
            continue
        if shorter:
            has_changed_version = list_changed_games(imported_games.filter(pk=shorter.pk)).exists()
        else:
            has_changed_version = rescored_index.has_shorter_version(original.game)
        if has_changed_version or index.contains(identified.game):
            plan.overlapping_count += 1
        else:
            plan.new_games.append(identified)
            if shorter:
                plan.replaced_ids[identified.uid] = shorter.pk
