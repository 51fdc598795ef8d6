"""Writes a group as JSON. Links, client ids and undo steps are omitted."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any

import msgspec
from django.db.models import QuerySet

from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Activity, AlternativeEntry, Entry, Game, Group, Round, Seat
from scorekeeper.models.notices import CardReleased
from scorekeeper.transfer import format as schema
from scorekeeper.transfer import ledger

# Bounds the memory of an export. A game counts as its saved rounds and one more.
ROUNDS_PER_CHUNK = 1_000

_encoder = msgspec.json.Encoder(order="deterministic")


def generate_json(group: Group) -> Generator[bytes]:
    """Yields one consistent state of `group`, with its restorable deleted games, a game at a time."""
    with read_snapshot():
        header = schema.Header(
            format=schema.FORMAT,
            version=schema.VERSION,
            name=group.name,
            rules_note=group.rules_note,
            players=[_build_record(schema.Player, player) for player in group.players.order_by("pk")],
            house_rules=[_build_record(schema.HouseRules, row) for row in group.house_rules.order_by("pk")],
            seasons=ledger.load_season_records(group),
            payments=ledger.load_payment_records(group),
        )
        yield _encoder.encode(header).removesuffix(b"}") + b',"games":['
        for index, game in enumerate(load_game_records(group.games.restorable())):
            yield (b"," if index else b"") + _encoder.encode(game)
        yield b"]}"


def encode_export(group: Group) -> bytes:
    return b"".join(generate_json(group))


def load_game_records(games: QuerySet[Game]) -> Iterator[schema.Game]:
    """Yields the record of each of `games`, in order of creation. Requires a snapshot or a transaction."""
    chunk_ids: list[int] = []
    round_count = 0
    for game_id, rounds_played in list(games.order_by("pk").values_list("pk", "rounds_played")):
        chunk_ids.append(game_id)
        round_count += rounds_played + 1
        if round_count >= ROUNDS_PER_CHUNK:
            yield from _load_chunk(chunk_ids)
            chunk_ids, round_count = [], 0
    yield from _load_chunk(chunk_ids)


def _load_chunk(game_ids: list[int]) -> Iterator[schema.Game]:
    def group_by_game[M: (Seat, Round, AlternativeEntry, Activity)](rows: QuerySet[M]) -> dict[int, list[M]]:
        return _group_rows(rows.filter(game__in=game_ids), lambda row: row.game_id)

    current_rounds = Round.objects.exclude(status__in=[Round.Status.DROPPED, Round.Status.STAGED])
    seats = group_by_game(Seat.objects.select_related("player").order_by("pk"))
    rounds = group_by_game(current_rounds.order_by("position", "pk"))
    alternatives = group_by_game(AlternativeEntry.objects.order_by("pk"))
    activities = group_by_game(Activity.objects.defer("undo", "redo").order_by("pk"))
    entry_rows = Entry.objects.filter(round__in=current_rounds.filter(game__in=game_ids)).order_by("seat")
    entries = _group_rows(entry_rows, lambda entry: entry.round_id)
    for game in Game.objects.filter(pk__in=game_ids).order_by("pk"):
        seat_indexes = {seat.pk: index for index, seat in enumerate(seats[game.pk])}
        positions = {round_.position for round_ in rounds[game.pk]}
        yield _build_record(
            schema.Game,
            game,
            seats=[_build_record(schema.Seat, seat, player=seat.player.uid) for seat in seats[game.pk]],
            rounds=[_build_round(round_, entries[round_.pk], seat_indexes) for round_ in rounds[game.pk]],
            # Only an undo could bring back a deleted round and with it its alternatives.
            alternatives=[
                _build_alternative(row, seat_indexes)
                for row in alternatives[game.pk]
                if row.position in positions
            ],
            activities=[
                _build_record(schema.Activity, row, event=row.get_event()) for row in activities[game.pk]
            ],
        )


def _group_rows[M](rows: Iterable[M], get_key: Callable[[M], int]) -> defaultdict[int, list[M]]:
    rows_by_key: defaultdict[int, list[M]] = defaultdict(list)
    for row in rows:
        rows_by_key[get_key(row)].append(row)
    return rows_by_key


def _build_record[R: schema.Record](record_type: type[R], source: object, **overrides: Any) -> R:
    return record_type(**schema.get_field_values(source, record_type, **overrides))


def _build_round(round_: Round, entries: list[Entry], seat_indexes: dict[int, int]) -> schema.Round:
    # An answer outlives its seat when a join is undone.
    answers = [(seat_indexes[seat_id], *rest) for seat_id, *rest in round_.answers if seat_id in seat_indexes]
    return _build_record(
        schema.Round,
        round_,
        dealer=seat_indexes.get(round_.dealer_id or 0),
        answers=answers,
        entries=[_build_entry(entry, seat_indexes) for entry in entries],
    )


def _build_entry(entry: Entry, seat_indexes: dict[int, int]) -> schema.Entry:
    notice = entry.get_notice()
    if isinstance(notice, CardReleased):
        notice = msgspec.structs.replace(notice, owner=seat_indexes.get(notice.owner or 0))
    return schema.Entry(
        **msgspec.structs.asdict(entry.get_content()),
        seat=seat_indexes[entry.seat_id],
        warnings_accepted=entry.warnings_accepted,
        notice=notice,
        score=entry.score,
        breakdown=entry.get_breakdown() if entry.breakdown else None,
    )


def _build_alternative(alternative: AlternativeEntry, seat_indexes: dict[int, int]) -> schema.Alternative:
    content = msgspec.structs.asdict(alternative.get_content())
    return schema.Alternative(
        **content, seat=seat_indexes[alternative.seat_id], position=alternative.position
    )
