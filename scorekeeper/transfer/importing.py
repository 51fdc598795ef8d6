"""Imports an export into a group, all or nothing, and without duplicating a game."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import batched, chain
from uuid import UUID, uuid4

import msgspec
from django.db import DataError
from django.utils.translation import gettext

import rummy
from scorekeeper import limits
from scorekeeper.db.transactions import read_snapshot
from scorekeeper.errors import ValidationError
from scorekeeper.models import Game, Group, HouseRules, ImportBatch, Player
from scorekeeper.models.appearance import COLOURS, AppearanceCounter
from scorekeeper.models.names import clean_name, get_folded_name_key, get_name_key
from scorekeeper.services.groups import rename_group
from scorekeeper.services.notes import write_rules_note
from scorekeeper.services.replacements import get_previous_uid, replace_content
from scorekeeper.transfer import format as schema
from scorekeeper.transfer import ledger
from scorekeeper.transfer.comparison import UIDS_PER_QUERY, GameDifference, find_differences
from scorekeeper.transfer.player_matching import match_exported_players
from scorekeeper.transfer.progress import Progress
from scorekeeper.transfer.reading import Export, ExportedGame
from scorekeeper.transfer.staging import StagedImport, retry_on_conflict, stage_import
from scorekeeper.transfer.storing import store_games


@dataclass(frozen=True)
class ImportResult:
    group: Group
    batch: ImportBatch | None  # None if no game or player was added or replaced
    added_count: int
    unchanged_count: int  # games that were already stored with the same content, or deleted on both sides
    replaced: tuple[GameDifference, ...]
    kept: tuple[GameDifference, ...]  # games that differ from the export, and were not replaced
    skipped_house_rules: tuple[str, ...]  # names of the saved rules that exceeded `MAX_HOUSE_RULES`


def find_group_with_games(export: Export, groups: Iterable[Group]) -> Group | None:
    """Returns the one of `groups` that already has an active game of `export`."""
    candidates = Game.objects.accessible().filter(group__in=groups).select_related("group").order_by("pk")
    for uids in batched((game.uid for game in export.games), UIDS_PER_QUERY, strict=False):
        if game := candidates.filter(uid__in=uids).first():
            return game.group
    return None


def import_games(
    *,
    export: Export,
    group: Group | None,
    replace_uids: Collection[UUID] = (),
    address: str = "",
    progress: Progress | None = None,
) -> ImportResult:
    """Imports into a new group if `group` is None. `address` is the client's, for `create_group`.

    A stored game that differs from the export is kept, unless its uid is in `replace_uids`. Its previous
    content then becomes a deleted game, which can be restored.
    """

    def attempt_import() -> ImportResult:
        # Before staging, because comparing a large group could outlast the area's lease.
        with read_snapshot():
            deletion_states = _load_deletion_states(export, group)
            differences = find_differences(export=export, group=group) if group else []
        with stage_import(group=group, address=address, progress=progress) as staged:
            return _import_export(export, staged, deletion_states, differences, set(replace_uids))

    try:
        return retry_on_conflict(attempt_import)
    except DataError as error:
        message = gettext("That export can't be read: its scores add up to more than a game can hold.")
        raise ValidationError(message) from error


def _import_export(
    export: Export,
    staged: StagedImport,
    deletion_states: dict[UUID, bool],
    differences: list[GameDifference],
    replace_uids: set[UUID],
) -> ImportResult:
    replaced = {difference.uid: difference for difference in differences if difference.uid in replace_uids}
    replacements = [game for game in export.games if game.uid in replaced]
    new_games = [game for game in export.games if _is_new_game(game, deletion_states)]
    required_uids = _list_required_player_uids(export, [*new_games, *replacements], staged)
    players = match_exported_players(export, required_uids, staged)
    with staged.write_batch():
        players |= _create_players(export, required_uids - players.keys(), staged.group)
        if staged.target is None:  # in the last transaction, naming the group would update every game
            _store_group_settings(export.header, staged.group)
    records = chain(
        (game.decode() for game in new_games),
        (_build_deleted_record(game.decode(), staged.batch) for game in replacements),
    )
    store_games(records=records, count=len(new_games) + len(replacements), staged=staged, players=players)
    with staged.publish(lambda: _load_deletion_states(export, staged.target) == deletion_states) as batch:
        replace_content(uids=replaced, batch=batch)
        final_players = {uid: staged.get_final_player(player) for uid, player in players.items()}
        ledger_count = ledger.store_records(header=export.header, batch=batch, players=final_players)
        skipped_names = _store_group_settings(export.header, batch.group)
        has_changes = bool(new_games or replacements or ledger_count) or batch.players.exists()
        if not has_changes:
            batch.delete()
    return ImportResult(
        group=batch.group,
        batch=batch if has_changes else None,
        added_count=len(new_games),
        unchanged_count=len(export.games) - len(new_games) - len(differences),
        replaced=tuple(replaced.values()),
        kept=tuple(difference for difference in differences if difference.uid not in replaced),
        skipped_house_rules=tuple(skipped_names),
    )


def _load_deletion_states(export: Export, group: Group | None) -> dict[UUID, bool]:
    """Returns, for each game of `export` that `group` has, whether it is deleted there."""
    uids = {game.uid for game in export.games}
    rows = group.games.values_list("uid", "deleted_at") if group else ()
    return {uid: deleted_at is not None for uid, deleted_at in rows if uid in uids}


def _is_new_game(game: ExportedGame, deletion_states: dict[UUID, bool]) -> bool:
    """A game that is deleted in the group but not in the export is new too."""
    return game.uid not in deletion_states or (deletion_states[game.uid] and not game.is_deleted)


def _list_required_player_uids(
    export: Export, games: Sequence[ExportedGame], staged: StagedImport
) -> set[UUID]:
    """Omits a player whose games are all stored: if missing, they were merged, and must not reappear."""
    uids = {record.uid for record in export.header.players}
    uids -= {uid for game in export.games for uid in game.player_uids}
    uids |= {uid for game in games for uid in game.player_uids}
    return uids | ledger.list_new_payment_players(export.header, staged.target or staged.group)


def _create_players(export: Export, uids: Collection[UUID], group: Group) -> dict[UUID, Player]:
    players: dict[UUID, Player] = {}
    players_by_key: dict[str, Player] = {}
    for record in export.header.players:
        if record.uid in uids:
            name = clean_name(record.name)
            values = schema.get_field_values(record, schema.Player, name=name)
            player = Player(**values, group=group, key=get_name_key(name))
            players[record.uid] = players_by_key.setdefault(player.key, player)
    _assign_appearances(players_by_key.values(), group)
    Player.objects.bulk_create(players_by_key.values())
    return players


def _assign_appearances(new_players: Collection[Player], group: Group) -> None:
    """Gives a default to a player who would look like one of `group`, or has none, as in version 1."""
    counter = AppearanceCounter(group.players.all())
    used_colours, used_emojis = {None, *counter.colours}, {None, *counter.emojis}
    if len(counter.colours) == len(COLOURS):
        used_colours = {None}  # no other colour would be distinct either
    players_to_assign = []
    for player in new_players:
        if player.colour in used_colours or player.emoji in used_emojis:
            players_to_assign.append(player)
        else:
            counter.add_owner(player)
    for player in players_to_assign:
        counter.assign_default(player)


def _build_deleted_record(record: schema.Game, batch: ImportBatch) -> schema.Game:
    """Returns `record` as the deleted game whose content `replace_content` swaps with the stored game's."""
    previous_uid = get_previous_uid(record.uid, batch)
    return msgspec.structs.replace(record, uid=previous_uid, series=uuid4(), deleted_at=batch.created_at)


def _store_group_settings(header: schema.Header, group: Group) -> list[str]:
    """Fills in what `group` lacks. Returns the result of `_create_house_rules`."""
    group.refresh_from_db(fields=["name", "rules_note"])
    if header.name and not group.name:
        rename_group(group=group, name=header.name)
    if header.rules_note and not group.rules_note:
        write_rules_note(group=group, note=header.rules_note, expected_version=None)
    return _create_house_rules(header, group)


def _create_house_rules(header: schema.Header, group: Group) -> list[str]:
    """Creates the rules whose names are new. Returns the names of those that exceed `MAX_HOUSE_RULES`."""
    stored_names = list(group.house_rules.values_list("name", flat=True))
    stored_keys = set(map(get_folded_name_key, stored_names))
    rows = [
        HouseRules(
            group=group, name=clean_name(record.name), choices=rummy.Recipe(**record.choices).to_dict()
        )
        for record in header.house_rules
        if get_folded_name_key(record.name) not in stored_keys
    ]
    capacity = max(limits.MAX_HOUSE_RULES - len(stored_names), 0)
    HouseRules.objects.bulk_create(rows[:capacity])
    return [row.name for row in rows[capacity:]]
