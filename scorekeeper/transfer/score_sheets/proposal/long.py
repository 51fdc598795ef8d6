"""Reads a sheet with a row for each player and round, and pivots it so that the names go across."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby

from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.errors import ValidationError
from scorekeeper.models.names import get_name_key
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell, CellType, check_dimensions, list_filled_cells
from scorekeeper.transfer.score_sheets.mapping import Field, FieldRole, Record, RecordRole, Table
from scorekeeper.transfer.score_sheets.proposal.adjustments import (
    ask_about_adjustment,
    is_unverified_adjustment,
)
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.rows import is_name
from scorekeeper.transfer.score_sheets.proposal.series import is_counter

ROLES_BY_KEYWORD = (
    (keywords.NAME, FieldRole.NAME),
    (keywords.SCORE, FieldRole.SCORE),
    (keywords.TOTAL, FieldRole.RUNNING_TOTAL),
    (keywords.GAME, FieldRole.GAME),
    (keywords.ROUND, FieldRole.ROUND),
    (keywords.DATE, FieldRole.DATE),
    (keywords.ANNOTATION, FieldRole.IGNORE),
    (keywords.STATISTIC, FieldRole.IGNORE),
)
SHARED_ROLES = (FieldRole.GAME, FieldRole.ROUND, FieldRole.DATE)


@dataclass
class PivotRound:
    first_record: Record
    shared_cells: dict[FieldRole, Cell]
    records: dict[str, Record] = field(default_factory=dict)  # by the player's name key


def propose_long_roles(table: Table, context: ProposalContext) -> list[FieldRole]:
    """Gives each role to one field at most. The user's choices come first, then headings, then data."""
    roles = [context.get_field_role(sheet_field) for sheet_field in table.fields]
    columns = [list_filled_cells(record.cells[i] for record in table.records) for i in range(len(roles))]
    for index, sheet_field in enumerate(table.fields):
        role = _get_role_by_heading(sheet_field.heading, columns[index])
        if roles[index] is None and role is not None:
            if role in (FieldRole.NAME, FieldRole.SCORE) and role in roles:
                message = gettext("Cell %(cell)s repeats a heading. Only one such column can be read.")
                context.ask_role(message, sheet_field.heading, sheet_field.reference, FieldRole.IGNORE)
            roles[index] = FieldRole.IGNORE if role in roles else role
    if FieldRole.SCORE not in roles and FieldRole.RUNNING_TOTAL in roles:
        roles[roles.index(FieldRole.RUNNING_TOTAL)] = FieldRole.SCORE
    headings = [sheet_field.heading.keyword for sheet_field in table.fields]
    for index, sheet_field in enumerate(table.fields):
        if roles[index] is None:
            has_numbers = FieldRole.SCORE in roles and any(cell.number for cell in columns[index])
            if has_numbers and is_unverified_adjustment(headings[index], headings):
                ask_about_adjustment(sheet_field, context)
            roles[index] = _get_role_by_data(sheet_field, columns[index], roles, context)
    return [role or FieldRole.IGNORE for role in roles]


def has_repeating_names(cells: list[Cell]) -> bool:
    counts = Counter(cell.keyword for cell in cells)
    is_small_set = limits.MIN_PLAYERS <= len(counts) <= len(cells) // 2
    return is_small_set and all(map(is_name, cells))


def _get_role_by_heading(heading: Cell, cells: list[Cell]) -> FieldRole | None:
    role = next((role for pattern, role in ROLES_BY_KEYWORD if pattern.fullmatch(heading.keyword)), None)
    if role == FieldRole.ROUND and not _holds_round_numbers(cells):
        return FieldRole.IGNORE  # "Hand" can also head the cards or the points in hand
    return role


def _holds_round_numbers(cells: list[Cell]) -> bool:
    numbers = list(dict.fromkeys(cell.ordinal for cell in cells if cell.ordinal is not None))
    return numbers == [1] or is_counter(numbers)


def _get_role_by_data(
    sheet_field: Field, cells: list[Cell], roles: list[FieldRole | None], context: ProposalContext
) -> FieldRole:
    if cells and all(cell.date for cell in cells) and FieldRole.DATE not in roles:
        return FieldRole.DATE
    if FieldRole.NAME not in roles and has_repeating_names(cells):
        return FieldRole.NAME
    if not any(cell.type == CellType.NUMBER for cell in cells):
        return FieldRole.IGNORE
    candidates = [FieldRole.ROUND, FieldRole.GAME] if _holds_round_numbers(cells) else [FieldRole.SCORE]
    candidates = [role for role in candidates if role not in roles]
    if not candidates:
        return FieldRole.IGNORE
    message = gettext("What does the column of cell %(cell)s hold?")
    return context.ask_role(
        message, sheet_field.heading, sheet_field.reference, *candidates, FieldRole.IGNORE
    )


