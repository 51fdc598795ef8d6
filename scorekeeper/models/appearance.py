"""The colour and emoji that identify a player. A seat has its player's, unless another seat has them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import batched
from typing import Any, Protocol

from django.db import models

from scorekeeper import limits

COLOURS = range(limits.MAX_PLAYERS)  # the CSS classes c0 to c7
# Single code points from Unicode 9 or earlier, which every supported browser draws. Defaults come first.
EMOJIS = tuple("🦊🐼🐸🦉🐳🦁🐝🐙🦄🐢🐧🐱🐶🐰🦋🐞🌻🌵🍀🍄🍓🍋🍒🍩🚀🎸🎩👑💎🌈🔥🎲")
IDS_PER_QUERY = 500


class Appearance(models.Model):
    colour = models.PositiveSmallIntegerField(default=0)
    emoji = models.CharField(max_length=8, default=EMOJIS[0])

    class Meta:
        abstract = True


class HasAppearance(Protocol):
    """Also matches the historical models of a migration."""

    colour: int
    emoji: str


class HasPlayer(HasAppearance, Protocol):
    left: bool

    @property
    def player(self) -> HasAppearance: ...


class AppearanceCounter:
    """Counts the colours and emojis in use, and hands out the least used ones."""

    def __init__(self, owners: Iterable[HasAppearance] = ()) -> None:
        self.colours: Counter[int] = Counter()
        self.emojis: Counter[str] = Counter()
        for owner in owners:
            self.add_owner(owner)

    def add_owner(self, owner: HasAppearance) -> None:
        self.colours[owner.colour] += 1
        self.emojis[owner.emoji] += 1

    def assign_default(self, player: HasAppearance) -> None:
        player.colour = min(COLOURS, key=self.colours.__getitem__)
        player.emoji = min(EMOJIS, key=self.emojis.__getitem__)
        self.add_owner(player)


def assign_seat_appearances(seats: Sequence[HasPlayer]) -> None:
    """Sets the fields of one game's `seats`, which are in order of creation. An earlier seat has priority."""
    if len(seats) > len(COLOURS):
        seats = sorted(seats, key=lambda seat: seat.left)  # only a seat that was left may repeat a colour
    colours = _resolve_clashes([seat.player.colour for seat in seats[: len(COLOURS)]], COLOURS)
    colours += [seat.player.colour for seat in seats[len(COLOURS) :]]
    emojis = _resolve_clashes([seat.player.emoji for seat in seats], EMOJIS)
    for seat, colour, emoji in zip(seats, colours, emojis, strict=True):
        seat.colour, seat.emoji = colour, emoji


def store_appearances(queryset: models.QuerySet[Any], rows: Iterable[Any]) -> None:
    """Writes the appearances of `rows`, with one statement for all that have the same."""
    ids_by_appearance = defaultdict(list)
    for row in rows:
        ids_by_appearance[row.colour, row.emoji].append(row.pk)
    for (colour, emoji), row_ids in ids_by_appearance.items():
        for batch in batched(row_ids, IDS_PER_QUERY, strict=False):
            queryset.filter(pk__in=batch).update(colour=colour, emoji=emoji)


def _resolve_clashes[T](preferred: Sequence[T], choices: Sequence[T]) -> list[T]:
    """A replacement is the least used of `choices`, so that it displaces no later preference."""
    if len(set(preferred)) == len(preferred):
        return list(preferred)
    counts = Counter(preferred)
    values: list[T] = []
    for preference in preferred:
        value = min(choices, key=counts.__getitem__) if preference in values else preference
        counts[value] += 1
        values.append(value)
    return values
