"""A group that uses most features, and the text of its pages."""

from django.test import Client
from django.urls import reverse

import rummy
from scorekeeper.services import groups, history, players, rounds, seasons, seats
from scorekeeper.services.payments import undo_payment
from tests.game_driver import GameDriver
from tests.ledger_driver import add_payment, add_season
from tests.page_text import get_page_text


def create_sample_group():
    first = GameDriver("Zoë", "李明", "Ann", stake=1, currency="EUR", jokers=2)
    group, (zoe, ming, _) = first.group, first.seats
    first.put(0, ("Ah 2h 3h 4h As Ac Ad", "")).put(1, ("9s JK Js", "Ks"), adjustment=-20, note="peeked")
    first.put(2, ("5h", "JK")).press(">1 point<")
    first.save()
    seats.join_game(game_id=first.id, name="Di", start_total=30, after_id=zoe)
    first.play("30+15-8", 0, 200, -15).play(1, 2, 3, 4)
    rounds.delete_round(game_id=first.id, position=3)
    seats.leave_game(game_id=first.id, seat_id=ming)
    first.play(400, 10, 20)
    rounds.start_correction(game_id=first.id, position=4)
    first.play(410, 10, 20)
    history.write_note(game_id=first.id, note="At Gran's\nwith cake")

    teams = GameDriver("Ann", "Ben", "Cy", "Di", group=group, preset="two-deals", teams=2).play(
        10, 20, 30, 40
    )
    seats.take_over_seat(game_id=teams.id, seat_id=teams.seats[2], name="Ed")
    teams.play(5, 6, 7, 8)
    seats.end_game(game_id=GameDriver("Ann", "Ben", group=group).play(60, 70).id)
    history.delete_game(game=GameDriver("Ann", "Cy", group=group).play(500, 1).game)
    running_game = GameDriver("Ben", "Di", group=group, preset="classic").play(15, 25)
    running_game.put(0, ("4c 5c 6c", "Kd"), done=False)

    groups.rename_group(group=group, name="Fridays")
    groups.save_house_rules(
        group=group, name="Gran's", recipe=rummy.Recipe("classic", ("jokers",), {"target": 250})
    )
    add_season(group, "Fridays")
    seasons.delete_season(season=add_season(group, "Gran", "2020-01-01", "2020-12-31"))
    add_payment(group, "Ann", "Zoë", 150, "EUR")
    undo_payment(payment=add_payment(group, "Di", "Zoë", 20, "EUR"))
    players.retire_player(player=group.players.get(name="Cy"), retired=True)
    return first.group


def collect_page_texts(group):
    """Returns the text of the group's own pages, and of each player's and game's pages."""
    names = ("history", "statistics", "seasons", "money", "winnings", "settings")
    paths = [reverse(name, args=[group.link]) for name in names]
    paths += [reverse("player", args=[group.link, player.pk]) for player in group.players.order_by("key")]
    for game in group.games.active().order_by("started_at"):
        paths += [reverse(name, args=[group.link, game.pk]) for name in ("story", "rules")]
    return [get_page_text(Client(), path) for path in paths]