def pivot_table(table: Table, roles: list[FieldRole], context: ProposalContext) -> list[Table]:
    """Returns one table, or one for each game if a field for every player would leave it mostly empty."""
    indexes = {role: roles.index(role) for role in set(roles)}
    if FieldRole.NAME not in indexes or FieldRole.SCORE not in indexes:
        return []
    rounds = _group_rounds(table, indexes, context)
    player_count = len({key for pivot_round in rounds for key in pivot_round.records})
    if player_count <= limits.MAX_SEATS or FieldRole.GAME not in indexes:
        return [_pivot_rounds(table, rounds, indexes)]
    games = groupby(rounds, lambda pivot_round: pivot_round.shared_cells[FieldRole.GAME].keyword)
    return [_pivot_rounds(table, list(game_rounds), indexes) for _, game_rounds in games]


def _pivot_rounds(table: Table, rounds: list[PivotRound], indexes: dict[FieldRole, int]) -> Table:
    name_cells: dict[str, Cell] = {}
    for pivot_round in rounds:
        for key, record in pivot_round.records.items():
            name_cells.setdefault(key, record.cells[indexes[FieldRole.NAME]])
    shared_roles = [role for role in SHARED_ROLES if role in indexes]
    player_roles = [role for role in (FieldRole.SCORE, FieldRole.RUNNING_TOTAL) if role in indexes]
    check_dimensions(row_count=0, column_count=0, cell_count=len(rounds) * len(name_cells))
    fields = [replace(table.fields[indexes[role]], role=role) for role in shared_roles]
    for cell in name_cells.values():
        for role in player_roles:
            pivot_role = FieldRole.PLAYER if role == FieldRole.SCORE else role
            fields.append(Field(cell, cell.address, cell.address, role=pivot_role))
    records = []
    for pivot_round in rounds:
        first_record = pivot_round.first_record
        cells = [pivot_round.shared_cells[role] for role in shared_roles]
        empty_cell = Cell(first_record.cells[0].row, indexes[FieldRole.SCORE])
        for key in name_cells:
            player_record = pivot_round.records.get(key)
            cells += [player_record.cells[indexes[r]] if player_record else empty_cell for r in player_roles]
        records.append(replace(first_record, cells=tuple(cells), follows_gap=False))
    return Table(tuple(fields), tuple(records))


def _group_rounds(table: Table, indexes: dict[FieldRole, int], context: ProposalContext) -> list[PivotRound]:
    """Groups the records by game, then by day, then by round, in whichever order they are listed."""
    games: dict[object, dict[object, list[PivotRound]]] = {}
    shared_cells: dict[FieldRole, Cell] = {}
    section = 0
    for record in table.records:
        name_cell = record.cells[indexes[FieldRole.NAME]]
        if context.get_record_role(record.reference) == RecordRole.IGNORE or _is_summary(record, name_cell):
            continue
        if not name_cell.text:
            message = gettext("Cell %(cell)s should hold a player's name.")
            raise ValidationError(message % {"cell": name_cell.description})
        for role in SHARED_ROLES:
            if role in indexes and (record.cells[indexes[role]].text or role not in shared_cells):
                shared_cells[role] = record.cells[indexes[role]]
        section += bool(record.titles) or record.follows_names
        game_cell, date_cell = shared_cells.get(FieldRole.GAME), shared_cells.get(FieldRole.DATE)
        day = date_cell and date_cell.date and (date_cell.date.day_first or date_cell.date.month_first)
        entry = PivotRound(record, dict(shared_cells), {get_name_key(name_cell.text): record})
        game_key = game_cell.keyword if game_cell else section
        games.setdefault(game_key, {}).setdefault(day, []).append(entry)
    return [
        merged for days in games.values() for entries in days.values() for merged in _merge_entries(entries)
    ]


def _is_summary(record: Record, name_cell: Cell) -> bool:
    """Whether `record` sums up all the players, and so belongs to none."""
    if name_cell.text:
        return keywords.is_summary_keyword(name_cell.keyword) and not is_name(name_cell)
    return any(keywords.is_summary_keyword(cell.keyword) for cell in record.cells)


def _merge_entries(entries: list[PivotRound]) -> list[PivotRound]:
    """Without round numbers, a player's nth entry is in the nth round."""
    rounds: list[PivotRound] = []
    current_rounds: dict[object, PivotRound] = {}
    entry_counts: Counter[str] = Counter()
    for entry in entries:
        (name_key,) = entry.records
        entry_counts[name_key] += 1
        round_cell = entry.shared_cells.get(FieldRole.ROUND)
        key = (round_cell.ordinal or round_cell.keyword) if round_cell else entry_counts[name_key]
        if key in current_rounds and name_key in current_rounds[key].records:
            current_rounds = {}  # the numbering starts again
        if key in current_rounds:
            current_rounds[key].records.update(entry.records)
        else:
            current_rounds[key] = entry
            rounds.append(entry)
    return rounds
