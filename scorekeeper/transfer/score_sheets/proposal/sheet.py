"""Runs the stages of a proposal in order."""

from dataclasses import dataclass, replace

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.dates import DateOrder
from scorekeeper.transfer.score_sheets.grid import Grid
from scorekeeper.transfer.score_sheets.mapping import (
    Choices,
    FieldMapping,
    FieldRole,
    Orientation,
    RecordMapping,
    RecordRole,
    Setting,
    SheetMapping,
    Table,
    TableMapping,
)
from scorekeeper.transfer.score_sheets.proposal import (
    dating,
    records,
    running_totals,
    summaries,
    titles,
    totals,
)
from scorekeeper.transfer.score_sheets.proposal.across import find_tables_across
from scorekeeper.transfer.score_sheets.proposal.boundaries import BoundaryFinder
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.doubtful_rounds import check_doubtful_rounds
from scorekeeper.transfer.score_sheets.proposal.down import find_tables_down
from scorekeeper.transfer.score_sheets.proposal.entries import (
    Entry,
    assign_signals,
    build_entries,
    list_rounds,
)
from scorekeeper.transfer.score_sheets.proposal.fields import propose_fields
from scorekeeper.transfer.score_sheets.proposal.long import pivot_table, propose_long_roles
from scorekeeper.transfer.score_sheets.proposal.named_scores import find_named_table, has_named_scores
from scorekeeper.transfer.score_sheets.proposal.orientation import propose_orientation
from scorekeeper.transfer.score_sheets.proposal.own_export import find_export_header, map_export
from scorekeeper.transfer.score_sheets.proposal.paired_cells import split_paired_cells
from scorekeeper.transfer.score_sheets.proposal.prose import find_prose_rows
from scorekeeper.transfer.score_sheets.proposal.rows import is_comment


@dataclass
class TableDraft:
    table: Table
    fields: tuple[FieldMapping, ...]
    entries: list[Entry]
    has_running_totals: bool | None = None  # as far as the sheet's own totals show it


def propose_mapping(grid: Grid, choices: Choices) -> SheetMapping:
    context = ProposalContext(choices, grid.is_space_separated, grid.ruled_rows)
    sheet_grid = grid
    if export_header := find_export_header(grid):
        return map_export(grid, export_header, context)
    if choices.orientation in (None, Orientation.ACROSS) and has_named_scores(grid):
        grid, named_table = find_named_table(grid, context)
        orientation, tables, source = Orientation.ACROSS, [named_table], None
    else:
        orientation, tables, source = _find_tables(grid, context)
    drafts = [_draft_table(split_paired_cells(table), context) for table in tables if table.records]
    date_order = _assign_dates(drafts, context)
    scored_drafts = [draft for draft in drafts if list_rounds(draft.entries)]
    for draft in scored_drafts:
        _resolve_totals(draft, context)
        titles.check_stated_target(draft.table, context)
    if choices.running_totals:
        running_totals.check_descending_totals(_list_samples(scored_drafts, context))
    elif choices.running_totals is None and _detect_running_totals(scored_drafts, context):
        # Rows of totals and summaries were judged as if the other rows were rounds.
        return propose_mapping(sheet_grid, replace(choices, running_totals=True))
    # Boundaries depend on the totals, so they are asked about once the meaning of the numbers is known.
    is_undecided = (Setting.RUNNING_TOTALS, "") in context.questions
    boundary_context = ProposalContext(choices) if is_undecided else context
    mappings = tuple(_map_table(draft, boundary_context) for draft in drafts)
    questions = sorted(context.questions.values(), key=lambda question: list(Setting).index(question.setting))
    return SheetMapping(
        grid, orientation, mappings, tuple(questions), date_order, source, context.has_assumed_rounds
    )


def _find_tables(
    grid: Grid, context: ProposalContext
) -> tuple[Orientation, list[Table], TableMapping | None]:
    rows = list(grid.rows)
    prose_rows = find_prose_rows(rows) if grid.is_space_separated else set()
    comment_rows = {
        row[0].row
        for row, next_row in zip(rows, [*rows[1:], None], strict=False)
        if (row[0].row in prose_rows or is_comment(row, next_row, is_space_separated=grid.is_space_separated))
        and context.get_record_role(str(row[0].row)) in (None, RecordRole.IGNORE)
    }
    orientation = propose_orientation([row for row in rows if row[0].row not in comment_rows], context)
    if orientation == Orientation.DOWN:
        return orientation, find_tables_down(rows, comment_rows, context), None
    tables = find_tables_across(rows, comment_rows, context, is_long=orientation == Orientation.LONG)
    if orientation == Orientation.ACROSS or not tables:
        return orientation, tables, None
    roles = [propose_long_roles(table, context) for table in tables]
    source = TableMapping(tables[0], tuple(map(FieldMapping, roles[0])), (), has_running_totals=False)
    pivoted = [part for pair in zip(tables, roles, strict=True) for part in pivot_table(*pair, context)]
    return orientation, pivoted, source


