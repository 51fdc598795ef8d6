"""The summary of an evening, as a page and as a picture."""

from dataclasses import dataclass
from datetime import date

from django.utils import dateformat
from django.utils.translation import gettext, ngettext

from scorekeeper.formatting import format_list, format_number, format_signed, isolate_text
from scorekeeper.models import Game, Seat
from scorekeeper.models.summary import RecordKind
from scorekeeper.presenters.history import Totals, build_totals, describe_game
from scorekeeper.presenters.milestones import MilestoneLine, describe_record, list_milestone_lines
from scorekeeper.presenters.picture import Picture, PictureGame, PictureRow
from scorekeeper.presenters.tallies import join_names
from scorekeeper.selectors.evening_summary import EveningSummary
from scorekeeper.selectors.evenings import Evening
from scorekeeper.selectors.score_sheet import SheetTotals
from scorekeeper.selectors.statistics.records import Record
from scorekeeper.selectors.tallies import TableEvening

MAX_PICTURE_GAMES = 10
MAX_PICTURE_SIDES = 4  # in one game's line


@dataclass(frozen=True)
class EveningRow:
    rank: int  # shared by equal results
    seats: list[Seat]
    result: str
    is_winner: bool

    @property
    def name(self) -> str:
        return join_names(self.seats)


@dataclass(frozen=True)
class EveningGame:
    game: Game
    number: int
    outcome: str
    totals: Totals
    milestones: list[MilestoneLine]


@dataclass(frozen=True)
class EveningPage:
    game: Game
    day: date
    heading: str
    summary: str  # empty until the evening has a result
    rows: list[EveningRow]
    games: list[EveningGame]
    records: list[Record]

    @property
    def winner_seats(self) -> list[Seat]:
        return [seat for row in self.rows if row.is_winner for seat in row.seats]

    @property
    def highlights(self) -> list[str]:
        return list(map(describe_record, self.records))


def build_evening_page(summary: EveningSummary) -> EveningPage:
    evening, scored_evening = summary.evening, summary.long_game_evening
    finished_count = sum(1 for item in evening.games if item.game.finished_at)
    if scored_evening and scored_evening.day:
        day, rows = scored_evening.day, _rank_by_points(summary.sheet, scored_evening)
        caption = gettext("By the points scored that evening")
    else:
        day, rows = evening.day, _rank_by_wins(evening) if finished_count else []
        caption = ngettext("%(count)d game", "%(count)d games", finished_count) % {"count": finished_count}
    return EveningPage(
        game=summary.sheet.game,
        day=day,
        heading=_describe_winners(rows),
        summary=caption if rows else "",
        rows=rows,
        games=_list_games(summary),
        records=[record for record in summary.records if record.value > 0],
    )


def build_evening_picture(page: EveningPage) -> Picture:
    """Holds only the evening's own results, and none of the group's history."""
    best_rounds = [record for record in page.records if record.kind is RecordKind.BEST_ROUND]
    finished_games = [item for item in page.games if item.game.finished_at and not item.game.is_long]
    return Picture(
        heading=page.heading,
        summary=page.summary,
        highlight=describe_record(best_rounds[0]) if best_rounds else "",
        rows=list(map(_build_picture_row, page.rows)),
        chart=None,
        games=list(map(_build_picture_game, finished_games[-MAX_PICTURE_GAMES:])),
        title=gettext("Rummy 500"),
        date=dateformat.format(page.day, gettext("j F Y")),
        filename=f"rummy-500-evening-{page.day.isoformat()}.png",
    )


def _rank_by_wins(evening: TableEvening) -> list[EveningRow]:
    results = []
    for contestant in evening.rank_contestants():
        if contestant.game_count:
            count = contestant.win_count
            text = ngettext("%(count)d win", "%(count)d wins", count) % {"count": count}
            results.append((contestant.seats, count, text))
    return _build_rows(results)


def _rank_by_points(sheet: SheetTotals, evening: Evening) -> list[EveningRow]:
    return _build_rows(
        [(sheet.sides[side].seats, points, format_signed(points)) for side, points in evening.points.items()]
    )


def _build_rows(results: list[tuple[list[Seat], int, str]]) -> list[EveningRow]:
    """Each of `results` has a contestant's seats, the value to rank by, and that value as text."""
    values = sorted((value for _seats, value, _text in results), reverse=True)
    is_tied = len(set(values)) == 1
    rows = [
        EveningRow(values.index(value) + 1, seats, text, is_winner=value == values[0] and not is_tied)
        for seats, value, text in results
    ]
    return sorted(rows, key=lambda row: row.rank)


def _describe_winners(rows: list[EveningRow]) -> str:
    winners = [row for row in rows if row.is_winner]
    if not winners:
        return gettext("All square") if rows else gettext("No game has finished yet")
    if len(winners) > 1:
        message = gettext("%(names)s share the evening")
    elif len(winners[0].seats) > 1:
        message = gettext("%(names)s win the evening")
    else:
        message = gettext("%(names)s wins the evening")
    return message % {"names": format_list(row.name for row in winners)}


def _list_games(summary: EveningSummary) -> list[EveningGame]:
    games = []
    for number, item in enumerate(summary.evening.games, start=1):
        totals, milestones = build_totals(list(item.seats)), summary.milestones.get(item.game.pk)
        lines = list_milestone_lines(milestones) if milestones else []
        games.append(EveningGame(item.game, number, describe_game(item.game, totals), totals, lines))
    return games


def _build_picture_row(row: EveningRow) -> PictureRow:
    emojis = "".join(seat.emoji for seat in row.seats)
    return PictureRow(str(row.rank), emojis, row.name, row.result, row.seats[0].colour, row.is_winner)


def _build_picture_game(item: EveningGame) -> PictureGame:
    sides = [side for side in item.totals.sides if not side.has_left]
    results = [f"{isolate_text(side.name)}\u00a0{format_number(side.total)}" for side in sides]
    if len(results) > MAX_PICTURE_SIDES:
        results[MAX_PICTURE_SIDES - 1 :] = ["…"]
    return PictureGame(gettext("Game %(number)s") % {"number": item.number}, " · ".join(results))
