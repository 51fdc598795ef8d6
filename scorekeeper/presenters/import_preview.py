"""The import preview: open questions and totals first, then the sheet and the settings."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext, ngettext

from scorekeeper.forms.importing import ENCODINGS, ImportForm, Submission, encode_choice
from scorekeeper.presenters.import_players import PlayersView, build_players_view
from scorekeeper.presenters.import_results import describe_overlapping_games
from scorekeeper.presenters.import_tables import Menu, MenuOption, SheetView, build_sheet_view
from scorekeeper.transfer.score_sheets.analysis import (
    SheetAnalysis,
    get_certain_error,
    list_player_names,
    list_remarks,
)
from scorekeeper.transfer.score_sheets.application import SheetGame
from scorekeeper.transfer.score_sheets.dates import DateOrder
from scorekeeper.transfer.score_sheets.identity import identify_games
from scorekeeper.transfer.score_sheets.mapping import (
    DEFAULT_TARGET,
    Choices,
    Orientation,
    Question,
    Setting,
)
from scorekeeper.transfer.score_sheets.planning import ImportPlan

MAX_SHOWN_GAMES = 20
MAX_SHOWN_QUESTIONS = 5
MAX_SHOWN_NAMES = 12


@dataclass(frozen=True)
class Button:
    name: str
    value: str
    label: str


@dataclass(frozen=True)
class QuestionView:
    message: str
    buttons: tuple[Button, ...]  # empty for the question that the `running` radio buttons answer


@dataclass(frozen=True)
class GameView:
    number: int
    played_at: datetime | None
    round_count: int
    names: tuple[str, ...]
    last_scores: tuple[int, ...]
    totals: tuple[int, ...]


@dataclass(frozen=True)
class PreviewPage:
    cells: str
    hidden_fields: tuple[tuple[str, str], ...]
    errors: tuple[str, ...]
    questions: tuple[QuestionView, ...]
    names: tuple[str, ...]
    encoding_menu: Menu | None
    games: tuple[GameView, ...]
    game_count: int
    stored_message: str
    players: PlayersView | None
    remarks: tuple[str, ...]
    sheet: SheetView | None
    menus: tuple[Menu, ...]
    running_options: tuple[MenuOption, ...]
    asks_running: bool
    has_running_choice: bool
    target: int
    has_short_game: bool
    checksum: str  # empty until the games can be imported


def compute_checksum(analysis: SheetAnalysis) -> str:
    """Identifies the games that a preview shows. Returns "" unless they can be imported."""
    if analysis.result is None or analysis.questions:
        return ""
    return str(zlib.crc32(repr([(game.names, game.totals) for game in analysis.result.games]).encode()))


def build_preview_page(
    form: ImportForm, submission: Submission, choices: Choices, analysis: SheetAnalysis, plan: ImportPlan
) -> PreviewPage:
    result, mapping = analysis.result, analysis.mapping
    games = [identified.game for identified in identify_games(result.games)] if result else []
    errors = tuple(filter(None, [*form.list_errors(), get_certain_error(analysis)]))
    asked_settings = {question.setting for question in analysis.questions[:MAX_SHOWN_QUESTIONS]}
    menus = [menu for menu in _list_menus(form, choices, analysis) if menu.id not in asked_settings]
    encoding_menu = None
    if submission.source.legacy_encoding:
        encoding = form.cleaned_data.get("encoding", "")
        options = (MenuOption(value, str(label), value == encoding) for value, label in ENCODINGS.items())
        encoding_menu = Menu("encoding", gettext("The file's alphabet"), tuple(options))
    return PreviewPage(
        cells=submission.cells,
        hidden_fields=_list_hidden_fields(form, submission, choices),
        errors=errors,
        questions=tuple(map(_build_question, analysis.questions[:MAX_SHOWN_QUESTIONS])),
        names=list_player_names(analysis)[:MAX_SHOWN_NAMES],
        encoding_menu=encoding_menu,
        games=tuple(_build_game(n, game) for n, game in enumerate(games[:MAX_SHOWN_GAMES], 1)),
        game_count=len(games),
        stored_message=_describe_stored_games(plan),
        players=build_players_view(mapping, plan) if mapping else None,
        remarks=tuple(list_remarks(result, choices)) if result and not analysis.questions else (),
        sheet=build_sheet_view(mapping, form.cleaned_data.get("page") or 1) if mapping else None,
        menus=tuple(menus),
        running_options=_list_running_options(choices, analysis, Setting.RUNNING_TOTALS in asked_settings),
        asks_running=Setting.RUNNING_TOTALS in asked_settings,
        has_running_choice=choices.running_totals is not None
        or bool(result and result.has_assumed_rounds and not analysis.questions),
        target=form.cleaned_data.get("target") or DEFAULT_TARGET,
        has_short_game=any(choices.target is None or max(game.totals) < choices.target for game in games),
        checksum="" if errors else compute_checksum(analysis),
    )


def _describe_stored_games(plan: ImportPlan) -> str:
    sentences = []
    if count := plan.known_count:
        message = ngettext(
            "%(count)s game is already here, and won't be added again.",
            "%(count)s games are already here, and won't be added again.",
            count,
        )
        sentences.append(message % {"count": count})
    if plan.overlapping_count:
        sentences.append(describe_overlapping_games(plan.overlapping_count))
    return " ".join(sentences)


def _list_hidden_fields(
    form: ImportForm, submission: Submission, choices: Choices
) -> tuple[tuple[str, str], ...]:
    fields = [
        ("layout_key", form.get_layout_key(submission.source)),
        ("content", submission.content),
        ("page", str(form.cleaned_data.get("page") or "")),
    ]
    fields += [("choice", encode_choice(Setting.ROLE, *pair)) for pair in choices.roles.items()]
    for reference, is_split in choices.splits.items():
        fields.append(("choice", encode_choice(Setting.SPLIT, reference, str(is_split).lower())))
    return tuple((name, value) for name, value in fields if value)


def _build_question(question: Question) -> QuestionView:
    buttons = []
    for answer in question.answers:
        if question.reference:
            value = encode_choice(question.setting, question.reference, answer.value)
            buttons.append(Button("choice", value, answer.label))
        elif question.setting != Setting.RUNNING_TOTALS:
            buttons.append(Button(question.setting, answer.value, answer.label))
    return QuestionView(question.message, tuple(buttons))


def _build_game(number: int, game: SheetGame) -> GameView:
    played_at = game.played_at
    return GameView(number, played_at, len(game.rounds), game.names, game.rounds[-1].scores, game.totals)


def _list_menus(form: ImportForm, choices: Choices, analysis: SheetAnalysis) -> Iterable[Menu]:
    mapping = analysis.mapping
    if len(analysis.worksheet_names) > 1:
        labels = {name: name for name in analysis.worksheet_names}
        chosen = form.cleaned_data.get("worksheet")
        yield Menu(
            Setting.WORKSHEET, gettext("Worksheet"), _list_options(labels, chosen, analysis.worksheet_name)
        )
    proposed = mapping.orientation if mapping else Orientation.ACROSS
    options = _list_options(dict(Orientation.choices), choices.orientation, proposed)
    yield Menu(Setting.ORIENTATION, gettext("Layout"), options)
    if choices.date_order or (mapping and mapping.date_order):
        options = _list_options(
            dict(DateOrder.choices), choices.date_order, mapping.date_order if mapping else None
        )
        yield Menu(Setting.DATE_ORDER, gettext("Dates"), options)


def _list_running_options(
    choices: Choices, analysis: SheetAnalysis, is_asked: bool
) -> tuple[MenuOption, ...]:
    labels = {
        "false": gettext("Each row is one round's scores"),
        "true": gettext("The rows are running totals"),
    }
    chosen = None if choices.running_totals is None else str(choices.running_totals).lower()
    tables = analysis.mapping.tables if analysis.mapping else ()
    proposed = None if is_asked else str(any(table.has_running_totals for table in tables)).lower()
    return _list_options(labels, chosen, proposed)


def _list_options(
    labels: Mapping[str, object], chosen: str | None, proposed: str | None
) -> tuple[MenuOption, ...]:
    return tuple(
        MenuOption(
            "" if value == proposed and not chosen else value, str(label), value == (chosen or proposed)
        )
        for value, label in labels.items()
    )
