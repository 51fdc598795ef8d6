"""The schema of the JSON export. `version1` converts older files to it.

A field has the name of the model field that it holds. A seat is referred to by its index in `Game.seats`.
The bounds admit everything that any release can store, so some are wider than `limits`.
"""

from datetime import date, datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from msgspec import Meta, Struct

from scorekeeper import limits
from scorekeeper.models.appearance import COLOURS, EMOJIS
from scorekeeper.models.breakdown import Breakdown
from scorekeeper.models.events import Event
from scorekeeper.models.notices import Notice
from scorekeeper.operations import CardCode, CardCodes, Points, TypedSum

FORMAT = "rummy500-scorekeeper"
VERSION = 2

MAX_ROUND_VERSIONS = 3 * max(limits.MAX_ROUNDS, 20_000)  # saved, correcting and open ones together
MAX_SIDE_SCORE = limits.MAX_ROUND_SCORE * limits.MAX_PLAYERS
# A newcomer can start at the lowest total, which no limit on typed totals applies to.
MAX_START_TOTAL = MAX_SIDE_SCORE * MAX_ROUND_VERSIONS

type Name = Annotated[str, Meta(min_length=1, max_length=limits.MAX_NAME_LENGTH)]
type ShortText = Annotated[str, Meta(max_length=limits.MAX_SHORT_TEXT_LENGTH)]
type Score = Annotated[int, Meta(ge=-MAX_SIDE_SCORE, le=MAX_SIDE_SCORE)]
type Index = Annotated[int, Meta(ge=0, lt=limits.MAX_SEATS)]
type Position = Annotated[int, Meta(ge=1, le=1_000_000)]
type Timestamp = Annotated[datetime, Meta(tz=True)]
type Answer = tuple[Index, CardCode, Annotated[int, Meta(ge=0, le=3)], Points]  # seat, card, copy, points
type RulesPeriod = tuple[Position, dict[str, Any]]  # its last round, and the options that check or score it


class Record(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """An omitted field has its default. An unknown field is refused, because importing would lose it."""


class Content(Record, kw_only=True):
    """The fields of `operations.EntryContent`, under their model names."""

    table: CardCodes = ()
    hand: CardCodes = ()
    swipes: Annotated[tuple[CardCodes, ...], Meta(max_length=limits.MAX_CARDS)] = ()
    by_points: bool = False
    points: TypedSum = ""
    points_apart: bool = False
    hand_points: TypedSum = ""
    went_out: bool = False
    floating: bool = False
    all_at_once: bool = False
    adjustment: Points = 0
    note: ShortText = ""
    done: bool = True


class Entry(Content, kw_only=True):
    seat: Index
    warnings_accepted: bool = False
    notice: Notice | None = None  # `CardReleased.owner` is a seat index
    score: Score | None = None
    breakdown: Breakdown | None = None


class Alternative(Content, kw_only=True):
    """Another version of an entry, which users have yet to accept or reject."""

    seat: Index
    position: Position  # of the round


class Round(Record, kw_only=True):
    position: Position
    entries: Annotated[list[Entry], Meta(max_length=limits.MAX_SEATS)]
    status: Literal["saved", "open", "correcting"] = "saved"
    dealer: Index | None = None
    decks: Literal[1, 2] | None = None
    answers: list[Answer] = []
    going_out_settled: bool = False
    count_anyway: bool = False
    held: bool = False
    scores: Annotated[list[Score | None], Meta(max_length=limits.MAX_SEATS)] = []
    side_out: Index | None = None
    mark: Literal["", "unchecked", "anyway", "old-rules"] = ""
    saved_at: Timestamp | None = None


class Seat(Record, kw_only=True):
    player: UUID
    number: Index
    side: Index
    position: Index
    start: Annotated[int, Meta(ge=-MAX_START_TOTAL, le=MAX_START_TOTAL)] = 0
    left: bool = False


class Activity(Record, kw_only=True):
    kind: Literal["saved", "corrected", "deleted", "rules", "seats", "ended"]
    at: Timestamp
    event: Event | None = None
    text: Annotated[str, Meta(max_length=4 * limits.MAX_NOTE_LENGTH)] = ""
    undone: bool = False


class Game(Record, kw_only=True):
    uid: UUID
    series: UUID
    options: dict[str, Any]
    earlier_options: Annotated[list[RulesPeriod], Meta(max_length=limits.MAX_RULE_PERIODS)] = []
    chosen_options: dict[str, Any] | None = None
    started_at: Timestamp
    changed_at: Timestamp
    seats: Annotated[list[Seat], Meta(min_length=limits.MIN_PLAYERS, max_length=limits.MAX_SEATS)]
    rounds: Annotated[list[Round], Meta(max_length=MAX_ROUND_VERSIONS)]
    alternatives: list[Alternative] = []
    activities: list[Activity] = []
    note: Annotated[str, Meta(max_length=limits.MAX_NOTE_LENGTH)] = ""
    imported: bool = False
    ended_early: bool = False
    finished_at: Timestamp | None = None
    deleted_at: Timestamp | None = None


class Player(Record, kw_only=True):
    uid: UUID
    name: Name
    retired: bool = False
    by_points: bool = False
    colour: Annotated[int, Meta(ge=0, lt=len(COLOURS))] | None = None
    emoji: Annotated[str, Meta(pattern=f"^[{''.join(EMOJIS)}]\\Z")] | None = None


class HouseRules(Record, kw_only=True):
    name: Name
    choices: dict[str, Any]  # from `rummy.Recipe.to_dict`


class Season(Record, kw_only=True):
    uid: UUID
    name: Name
    first_day: date
    last_day: date | None = None
    time_zone: Annotated[str, Meta(max_length=64)]
    deleted_at: Timestamp | None = None


class Payment(Record, kw_only=True):
    uid: UUID
    payer: UUID
    payee: UUID
    hundredths: int
    currency: Annotated[str, Meta(pattern=r"^([A-Z]{3})?\Z")] = ""
    paid_at: Timestamp
    undone_at: Timestamp | None = None


class Header(Record, kw_only=True):
    """Every field of an export except `games`, which are written and read one at a time."""

    format: str
    version: int
    name: ShortText = ""
    rules_note: Annotated[str, Meta(max_length=limits.MAX_NOTE_LENGTH)] = ""
    players: list[Player]
    house_rules: list[HouseRules] = []
    seasons: list[Season] = []
    payments: list[Payment] = []


def get_field_values(source: object, record_type: type[Struct], **overrides: Any) -> dict[str, Any]:
    """Returns `overrides`, and the attribute of `source` for each other field of `record_type`."""
    names = record_type.__struct_fields__
    return {name: getattr(source, name) for name in names if name not in overrides} | overrides
