"""Builds evenings of several games."""

from datetime import UTC, datetime, timedelta

from scorekeeper.models import Game
from scorekeeper.services.games import start_rematch
from tests.game_driver import GameDriver

PAST_EVENING = datetime(2025, 3, 7, 20, tzinfo=UTC)


def create_rematch(driver):
    return GameDriver(game=start_rematch(game_id=driver.id))


def play_series(*final_scores, names=("Ann", "Ben"), **options):
    """Returns the drivers of a game and its rematches, each with one round of `final_scores`."""
    drivers = [GameDriver(*names, **options).play(*final_scores[0])]
    for scores in final_scores[1:]:
        drivers.append(create_rematch(drivers[-1]).play(*scores))
    return drivers


def set_finish_time(driver, finished_at):
    Game.objects.filter(pk=driver.id).update(
        started_at=finished_at - timedelta(minutes=30), finished_at=finished_at
    )
