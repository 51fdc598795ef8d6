"""Fills the database of a server of either version. `Version.seed` runs the `seed_` functions.

`services` is `benchmarks.services` or its counterpart for the release.
"""

from copy import copy
from datetime import timedelta
from itertools import batched
from random import Random
from uuid import uuid4

from django.utils import timezone

from rummy import Rules
from scorekeeper.models import Game, Seat, Summary
from scorekeeper.models.links import invitation_link, watch_link

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Edie", "Femi", "Gran", "Hugo", "Ines", "Jo")
MAX_SIMULATED_GAMES = 20
HISTORY_DURATION = timedelta(days=3650)
BATCH_SIZE = 1000


def simulate_game(services, group, rng, rules, round_count=None):
    game = services.start_game(group, rng.sample(NAMES, 4), rules)
    while not game.finished_at and game.rounds_played != round_count:
        services.play_round(game, rng)
    return game


def copy_games(services, originals, players, copy_count, rng):
    """Copies `originals` in turn, for random `players`. The copies have no rounds, which no list reads."""
    templates = [
        (game, services.decode_results(game.summary.results), list(game.seats.order_by("pk")))
        for game in originals
    ]
    for indexes in batched(range(copy_count), BATCH_SIZE, strict=False):
        sources = [templates[index % len(templates)] for index in indexes]
        games = Game.objects.bulk_create(
            build_game_copy(original, HISTORY_DURATION * (1 - index / copy_count))
            for index, (original, _, _) in zip(indexes, sources, strict=True)
        )
        summaries, seats = [], []
        for game, (original, results, original_seats) in zip(games, sources, strict=True):
            player_ids = [player.pk for player in rng.sample(players, len(results))]
            new_results = [
                result._replace(game=game.pk, player=player_id)
                for result, player_id in zip(results, player_ids, strict=True)
            ]
            summaries.append(services.build_summary(game, original.summary.rules, new_results))
            for seat, player_id in zip(map(copy, original_seats), player_ids, strict=True):
                seat.pk, seat.game_id, seat.player_id = None, game.pk, player_id
                seats.append(seat)
        Summary.objects.bulk_create(summaries)
        Seat.objects.bulk_create(seats)


def build_game_copy(original, age):
    game = copy(original)
    game.pk, game.uid, game.series = None, uuid4(), uuid4()
    game.invitation, game.watch_link, game.screen_link = invitation_link(), watch_link(), watch_link()
    game.started_at = game.finished_at = game.changed_at = timezone.now() - age
    return game


def describe_open_round(game):
    return {
        "round_id": game.rounds.get(status="open").pk,
        "seat_ids": [seat.pk for seat in game.seats.order_by("position")],
    }


def seed_group(services, game_count, round_count, random_seed=None):
    """Creates a group of `game_count` games. The latest is unfinished, after `round_count` rounds."""
    rng, group = Random(random_seed), services.create_group()
    with services.write_transaction():
        players = [services.create_player(group, name) for name in NAMES]
        originals = [
            simulate_game(services, group, rng, Rules(stake=1, teams=0 if index % 4 else 2))
            for index in range(min(MAX_SIMULATED_GAMES, game_count - 1))
        ]
        copy_games(services, originals, players, game_count - len(originals) - 1, rng)
        game = simulate_game(services, group, rng, Rules(target=100_000), round_count)
    return {
        "link": group.link,
        "invitation": game.invitation,
        "watch_link": game.watch_link,
        "game_id": game.pk,
        "player_id": players[0].pk,
        "finished_game_id": originals[-1].pk,
        **describe_open_round(game),
    }


def seed_players(services, player_count):
    """Creates a group of `player_count` players, four to a game, and returns its link."""
    group = services.create_group()
    with services.write_transaction():
        for numbers in batched(range(player_count), 4, strict=True):
            services.start_game(group, [f"Player {number}" for number in numbers], Rules())
    return group.link


def seed_games(services, game_count):
    """Starts `game_count` four-player games, each in a group of its own."""
    with services.write_transaction():
        games = [services.start_game(None, NAMES[:4], Rules()) for _ in range(game_count)]
    return [{"path": f"/{game.invitation}/games/{game.pk}/"} | describe_open_round(game) for game in games]
