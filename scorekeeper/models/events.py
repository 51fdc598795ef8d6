"""What an `Activity` records: a type and its parameters. Names are those that players had at the time."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from scorekeeper import limits

# Bounds what an imported export can store. It is wide enough for the names of a whole team.
type Name = Annotated[str, Meta(max_length=limits.MAX_NOTE_LENGTH)]


class _Stored(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class _Event(_Stored, frozen=True, tag_field="type"):
    kind: ClassVar[str]  # the value of `Activity.kind`


class RoundSaved(_Event, frozen=True, tag="round-saved"):
    kind = "saved"
    number: int
    went_out: Name | None  # a name; empty if nobody went out, and None if the entries do not say


class ScoreChange(_Stored, frozen=True):
    name: Name
    before: int | None
    after: int | None


class RoundCorrected(_Event, frozen=True, tag="round-corrected"):
    kind = "corrected"
    number: int
    changes: tuple[ScoreChange, ...]


class RoundDeleted(_Event, frozen=True, tag="round-deleted"):
    kind = "deleted"
    number: int


class RulesChanged(_Event, frozen=True, tag="rules-changed"):
    kind = "rules"
    options: dict[str, int | str | bool | None]  # the new value of each option that changed
    rescored_rounds: tuple[int, ...]
    first_round: int | None = None  # the number of the first round with these rules; None for all


class PlayerRenamed(_Event, frozen=True, tag="player-renamed"):
    kind = "seats"
    old_name: Name
    new_name: Name


class PlayerMoved(_Event, frozen=True, tag="player-moved"):
    kind = "seats"
    name: Name
    neighbour: Name


class DealerChosen(_Event, frozen=True, tag="dealer-chosen"):
    kind = "seats"
    name: Name
    round_number: int


class PackChange(_Stored, frozen=True):
    decks: int
    jokers: int
    kept: bool  # the pack stays, although the new number of players would have a smaller one


class _PlayerCountChanged(_Event, frozen=True):
    kind = "seats"
    name: Name
    total: int
    pack: PackChange | None = None


class PlayerJoined(_PlayerCountChanged, frozen=True, tag="player-joined"):
    pass


class PlayerLeft(_PlayerCountChanged, frozen=True, tag="player-left"):
    pass


class PlayerReturned(_PlayerCountChanged, frozen=True, tag="player-returned"):
    pass


class SeatTakenOver(_Event, frozen=True, tag="seat-taken-over"):
    kind = "seats"
    name: Name
    previous_name: Name


class GameEnded(_Event, frozen=True, tag="game-ended"):
    kind = "ended"
    round_count: int
    early: bool = True  # false for a game with no end


class GameResumed(_Event, frozen=True, tag="game-resumed"):
    kind = "ended"


type Event = (
    RoundSaved
    | RoundCorrected
    | RoundDeleted
    | RulesChanged
    | PlayerRenamed
    | PlayerMoved
    | DealerChosen
    | PlayerJoined
    | PlayerLeft
    | PlayerReturned
    | SeatTakenOver
    | GameEnded
    | GameResumed
)
