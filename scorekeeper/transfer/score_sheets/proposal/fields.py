"""Proposes each field's role from its own heading and data. `derived_fields` then compares the fields."""

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell, CellType
from scorekeeper.transfer.score_sheets.mapping import Field, FieldMapping, FieldRole, RecordRole, Table
from scorekeeper.transfer.score_sheets.proposal.column import Column
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.dating import get_written_date
from scorekeeper.transfer.score_sheets.proposal.derived_fields import resolve_derived_fields
from scorekeeper.transfer.score_sheets.proposal.doubtful_players import check_doubtful_players
from scorekeeper.transfer.score_sheets.proposal.series import is_counter, is_group_counter

SAMPLE_ROUND_COUNT = 60
MAX_LABEL_COLUMNS = 3


def propose_fields(table: Table, context: ProposalContext) -> tuple[FieldMapping, ...]:
    columns = _build_columns(table, context)
    for column in columns:
        # A pivoted field's reference is its column in the source table, whose choice is already applied.
        chosen_role = column.field.role or context.get_field_role(column.field)
        column.is_settled = chosen_role is not None
        column.role = chosen_role or _propose_role(column, context)
    resolve_derived_fields(columns, context)
    _resolve_counters(columns)
    check_doubtful_players(table, columns, context)
    return tuple(FieldMapping(column.role, column.name, column.owner_index) for column in columns)


def _build_columns(table: Table, context: ProposalContext) -> list[Column]:
    records = [
        record
        for record in table.records
        if context.get_record_role(record.reference) in (None, RecordRole.SCORES)
        and record.label is None
        and not any(map(_is_summary_label, record.cells[:MAX_LABEL_COLUMNS]))
    ]
    records = records or list(table.records)
    columns = []
    for index, sheet_field in enumerate(table.fields):
        cells = [record.cells[index] for record in records]
        values = [cell.number for cell in cells[:SAMPLE_ROUND_COUNT]]
        filled_cells = [cell for cell in cells if not cell.is_blank]
        columns.append(Column(sheet_field, filled_cells, values, *_get_name(sheet_field)))
    return columns


def _is_summary_label(cell: Cell) -> bool:
    return cell.type == CellType.TEXT and keywords.is_summary_keyword(cell.keyword)


def _get_name(sheet_field: Field) -> tuple[str, str]:
    """Returns the player's name, and what the field holds of that player."""
    heading = sheet_field.heading
    if sheet_field.role or sheet_field.subheading:
        return heading.text, sheet_field.subheading.keyword if sheet_field.subheading else ""
    if heading.date or (heading.ordinal is not None and keywords.GAME_LABEL.fullmatch(heading.keyword)):
        return "", ""  # a title in the corner
    if keywords.is_heading_keyword(heading.keyword):
        return heading.text, ""
    return keywords.split_heading(heading.text)


def _propose_role(column: Column, context: ProposalContext) -> FieldRole:
    keyword = column.field.heading.keyword
    cells = column.cells
    if not cells:
        return _propose_empty_role(column, context)
    if 2 * sum(cell.date is not None for cell in cells) > len(cells):
        is_note = keywords.ANNOTATION.fullmatch(keyword) and keyword not in ("time", "name")
        return FieldRole.IGNORE if is_note else FieldRole.DATE
    if not column.qualifier and (role := _propose_role_by_heading(column, keyword, context)):
        return role
    if 2 * sum(cell.type == CellType.TEXT and cell.ordinal is not None for cell in cells) >= len(cells):
        return FieldRole.GAME if keywords.GAME_LABEL.fullmatch(cells[0].keyword) else FieldRole.ROUND
    numeric_count = sum(cell.is_numeric for cell in cells)
    if not numeric_count:
        return FieldRole.IGNORE
    if not column.name:
        return _propose_unnamed_role(column)
    if keywords.ROUND_LABEL.fullmatch(keyword):
        message = gettext("Cell %(cell)s names a round, where a player's name should be. What is its column?")
        return column.ask_role(context, message, FieldRole.IGNORE, FieldRole.PLAYER)
    if 3 * numeric_count < len(cells):
        message = gettext("The column of cell %(cell)s holds more words than numbers. What is it?")
        return column.ask_role(context, message, FieldRole.IGNORE, FieldRole.PLAYER)
    return FieldRole.PLAYER


