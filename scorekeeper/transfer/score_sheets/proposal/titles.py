"""Finds what a sheet's titles and headings state about its numbers."""

from django.utils.translation import gettext

from scorekeeper.formatting import format_number
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell, join_cells
from scorekeeper.transfer.score_sheets.mapping import Answer, Question, RecordRole, Setting, Table
from scorekeeper.transfer.score_sheets.numbers import parse_integer
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext

TARGET_STEP = 50


def list_titles(table: Table) -> list[Cell]:
    return [join_cells(title) for record in table.records for title in record.titles]


def list_stated_readings(texts: set[str]) -> set[bool]:
    """The result holds True if one of `texts` names running totals, and False if one names round scores."""
    patterns = {True: keywords.RUNNING_TOTALS_HEADING, False: keywords.ROUND_SCORES_HEADING}
    return {reading for reading, pattern in patterns.items() if any(map(pattern.fullmatch, texts))}


def check_stated_target(table: Table, context: ProposalContext) -> None:
    """Asks about a title such as "First to 1000", if the import has another target."""
    target = context.choices.target
    if target is None:
        return
    for title in list_titles(table):
        match = keywords.STATED_TARGET.search(title.keyword)
        stated_target = parse_integer(match["target"]) if match else None
        reference = str(title.row)
        if not stated_target or stated_target == target or stated_target % TARGET_STEP:
            continue
        if context.get_record_role(reference):
            continue
        message = gettext("Cell %(cell)s names another target. Set that target, or keep this one.")
        label = gettext("Keep %(target)s") % {"target": format_number(target)}
        answers = (Answer(RecordRole.IGNORE.value, label),)
        context.ask(
            Question(message % {"cell": title.description}, Setting.ROLE, answers, reference, Setting.TARGET)
        )
