"""Runs the three steps on a file or on pasted text, for the import page and the command alike."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils.translation import gettext, ngettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.score_sheets.application import (
    InvalidScoreError,
    SheetGame,
    SheetResult,
    apply_mapping,
)
from scorekeeper.transfer.score_sheets.grid import Cell, Grid
from scorekeeper.transfer.score_sheets.mapping import (
    Answer,
    BoundaryKind,
    Choices,
    FieldRole,
    Question,
    Setting,
    SheetMapping,
)
from scorekeeper.transfer.score_sheets.proposal.sheet import propose_mapping
from scorekeeper.transfer.score_sheets.reading.text import decode_text, read_text
from scorekeeper.transfer.score_sheets.reading.workbook import is_workbook, read_workbook

MAX_WORKBOOK_MEGABYTES = 8
MAX_LISTED_RANGES = 20


@dataclass(frozen=True)
class Source:
    """A workbook's bytes, or else text."""

    workbook: bytes = b""
    text: str = ""
    legacy_encoding: str = ""  # set if the text was not in Unicode, so that its names may be garbled


@dataclass(frozen=True)
class SheetAnalysis:
    """`result` is None if `error` prevented it, and `mapping` too if it could not be proposed."""

    mapping: SheetMapping | None = None
    result: SheetResult | None = None
    error: ValidationError | None = None
    questions: tuple[Question, ...] = ()
    worksheet_names: tuple[str, ...] = ()
    worksheet_name: str = ""


def load_source(content: bytes, encoding: str = "") -> Source:
    if is_workbook(content):
        if len(content) > MAX_WORKBOOK_MEGABYTES * 2**20:
            message = gettext("That is too large for a workbook, which can have %(limit)s MB.")
            raise ValidationError(message % {"limit": MAX_WORKBOOK_MEGABYTES})
        return Source(workbook=content)
    text, encoding = decode_text(content, encoding)
    if not text.strip():
        raise ValidationError(gettext("That file is empty."))
    is_unicode = encoding.startswith("utf") or (content.isascii() and text.isascii())
    return Source(text=text, legacy_encoding="" if is_unicode else encoding)


def analyze_sheet(source: Source, choices: Choices, worksheet_name: str = "") -> SheetAnalysis:
    """Raises `ValidationError` only if `source` cannot be read at all."""
    if not source.workbook:
        return _analyze_grid(read_text(source.text), choices)
    workbook = read_workbook(source.workbook, worksheet_name)
    analysis = _analyze_grid(workbook.grid, choices)
    questions = analysis.questions
    if len(workbook.worksheet_names) > 1 and not worksheet_name:
        answers = tuple(Answer(name, name) for name in workbook.worksheet_names)
        message = gettext("Several worksheets hold numbers. Which one is to come in?")
        questions = (Question(message, Setting.WORKSHEET, answers),)
    return replace(
        analysis,
        questions=questions,
        worksheet_names=workbook.worksheet_names,
        worksheet_name=workbook.worksheet_name,
    )


def _analyze_grid(grid: Grid, choices: Choices) -> SheetAnalysis:
    try:
        mapping = propose_mapping(grid, choices)
    except ValidationError as error:
        return SheetAnalysis(error=error)
    try:
        return SheetAnalysis(mapping, apply_mapping(mapping), questions=mapping.questions)
    except ValidationError as error:
        return SheetAnalysis(mapping, error=error, questions=mapping.questions)


def get_certain_error(analysis: SheetAnalysis) -> str:
    """Returns the error, unless answering an open question may remove it."""
    settings = {question.setting for question in analysis.questions}
    is_bad_score = isinstance(analysis.error, InvalidScoreError)
    if not settings or (is_bad_score and settings <= {Setting.RUNNING_TOTALS, Setting.DATE_ORDER}):
        return str(analysis.error or "")
    return ""


def list_remarks(result: SheetResult, choices: Choices) -> list[str]:
    """Returns what the user should know about a result, although it needs no answer."""
    remarks, target = [], choices.target
    if result.has_running_totals and choices.running_totals is None:
        remarks.append(gettext("The rows were read as running totals."))
    if result.has_assumed_rounds:
        remarks.append(gettext("Each row was read as one round's scores, and not as running totals."))
    if cells := result.unused_cells:
        listed = _list_ranges(cells)
        if len(listed) > MAX_LISTED_RANGES:
            listed[MAX_LISTED_RANGES:] = ["…"]
        message = ngettext(
            "%(count)s number is left out: %(cells)s.",
            "%(count)s numbers are left out: %(cells)s.",
            len(cells),
        )
        remarks.append(message % {"count": len(cells), "cells": ", ".join(listed)})
    if count := sum(_continues_after_target(game, target) for game in result.games):
        message = ngettext(
            "%(count)s game goes on after a player reached %(target)s.",
            "%(count)s games go on after a player reached %(target)s.",
            count,
        )
        remarks.append(message % {"count": count, "target": target})
    return remarks


def _list_ranges(cells: Iterable[Cell]) -> list[str]:
    """Joins cells that are directly under each other, as in "A2–A8"."""
    runs: list[list[Cell]] = []
    for cell in sorted(cells, key=lambda cell: (cell.column, cell.row)):
        if runs and (runs[-1][-1].column, runs[-1][-1].row + 1) == (cell.column, cell.row):
            runs[-1].append(cell)
        else:
            runs.append([cell])
    return [f"{run[0].address}–{run[-1].address}" if len(run) > 1 else run[0].description for run in runs]


def _continues_after_target(game: SheetGame, target: int | None) -> bool:
    totals = [total - score for total, score in zip(game.totals, game.rounds[-1].scores, strict=True)]
    return target is not None and max(totals) >= target and totals.count(max(totals)) == 1


def list_player_names(analysis: SheetAnalysis) -> tuple[str, ...]:
    tables = analysis.mapping.tables if analysis.mapping else ()
    names = (field.name for table in tables for field in table.fields if field.role == FieldRole.PLAYER)
    return tuple(dict.fromkeys(names))


def list_unknown_references(analysis: SheetAnalysis, choices: Choices) -> list[str]:
    """Returns the references in `choices` that match nothing in the sheet, and so had no effect."""
    mapping = analysis.mapping
    if mapping is None or not (choices.roles or choices.splits):
        return []
    known = {*BoundaryKind, *(str(row[0].row) for row in mapping.grid.rows)}
    for table in filter(None, [*mapping.tables, mapping.source]):
        known.update(record.reference for record in table.table.records)
        known.update(reference for field in table.table.fields for reference in (field.reference, field.line))
    return [reference for reference in [*choices.roles, *choices.splits] if reference not in known]
