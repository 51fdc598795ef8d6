"""The correspondence between the seats of a game and those of its rematch."""

from scorekeeper.models import Game


def map_rematch_seats(game: Game, rematch: Game) -> dict[int, int]:
    """Maps each seat id of `game` to the id of the same player's seat in `rematch`, if there is one."""
    seat_ids = dict(rematch.seats.values_list("player_id", "pk"))
    return {
        seat_id: seat_ids[player_id]
        for seat_id, player_id in game.seats.values_list("pk", "player_id")
        if player_id in seat_ids
    }
