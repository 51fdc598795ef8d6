"""Compares an export's games with the stored games that have the same uid."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import batched
from uuid import UUID

import msgspec

from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Group
from scorekeeper.models.rules_history import decode_rules_history
from scorekeeper.transfer import format as schema
from scorekeeper.transfer.exporting import load_game_records
from scorekeeper.transfer.reading import Export

UIDS_PER_QUERY = 500
_BLANK_CONTENT = schema.Content(done=False)


@dataclass(frozen=True)
class SideTotal:
    names: tuple[str, ...]
    total: int


@dataclass(frozen=True)
class GameOverview:
    started_at: datetime
    round_count: int  # saved rounds
    totals: tuple[SideTotal, ...]
    last_change_at: datetime  # of the score sheet
    has_unsaved_entries: bool
    note: str


@dataclass(frozen=True)
class GameDifference:
    uid: UUID
    stored: GameOverview
    incoming: GameOverview


def find_differences(*, export: Export, group: Group) -> list[GameDifference]:
    """Returns the games of `export` whose content differs from that of an active game of `group`."""
    incoming_games = {game.uid: game for game in export.games}
    incoming_names = {player.uid: player.name for player in export.header.players}
    differences = []
    with read_snapshot():
        stored_names = dict(group.players.values_list("uid", "name"))
        for uids in batched(incoming_games, UIDS_PER_QUERY, strict=False):
            for stored in load_game_records(group.games.active().filter(uid__in=uids)):
                incoming = incoming_games[stored.uid].decode()
                if _get_content_key(stored) != _get_content_key(incoming):
                    stored_overview = build_overview(stored, stored_names)
                    incoming_overview = build_overview(incoming, incoming_names)
                    differences.append(GameDifference(stored.uid, stored_overview, incoming_overview))
    return differences


def build_overview(game: schema.Game, player_names: dict[UUID, str]) -> GameOverview:
    totals = []
    saved_rounds = [round_ for round_ in game.rounds if round_.status == "saved"]
    for side in sorted({seat.side for seat in game.seats}):
        scores = [round_.scores[side] or 0 for round_ in saved_rounds if side < len(round_.scores)]
        all_seats = [seat for seat in game.seats if seat.side == side]
        seats = [seat for seat in all_seats if not seat.left] or all_seats
        names = tuple(player_names[seat.player] for seat in seats)
        totals.append(SideTotal(names, seats[0].start + sum(scores)))
    # `changed_at` also advances when links are replaced or a seat is claimed.
    change_times = [activity.at for activity in game.activities]
    change_times += [round_.saved_at for round_ in game.rounds if round_.saved_at]
    return GameOverview(
        started_at=game.started_at,
        round_count=len(saved_rounds),
        totals=tuple(totals),
        last_change_at=max(change_times, default=game.started_at),
        has_unsaved_entries=_has_unsaved_entries(game),
        note=game.note,
    )


def _has_unsaved_entries(game: schema.Game) -> bool:
    return any(_get_entry_keys(round_.entries) for round_ in game.rounds if round_.status == "open")


def _get_content_key(game: schema.Game) -> tuple[object, ...]:
    """Returns what users entered. Players are omitted, since renaming and merging do not change a game."""
    seats = [(seat.number, seat.side, seat.position, seat.start, seat.left) for seat in game.seats]
    rounds = []
    for round_ in game.rounds:
        entries = _get_entry_keys(round_.entries)
        if entries and round_.status != "correcting":
            decisions = (round_.dealer, round_.answers, round_.count_anyway)
            rounds.append((round_.status, round_.scores, round_.side_out, decisions, entries))
    rules = decode_rules_history(game.options, game.earlier_options)
    alternatives = _get_entry_keys(game.alternatives)
    return rules, game.started_at, game.note, game.ended_early, seats, rounds, alternatives


def _get_entry_keys(entries: Sequence[schema.Entry | schema.Alternative]) -> list[tuple[int, schema.Content]]:
    """Returns the seat and content of each entry that is not blank, without `done` and solver hints."""
    keys = []
    for entry in entries:
        content = schema.Content(**schema.get_field_values(entry, schema.Content, swipes=(), done=False))
        if msgspec.structs.replace(content, by_points=False, points_apart=False) != _BLANK_CONTENT:
            keys.append((entry.seat, content))
    return keys
