import pytest

from scorekeeper.models import Game
from scorekeeper.services import games, history
from scorekeeper.views.access import resolve_link
from tests.game_driver import GameDriver

pytestmark = pytest.mark.django_db


def play_series(game_count, group=None):
    drivers = [GameDriver(group=group).play(500, 0)]
    while len(drivers) < game_count:
        drivers.append(GameDriver(game=games.start_rematch(game_id=drivers[-1].id)).play(500, 0))
    return [driver.game for driver in drivers]


@pytest.mark.parametrize("deleted_index", [0, 1, 2])
def test_one_game_is_selected_exactly_if_the_link_lists_it(deleted_index):
    series = play_series(4)
    play_series(2, group=series[0].group)
    play_series(1)
    history.delete_game(game=series[deleted_index])
    links = [series[0].group.link, series[1].invitation, series[1].screen_link, series[3].watch_link]
    game_ids = list(Game.objects.order_by("pk").values_list("pk", flat=True))
    for access in map(resolve_link, links):
        selected = [game for game_id in game_ids for game in access.select_game(game_id)]
        assert selected == list(access.games.order_by("pk"))
