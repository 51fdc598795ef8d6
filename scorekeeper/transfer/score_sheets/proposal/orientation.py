"""Decides which way a sheet is laid out."""

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell, Row, get_cell
from scorekeeper.transfer.score_sheets.mapping import Answer, Orientation, Question, Setting
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.down import find_row_name, is_label_row
from scorekeeper.transfer.score_sheets.proposal.long import has_repeating_names
from scorekeeper.transfer.score_sheets.proposal.rows import count_numeric_cells, is_name, is_title

SAMPLE_ROW_COUNT = 200


def propose_orientation(rows: list[Row], context: ProposalContext) -> Orientation:
    """Judges by the first table in `rows`."""
    if context.choices.orientation:
        return context.choices.orientation
    rows = rows[:SAMPLE_ROW_COUNT]
    title_indexes = [index for index, row in enumerate(rows) if is_title(row)]
    for index, row in enumerate(rows):
        body = rows[index + 1 : next((later for later in title_indexes if later > index), None)]
        if is_label_row(row) and sum(find_row_name(later) is not None for later in body) > 1:
            return Orientation.DOWN
        if not count_numeric_cells(row) and body and _is_long_header(row, body):
            return Orientation.LONG
        if count_numeric_cells(row) > 1:
            return _judge_first_scores(row, rows[index - 1] if index else None, body, context)
    return Orientation.ACROSS


def _is_long_header(header: Row, body: list[Row]) -> bool:
    """Whether one column holds names, and one other the scores."""
    if sum(bool(cell.text) for cell in header) < 2:
        return False
    # The first row may lack its score.
    fullest_row = max(body[:2], key=count_numeric_cells)
    numeric_headings = [get_cell(header, cell.column) for cell in fullest_row if cell.is_numeric]
    if not all(cell.text for cell in numeric_headings[1:]):
        return False
    score_count = sum(bool(keywords.SCORE.fullmatch(cell.keyword)) for cell in numeric_headings)
    has_total = any(keywords.TOTAL.fullmatch(cell.keyword) for cell in numeric_headings)
    unknown_count = sum(map(is_name, numeric_headings))
    for heading in header:
        cells = [get_cell(row, heading.column) for row in body]
        if keywords.NAME.fullmatch(heading.keyword) and is_name(cells[0]):
            if score_count == 1 or (has_repeating_names(cells) and (has_total or unknown_count == 1)):
                return True
        elif has_repeating_names(cells) and (score_count == 1 or unknown_count == 1) and unknown_count < 2:
            return True
    return False


def _judge_first_scores(
    row: Row, previous_row: Row | None, body: list[Row], context: ProposalContext
) -> Orientation:
    name = find_row_name(row)
    names = [other.keyword for later in body if (other := find_row_name(later))]
    if name is None or not names or 2 * len(names) < len(body):
        return Orientation.ACROSS
    headings = [cell for cell in previous_row or () if is_name(cell)]
    if previous_row is None or len(headings) < 2 or count_numeric_cells(previous_row):
        return Orientation.DOWN
    corner = get_cell(previous_row, name.column)
    if not {cell.keyword for cell in headings}.isdisjoint([name.keyword, *names]):
        return Orientation.ACROSS  # the dealer's name leads each row
    if keywords.is_heading_keyword(corner.keyword) and not keywords.NAME.fullmatch(corner.keyword):
        return Orientation.ACROSS
    if len(headings) < count_numeric_cells(row):
        return Orientation.DOWN  # the words above are a title
    if is_name(corner) and len(previous_row) >= len(row):
        return Orientation.ACROSS
    return _ask_orientation(headings[0], name, context)


def _ask_orientation(heading: Cell, name: Cell, context: ProposalContext) -> Orientation:
    message = gettext("Which is a player: cell %(across)s in the top row, or cell %(down)s at the side?")
    answers = tuple(Answer(o.value, str(o.label)) for o in (Orientation.ACROSS, Orientation.DOWN))
    parameters = {"across": heading.description, "down": name.description}
    context.ask(Question(message % parameters, Setting.ORIENTATION, answers))
    return Orientation.ACROSS
