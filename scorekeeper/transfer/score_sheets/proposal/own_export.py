"""Maps this application's CSV or .xlsx export. Its layout is known, so nothing is inferred."""

import re
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.score_sheets.dates import DateOrder
from scorekeeper.transfer.score_sheets.grid import Cell, Grid, Row, get_cell
from scorekeeper.transfer.score_sheets.mapping import (
    Answer,
    Field,
    FieldMapping,
    FieldRole,
    Orientation,
    Question,
    Record,
    RecordMapping,
    RecordRole,
    Setting,
    SheetMapping,
    Table,
    TableMapping,
)
from scorekeeper.transfer.score_sheets.proposal import dating
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext

HEADINGS = ("game", "started", "round", "player", "score", "side", "side's total")
DISTINCTIVE_HEADINGS = frozenset({"side's score", "side's total"})
HEADER_SEARCH_ROW_COUNT = 20
# The apostrophe that the CSV export puts before text that a spreadsheet would take for a formula.
FORMULA_ESCAPE = re.compile(r"(^|;)'(?=[\s\"]*[=+\-@＝＋－＠])")


class ExportRow(NamedTuple):
    """The cells under `HEADINGS`."""

    game: Cell
    started: Cell
    round: Cell
    player: Cell
    score: Cell
    side: Cell
    total: Cell


def find_export_header(grid: Grid) -> Row | None:
    rows = grid.rows[:HEADER_SEARCH_ROW_COUNT]
    return next((row for row in rows if not DISTINCTIVE_HEADINGS.isdisjoint(_list_headings(row))), None)


def map_export(grid: Grid, header: Row, context: ProposalContext) -> SheetMapping:
    """Raises `ValidationError` for a game whose totals are not the sums of its players' scores."""
    rows = _read_rows(grid, header)
    games: dict[int | None, list[ExportRow]] = {}
    for row in rows:
        games.setdefault(row.game.number, []).append(row)
    _ask_about_omissions(header, context)
    date_order = dating.propose_date_order([row.started for row in rows], context)
    tables = tuple(_map_game(game_rows, date_order, context) for game_rows in games.values())
    questions = tuple(context.questions.values())
    return SheetMapping(Grid((header,)), Orientation.LONG, tables, questions, date_order)


def _list_headings(row: Row) -> list[str]:
    return [cell.keyword.replace("’", "'").replace("_", " ") for cell in row]


def _read_rows(grid: Grid, header: Row) -> list[ExportRow]:
    headings = _list_headings(header)
    if not set(HEADINGS) <= set(headings):
        raise ValidationError(
            gettext(
                "That is this scorekeeper's export, with columns missing. To move games, use Export JSON."
            )
        )
    columns = [headings.index(heading) for heading in HEADINGS]
    rows = [
        ExportRow(*(get_cell(row, column) for column in columns))
        for row in grid.rows
        if row[0].row > header[0].row
    ]
    for row in rows:
        for cell in (row.game, row.round, row.score, row.total):
            if cell.number is None:
                raise ValidationError(
                    gettext("Cell %(cell)s should be a whole number.") % {"cell": cell.description}
                )
    return rows


def _ask_about_omissions(header: Row, context: ProposalContext) -> None:
    reference = str(header[0].row)
    if context.get_record_role(reference) == RecordRole.SCORES:
        return
    message = gettext(
        "That is this scorekeeper's CSV or Excel export. Only its names, dates and scores can come in: "
        "cards, notes and rules are left out, and the target decides the winners. Games that were played "
        "in this group come in a second time. To move everything, use Export JSON."
    )
    answer = Answer(RecordRole.SCORES.value, gettext("Bring in the scores only"))
    context.ask(Question(message, Setting.ROLE, (answer,), reference))


def _map_game(rows: list[ExportRow], date_order: DateOrder | None, context: ProposalContext) -> TableMapping:
    rows.sort(key=lambda row: row.round.number or 0)
    rounds: dict[int | None, dict[str, Cell]] = {}
    headings: dict[str, Cell] = {}
    totals: dict[str, int] = {}
    for row in rows:
        name = row.player.text
        headings.setdefault(name, row.player._replace(text=FORMULA_ESCAPE.sub(r"\1", name)))
        rounds.setdefault(row.round.number, {})[name] = row.score
        totals[name] = totals.get(name, 0) + (row.score.number or 0)
        if row.side.text != name or row.total.number != totals[name]:
            raise _build_game_error(row)
    if not len(rows) == len(rounds) * len(headings) == sum(map(len, rounds.values())):
        raise _build_game_error(rows[0])
    played_at = dating.get_played_at(_read_start(rows[0].started, date_order, context), context)
    records = []
    for scores in rounds.values():
        cells = tuple(scores[name] for name in headings)
        records.append(Record(cells, str(cells[0].row)))
    fields = tuple(
        Field(cell, cell.address, cell.address, role=FieldRole.PLAYER) for cell in headings.values()
    )
    return TableMapping(
        Table(fields, tuple(records)),
        tuple(FieldMapping(FieldRole.PLAYER, cell.text) for cell in headings.values()),
        tuple(RecordMapping(RecordRole.SCORES, index == 0, None, played_at) for index in range(len(records))),
        has_running_totals=False,
        has_fixed_games=True,
    )


def _read_start(cell: Cell, date_order: DateOrder | None, context: ProposalContext) -> datetime | None:
    written_date = dating.get_written_date(cell)
    if written_date is None and context.choices.played_on is None:
        message = gettext(
            "Cell %(cell)s isn't a date. Correct it, or set the date that the games were played on."
        )
        raise ValidationError(message % {"cell": cell.description})
    return written_date.get_datetime(date_order or DateOrder.DAY_FIRST) if written_date else None


def _build_game_error(row: ExportRow) -> ValidationError:
    message = gettext(
        "The game at row %(row)s has teams, players who joined or left, or totals that aren't the sums of "
        "its scores. Use Export JSON, or delete that game's rows."
    )
    return ValidationError(message % {"row": row.game.row})
