"""The view model of a game's story, and its result as plain text."""

from dataclasses import dataclass
from datetime import datetime

from django.core.paginator import Page
from django.utils import dateformat, timezone
from django.utils.translation import gettext, ngettext

from scorekeeper.formatting import FIRST_STRONG_ISOLATE, format_money, format_number, isolate_text
from scorekeeper.models import Game
from scorekeeper.presenters.activities import describe_activity
from scorekeeper.presenters.bg_stats import build_bg_stats_url
from scorekeeper.presenters.charts import Chart
from scorekeeper.presenters.game_chart import build_game_chart
from scorekeeper.presenters.history import Totals, build_totals, describe_game
from scorekeeper.presenters.lists import format_abbreviated_list
from scorekeeper.presenters.rounds import RoundDetails, build_round_details
from scorekeeper.presenters.rule_text import describe_game_length
from scorekeeper.presenters.score_sheet import (
    PaymentLine,
    SheetTable,
    build_sheet_table,
    describe_payment_basis,
    describe_rules,
    list_payment_lines,
)
from scorekeeper.presenters.sharing import SharedLink
from scorekeeper.selectors import leads
from scorekeeper.selectors.chosen_rules import has_no_end
from scorekeeper.selectors.score_sheet import ScoreSheet
from scorekeeper.selectors.story import Story

LEFT_TO_RIGHT_MARK = "\u200e"
MAX_LISTED_LEAD_CHANGES = 12


@dataclass(frozen=True)
class Comeback:
    name: str
    deficit: int


@dataclass(frozen=True)
class Highlights:
    first_lead: leads.LeadChange | None
    lead_change_count: int
    lead_sequence: str
    best_score: int | None
    best_score_holders: str
    comebacks: list[Comeback]
    has_ended_early: bool


@dataclass(frozen=True)
class ChangeRow:
    text: str
    made_at: datetime
    is_undone: bool


@dataclass(frozen=True)
class Pagination:
    """For history/story_pagination.html. `newer_url` and `older_url` are empty at the ends."""

    page_count: int
    newest_url: str
    newer_url: str
    older_url: str
    oldest_url: str


@dataclass(frozen=True)
class StoryPage:
    game: Game
    outcome: str
    rules: str
    totals: Totals
    payments: list[PaymentLine]
    payment_basis: str
    chart: Chart | None
    highlights: Highlights
    table: SheetTable
    round_pagination: Pagination
    changes: list[ChangeRow]
    change_pagination: Pagination
    rounds: list[RoundDetails]  # those with more to show than `table` does
    list_query: str  # the query string of the History page that linked here
    result_text: str
    watch_link: SharedLink
    bg_stats_url: str  # empty until the game is over


@dataclass(frozen=True)
class GamePartial:
    """For the partials of the story that need only the game."""

    game: Game


def build_story_page(story: Story, game_url: str, watch_link: SharedLink, list_query: str) -> StoryPage:
    sheet = story.sheet
    is_long = sheet.game.is_long
    rounds = [build_round_details(sheet, draft) for draft in story.drafts[:: -1 if is_long else 1]]
    changes = list(story.changes)[:: 1 if is_long else -1]
    payments = list_payment_lines(sheet)
    return StoryPage(
        game=sheet.game,
        outcome=_describe_sheet_outcome(sheet),
        rules=f"{describe_rules(sheet)} · {describe_game_length(sheet.rules)}",
        totals=build_totals(sheet.seats),
        payments=payments,
        payment_basis=describe_payment_basis(sheet) if payments else "",
        chart=build_game_chart(sheet, story.samples) if sheet.rounds else None,
        highlights=_build_highlights(sheet),
        table=build_sheet_table(sheet, game_url, story.rounds, story.evenings, latest_first=True),
        round_pagination=_build_pagination(story.round_numbers, f"{game_url}story/?page={{}}#rounds"),
        changes=[ChangeRow(describe_activity(change), change.at, change.undone) for change in changes],
        change_pagination=_build_pagination(story.changes, f"{game_url}story/?changes={{}}#changes"),
        rounds=[details for details in rounds if not details.is_plain],
        list_query=list_query,
        result_text=format_result_text(sheet),
        watch_link=watch_link,
        bg_stats_url=build_bg_stats_url(sheet, story.start_player) if sheet.standings.over else "",
    )


