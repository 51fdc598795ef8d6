"""The result picture: its text and geometry, which js/picture/ draws."""

from dataclasses import dataclass

import msgspec
from django.utils import dateformat, timezone
from django.utils.translation import gettext
from msgspec import Struct

from scorekeeper.formatting import format_number
from scorekeeper.presenters.charts import Chart
from scorekeeper.presenters.highlight import describe_highlight, format_side_name
from scorekeeper.presenters.scoreboard import ScoreboardView, WinnerBanner
from scorekeeper.selectors.score_sheet import ScoreSheet, Side


class PictureRow(Struct):
    rank: str
    emojis: str
    name: str
    total: str
    colour: int
    won: bool


class PictureLine(Struct):
    """Coordinates are fractions of the plot, from its top left corner."""

    rank: str
    colour: int
    points: list[tuple[float, float]]
    label_y: float


class PictureChart(Struct):
    lines: list[PictureLine]  # the best side last, so that it is drawn on top
    grid: list[tuple[str, float]]  # label and y


class PictureGame(Struct):
    label: str
    result: str


class Picture(Struct):
    heading: str
    summary: str
    highlight: str
    rows: list[PictureRow]
    chart: PictureChart | None
    games: list[PictureGame]  # of an evening
    title: str
    date: str
    filename: str


@dataclass(frozen=True)
class PictureDialog:
    picture: Picture

    @property
    def json(self) -> str:
        return msgspec.json.encode(self.picture).decode()


def build_picture(sheet: ScoreSheet, scoreboard: ScoreboardView, winner: WinnerBanner) -> Picture:
    started_at = timezone.localtime(sheet.game.started_at)
    return Picture(
        heading=winner.heading,
        summary=winner.summary,
        highlight=describe_highlight(sheet),
        rows=[_build_row(side) for side in sheet.ranked],
        chart=_build_chart(sheet, scoreboard.chart) if scoreboard.chart else None,
        games=[],
        title=gettext("Rummy 500"),
        date=dateformat.format(started_at, gettext("j F Y")),
        filename=f"rummy-500-{started_at:%Y-%m-%d}.png",
    )


def _format_rank(side: Side) -> str:
    return str(side.rank) if side.playing else "–"


def _build_row(side: Side) -> PictureRow:
    name = format_side_name(side)
    if not side.playing:
        name = gettext("%(result)s (left)") % {"result": name}
    emojis = "".join(seat.emoji for seat in side.seats)
    return PictureRow(_format_rank(side), emojis, name, format_number(side.total), side.colour, side.won)


def _build_chart(sheet: ScoreSheet, chart: Chart) -> PictureChart:
    # `chart` has its polylines in the order of the sides, but none for a side that played no round.
    polylines = list(chart.polylines)
    lines = {}
    for side in sheet.sides:
        if polylines and polylines[0].colour == side.colour:
            polyline = polylines.pop(0)
            coordinates = (map(float, point.split(",")) for point in polyline.points.split())
            points = [
                ((x - chart.left) / (chart.right - chart.left), y / chart.height) for x, y in coordinates
            ]
            label_y = polyline.label_y / chart.height
            lines[side.index] = PictureLine(_format_rank(side), side.colour, points, label_y)
    return PictureChart(
        lines=[lines[side.index] for side in reversed(sheet.ranked) if side.index in lines],
        grid=[(grid_line.label, grid_line.y / chart.height) for grid_line in chart.grid_lines],
    )
