"""Finds the group's player for each player of an export, although either side has renamed or merged some."""

from collections import Counter
from collections.abc import Collection
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.formatting import format_list, isolate_text
from scorekeeper.models import Activity, Group, Player, Seat
from scorekeeper.models.names import clean_name
from scorekeeper.selectors.names import match_players
from scorekeeper.transfer.reading import Export
from scorekeeper.transfer.staging import StagedImport

SEAT_CREATION_TAGS = ("player-joined", "seat-taken-over")


def match_exported_players(
    export: Export, required_uids: Collection[UUID], staged: StagedImport
) -> dict[UUID, Player]:
    """Matches by uid, then by the seats of the games that both sides have, and then by name.

    The result omits new players. Raises `ValidationError` if one of `required_uids` has no certain match.
    """
    stored = {player.uid: player for player in staged.group.players.all()}
    records = export.header.players
    matches = {record.uid: stored[record.uid] for record in records if record.uid in stored}
    if staged.target is None or matches.keys() >= set(required_uids):
        return matches
    # Players that match by uid are included, so that no similar name is matched with them.
    names = [clean_name(matches.get(record.uid, record).name) for record in records]
    namesakes = {
        record.uid: player
        for record, player in zip(records, match_players(staged.group, names), strict=True)
        if player and record.uid not in matches
    }
    exported_names = {record.uid: record.name for record in records}
    for uid, holder_uids in _load_seat_holders(export, staged.target).items():
        if uid in matches:
            continue
        # A merge in the group is not followed if the export shows that they are two people.
        opponents = [matches.get(other_uid) for other_uid in _list_opponent_uids(export, uid)]
        holders = [player for key, player in stored.items() if key in holder_uids and player not in opponents]
        if namesakes.get(uid) in holders:
            matches[uid] = namesakes[uid]
        elif len(holders) == 1:
            matches[uid] = holders[0]
        elif holders and uid in required_uids:
            raise _build_merge_error(exported_names[uid], holders)
    matched_names = {player: exported_names[uid] for uid, player in matches.items()}
    for uid, player in namesakes.items():
        if uid in required_uids and uid not in matches:
            if player in matched_names:
                raise _build_namesake_error(player, matched_names[player])
            matches[uid] = player
    return matches


def _load_seat_holders(export: Export, group: Group) -> dict[UUID, set[UUID]]:
    """Returns, by an exported player's uid, the uids of those who have that player's seats in `group`."""
    seated_uids: dict[UUID, list[UUID]] = {}
    seats = Seat.objects.filter(game__group=group).order_by("pk")
    for game_uid, player_uid in seats.values_list("game__uid", "player__uid"):
        seated_uids.setdefault(game_uid, []).append(player_uid)
    # Each copy of a game may have added another player, so only its initial seats are compared.
    seat_creations = Activity.objects.filter(
        Q(event__type__in=SEAT_CREATION_TAGS) | Q(event__isnull=True),
        game__group=group,
        kind=Activity.Kind.SEATS,
    )
    added_counts = Counter(seat_creations.values_list("game__uid", flat=True))
    holders: dict[UUID, set[UUID]] = {}
    for game in export.games:
        stored_uids = seated_uids.get(game.uid, [])
        initial_count = max(len(stored_uids) - added_counts[game.uid], 0)
        for exported_uid, stored_uid in zip(game.player_uids, stored_uids[:initial_count], strict=False):
            holders.setdefault(exported_uid, set()).add(stored_uid)
    return holders


def _list_opponent_uids(export: Export, uid: UUID) -> set[UUID]:
    return {other for game in export.games if uid in game.player_uids for other in game.player_uids}


def _build_merge_error(name: str, players: list[Player]) -> ValidationError:
    message = gettext(
        "The file's %(name)s has the games of several players here: %(players)s. "
        "In Settings, merge them, or give the right one that name. Then try again."
    )
    return ValidationError(message % {"name": isolate_text(name), "players": format_list(players)})


def _build_namesake_error(player: Player, exported_name: str) -> ValidationError:
    message = gettext(
        "This group's %(name)s is called %(other)s in the file, where %(name)s is another player. "
        "Rename %(name)s in Settings, and try again."
    )
    return ValidationError(message % {"name": isolate_text(player), "other": isolate_text(exported_name)})
