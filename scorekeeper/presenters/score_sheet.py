"""The table of rounds, and the sentences about a game's result."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

import rummy
from scorekeeper.formatting import format_list, format_money, format_signed, isolate_text, translate_message
from scorekeeper.models import Round
from scorekeeper.selectors.evenings import Evening, find_winner, get_evening_date
from scorekeeper.selectors.round_ranges import ScoredRound
from scorekeeper.selectors.score_sheet import SheetTotals, Side


@dataclass(frozen=True)
class SheetCell:
    score: int | None  # None if the side did not play the round
    total: int
    went_out: bool


@dataclass(frozen=True)
class SheetRow:
    number: int
    position: int
    mark: str
    cells: list[SheetCell]


@dataclass(frozen=True)
class SheetSection:
    heading: str  # empty unless the rounds are grouped by evening
    points: list[int | None]  # by side, over the whole evening
    rows: list[SheetRow]


@dataclass(frozen=True)
class SheetTable:
    """For components/sheet.html."""

    sides: list[Side]
    sections: list[SheetSection]
    game_url: str


@dataclass(frozen=True)
class PaymentLine:
    text: str
    amount: str


def build_sheet_table(
    sheet: SheetTotals,
    game_url: str,
    rounds: Sequence[ScoredRound],
    evenings: Sequence[Evening],
    *,
    latest_first: bool,
) -> SheetTable:
    """`evenings` is the grouping of `rounds`, or empty for a table without headings."""
    step = -1 if latest_first else 1
    sections = [
        SheetSection(
            heading=_describe_evening(sheet, evening),
            points=[evening.points.get(side.index) for side in sheet.sides] if evening.points else [],
            rows=list(map(_build_row, evening.rounds[::step])),
        )
        for evening in evenings[::step]
    ]
    if rounds and not sections:
        sections = [SheetSection("", [], list(map(_build_row, rounds[::step])))]
    return SheetTable(sheet.sides, sections, game_url)


def _build_row(scored: ScoredRound) -> SheetRow:
    round_ = scored.round
    cells = [
        SheetCell(score, scored.totals[side], side == round_.side_out)
        for side, score in enumerate(scored.scores)
    ]
    return SheetRow(round_.number, round_.position, describe_mark(round_.mark), cells)


def _describe_evening(sheet: SheetTotals, evening: Evening) -> str:
    """Returns, for example, "Tonight: Anna +85", where 85 is her margin over that evening."""
    if evening.day is None:
        return _("No date")
    is_current = evening.day == get_evening_date(timezone.now())
    day = _("Tonight") if is_current else dateformat.format(evening.day, _("D j M Y"))
    if winner := find_winner(evening.points):
        side, margin = winner
        values = {"day": day, "name": isolate_text(sheet.sides[side]), "margin": format_signed(margin)}
        return _("%(day)s: %(name)s %(margin)s") % values
    return _("%(day)s: a tie") % {"day": day} if evening.points else day


def describe_mark(mark: str) -> str:
    match mark:
        case Round.Mark.UNCHECKED:
            return _("Some cards could not be checked.")
        case Round.Mark.ANYWAY:
            return _("Counted although a meld was not legal.")
        case Round.Mark.OLD_RULES:
            return _("Scored under earlier rules. Its points were kept.")
    return ""


def describe_rules(sheet: SheetTotals) -> str:
    return translate_message(sheet.rules.describe(len(sheet.playing)))


def describe_outcome(winner_names: Sequence[str]) -> str:
    if not winner_names:
        return _("Unfinished")
    message = _("%(names)s shared the win") if len(winner_names) > 1 else _("%(names)s won")
    return message % {"names": format_list(winner_names)}


def list_payment_lines(sheet: SheetTotals) -> list[PaymentLine]:
    message = _("%(payer)s pay %(payee)s") if sheet.rules.teams else _("%(payer)s pays %(payee)s")
    return [
        PaymentLine(
            message % {"payer": isolate_text(payer), "payee": isolate_text(payee)},
            format_money(hundredths, sheet.rules.currency),
        )
        for payer, payee, hundredths in sheet.payments
    ]


def describe_payment_basis(sheet: SheetTotals) -> str:
    values = {"stake": format_money(sheet.rules.stake, sheet.rules.currency), "target": sheet.rules.target}
    if rummy.is_settled_by_difference(sheet.rules, sheet.standings):
        return _("%(stake)s for each point behind") % values
    return _("%(stake)s for each point short of %(target)s") % values
