"""The scoreboard, for game/scoreboard.html."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rummy
from scorekeeper.formatting import format_list, format_number, format_ordinal, isolate_text
from scorekeeper.models import Activity, Game, Seat
from scorekeeper.presenters.activities import describe_activity
from scorekeeper.presenters.charts import Chart
from scorekeeper.presenters.game_chart import build_game_chart, get_target
from scorekeeper.presenters.highlight import describe_highlight
from scorekeeper.presenters.milestones import MilestoneLine
from scorekeeper.presenters.rule_text import describe_game_length
from scorekeeper.presenters.score_sheet import (
    PaymentLine,
    SheetTable,
    build_sheet_table,
    describe_payment_basis,
    describe_rules,
    list_payment_lines,
)
from scorekeeper.presenters.tallies import Tally
from scorekeeper.selectors.chosen_rules import has_no_end
from scorekeeper.selectors.score_sheet import SheetTotals, Side, build_score_sheet
from scorekeeper.selectors.scoreboard import Scoreboard

MIN_LARGE_TOTAL = 10_000  # set in a smaller font


@dataclass(frozen=True)
class Standing:
    side: Side
    deal: str  # empty unless this side deals next
    progress_percent: int
    status: str
    partner_points: list[tuple[str, int]]
    gap: str  # to the leader or, for the leader, to the runner-up; empty if `status` already gives it
    last_score: int | None
    is_leader: bool
    has_taken_lead: bool  # in the last round, from another side or from a tie


@dataclass(frozen=True)
class WinnerBanner:
    heading: str
    summary: str
    highlight: str
    seats: list[Seat]
    payments: list[PaymentLine]
    payment_basis: str


@dataclass(frozen=True)
class ActivityLine:
    id: int
    text: str
    is_reversible: bool


@dataclass(frozen=True)
class ScoreboardView:
    game: Game
    seats: list[Seat]  # those that are playing
    url: str
    rules: str
    winner: WinnerBanner | None
    is_tied: bool
    standings: list[Standing]
    deal: str  # empty once the game is over
    last_activity: ActivityLine | None
    undone_activity: ActivityLine | None
    chart: Chart | None
    table: SheetTable
    has_going_out: bool
    has_marked_rounds: bool
    has_earlier_rounds: bool
    next_round_number: int
    has_rematch: bool
    # These two depend on the link: see `load_scoreboard_view`.
    tally: Tally | None = None
    milestones: Sequence[MilestoneLine] = ()

    @property
    def has_large_totals(self) -> bool:
        return any(abs(standing.side.total) >= MIN_LARGE_TOTAL for standing in self.standings)


def build_scoreboard_view(scoreboard: Scoreboard, game_url: str) -> ScoreboardView:
    sheet, rounds = scoreboard.sheet, scoreboard.latest_rounds
    return ScoreboardView(
        game=sheet.game,
        seats=sheet.playing,
        url=game_url,
        rules=f"{describe_rules(sheet)} · {describe_game_length(sheet.rules)}",
        winner=_build_winner_banner(scoreboard) if sheet.standings.over else None,
        is_tied=sheet.standings.tied,
        standings=[_build_standing(scoreboard, side) for side in sheet.ranked],
        deal=_describe_deal(scoreboard, with_name=True) if scoreboard.dealer else "",
        last_activity=build_activity_line(scoreboard.last_activity),
        undone_activity=build_activity_line(scoreboard.redoable_activity),
        chart=build_game_chart(sheet, scoreboard.samples) if sheet.round_count > 1 else None,
        table=build_sheet_table(sheet, game_url, rounds, scoreboard.evenings, latest_first=True),
        has_going_out=any(scored.round.side_out is not None for scored in rounds),
        has_marked_rounds=any(scored.round.mark for scored in rounds),
        has_earlier_rounds=sheet.round_count > len(rounds),
        next_round_number=sheet.round_count + 1,
        has_rematch=scoreboard.has_rematch,
    )


def build_activity_line(activity: Activity | None) -> ActivityLine | None:
    if activity is None:
        return None
    return ActivityLine(activity.pk, describe_activity(activity), bool(activity.undo))


def _describe_highlight(scoreboard: Scoreboard) -> str:
    """Uses the rounds only if the samples are all of them, so that a long game needs no further query."""
    sheet, rounds = scoreboard.sheet, [sample.round for sample in scoreboard.samples]
    if len(rounds) == sheet.round_count:
        sheet = build_score_sheet(sheet.game, sheet.seats, rounds)
    return describe_highlight(sheet) if sheet.round_count > 1 else ""


def _build_winner_banner(scoreboard: Scoreboard) -> WinnerBanner:
    sheet = scoreboard.sheet
    if len(sheet.winners) > 1:
        heading = _("%(names)s share the win!")
    else:
        heading = _("%(names)s win!") if sheet.rules.teams else _("%(names)s wins!")
    count = sheet.round_count
    if sheet.standings.ended_early and not has_no_end(sheet.rules):
        summary = ngettext(
            "%(points)s points in %(count)d round, ended early",
            "%(points)s points in %(count)d rounds, ended early",
            count,
        )
    else:
        summary = ngettext(
            "%(points)s points in %(count)d round", "%(points)s points in %(count)d rounds", count
        )
    return WinnerBanner(
        heading=heading % {"names": format_list(sheet.winners)},
        summary=summary % {"points": format_number(sheet.winners[0].total), "count": count},
        highlight=_describe_highlight(scoreboard),
        seats=[seat for side in sheet.winners for seat in side.seats],
        payments=list_payment_lines(sheet),
        payment_basis=describe_payment_basis(sheet),
    )


def _build_standing(scoreboard: Scoreboard, side: Side) -> Standing:
    sheet = scoreboard.sheet
    goal = get_target(sheet) or max(1, *sheet.standings.totals)
    partner_points = [
        (str(seat), sheet.checkpoint.seats[seat.pk].points)
        for seat in sheet.seats
        if sheet.rules.teams and seat.side == side.index and seat.pk in sheet.checkpoint.seats
    ]
    is_leader = side.playing and sheet.round_count > 0 and sheet.get_lead(side) > 0
    has_gap = side.playing and sheet.round_count > 0 and get_target(sheet) and not side.won
    return Standing(
        side=side,
        deal=_describe_deal(scoreboard, with_name=bool(sheet.rules.teams))
        if scoreboard.dealer in side.seats
        else "",
        progress_percent=min(100, max(0, side.total * 100 // goal)),
        status=_describe_status(sheet, side),
        partner_points=partner_points,
        gap=_describe_gap(sheet, side) if has_gap else "",
        last_score=sheet.get_scores(sheet.last_round)[side.index] if sheet.last_round else None,
        is_leader=side.won if sheet.standings.over else is_leader,
        has_taken_lead=is_leader and not sheet.standings.over and _was_behind_or_tied(scoreboard, side),
    )


def _was_behind_or_tied(scoreboard: Scoreboard, side: Side) -> bool:
    """Whether `side` had no sole lead before the last round, unless that was the first."""
    sheet, totals = scoreboard.sheet, scoreboard.latest_rounds[-1].previous_totals
    rivals = [other for other in sheet.sides if other.playing and other is not side]
    return sheet.round_count > 1 and any(totals[rival.index] >= totals[side.index] for rival in rivals)


def _describe_gap(sheet: SheetTotals, side: Side) -> str:
    lead = sheet.get_lead(side)
    message = _("%(points)s ahead") if lead > 0 else _("%(points)s behind")
    return message % {"points": format_number(abs(lead))} if lead else ""


def _describe_status(sheet: SheetTotals, side: Side) -> str:
    if not side.playing:
        return _("left the game")
    if side.won:
        return _("winner")
    target = get_target(sheet)
    if target is None:
        return _describe_gap(sheet, side)
    if sheet.standings.over:
        return _("%(ordinal)s place") % {"ordinal": format_ordinal(side.rank)}
    return _("%(points)s to go") % {"points": format_number(max(0, target - side.total))}


def _describe_deal(scoreboard: Scoreboard, *, with_name: bool) -> str:
    sheet = scoreboard.sheet
    return describe_deal(sheet.rules, len(sheet.playing), scoreboard.dealer if with_name else None)


def describe_deal(rules: rummy.Rules, player_count: int, dealer: Seat | None) -> str:
    """Returns the sentence about the next deal, without a name if `dealer` is None."""
    count = rules.get_hand_size(player_count)
    if dealer:
        message = ngettext("%(name)s deals %(count)d card", "%(name)s deals %(count)d cards", count)
    else:
        message = ngettext("deals %(count)d card", "deals %(count)d cards", count)
    deal = message % {"name": isolate_text(dealer), "count": count}
    return _("%(deal)s, 2 decks") % {"deal": deal} if rules.count_decks(player_count) > 1 else deal
