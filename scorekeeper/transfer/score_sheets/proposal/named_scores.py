"""Reads a sheet without a header, in which each score follows its player's name: "Mum 85, Dad 60"."""

import re
from dataclasses import dataclass, replace

from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.errors import ValidationError
from scorekeeper.models.names import get_name_key
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.dates import DATE_PATTERNS
from scorekeeper.transfer.score_sheets.grid import (
    Cell,
    CellType,
    Grid,
    Row,
    check_dimensions,
    get_cell,
    parse_value,
)
from scorekeeper.transfer.score_sheets.mapping import Field, Record, RecordRole, Table
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.rows import COMMENT, find_gap_rows, is_name

SAMPLE_ROW_COUNT = 200
_SCORE = r"\(?[-−–+]?\d[^\s,;|/]{0,9}(?:,\d+)?(?: ?/ ?[-−–]?\d+| \([-−–]?\d+\))?"
NAMED_SCORE = re.compile(
    rf"(?:and |& )?(?P<name>[^\W\d][^\d,;|:=]{{0,{limits.MAX_NAME_LENGTH}}}?)"
    r"(?P<separator>[ :=#,]{0,3}| ?[-–—] )"
    rf"(?P<score>{_SCORE})(?: (?:pts?|points?)\b\.?)?(?: \([^\d()]{{1,40}}\))?(?: [-–—/] |[ ,;|]+|$)"
)
# "3.", "Total:" or "First hand:" before the first name.
LABEL = re.compile(r"(?:\d{1,5}[.):]?|[^\d:]{1,30}:|(?i:totals?))[ ,;|]+(?=[^\W\d])")
NUMBER = re.compile(r"\d+")


@dataclass(frozen=True)
class NamedRow:
    label: Cell
    pairs: tuple[tuple[Cell, Cell], ...]  # a name and its score, which have one address
    has_unclear_dash: bool  # "Mum - 15" or "Mum-15"


def has_named_scores(grid: Grid) -> bool:
    """Whether most of the rows with several numbers name several players, under no header."""
    rows = [row for row in grid.rows[:SAMPLE_ROW_COUNT] if _count_numbers(row) > 1 and not _is_comment(row)]
    if not rows or _has_header(grid, rows[0]):
        return False
    named_rows = filter(None, map(_parse_row, rows))
    name_counts = (len({name.keyword for name, _ in named.pairs if is_name(name)}) for named in named_rows)
    return 2 * sum(count > 1 for count in name_counts) > len(rows)


def _has_header(grid: Grid, first_row: Row) -> bool:
    """Whether words head the numbers of `first_row`, as in "Player, Score, Place, Minutes"."""
    columns = [cell.column for cell in first_row if cell.is_numeric]
    rows_above = (row for row in grid.rows[:SAMPLE_ROW_COUNT] if row[0].row < first_row[0].row)
    return (
        len(columns) > 1
        and not grid.is_space_separated
        and any(all(get_cell(row, column).type == CellType.TEXT for column in columns) for row in rows_above)
    )


def find_named_table(grid: Grid, context: ProposalContext) -> tuple[Grid, Table]:
    """Returns `grid` with a cell for each score, and a table with a field for each name."""
    named_rows = {
        row[0].row: named for row in grid.rows if not _is_comment(row) and (named := _parse_row(row))
    }
    headings: dict[str, Cell] = {}
    for named in named_rows.values():
        for name, _ in named.pairs if len(named.pairs) > 1 else ():
            headings.setdefault(get_name_key(name.text), name)
    check_dimensions(row_count=0, column_count=len(headings), cell_count=len(headings) * len(named_rows))
    player_keys = {key for key, heading in headings.items() if is_name(heading)}
    gap_rows = find_gap_rows(grid.rows)
    rows: list[Row] = []
    records: list[Record] = []
    titles: list[Row] = []
    for row in grid.rows:
        number = row[0].row
        named_row = named_rows.get(number)
        if named_row is None or player_keys.isdisjoint(
            get_name_key(name.text) for name, _ in named_row.pairs
        ):
            _check_title(row, player_keys, context, follows_round=bool(records) and number not in gap_rows)
            rows.append(row)
            titles.append(row)
            continue
        rows.append((named_row.label, *(score for _, score in named_row.pairs)))
        record = Record(_align_scores(named_row, headings), str(number), tuple(titles))
        records.append(
            replace(record, follows_gap=number in gap_rows, follows_rule=number in grid.ruled_rows)
        )
        titles = []
    label_heading = Cell(grid.rows[0][0].row, 0)
    fields = (Field(cell, cell.address, cell.address) for cell in (label_heading, *headings.values()))
    table = Table(tuple(fields), tuple(records))
    if not any(record.cells[0].text for record in records):
        table = Table(table.fields[1:], tuple(replace(record, cells=record.cells[1:]) for record in records))
    return Grid(tuple(rows), ruled_rows=grid.ruled_rows), table


