"""Exports a group's rounds as CSV or .xlsx, with a row for each player in each round."""

import codecs
import csv
import io
import re
import tempfile
from collections.abc import Generator, Iterator
from datetime import datetime, tzinfo
from functools import cache
from itertools import batched, chain
from typing import IO, TYPE_CHECKING

from django.db.models import Prefetch
from django.utils import timezone

from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Entry, Game, Group, Round, Seat
from scorekeeper.selectors.groups import list_games
from scorekeeper.selectors.score_sheet import build_score_sheet

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

type Value = str | int | datetime | None
type ExportRow = tuple[Value, ...]

# Not translated: formulas refer to these headings, and the importer recognizes the export by them.
COLUMNS = (
    *("Game", "Started", "Round", "Player", "Score", "Side", "Side's score", "Side's total", "Went out"),
    *("Table", "Hand", "Adjustment", "Adjustment note", "Won the game", "Rules", "Game note"),
)
# A spreadsheet that splits at semicolons or tabs would begin a cell there too.
FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
GAME_BATCH_SIZE = 100
MAX_WORKSHEET_ROWS = 1_000_000
COLUMN_WIDTH = 16
ROWS_PER_CHUNK = 500
CHUNK_BYTES = 64 * 1024
MAX_IN_MEMORY_WORKBOOK_BYTES = 8 * 2**20


def generate_csv(group: Group, time_zone: tzinfo) -> Generator[bytes]:
    yield codecs.BOM_UTF8  # without it, Excel garbles accents
    with read_snapshot():
        rows = (map(_format_csv_value, row) for row in _iterate_rows(group, time_zone))
        for batch in batched(chain([COLUMNS], rows), ROWS_PER_CHUNK, strict=False):
            text = io.StringIO()
            csv.writer(text, quoting=csv.QUOTE_STRINGS).writerows(batch)
            yield text.getvalue().encode()


def _format_csv_value(value: Value) -> Value:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    return FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


def generate_xlsx(group: Group, time_zone: tzinfo) -> Generator[bytes]:
    """XlsxWriter keeps the rows in temporary files, and writes the workbook only when it has them all."""
    with tempfile.SpooledTemporaryFile(MAX_IN_MEMORY_WORKBOOK_BYTES) as file:
        _write_workbook(group, time_zone, file)
        file.seek(0)
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


def _write_workbook(group: Group, time_zone: tzinfo, file: IO[bytes]) -> None:
    import xlsxwriter  # 4 MB that few servers need

    with xlsxwriter.Workbook(file, {"constant_memory": True, "remove_timezone": True}) as workbook:
        heading_format = workbook.add_format({"bold": True})
        text_format = workbook.add_format({"num_format": "@"})
        date_format = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        worksheet = _add_worksheet(workbook, heading_format)
        with read_snapshot():
            for index, row in enumerate(_iterate_rows(group, time_zone)):
                if index and index % MAX_WORKSHEET_ROWS == 0:
                    worksheet = _add_worksheet(workbook, heading_format)
                _write_row(worksheet, index % MAX_WORKSHEET_ROWS + 1, row, text_format, date_format)


def _add_worksheet(workbook: Workbook, heading_format: Format) -> Worksheet:
    worksheet = workbook.add_worksheet()
    worksheet.set_column(0, len(COLUMNS) - 1, COLUMN_WIDTH)
    worksheet.freeze_panes(1, 0)
    worksheet.write_row(0, 0, COLUMNS, heading_format)
    return worksheet


def _write_row(
    worksheet: Worksheet, index: int, row: ExportRow, text_format: Format, date_format: Format
) -> None:
    for column, value in enumerate(row):
        if isinstance(value, datetime):
            worksheet.write_datetime(index, column, value, date_format)
        elif isinstance(value, int):
            worksheet.write_number(index, column, value)
        elif value and value.startswith("<r>"):
            # XlsxWriter takes such a string for its own markup, and would not escape it.
            worksheet.write_rich_string(index, column, value[0], value[1], value[2:], text_format)
        elif value:
            worksheet.write_string(index, column, value, text_format)


def _iterate_rows(group: Group, time_zone: tzinfo) -> Iterator[ExportRow]:
    games = list_games(group).filter(rounds_played__gt=0).order_by("started_at", "pk")
    games = games.prefetch_related(
        Prefetch("seats", Seat.objects.select_related("player").order_by("position", "pk")),
        Prefetch("rounds", Round.objects.saved().order_by("position")),
    )
    for number, game in enumerate(games.iterator(chunk_size=GAME_BATCH_SIZE), 1):
        yield from _iterate_game_rows(game, number, time_zone)


def _iterate_game_rows(game: Game, number: int, time_zone: tzinfo) -> Iterator[ExportRow]:
    seats = {seat.pk: seat for seat in game.seats.all()}
    sheet = build_score_sheet(game, list(seats.values()), list(game.rounds.all()))
    entries: dict[int, list[Entry]] = {}
    saved_entries = Entry.objects.filter(round__game=game, round__status=Round.Status.SAVED)
    for entry in saved_entries.defer("breakdown", "swipes").order_by("seat"):
        entries.setdefault(entry.round_id, []).append(entry)
    started_at, history = timezone.localtime(game.started_at, time_zone), game.rules_history
    get_title = cache(lambda rules: rules.title(len(sheet.playing)))
    for round_, totals in zip(sheet.rounds, sheet.standings.running, strict=True):
        side_scores, rules_title = sheet.get_scores(round_), get_title(history.get_rules(round_.position))
        for entry in entries.get(round_.pk, []):
            seat = seats[entry.seat_id]
            cards = ("", "") if entry.by_points else (entry.table, entry.hand)
            yield (
                *(number, started_at, round_.number, seat.player.name, entry.score),
                *(sheet.sides[seat.side].name, side_scores[seat.side], totals[seat.side]),
                *("yes" if entry.went_out else "", *cards, entry.adjustment, entry.note),
                *("yes" if seat.won else "", rules_title, game.note),
            )
