"""Decides which links are valid after a restore, so that it revives no revoked link."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.utils import timezone

from scorekeeper.models import Game, Group, Season
from scorekeeper.models.links import invitation_link, watch_link
from scorekeeper.transfer.backups.files import SOURCE_ALIAS, GroupIdentity

# A start key leads to the group's link, and the access revision belongs to the links it was raised for.
GAME_ACCESS_FIELDS = ("invitation", "watch_link", "screen_link", "start_key", "access_revision")


@dataclass(frozen=True)
class GroupLinks:
    link: str
    games: dict[UUID, Game]

    def is_newer_than(self, other: GroupLinks) -> bool:
        """Replacing a group's links raises the access revision of every one of its games."""
        shared_uids = self.games.keys() & other.games.keys()
        are_raised = [
            self.games[uid].access_revision > other.games[uid].access_revision for uid in shared_uids
        ]
        return self.link != other.link and bool(are_raised) and all(are_raised)


class LinkMerger:
    """Gives the rows of `SOURCE_ALIAS` their current links. Create it before the current rows are deleted."""

    def __init__(self) -> None:
        current_groups = _load_links(DEFAULT_DB_ALIAS)
        self._current_games = {
            game.pk: game for group in current_groups.values() for game in group.games.values()
        }
        self._current_seasons = {
            (GroupIdentity(season.group_id, season.group.created_at), season.uid): season
            for season in Season.objects.select_related("group")
        }
        self._identities: dict[int, GroupIdentity] = {}
        self._kept_groups: dict[int, GroupLinks] = {}
        self._revoked_group_ids: set[int] = set()
        for identity, restored in _load_links(SOURCE_ALIAS).items():
            self._identities[identity.id] = identity
            current = current_groups.get(identity)
            # On a standby machine, it is the backup that has seen the latest replacement.
            if current and not restored.is_newer_than(current):
                self._kept_groups[identity.id] = current
                if current.link != restored.link:
                    self._revoked_group_ids.add(identity.id)

    def update_row(self, row: Model) -> None:
        if isinstance(row, Group) and row.pk in self._kept_groups:
            row.link = self._kept_groups[row.pk].link
        elif isinstance(row, Game):
            self._update_game(row)
        elif isinstance(row, Season):
            self._update_season(row)

    def _update_season(self, season: Season) -> None:
        current = self._current_seasons.get((self._identities[season.group_id], season.uid))
        if current is None:
            if season.group_id in self._revoked_group_ids:
                season.link, season.link_created_at = watch_link(), timezone.now()
        elif season.group_id in self._revoked_group_ids or current.link_created_at > season.link_created_at:
            season.link, season.link_created_at = current.link, current.link_created_at

    def _update_game(self, game: Game) -> None:
        group = self._kept_groups.get(game.group_id)
        if group and game.uid in group.games:
            for field in GAME_ACCESS_FIELDS:
                setattr(game, field, getattr(group.games[game.uid], field))
        elif game.group_id in self._revoked_group_ids:
            game.invitation, game.start_key = invitation_link(), ""
            game.watch_link, game.screen_link = watch_link(), watch_link()
        # Streams follow a game's id, so those that were opened with other links must end.
        previous_game = self._current_games.get(game.pk)
        if previous_game and previous_game.watch_link != game.watch_link:
            game.access_revision = max(game.access_revision, previous_game.access_revision + 1)


def _load_links(alias: str) -> dict[GroupIdentity, GroupLinks]:
    games_by_group: defaultdict[int, dict[UUID, Game]] = defaultdict(dict)
    for game in Game.objects.using(alias).only("group", "uid", *GAME_ACCESS_FIELDS):
        games_by_group[game.group_id][game.uid] = game
    return {
        GroupIdentity(group.pk, group.created_at): GroupLinks(group.link, games_by_group[group.pk])
        for group in Group.objects.using(alias)
    }
