"""Keeps each seat's colour and emoji equal to its player's, and distinct within its game."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import QuerySet

from scorekeeper.db.transactions import write_transaction
from scorekeeper.models import Game, Player, Seat
from scorekeeper.models.appearance import assign_seat_appearances, store_appearances
from scorekeeper.services.notifications import refresh_scoreboards


@dataclass(slots=True)
class _Seat:
    """Thousands of model instances would hold the write lock for half a second."""

    player: Player
    left: bool
    colour: int = 0
    emoji: str = ""


class _SeatAppearance(NamedTuple):
    pk: int
    colour: int
    emoji: str


def update_appearances(*, games: QuerySet[Game]) -> None:
    """Stores the appearances of the seats of `games`. Requires a write transaction."""
    seats = Seat.objects.filter(game__in=games)
    players = Player.objects.filter(pk__in=seats.values("player")).in_bulk()

    @cache  # thousands of games have few distinct sets of players
    def list_appearances(occupants: tuple[tuple[int, bool], ...]) -> list[tuple[int, str]]:
        game_seats = [_Seat(players[player_id], left) for player_id, left in occupants]
        assign_seat_appearances(game_seats)
        return [(seat.colour, seat.emoji) for seat in game_seats]

    changed_seats = []
    rows = seats.order_by("game", "pk").values_list("game", "player", "left", "pk", "colour", "emoji")
    for _game_id, grouped_rows in groupby(rows, itemgetter(0)):
        game_rows = list(grouped_rows)
        appearances = list_appearances(tuple(row[1:3] for row in game_rows))
        for row, appearance in zip(game_rows, appearances, strict=True):
            if row[4:] != appearance:
                changed_seats.append(_SeatAppearance(row[3], *appearance))
    store_appearances(Seat.objects.all(), changed_seats)


def choose_appearance(*, player: Player, colour: int, emoji: str) -> None:
    """Changes the appearance of `player` in all games."""
    with write_transaction(player.group_id):
        games = Game.objects.filter(pk__in=player.seats.values("game"))
        refresh_scoreboards(games)
        Player.objects.filter(pk=player.pk).update(colour=colour, emoji=emoji)
        update_appearances(games=games)
    player.colour, player.emoji = colour, emoji