def _propose_empty_role(column: Column, context: ProposalContext) -> FieldRole:
    if not column.name or keywords.is_heading_keyword(column.field.heading.keyword):
        return FieldRole.IGNORE
    if context.is_space_separated:
        message = gettext(
            "Cell %(cell)s has no scores under it. If a name has a space, separate the cells by commas."
        )
        return column.ask_role(context, message, FieldRole.IGNORE)
    return FieldRole.IGNORE


def _propose_role_by_heading(column: Column, keyword: str, context: ProposalContext) -> FieldRole | None:
    """Returns None if `keyword` means nothing, or is a player's name here."""
    ordinals = column.ordinals
    may_be_name = keywords.POSSIBLE_NAME.fullmatch(keyword) and any(cell.is_numeric for cell in column.cells)
    counts_rounds = ordinals == [1] or is_counter(ordinals) or is_group_counter(ordinals)
    if keywords.ROUND.fullmatch(keyword):
        if counts_rounds or not ordinals or (not may_be_name and len(ordinals) == 1):
            return FieldRole.ROUND
        if may_be_name:
            return None
        message = gettext("The numbers under cell %(cell)s don't count up. What are they?")
        return column.ask_role(context, message, FieldRole.ROUND, FieldRole.PLAYER, FieldRole.IGNORE)
    if keywords.SESSION.fullmatch(keyword) and context.choices.target is None:
        message = gettext("Does each number under cell %(cell)s begin a new game?")
        return column.ask_role(context, message, FieldRole.IGNORE, FieldRole.GAME)
    if keywords.GAME.fullmatch(keyword) or keywords.SESSION.fullmatch(keyword):
        return FieldRole.GAME
    if keywords.DATE.fullmatch(keyword):
        return _propose_date_role(column, may_be_name=bool(may_be_name))
    if may_be_name:
        return FieldRole.IGNORE if keyword == "id" else None
    if keywords.TOTAL.fullmatch(keyword):
        return FieldRole.RUNNING_TOTAL
    if not keywords.is_heading_keyword(keyword):
        return None
    has_labels = all(cell.ordinal is not None for cell in column.cells) or len(ordinals) > 1
    if keywords.NAME.fullmatch(keyword) and has_labels and counts_rounds:
        return FieldRole.ROUND  # the corner of a sheet with the names down
    return FieldRole.IGNORE


def _propose_date_role(column: Column, *, may_be_name: bool) -> FieldRole | None:
    cells = column.cells
    if all(get_written_date(cell) for cell in cells):
        return FieldRole.DATE
    if may_be_name and all(cell.number is not None for cell in cells):
        return None
    has_digits = any(character.isdigit() for cell in cells for character in cell.text)
    return FieldRole.DATE if has_digits or column.field.heading.keyword == "date" else FieldRole.IGNORE


def _propose_unnamed_role(column: Column) -> FieldRole:
    ordinals = column.ordinals
    if ordinals == [1] or (is_counter(ordinals) and min(ordinals) <= 1):
        return FieldRole.ROUND
    return FieldRole.RUNNING_TOTAL  # `derived_fields` asks if it adds up no player's scores


def _resolve_counters(columns: list[Column]) -> None:
    """Leaves one field each for rounds, games and dates."""
    has_rounds = any(column.role == FieldRole.ROUND for column in columns)
    for column in columns:
        # Some people call each round a game.
        is_game = column.role == FieldRole.GAME and (column.field.role or not column.is_settled)
        ordinals = column.ordinals
        never_repeats = len(set(ordinals)) == len(ordinals) >= len(column.values)
        if is_game and not has_rounds and never_repeats and is_counter(ordinals):
            column.role, has_rounds = FieldRole.ROUND, True
    for role in (FieldRole.ROUND, FieldRole.DATE):
        candidates = [column for column in columns if column.role == role]
        # Of "#" and "Round", the one that starts again with each game has the lower numbers.
        candidates.sort(key=lambda column: (not column.is_settled, max(column.ordinals, default=0)))
        for column in candidates[1:]:
            column.role = FieldRole.IGNORE