def _join_texts(row: Row) -> str:
    return " ".join(cell.text for cell in row if cell.text)


def _is_comment(row: Row) -> bool:
    return bool(COMMENT.match(_join_texts(row)))


def _split_date(text: str) -> tuple[str, str]:
    """Returns the date at the start of `text`, if any, and the remainder."""
    match = next(filter(None, (pattern.match(text) for pattern in DATE_PATTERNS)), None)
    return (match[0], text[match.end() :].lstrip(" :,;|")) if match else ("", text)


def _count_numbers(row: Row) -> int:
    text = _join_texts(row)[: limits.MAX_NOTE_LENGTH]
    for pattern in DATE_PATTERNS:
        text = pattern.sub("", text)
    return len(NUMBER.findall(text))


def _parse_row(row: Row) -> NamedRow | None:
    """Returns None unless all of `row` is names with scores, between an optional label and note."""
    text = _join_texts(row).removeprefix("- ").removeprefix("• ").removesuffix(".")
    if len(text) > limits.MAX_NOTE_LENGTH:
        return None
    label, text = _split_date(text)
    if not label and (match := LABEL.match(text)):
        label, text = match[0].rstrip(" ,;|"), text[match.end() :]
    number, position, has_unclear_dash = row[0].row, 0, False
    pairs: list[tuple[Cell, Cell]] = []
    while match := NAMED_SCORE.match(text, position):
        name, score = (Cell(number, len(pairs) + 1, *parse_value(match[part])) for part in ("name", "score"))
        pairs.append((name, score))
        has_unclear_dash |= any(dash in (match["separator"] or score.text[0]) for dash in "-–—")
        position = match.end()
    ends_with_note = len(pairs) > 1 and not NUMBER.search(text, position)
    if not pairs or (position < len(text) and not ends_with_note):
        return None
    return NamedRow(Cell(number, 0, *parse_value(label)), tuple(pairs), has_unclear_dash)


def _align_scores(named_row: NamedRow, headings: dict[str, Cell]) -> Row:
    number = named_row.label.row
    if named_row.has_unclear_dash:
        message = gettext(
            "In row %(row)s, a dash could be a minus sign. Write scores as in “Ann 85, Ben -15”."
        )
        raise ValidationError(message % {"row": number})
    scores = {get_name_key(name.text): score for name, score in named_row.pairs}
    if len(scores) < len(named_row.pairs):
        message = gettext("Row %(row)s has the same name twice. Put each round on a line of its own.")
        raise ValidationError(message % {"row": number})
    empty_cell = Cell(number, len(scores) + 1)
    return (named_row.label, *(scores.get(key, empty_cell) for key in headings))


def _check_title(row: Row, player_keys: set[str], context: ProposalContext, *, follows_round: bool) -> None:
    """Asks about a row that may be a mistyped round."""
    reference = str(row[0].row)
    if _is_comment(row) or context.get_record_role(reference) == RecordRole.IGNORE:
        return
    text = _join_texts(row)[: limits.MAX_NOTE_LENGTH]
    name_count = len(player_keys.intersection(re.findall(r"[^\W\d]+", get_name_key(text))))
    number_count = _count_numbers(row)
    is_game_title = keywords.GAME_TITLE.fullmatch(text[: keywords.MAX_KEYWORD_LENGTH].casefold())
    has_named_number = number_count > 0 and name_count > 0 and not is_game_title
    if number_count > 1 or has_named_number or (name_count > 1 and follows_round):
        message = gettext("Cell %(cell)s is where a score should be. Correct it, or leave its row out.")
        context.ask_role(message, Cell(row[0].row, 0, text), reference, RecordRole.IGNORE)
