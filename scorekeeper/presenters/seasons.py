"""View models of the seasons' pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from django.utils import dateformat
from django.utils.formats import get_format
from django.utils.translation import gettext, ngettext

from scorekeeper import limits
from scorekeeper.formatting import format_number
from scorekeeper.models import Player, Season
from scorekeeper.presenters.sharing import SharedLink
from scorekeeper.selectors.season_table import WINNER_POINTS, SeasonResult, SeasonTable, compute_rank_points
from scorekeeper.selectors.seasons import get_current_day
from scorekeeper.selectors.statistics.players import divide_rounded
from scorekeeper.selectors.versions import compute_text_version

POINT_DECIMALS = 2  # enough to distinguish any two sums of points
AVERAGE_DECIMALS = 1
MAX_AVERAGE_DECIMALS = 6


@dataclass(frozen=True)
class SeasonHeading:
    season: Season
    dates: str
    status: str
    is_running: bool
    has_ended: bool


@dataclass(frozen=True)
class TableRow:
    rank: int
    player: Player
    points: str
    details: Sequence[str]


@dataclass(frozen=True)
class TableView:
    heading: SeasonHeading
    game_count: int
    rows: Sequence[TableRow]


@dataclass(frozen=True)
class SeasonsPage:
    current: TableView | None
    others: Sequence[SeasonHeading]
    deleted: Sequence[Season]
    just_deleted: Season | None  # the one to offer Undo for
    days_to_restore: int = limits.DAYS_TO_RESTORE


@dataclass(frozen=True)
class SeasonPage:
    table: TableView
    points_by_side_count: Sequence[tuple[int, Sequence[str]]]
    link: SharedLink
    link_version: str
    is_link_shown: bool
    winner_points: int = WINNER_POINTS


def build_season_heading(season: Season) -> SeasonHeading:
    today = get_current_day(season)
    is_running, has_ended = season.includes_day(today), today > (season.last_day or date.max)
    if is_running:
        status = gettext("Under way")
    elif has_ended:
        status = gettext("Ended")
    else:
        status = gettext("Not begun")
    return SeasonHeading(season, _describe_dates(season), status, is_running, has_ended)


def build_table_view(season: Season, table: SeasonTable) -> TableView:
    average_decimals = _count_average_decimals([result for _rank, result in table.rows])
    rows = [_build_row(rank, result, average_decimals) for rank, result in table.rows]
    return TableView(build_season_heading(season), table.game_count, rows)


def build_season_page(
    season: Season, table: SeasonTable, link: SharedLink, *, is_link_shown: bool
) -> SeasonPage:
    points_by_side_count = [
        (count, [format_fraction(compute_rank_points(rank, count), 1) for rank in range(1, count + 1)])
        for count in range(limits.MIN_PLAYERS, limits.MAX_PLAYERS + 1)
    ]
    version = compute_text_version(season.link)
    return SeasonPage(build_table_view(season, table), points_by_side_count, link, version, is_link_shown)


def format_fraction(value: Fraction, decimal_count: int) -> str:
    """Rounds `value` to `decimal_count` decimals, and omits trailing zeros."""
    scaled = _round_fraction(value, decimal_count)
    units, remainder = divmod(abs(scaled), 10**decimal_count)
    decimals = f"{remainder:0{decimal_count}}".rstrip("0")
    sign = "−" if scaled < 0 else ""
    return sign + format_number(units) + (get_format("DECIMAL_SEPARATOR") + decimals if decimals else "")


def _round_fraction(value: Fraction, decimal_count: int) -> int:
    return divide_rounded(value.numerator * 10**decimal_count, value.denominator) or 0


def _count_average_decimals(results: Sequence[SeasonResult]) -> int:
    """Returns enough decimals to show every difference between averages that decides a rank."""
    keys = {result.sort_key for result in results}
    for count in range(AVERAGE_DECIMALS, MAX_AVERAGE_DECIMALS):
        if len({(points, wins, _round_fraction(average, count)) for points, wins, average in keys}) == len(
            keys
        ):
            return count
    return MAX_AVERAGE_DECIMALS


def _build_row(rank: int, result: SeasonResult, average_decimals: int) -> TableRow:
    wins = ngettext("%(wins)s of %(count)s game won", "%(wins)s of %(count)s games won", result.game_count)
    details = [
        wins % {"wins": format_number(result.win_count), "count": format_number(result.game_count)},
        gettext("average %(score)s") % {"score": format_fraction(result.average_score, average_decimals)},
    ]
    return TableRow(rank, result.player, format_fraction(result.points, POINT_DECIMALS), details)


def _describe_dates(season: Season) -> str:
    first_day = dateformat.format(season.first_day, gettext("j M Y"))
    if season.last_day is None:
        return gettext("From %(date)s") % {"date": first_day}
    if season.last_day == season.first_day:
        return first_day
    last_day = dateformat.format(season.last_day, gettext("j M Y"))
    return gettext("%(first_day)s to %(last_day)s") % {"first_day": first_day, "last_day": last_day}
