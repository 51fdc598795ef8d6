"""View models for the statistics of a group and of a player."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop, ngettext

from scorekeeper.formatting import format_list, format_number, isolate_text
from scorekeeper.models.summary import RecordKind
from scorekeeper.presenters.charts import Chart, Series, build_line_chart
from scorekeeper.presenters.evenings import EveningsSection, build_evenings_section
from scorekeeper.selectors.statistics.evenings import EveningTotals
from scorekeeper.selectors.statistics.players import PlayerStatistics
from scorekeeper.selectors.statistics.records import Record
from scorekeeper.selectors.statistics.reports import GroupReport, PlayerReport
from scorekeeper.selectors.statistics.trends import Trend

NEUTRAL_COLOUR = 6
CARD_RECORD_KINDS = frozenset({RecordKind.WORST_HAND, RecordKind.LONGEST_RUN})
# The title of each record, and the caption under its value.
RECORD_LABELS = {
    RecordKind.BEST_ROUND: (gettext_noop("Best round"), gettext_noop("points")),
    RecordKind.COMEBACK: (gettext_noop("Biggest comeback"), gettext_noop("behind, and won")),
    RecordKind.MARGIN: (gettext_noop("Biggest win"), gettext_noop("points clear")),
    RecordKind.WORST_HAND: (gettext_noop("Worst hand"), gettext_noop("points caught")),
    RecordKind.LONGEST_RUN: (gettext_noop("Longest run"), gettext_noop("cards")),
}


@dataclass(frozen=True)
class RecordRow:
    record: Record
    title: str
    caption: str
    requires_cards: bool  # rounds entered by points cannot set it


@dataclass(frozen=True)
class WinRow:
    rank: int  # shared by players with equal wins
    statistics: PlayerStatistics


@dataclass(frozen=True)
class GroupStatisticsPage:
    report: GroupReport
    record_rows: list[RecordRow]
    evenings: EveningsSection | None
    win_rows: list[WinRow]  # without those who have only evenings to show
    wins_chart: Chart | None


@dataclass(frozen=True)
class PlayerStatisticsPage:
    report: PlayerReport
    record_rows: list[RecordRow]
    evenings: EveningsSection | None
    averages_chart: Chart | None


def build_group_statistics_page(report: GroupReport, evenings: EveningTotals) -> GroupStatisticsPage:
    players = [row for row in report.players if row.game_count or row.player.pk not in evenings.by_player]
    win_counts = [statistics.win_count for statistics in players]
    return GroupStatisticsPage(
        report=report,
        record_rows=list(map(_build_record_row, report.records)),
        evenings=build_evenings_section(evenings, report.all_players),
        win_rows=[WinRow(win_counts.index(statistics.win_count) + 1, statistics) for statistics in players],
        wins_chart=_build_wins_chart(report.win_trends),
    )


def build_player_statistics_page(report: PlayerReport, evenings: EveningTotals) -> PlayerStatisticsPage:
    return PlayerStatisticsPage(
        report=report,
        record_rows=list(map(_build_record_row, report.records)),
        evenings=build_evenings_section(evenings, [report.statistics]),
        averages_chart=_build_averages_chart(report),
    )


def _build_record_row(record: Record) -> RecordRow:
    title, caption = RECORD_LABELS[record.kind]
    return RecordRow(record, gettext(title), gettext(caption), record.kind in CARD_RECORD_KINDS)


def _build_wins_chart(trends: list[Trend]) -> Chart | None:
    if not trends:
        return None
    series, final_totals = [], []
    for trend in trends:
        name = trend.statistics.player.name
        series.append(Series(name, trend.statistics.colour, trend.totals, trend.statistics.player.emoji))
        final_totals.append(f"{isolate_text(name)} {format_number(trend.totals[-1])}")
    title = gettext("Wins, game by game: %(totals)s") % {"totals": format_list(final_totals)}
    return build_line_chart(title, series)


def _build_averages_chart(report: PlayerReport) -> Chart | None:
    averages, statistics = report.recent_averages, report.statistics
    if not averages:
        return None
    title = ngettext(
        "Average round in the last %(count)d game: %(averages)s",
        "Average round in each of the last %(count)d games: %(averages)s",
        len(averages),
    ) % {"count": len(averages), "averages": format_list(map(format_number, averages))}
    series = [
        Series(statistics.player.name, statistics.colour, averages, statistics.player.emoji),
        Series(gettext("Usual"), NEUTRAL_COLOUR, [statistics.average_round_score] * len(averages), ""),
    ]
    return build_line_chart(title, series)
