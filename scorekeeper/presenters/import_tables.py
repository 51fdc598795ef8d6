"""The sheet as the import preview shows it: each column and row with a menu of its roles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext

from scorekeeper.forms.importing import encode_choice
from scorekeeper.transfer.score_sheets.grid import Cell, Row, join_cells
from scorekeeper.transfer.score_sheets.mapping import (
    FieldRole,
    Orientation,
    Record,
    RecordMapping,
    RecordRole,
    Setting,
    SheetMapping,
    TableMapping,
)

ROWS_PER_PAGE = 40
SOURCE_ROW_COUNT = 4
MAX_SHOWN_COLUMNS = 40
MAX_SHOWN_TITLES = 3
MAX_CELL_LENGTH = 40
WIDE_ROLES = tuple(role for role in FieldRole if role not in (FieldRole.NAME, FieldRole.SCORE))
LONG_ROLES = tuple(role for role in FieldRole if role != FieldRole.PLAYER)


@dataclass(frozen=True)
class MenuOption:
    value: str  # empty for what is in effect, so that sending the form does not turn a proposal into a choice
    label: str
    is_selected: bool = False


@dataclass(frozen=True)
class Menu:
    id: str
    label: str
    options: tuple[MenuOption, ...]


@dataclass(frozen=True)
class CellView:
    text: str
    role: str


@dataclass(frozen=True)
class ColumnView:
    line: str
    heading: CellView
    menu: Menu | None


@dataclass(frozen=True)
class RowView:
    line: str
    cells: tuple[CellView, ...]
    menu: Menu | None = None
    titles: tuple[str, ...] = ()
    starts_game: bool = False


@dataclass(frozen=True)
class TableView:
    columns: tuple[ColumnView, ...]
    rows: tuple[RowView, ...]


@dataclass(frozen=True)
class SheetView:
    tables: tuple[TableView, ...]
    page: Page[tuple[int, int]]


def build_sheet_view(mapping: SheetMapping, page_number: int) -> SheetView:
    positions = [
        (table_index, index)
        for table_index, table in enumerate(mapping.tables)
        for index in range(len(table.records))
    ]
    page = Paginator(positions, ROWS_PER_PAGE).get_page(page_number)
    indexes_by_table: dict[int, list[int]] = {}
    for table_index, index in page:
        indexes_by_table.setdefault(table_index, []).append(index)
    tables = [_build_source_table(mapping.source)] if mapping.source else []
    for table_index, indexes in indexes_by_table.items():
        table = mapping.tables[table_index]
        roles = () if mapping.orientation == Orientation.LONG else WIDE_ROLES
        rows = tuple(_build_row(table, index, mapping.orientation) for index in indexes)
        tables.append(TableView(tuple(_iterate_columns(table, roles)), rows))
    return SheetView(tuple(tables), page)


def _build_source_table(source: TableMapping) -> TableView:
    records = source.table.records[:SOURCE_ROW_COUNT]
    rows = tuple(RowView(r.reference, _build_cells(source, r.cells, RecordRole.SCORES)) for r in records)
    return TableView(tuple(_iterate_columns(source, LONG_ROLES)), rows)


def _iterate_columns(table: TableMapping, roles: tuple[FieldRole, ...]) -> Iterator[ColumnView]:
    for field, mapping in zip(table.table.fields[:MAX_SHOWN_COLUMNS], table.fields, strict=False):
        text = " ".join(cell.text for cell in (field.heading, field.subheading) if cell)
        menu = None
        if roles and field.role is None:
            options = [MenuOption("", str(mapping.role.label), is_selected=True)]
            options += _list_role_options(field.reference, (role for role in roles if role != mapping.role))
            label = gettext("Role of %(heading)s") % {"heading": field.heading.description}
            menu = Menu(f"role-{field.reference}", label, tuple(options))
        yield ColumnView(field.line if roles else "", CellView(text[:MAX_CELL_LENGTH], mapping.role), menu)


def _list_role_options(reference: str, roles: Iterable[FieldRole | RecordRole]) -> list[MenuOption]:
    return [MenuOption(encode_choice(Setting.ROLE, reference, role), str(role.label)) for role in roles]


def _build_row(table: TableMapping, index: int, orientation: Orientation) -> RowView:
    record, mapping = table.table.records[index], table.records[index]
    titles = [join_cells(title).text[: 2 * MAX_CELL_LENGTH] for title in record.titles[-MAX_SHOWN_TITLES:]]
    menu = _build_row_menu(record, mapping, is_first=index == 0, orientation=orientation)
    return RowView(
        line=record.reference.partition(":")[0],
        cells=_build_cells(table, record.cells, mapping.role),
        menu=None if table.has_fixed_games else menu,
        titles=tuple(titles),
        starts_game=mapping.starts_game and index > 0,
    )


def _build_cells(table: TableMapping, cells: Row, role: RecordRole) -> tuple[CellView, ...]:
    return tuple(
        CellView(cell.text[:MAX_CELL_LENGTH], _get_cell_role(cell, field.role, role))
        for cell, field in zip(cells[:MAX_SHOWN_COLUMNS], table.fields, strict=False)
    )


def _get_cell_role(cell: Cell, field_role: FieldRole, record_role: RecordRole) -> str:
    if record_role == RecordRole.IGNORE or field_role != FieldRole.PLAYER:
        return FieldRole.IGNORE if record_role == RecordRole.IGNORE else field_role
    if cell.number is None and not cell.is_blank and record_role == RecordRole.SCORES:
        return "invalid"
    return FieldRole.RUNNING_TOTAL if record_role == RecordRole.TOTALS else field_role


def _build_row_menu(
    record: Record, mapping: RecordMapping, *, is_first: bool, orientation: Orientation
) -> Menu:
    reference = record.reference
    current_label = gettext("New game") if mapping.starts_game else str(mapping.role.label)
    options = [MenuOption("", current_label, is_selected=True)]
    if mapping.role == RecordRole.SCORES and not is_first:
        value, label = (
            ("false", gettext("Same game")) if mapping.starts_game else ("true", gettext("New game"))
        )
        options.append(MenuOption(encode_choice(Setting.SPLIT, reference, value), label))
    if orientation != Orientation.LONG:
        roles = (RecordRole.SCORES, RecordRole.TOTALS, RecordRole.IGNORE)
        options += _list_role_options(reference, (role for role in roles if role != mapping.role))
    label = gettext("Role of row %(row)s") % {"row": reference}
    return Menu(f"row-{reference.replace(':', '-')}", label, tuple(options))
