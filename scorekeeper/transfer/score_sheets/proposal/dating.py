"""Gives each record its date, with one order of day and month for the whole sheet."""

from collections.abc import Iterator
from datetime import datetime, time

from django.utils.formats import date_format
from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.dates import YEARLESS_DATE, DateOrder, WrittenDate, parse_serial_date
from scorekeeper.transfer.score_sheets.grid import Cell, join_cells
from scorekeeper.transfer.score_sheets.mapping import (
    Answer,
    FieldMapping,
    FieldRole,
    Question,
    RecordRole,
    Setting,
    Table,
)
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.entries import Entry, list_field_indexes

DITTO_MARKS = ('"', "''", "”", "〃", "same", "ditto")


def iterate_date_cells(
    table: Table, fields: tuple[FieldMapping, ...], entries: list[Entry], context: ProposalContext
) -> Iterator[tuple[Entry, Cell]]:
    """Yields each cell that dates an entry and those after it. An entry's last cell counts."""
    date_indexes = list_field_indexes(fields, FieldRole.DATE)
    for entry in entries:
        titles = [join_cells(title) for title in entry.record.titles]
        if entry is entries[0] or entry.record.follows_names:
            titles += [field.heading for field in table.fields if field.heading.date]
        for title in titles:
            is_ignored = context.get_record_role(str(title.row)) == RecordRole.IGNORE
            is_metadata = keywords.FILE_METADATA.fullmatch(title.keyword)
            if (title.date or YEARLESS_DATE.search(title.keyword)) and not (is_ignored or is_metadata):
                yield entry, title
        for index in date_indexes:
            cell = entry.record.cells[index]
            if entry.role == RecordRole.SCORES and not cell.is_blank and cell.keyword not in DITTO_MARKS:
                yield entry, cell
                if get_written_date(cell) is None and context.choices.played_on is None:
                    _ask_about_unreadable_date(cell, table.fields[index].reference, context)


def _ask_about_unreadable_date(cell: Cell, reference: str, context: ProposalContext) -> None:
    message = gettext(
        "Cell %(cell)s isn't a date with a day, a month and a year. Correct it, "
        "set the date that the games were played on, or leave the dates out."
    ) % {"cell": cell.description}
    answers = (Answer(FieldRole.IGNORE.value, gettext("Leave the dates out")),)
    context.ask(Question(message, Setting.ROLE, answers, reference, Setting.PLAYED_ON))


def propose_date_order(cells: list[Cell], context: ProposalContext) -> DateOrder | None:
    """Returns None if every date in `cells` is the same in both orders."""
    dated = [
        (cell, cell.date) for cell in cells if cell.date and cell.date.day_first != cell.date.month_first
    ]
    if not dated or context.choices.played_on:
        return None
    orders = [context.choices.date_order] if context.choices.date_order else list(DateOrder)
    for cell, written_date in dated:
        orders = [order for order in orders if written_date.get_day(order)]
        if not orders:
            message = gettext("Cell %(cell)s has its day and month in another order than the other dates.")
            raise ValidationError(message % {"cell": cell.description})
    if len(orders) > 1:
        cell, written_date = dated[0]
        days = ((order, written_date.get_day(order)) for order in orders)
        answers = tuple(Answer(o.value, date_format(day, gettext("j F Y"))) for o, day in days if day)
        message = gettext("Which date is in cell %(cell)s?") % {"cell": cell.description}
        context.ask(Question(message, Setting.DATE_ORDER, answers))
    return orders[0]


def assign_dates(
    entries: list[Entry], dated_entries: list[tuple[Entry, Cell]], order: DateOrder | None
) -> None:
    cells = {id(entry): cell for entry, cell in dated_entries}
    played_at: datetime | None = None
    date_key: object = None
    for entry in entries:
        if cell := cells.get(id(entry)):
            entry.date_cell = cell
            written_date = get_written_date(cell)
            played_at = written_date.get_datetime(order or DateOrder.DAY_FIRST) if written_date else None
            date_key = played_at.date() if played_at else cell.keyword
        entry.played_at, entry.date_key = played_at, date_key


def get_played_at(written_at: datetime | None, context: ProposalContext) -> datetime | None:
    played_on = context.choices.played_on
    return datetime.combine(played_on, time(12)) if played_on else written_at


def get_written_date(cell: Cell) -> WrittenDate | None:
    return cell.date or parse_serial_date(str(cell.number or cell.text))
