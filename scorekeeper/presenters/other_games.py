"""The remark on seating someone who is in another running game, for seats/other_games.html."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from scorekeeper.formatting import format_list
from scorekeeper.models import Game, Player, Seat
from scorekeeper.presenters.history import build_totals
from scorekeeper.selectors.groups import RunningGame


@dataclass(frozen=True)
class OtherGame:
    game: Game
    url: str
    title: str
    players: list[Player]  # those for whom this is the most recently played running game


def format_game_title(seats: Iterable[Seat]) -> str:
    """Names the playing sides in seating order, so that the title does not change with the lead."""
    sides = sorted(build_totals(list(seats)).sides, key=lambda side: side.seats[0].position)
    return format_list(side.name for side in sides if not side.has_left)


def list_other_games(running_games: Iterable[RunningGame]) -> list[OtherGame]:
    """`running_games` must have the most recently changed first."""
    other_games = []
    listed_ids: set[int] = set()
    for running in running_games:
        players = [seat.player for seat in running.seats if not (seat.left or seat.player_id in listed_ids)]
        listed_ids.update(player.pk for player in players)
        if players:
            url = reverse("game", args=[running.link, running.game.pk])
            other_games.append(OtherGame(running.game, url, format_game_title(running.seats), players))
    return other_games
