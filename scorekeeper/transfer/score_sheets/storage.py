"""Stores a sheet's games in a group: all or nothing, and none twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import rummy
from scorekeeper.models import Game, Group, Player
from scorekeeper.services.games import get_or_create_players
from scorekeeper.services.imports import list_changed_games
from scorekeeper.services.notifications import close_streams
from scorekeeper.transfer.progress import Progress
from scorekeeper.transfer.score_sheets.application import SheetGame
from scorekeeper.transfer.score_sheets.game_records import build_game_record
from scorekeeper.transfer.score_sheets.identity import IdentifiedGame, identify_games
from scorekeeper.transfer.score_sheets.planning import ImportPlan, list_imported_games, plan_import
from scorekeeper.transfer.staging import StagedImport, retry_on_conflict, stage_import
from scorekeeper.transfer.storing import store_games

MAX_LOOKUP_COUNT = 100


@dataclass(frozen=True)
class SheetImport:
    group: Group
    added_count: int
    known_count: int
    extended_count: int  # of the added games, those that replace a shorter version
    overlapping_count: int
    new_names: tuple[str, ...]  # of the players that were added to an existing group


def find_group_with_sheet(games: Sequence[SheetGame], groups: Iterable[Group]) -> Group | None:
    """Returns the one of `groups` into which these games were imported before."""
    uids = [identified.uid for identified in identify_games(games[:MAX_LOOKUP_COUNT])]
    game = Game.objects.accessible().filter(uid__in=uids, group__in=groups).order_by("pk").first()
    return game.group if game else None


def import_sheet(
    *,
    games: Sequence[SheetGame],
    group: Group | None,
    target: int | None,
    over: bool,
    address: str = "",
    progress: Progress | None = None,
) -> SheetImport:
    """Imports into a new group if `group` is None. `over` ends the games that nobody has won."""
    rules = rummy.Rules(target=target)

    def attempt_import() -> SheetImport:
        with stage_import(group=group, address=address, progress=progress) as staged:
            plan = plan_import(games, group)
            _import_games(plan, staged, rules, over=over)
            added_count = len(plan.new_games)
            return SheetImport(
                group=group or staged.group,
                added_count=added_count,
                known_count=len(games) - added_count - plan.overlapping_count,
                extended_count=len(set(plan.replaced_ids.values())),
                overlapping_count=plan.overlapping_count,
                new_names=tuple(plan.new_names) if group else (),
            )

    return retry_on_conflict(attempt_import)


def _import_games(plan: ImportPlan, staged: StagedImport, rules: rummy.Rules, *, over: bool) -> None:
    new_games, replaced_ids = plan.new_games, plan.replaced_ids
    replaced_games = Game.objects.filter(pk__in=replaced_ids.values())
    start_times = dict(replaced_games.values_list("pk", "started_at"))
    if staged.target and not new_games:
        return
    players = _get_or_create_players(new_games, staged)
    records = (
        build_game_record(
            identified,
            rules,
            player_uids=[players[name].uid for name in identified.game.names],
            default_time=staged.batch.created_at,
            index=index,
            earlier_start=start_times.get(replaced_ids.get(identified.uid, 0)),
            over=over,
        )
        for index, identified in enumerate(new_games)
    )
    players_by_uid = {player.uid: player for player in players.values()}
    store_games(records=records, count=len(new_games), staged=staged, players=players_by_uid)

    def is_plan_valid() -> bool:
        stored_ids = list_imported_games(staged.target).values_list("pk", flat=True) if staged.target else ()
        has_same_games = set(stored_ids) == plan.stored_ids
        return has_same_games and not list_changed_games(replaced_games).exists()

    with staged.publish(is_plan_valid) as batch:
        replaced_games.update(deleted_at=batch.created_at)
        close_streams(replaced_games)


def _get_or_create_players(games: list[IdentifiedGame], staged: StagedImport) -> dict[str, Player]:
    """Returns the staged player for each name in `games`."""
    players: dict[str, Player] = {}
    for identified in games:
        names = identified.game.names
        # Also if two names have one player, for which `get_or_create_players` raises the error.
        if len({players[name].pk for name in names if name in players}) < len(names):
            with staged.write_batch():
                players.update(
                    zip(names, get_or_create_players(group=staged.group, names=names), strict=True)
                )
    return players
