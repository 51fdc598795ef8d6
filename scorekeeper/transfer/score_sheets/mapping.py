"""The mapping: one value that says what each part of a sheet means, and what is still undecided.

A table is described with the names across. A field is then a column and a record is a row. With the names
down it is the reverse. A reference is a column's letter, a row's number, a cell's address or a range.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from scorekeeper.transfer.score_sheets.dates import DateOrder
from scorekeeper.transfer.score_sheets.grid import Cell, Grid, Row

DEFAULT_TARGET = 500


class Orientation(TextChoices):
    ACROSS = "across", _("Names across")
    DOWN = "down", _("Names down")
    LONG = "long", _("A row for each player and round")


class FieldRole(TextChoices):
    PLAYER = "player", _("Player")
    RUNNING_TOTAL = "running-total", _("Running total")
    ROUND = "round", _("Round no.")
    GAME = "game", _("Game no.")
    DATE = "date", _("Date")
    NAME = "name", _("Name")  # only in the long orientation
    SCORE = "score", _("Score")  # only in the long orientation
    IGNORE = "ignore", _("Leave out")


class RecordRole(TextChoices):
    SCORES = "scores", _("Round")
    TOTALS = "totals", _("Totals")
    NAMES = "names", _("Names")
    IGNORE = "ignore", _("Leave out")


class BoundaryKind(StrEnum):
    """Unclear boundaries that one answer settles for the whole sheet."""

    DATES = "dates"
    GAPS = "gaps"
    NAMES = "names"
    TOTALS = "totals"
    WINS = "wins"


class Setting(StrEnum):
    """What an answer sets."""

    WORKSHEET = "worksheet"
    ORIENTATION = "orientation"
    RUNNING_TOTALS = "running"
    DATE_ORDER = "date_order"
    ROLE = "role"
    SPLIT = "split"
    TARGET = "target"
    PLAYED_ON = "played"


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the user has decided. It takes precedence over anything derived from the sheet."""

    target: int | None = DEFAULT_TARGET
    played_on: date | None = None
    orientation: Orientation | None = None
    running_totals: bool | None = None
    date_order: DateOrder | None = None
    roles: Mapping[str, str] = field(default_factory=dict)  # by reference
    splits: Mapping[str, bool] = field(default_factory=dict)  # by reference or `BoundaryKind`


@dataclass(frozen=True)
class Answer:
    value: str
    label: str


@dataclass(frozen=True)
class Question:
    message: str
    setting: Setting
    answers: tuple[Answer, ...]
    reference: str = ""  # for `Setting.ROLE` and `Setting.SPLIT`
    alternative: Setting | None = None  # another setting that can make the question unnecessary


@dataclass(frozen=True, slots=True)
class Field:
    heading: Cell
    reference: str  # the heading's address
    line: str  # the column's letter or the row's number, which applies to every table
    subheading: Cell | None = None  # "Total" under "Ann"
    role: FieldRole | None = None  # set where the layout determines it


@dataclass(frozen=True, slots=True)
class Record:
    cells: tuple[Cell, ...]  # one for each field
    reference: str
    titles: tuple[Row, ...] = ()  # the rows without scores since the previous record
    label: Cell | None = None  # "Total" in a cell that belongs to no field
    follows_gap: bool = False
    follows_names: bool = False
    follows_rule: bool = False


@dataclass(frozen=True)
class Table:
    fields: tuple[Field, ...]
    records: tuple[Record, ...]


@dataclass(frozen=True, slots=True)
class FieldMapping:
    role: FieldRole
    name: str = ""  # of a player
    owner_index: int | None = None  # the player's field, for a running total


@dataclass(frozen=True, slots=True)
class RecordMapping:
    role: RecordRole
    starts_game: bool = False
    round_number: int | None = None
    played_at: datetime | None = None  # naive in the user's time zone, unless the sheet gives an offset


@dataclass(frozen=True)
class TableMapping:
    table: Table
    fields: tuple[FieldMapping, ...]
    records: tuple[RecordMapping, ...]
    has_running_totals: bool
    has_fixed_games: bool = False  # the file says where its games begin, so `Choices.splits` has no effect


@dataclass(frozen=True)
class SheetMapping:
    """While `questions` is not empty, the rest is provisional and must not be stored."""

    grid: Grid
    orientation: Orientation
    tables: tuple[TableMapping, ...]
    questions: tuple[Question, ...]
    date_order: DateOrder | None = None  # None if no date depends on it
    source: TableMapping | None = None  # in the long orientation, the table that `tables` is pivoted from
    has_assumed_rounds: bool = False  # running totals are unlikely, but not ruled out