def _draft_table(table: Table, context: ProposalContext) -> TableDraft:
    fields = propose_fields(table, context)
    entries = build_entries(table, fields)
    records.propose_labelled_roles(table, fields, entries, context)
    return TableDraft(table, fields, entries)


def _assign_dates(drafts: list[TableDraft], context: ProposalContext) -> DateOrder | None:
    dated = [list(dating.iterate_date_cells(d.table, d.fields, d.entries, context)) for d in drafts]
    order = dating.propose_date_order([cell for pairs in dated for _, cell in pairs], context)
    all_entries = [entry for draft in drafts for entry in draft.entries]
    dating.assign_dates(all_entries, [pair for pairs in dated for pair in pairs], order)
    return order


def _resolve_totals(draft: TableDraft, context: ProposalContext) -> None:
    assign_signals(draft.entries, draft.fields)
    summaries.propose_statistics(draft.entries, context)
    totals.propose_unlabelled_totals(draft.entries, context)
    summaries.ignore_labels_after_totals(draft.entries)
    records.check_unknown_labels(draft.entries, context)
    check_doubtful_rounds(draft.entries, context)
    assign_signals(draft.entries, draft.fields)
    draft.has_running_totals = totals.match_totals(draft.entries)
    if any(field.role == FieldRole.RUNNING_TOTAL for field in draft.fields):
        draft.has_running_totals = False


def _list_samples(drafts: list[TableDraft], context: ProposalContext) -> list[running_totals.Sample]:
    """Omits the tables with fields of running totals, which verify every round."""
    return [
        sample
        for draft in drafts
        if all(field.owner_index is None for field in draft.fields)
        for sample in running_totals.list_samples(draft.entries, context.choices.target)
    ]


def _detect_running_totals(drafts: list[TableDraft], context: ProposalContext) -> bool:
    """Returns whether the sheet states that it holds running totals. Asks if its reading is uncertain."""
    rounds = [
        entry for draft in drafts if not draft.has_running_totals for entry in list_rounds(draft.entries)
    ]
    headings = [field.heading.keyword for draft in drafts for field in draft.table.fields]
    running_totals.check_whole_games(rounds, headings, context)
    readings = {draft.has_running_totals for draft in drafts if draft.has_running_totals is not None}
    unverified_drafts = [draft for draft in drafts if draft.has_running_totals is None]
    if len(readings) > 1 and not unverified_drafts:
        return False  # each table's own totals show its reading
    qualifiers = {
        field.heading: field.subheading.keyword
        if field.subheading
        else keywords.split_heading(field.heading.text)[1]
        for draft in unverified_drafts
        for field, mapping in zip(draft.table.fields, draft.fields, strict=True)
        if mapping.role == FieldRole.PLAYER
    }
    title_texts = {title.keyword for draft in unverified_drafts for title in titles.list_titles(draft.table)}
    readings |= titles.list_stated_readings({*qualifiers.values(), *title_texts})
    numbers_context = ProposalContext(context.choices)
    is_running = running_totals.detect_running_totals(
        _list_samples(drafts, context), readings, numbers_context
    )
    for heading, qualifier in qualifiers.items():
        if keywords.TOTAL.fullmatch(qualifier) and not is_running:
            running_totals.ask_about_heading(heading, context)
    for question in numbers_context.questions.values():
        context.ask(question)
    context.has_assumed_rounds = numbers_context.has_assumed_rounds
    return is_running and (Setting.RUNNING_TOTALS, "") not in context.questions


def _map_table(draft: TableDraft, context: ProposalContext) -> TableMapping:
    has_running_totals = context.choices.running_totals
    if has_running_totals is None:
        has_running_totals = bool(draft.has_running_totals)
    BoundaryFinder(context, has_running_totals=has_running_totals).mark_game_starts(
        list_rounds(draft.entries)
    )
    record_mappings = tuple(
        RecordMapping(
            entry.role, entry.starts_game, entry.round_number, dating.get_played_at(entry.played_at, context)
        )
        for entry in draft.entries
    )
    return TableMapping(draft.table, draft.fields, record_mappings, has_running_totals)