def _build_pagination[T](page: Page[T], url_format: str) -> Pagination:
    page_count = page.paginator.num_pages
    return Pagination(
        page_count=page_count,
        newest_url=url_format.format(1),
        newer_url=url_format.format(page.number - 1) if page.has_previous() else "",
        older_url=url_format.format(page.number + 1) if page.has_next() else "",
        oldest_url=url_format.format(page_count),
    )


def format_result_text(sheet: ScoreSheet) -> str:
    """Returns the result for pasting into a message. It contains no link."""
    date = dateformat.format(timezone.localtime(sheet.game.started_at), gettext("j F Y"))
    outcome, round_count = _describe_sheet_outcome(sheet), len(sheet.rounds)
    if round_count:
        message = ngettext(
            "%(outcome)s, after %(count)d round.", "%(outcome)s, after %(count)d rounds.", round_count
        )
        outcome = message % {"outcome": outcome, "count": round_count}
    lines = [gettext("Rummy 500, %(date)s") % {"date": date}, outcome]
    for side in sheet.ranked:
        line = f"{side.rank}. {isolate_text(side)}: {format_number(side.total)}"
        lines.append(line if side.playing else gettext("%(result)s (left)") % {"result": line})
    for payer, payee, hundredths in sheet.payments:
        amount = format_money(hundredths, sheet.rules.currency)
        lines.append(f"{isolate_text(payer)} → {isolate_text(payee)}: {amount}")
    return "\n".join(map(_force_left_to_right, lines))


def _force_left_to_right(line: str) -> str:
    """Prefixes `line` with a direction mark if it contains an isolated name.

    Messaging apps take a line's direction from its first letter outside an isolate. A payment line has
    none, so it would follow the reader's locale, where right-to-left reverses the arrow's meaning.
    """
    return f"{LEFT_TO_RIGHT_MARK}{line}" if FIRST_STRONG_ISOLATE in line else line


def _describe_sheet_outcome(sheet: ScoreSheet) -> str:
    return describe_game(sheet.game, build_totals(sheet.seats))


def _build_highlights(sheet: ScoreSheet) -> Highlights:
    lead_changes = leads.list_lead_changes(sheet)
    lead_format = gettext("%(name)s after round %(number)d")
    lead_descriptions = [
        lead_format % {"name": isolate_text(leader), "number": round_.number}
        for round_, leader in lead_changes[-MAX_LISTED_LEAD_CHANGES:]
    ]
    if len(lead_changes) > MAX_LISTED_LEAD_CHANGES:
        lead_descriptions[0] = f"… {lead_descriptions[0]}"
    best_scores = leads.list_best_scores(sheet)
    comebacks = [Comeback(side.name, sheet.checkpoint.largest_deficits[side.index]) for side in sheet.winners]
    return Highlights(
        first_lead=lead_changes[0] if lead_changes else None,
        lead_change_count=max(0, len(lead_changes) - 1),
        lead_sequence=", ".join(lead_descriptions),
        best_score=best_scores[0].score if best_scores else None,
        best_score_holders=_describe_best_scores(best_scores),
        comebacks=[comeback for comeback in comebacks if comeback.deficit],
        has_ended_early=sheet.standings.ended_early and not has_no_end(sheet.rules),
    )


def _describe_best_scores(best_scores: list[leads.BestScore]) -> str:
    """Returns a list such as "Ann in round 2 and Ben in round 5"."""
    item_format = gettext("%(name)s in round %(number)d")
    items = [
        item_format % {"name": isolate_text(best.side), "number": best.round.number} for best in best_scores
    ]
    return format_abbreviated_list(items)
