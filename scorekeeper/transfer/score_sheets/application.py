"""Step 3: computes the games from a mapping. Every number is used, checked against a total, or listed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise

from django.utils.translation import gettext, ngettext

from scorekeeper import limits
from scorekeeper.errors import ValidationError
from scorekeeper.formatting import format_number, isolate_text
from scorekeeper.models.names import get_name_key
from scorekeeper.transfer.score_sheets.grid import Cell
from scorekeeper.transfer.score_sheets.mapping import (
    FieldRole,
    Record,
    RecordMapping,
    RecordRole,
    SheetMapping,
    TableMapping,
)

type MappedRecord = tuple[Record, RecordMapping]


class InvalidScoreError(ValidationError):
    """A cell that should hold a score is empty or unreadable."""


@dataclass(frozen=True, slots=True)
class SheetRound:
    scores: tuple[int, ...]
    played_at: datetime | None


@dataclass(frozen=True)
class SheetGame:
    names: tuple[str, ...]
    rounds: tuple[SheetRound, ...]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*(round_.scores for round_ in self.rounds), strict=True)))

    @property
    def played_at(self) -> datetime | None:
        return self.rounds[0].played_at


@dataclass(frozen=True)
class SheetResult:
    games: tuple[SheetGame, ...]
    unused_cells: tuple[Cell, ...]  # the numbers that were left out
    has_running_totals: bool
    has_assumed_rounds: bool


@dataclass
class Sums:
    """Each field's sum over the ranges that a sheet's own total may cover."""

    game: dict[int, int] = field(default_factory=dict)
    section: dict[int, int] = field(default_factory=dict)  # since the last row of totals
    table: dict[int, int] = field(default_factory=dict)

    def add_score(self, index: int, score: int) -> None:
        for sums in (self.game, self.section, self.table):
            sums[index] = sums.get(index, 0) + score

    def check_total(self, index: int, cell: Cell) -> None:
        totals = (self.game.get(index, 0), self.section.get(index, 0), self.table.get(index, 0))
        if cell.is_numeric and cell.number not in totals:
            message = gettext("Cell %(cell)s should be %(total)s, by the rounds. Correct one or the other.")
            total = format_number(self.game.get(index, 0))
            raise ValidationError(message % {"cell": cell.description, "total": total})


def apply_mapping(mapping: SheetMapping) -> SheetResult:
    games: list[SheetGame] = []
    for table in mapping.tables:
        sums = Sums()
        for records in _split_games(table):
            game = _build_game(table, records, sums, is_space_separated=mapping.grid.is_space_separated)
            games.append(game)
    if not games:
        raise ValidationError(
            gettext("No round was found. Put the names across, and one round's scores in each row below.")
        )
    has_running_totals = any(table.has_running_totals for table in mapping.tables)
    unused_cells = tuple(_iterate_unused_cells(mapping))
    return SheetResult(tuple(games), unused_cells, has_running_totals, mapping.has_assumed_rounds)


def _split_games(table: TableMapping) -> list[list[MappedRecord]]:
    """Returns each game's rounds and totals. Totals above the first round belong to the first game."""
    games: list[list[MappedRecord]] = []
    leading: list[MappedRecord] = []
    for record, record_mapping in zip(table.table.records, table.records, strict=True):
        if record_mapping.starts_game:
            games.append([])
        if record_mapping.role == RecordRole.SCORES:
            games[-1].append((record, record_mapping))
        elif record_mapping.role == RecordRole.TOTALS:
            (games[-1] if games else leading).append((record, record_mapping))
    games = [_sort_rounds(records) for records in games]
    if games:
        games[-1].extend(leading)
    return games


def _sort_rounds(records: list[MappedRecord]) -> list[MappedRecord]:
    """Orders the rounds by number, or reverses them if the newest is first. Totals keep their positions."""
    rounds = [pair for pair in records if pair[1].role == RecordRole.SCORES]
    numbers = {mapping.round_number for _, mapping in rounds}
    days = [mapping.played_at.date() for _, mapping in rounds if mapping.played_at]
    if None not in numbers and len(numbers) == len(rounds):
        rounds.sort(key=lambda pair: pair[1].round_number or 0)
    elif len(days) == len(rounds) and all(earlier > later for earlier, later in pairwise(days)):
        rounds.reverse()
    remaining = iter(rounds)
    return [next(remaining) if pair[1].role == RecordRole.SCORES else pair for pair in records]


