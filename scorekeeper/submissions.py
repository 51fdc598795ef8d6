"""The protocol for rounds and rematches that a client queued while the server was unreachable.

A client submits one item at a time, in order. static/js/game/offline/types.js declares the same fields.
"""

from typing import Annotated, Literal

from msgspec import Meta

from scorekeeper import limits
from scorekeeper.operations import CardCode, EntryContent, Points, RowId, Token, TypedText, Value, Version

type Positions = Annotated[tuple[RowId, ...], Meta(max_length=limits.MAX_ROUNDS)]
type Answer = tuple[RowId, CardCode, Annotated[int, Meta(ge=0, le=3)], Points]  # seat, card, copy, points


class QueuedEntry(Value, frozen=True):
    seat: RowId
    content: EntryContent
    typed: Annotated[tuple[TypedText, ...], Meta(max_length=limits.MAX_TYPED_TEXTS)] = ()
    base: Version = ""  # the server's version that the user saw, which this entry may replace


class Cursor(Value, frozen=True):
    """Identifies the saved rounds that the client has not seen, any of which may be the submitted round."""

    first_round: RowId | None = None  # the open round when the queue began; None for the start of the game
    matched: Positions = ()  # rounds that earlier submissions were saved as, or found to be
    distinct: Positions = ()  # rounds that the user declared different from an earlier submission


class Resolution(Value, frozen=True):
    """The user's answer to a conflict with the version `round`."""

    kind: Literal["replace", "append", "merge"]
    round: RowId


class RoundSubmission(Value, frozen=True):
    id: Token  # changes whenever the entries do
    client: Token
    entries: Annotated[tuple[QueuedEntry, ...], Meta(min_length=1, max_length=limits.MAX_PLAYERS)]
    cursor: Cursor = Cursor()
    corrects: RowId | None = None  # the saved round that the user edited, in the version that they saw
    answers: Annotated[tuple[Answer, ...], Meta(max_length=limits.MAX_CARDS)] = ()
    accepts_warnings: bool = False  # the user has seen the warnings about every entry without `typed`
    omits_absent: bool = False  # the user has agreed to leave out the players who are not in the round
    resolution: Resolution | None = None
    # The entry versions that this round had before the user edited it, which the server may have received.
    earlier_versions: Annotated[tuple[Token, ...], Meta(max_length=limits.MAX_OPERATIONS_PER_REQUEST)] = ()
    retracts: bool = False  # the user undid or deleted the round, so remove whatever has `earlier_versions`
    # Operations that this submission replaces. A delayed request may still deliver them.
    superseded: Annotated[tuple[Token, ...], Meta(max_length=limits.MAX_OPERATIONS_PER_REQUEST)] = ()


class RematchSubmission(Value, frozen=True):
    ends_game: bool = False  # the user has agreed to end a game that is still running


class BaseOutcome(Value, frozen=True, tag_field="kind"):
    pass


class SideScore(Value, frozen=True):
    name: str
    seats: list[int]
    score: int


class Saved(BaseOutcome, frozen=True, tag="saved"):
    """The round is on the sheet. `scores` is empty if it has been deleted since."""

    position: int
    number: int
    scores: list[SideScore]
    remarks: list[str]  # one for each answer that the legal reading contradicts


class Retracted(BaseOutcome, frozen=True, tag="retracted"):
    pass


class InReview(BaseOutcome, frozen=True, tag="in-review"):
    """The entries are in the unsaved `round`, whose review shows why it cannot be saved yet."""

    round: int
    number: int


class Conflict(BaseOutcome, frozen=True, tag="conflict"):
    """Another client has entered `round` differently. Both versions are HTML."""

    round: int
    position: int
    number: int
    is_saved: bool
    server_version: str
    client_version: str


class PlayersAbsent(BaseOutcome, frozen=True, tag="players-absent"):
    seats: list[int]


class GameOver(BaseOutcome, frozen=True, tag="game-over"):
    round_count: int


class GameRunning(BaseOutcome, frozen=True, tag="game-running"):
    round_count: int


class Refused(BaseOutcome, frozen=True, tag="refused"):
    reason: str  # an `operations.RejectionReason`


class RematchStarted(BaseOutcome, frozen=True, tag="rematch-started"):
    url: str
    storage_key: str
    seats: dict[int, int]  # the rematch's seat for each seat of the finished game


type Outcome = (
    Saved
    | Retracted
    | InReview
    | Conflict
    | PlayersAbsent
    | GameOver
    | GameRunning
    | Refused
    | RematchStarted
)
