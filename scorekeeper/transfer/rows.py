"""Converts game records to database rows, with their checkpoints, totals and summaries."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from secrets import token_urlsafe
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db.models import Model
from django.utils.translation import gettext

from scorekeeper.db.bulk import Row, Table, list_field_names
from scorekeeper.db.transactions import get_next_revision
from scorekeeper.errors import ValidationError
from scorekeeper.formatting import isolate_text
from scorekeeper.models import Activity, AlternativeEntry, Entry, Game, Player, Round, Seat, Summary
from scorekeeper.models.appearance import assign_seat_appearances
from scorekeeper.models.checkpoint import ScoredEntry
from scorekeeper.models.notices import CardReleased
from scorekeeper.models.rules_history import parse_rules
from scorekeeper.operations import EntryContent
from scorekeeper.services.totals import derive_new_game
from scorekeeper.transfer import format as schema
from scorekeeper.transfer.staging import StagedImport

MAX_CACHED_ENTRIES = 10_000

_get_scored_values = attrgetter(*ScoredEntry._fields[2:])  # those after the round and the seat


class ReservedIds(NamedTuple):
    games: Iterator[int]
    seats: Iterator[int]
    rounds: Iterator[int]


class _EntryValues(NamedTuple):
    """An entry without its round and its seat."""

    columns: Row
    scored: tuple[Any, ...]


class RowBuilder:
    def __init__(self, staged: StagedImport, players: Mapping[UUID, Player]) -> None:
        self._staged, self._players = staged, players
        content_fields = list_field_names(Entry, "id", "round", "seat")
        self._entry_content = Table(Entry, content_fields)
        self._scratch_entry = Entry()  # reused, because creating an instance costs as much as all the rest
        self._entry_cache: dict[bytes, _EntryValues] = {}
        # A table follows those that it refers to.
        self._tables: dict[type[Model], Table] = {
            **{model: Table(model) for model in (Game, Seat, Round, Summary)},
            Entry: Table(Entry, ["round", "seat", *content_fields]),
            **{model: Table(model, list_field_names(model, "id")) for model in (AlternativeEntry, Activity)},
        }
        self._rows: dict[type[Model], list[Row]] = {}

    def build_rows(self, records: Sequence[schema.Game], ids: ReservedIds) -> list[tuple[Table, Row]]:
        """Returns the rows of `records`, each after those that it refers to."""
        self._rows = {model: [] for model in self._tables}
        for record in records:
            self._add_game(record, ids)
        return [(table, row) for model, table in self._tables.items() for row in self._rows[model]]

    def _add_game(self, record: schema.Game, ids: ReservedIds) -> None:
        values = _get_model_values(record, "seats", "rounds", "alternatives", "activities")
        values["options"] = parse_rules(record.options).to_dict()
        batch = self._staged.batch
        game = Game(
            **values,
            id=next(ids.games),
            group_id=batch.group_id,
            import_batch_id=batch.pk,
            revision=get_next_revision(0),
        )
        seats = self._build_seats(record, game, ids)
        rounds, scored_entries = [], []
        for round_record in record.rounds:
            round_ = _build_round(round_record, next(ids.rounds), game, seats)
            rounds.append(round_)
            scored_entries += self._add_entries(round_record, round_.id, seats)
        summary, open_round = derive_new_game(game=game, seats=seats, rounds=rounds, entries=scored_entries)
        if open_round:
            open_round.id = next(ids.rounds)
            rounds.append(open_round)
        # The summary names the final players. The seats get them when the import is published.
        for seat, seat_record in zip(seats, record.seats, strict=True):
            seat.player = self._players[seat_record.player]
        alternatives = [_build_alternative(alternative, game, seats) for alternative in record.alternatives]
        activities = [_build_activity(activity, game) for activity in record.activities]
        for instance in (game, *seats, *rounds, summary, *alternatives, *activities):
            model = type(instance)
            self._rows[model].append(self._tables[model].encode_instance(instance))

    def _build_seats(self, record: schema.Game, game: Game, ids: ReservedIds) -> list[Seat]:
        seats: list[Seat] = []
        for seat in record.seats:
            player = self._staged.get_final_player(self._players[seat.player])
            if any(other.player_id == player.pk for other in seats):
                message = gettext(
                    "Two players of one game would both be %(name)s here. Import into a new group."
                )
                raise ValidationError(message % {"name": isolate_text(player)})
            seats.append(Seat(**_get_model_values(seat, player=player), id=next(ids.seats), game_id=game.id))
        assign_seat_appearances(seats)
        return seats

    def _add_entries(self, record: schema.Round, round_id: int, seats: list[Seat]) -> list[ScoredEntry]:
        scored_entries = []
        for entry in record.entries:
            seat_id, values = seats[entry.seat].id, self._get_entry_values(entry, seats)
            self._rows[Entry].append((round_id, seat_id, *values.columns))
            scored_entries.append(ScoredEntry(round_id, seat_id, *values.scored))
        return scored_entries

    def _get_entry_values(self, record: schema.Entry, seats: list[Seat]) -> _EntryValues:
        """Entries by points repeat, whereas cards do not, and a notice refers to a seat."""
        key = msgspec.json.encode(record) if record.by_points and not record.notice else b""
        if values := self._entry_cache.get(key):
            return values
        entry = self._scratch_entry
        _fill_entry(entry, record, seats)
        values = _EntryValues(self._entry_content.encode_instance(entry), _get_scored_values(entry))
        if key and len(self._entry_cache) < MAX_CACHED_ENTRIES:
            self._entry_cache[key] = values
        return values


def _get_model_values(record: schema.Record, *omitted_names: str, **overrides: Any) -> dict[str, Any]:
    values = msgspec.structs.asdict(record) | overrides
    for name in omitted_names:
        del values[name]
    return values


def _build_round(record: schema.Round, round_id: int, game: Game, seats: list[Seat]) -> Round:
    answers = [[seats[seat_index].id, *rest] for seat_index, *rest in record.answers]
    return Round(
        **_get_model_values(record, "entries", "dealer", answers=answers),
        id=round_id,
        game_id=game.id,
        number=record.position,
        dealer_id=None if record.dealer is None else seats[record.dealer].id,
    )


def _build_content(record: schema.Content) -> EntryContent:
    return EntryContent(**schema.get_field_values(record, EntryContent))


def _fill_entry(entry: Entry, record: schema.Entry, seats: list[Seat]) -> None:
    """Sets every field that an export has."""
    entry.warnings_accepted, entry.score = record.warnings_accepted, record.score
    entry.breakdown = msgspec.to_builtins(record.breakdown) or {}
    entry.set_content(_build_content(record))
    notice = record.notice
    if isinstance(notice, CardReleased) and notice.owner is not None:
        notice = msgspec.structs.replace(notice, owner=seats[notice.owner].pk)
    entry.set_notice(notice)


def _build_alternative(record: schema.Alternative, game: Game, seats: list[Seat]) -> AlternativeEntry:
    # The export has no client or operation ids, and a conflict is resolved by naming a distinct version.
    alternative = AlternativeEntry(
        game=game,
        position=record.position,
        seat=seats[record.seat],
        author=token_urlsafe(16),
        version=token_urlsafe(16),
    )
    alternative.set_content(_build_content(record))
    return alternative


def _build_activity(record: schema.Activity, game: Game) -> Activity:
    return Activity(**_get_model_values(record, event=msgspec.to_builtins(record.event)), game_id=game.id)