def _build_game(
    table: TableMapping, records: list[MappedRecord], sums: Sums, *, is_space_separated: bool
) -> SheetGame:
    round_records = [record for record, mapping in records if mapping.role == RecordRole.SCORES]
    if len(round_records) > limits.MAX_ROUNDS:
        message = gettext("Cell %(cell)s is past the %(limit)s rounds that a game can have.")
        cell = round_records[limits.MAX_ROUNDS].cells[0]
        raise ValidationError(message % {"cell": cell.description, "limit": limits.MAX_ROUNDS})
    player_indexes = _list_players(table, round_records, is_space_separated=is_space_separated)
    sums.game, sums.section = {}, {}
    has_total_fields = any(mapping.owner_index is not None for mapping in table.fields)
    rounds = []
    for record, mapping in records:
        if mapping.role == RecordRole.SCORES:
            scores = tuple(_read_score(table, record, index, sums) for index in player_indexes)
            rounds.append(SheetRound(scores, mapping.played_at))
        if has_total_fields or mapping.role == RecordRole.TOTALS:
            _check_totals(table, record, mapping, sums)
    _check_names(table, player_indexes)
    return SheetGame(tuple(table.fields[index].name for index in player_indexes), tuple(rounds))


def _list_players(table: TableMapping, records: list[Record], *, is_space_separated: bool) -> list[int]:
    """Leaves out those with no score in the game, unless that would leave too few or be a guess."""
    indexes = [index for index, mapping in enumerate(table.fields) if mapping.role == FieldRole.PLAYER]
    present = [index for index in indexes if not all(record.cells[index].is_blank for record in records)]
    if len(present) < limits.MIN_PLAYERS or (is_space_separated and _has_missing_cell(records, indexes)):
        return indexes
    return present


def _has_missing_cell(records: list[Record], indexes: list[int]) -> bool:
    return any(not record.cells[index].text for record in records for index in indexes)


def _read_score(table: TableMapping, record: Record, index: int, sums: Sums) -> int:
    cell = record.cells[index]
    if cell.number is None:
        if cell.is_blank:
            message = gettext("Cell %(cell)s has no score for %(name)s. Type 0 if that was the score.")
        else:
            message = gettext(
                "Cell %(cell)s should be %(name)s's score, as a whole number such as 85 or -15."
            )
        name = isolate_text(table.fields[index].name)
        raise InvalidScoreError(message % {"cell": cell.description, "name": name})
    score = cell.number - sums.game.get(index, 0) if table.has_running_totals else cell.number
    if abs(score) > limits.MAX_POINTS:
        message = gettext("Cell %(cell)s is further from 0 than the limit of %(limit)s for a round.")
        raise InvalidScoreError(message % {"cell": cell.description, "limit": limits.MAX_POINTS})
    sums.add_score(index, score)
    return score


def _check_totals(table: TableMapping, record: Record, mapping: RecordMapping, sums: Sums) -> None:
    is_totals = mapping.role == RecordRole.TOTALS
    for index, field_mapping in enumerate(table.fields):
        if field_mapping.role == FieldRole.PLAYER and is_totals:
            sums.check_total(index, record.cells[index])
        elif field_mapping.owner_index is not None:
            sums.check_total(field_mapping.owner_index, record.cells[index])
    if is_totals:
        sums.section = {}


def _check_names(table: TableMapping, indexes: list[int]) -> None:
    headings: dict[str, Cell] = {}
    for index in indexes:
        name, heading = table.fields[index].name, table.table.fields[index].heading
        key = get_name_key(name)
        if len(name) > limits.MAX_NAME_LENGTH or not key:
            message = gettext("Cell %(cell)s is no name: a name has 1 to %(limit)s letters.")
            raise ValidationError(message % {"cell": heading.description, "limit": limits.MAX_NAME_LENGTH})
        if key in headings:
            message = gettext(
                "Cell %(cell)s has the same name as %(other)s. Add an initial to tell two people apart."
            )
            raise ValidationError(message % {"cell": heading.description, "other": headings[key].address})
        headings[key] = heading
    if not limits.MIN_PLAYERS <= len(indexes) <= limits.MAX_PLAYERS:
        message = ngettext(
            "The table at cell %(cell)s names %(count)s player with scores. A game has two to eight.",
            "The table at cell %(cell)s names %(count)s players with scores. A game has two to eight.",
            len(indexes),
        )
        raise ValidationError(
            message % {"cell": table.table.fields[0].heading.description, "count": len(indexes)}
        )


def _iterate_unused_cells(mapping: SheetMapping) -> Iterator[Cell]:
    used_positions = set()
    for table in mapping.tables:
        indexes = [index for index, field in enumerate(table.fields) if field.role != FieldRole.IGNORE]
        for record, record_mapping in zip(table.table.records, table.records, strict=True):
            is_used = record_mapping.role != RecordRole.IGNORE
            for index in indexes:
                if is_used or table.fields[index].role == FieldRole.ROUND:
                    used_positions.add((record.cells[index].row, record.cells[index].column))
    # Pivoting keeps one of the rows that repeat a round's number, game and date.
    source_fields = mapping.source.fields if mapping.source else ()
    repeated_roles = (FieldRole.GAME, FieldRole.ROUND, FieldRole.DATE)
    repeated_columns = {index for index, field in enumerate(source_fields) if field.role in repeated_roles}
    for row in mapping.grid.rows:
        for cell in row:
            is_used = (cell.row, cell.column) in used_positions or cell.column in repeated_columns
            if cell.is_numeric and not is_used:
                yield cell
