from datetime import datetime
from fractions import Fraction

import pytest
from django.utils import timezone

from scorekeeper.models import Game
from scorekeeper.selectors.season_table import load_season_table
from scorekeeper.services import history, seats
from tests.game_driver import GameDriver
from tests.ledger_driver import add_season, list_table_rows

pytestmark = pytest.mark.django_db


def list_points(driver):
    return {name: points for _rank, name, points in list_table_rows(add_season(driver.group))}


def play_games(*games, **options):
    """Each of `games` maps names to the scores of its only round. Returns the group's season."""
    group = None
    for scores in games:
        group = (
            GameDriver(*scores, group=group, deals=1, ties="shared", **options).play(*scores.values()).group
        )
    return add_season(group)


@pytest.mark.parametrize("player_count", range(2, 9))
def test_points_are_evenly_spaced_from_ten_to_zero(player_count):
    names = "ABCDEFGH"[:player_count]
    season = play_games({name: 100 - index for index, name in enumerate(names)})
    expected = [Fraction(10 * index, player_count - 1) for index in reversed(range(player_count))]
    assert [points for _rank, _name, points in list_table_rows(season)] == expected


def test_tied_players_split_their_points_and_share_a_rank():
    season = play_games({"Ann": 90, "Cy": 50, "Ben": 50, "Di": 10})
    assert list_table_rows(season) == [(1, "Ann", 10), (2, "Ben", 5), (2, "Cy", 5), (4, "Di", 0)]


def test_a_shared_win_is_a_win_for_each():
    rows = load_season_table(play_games({"Ann": 90, "Ben": 90, "Cy": 10})).rows
    assert [(result.points, result.win_count) for _rank, result in rows] == [(7.5, 1), (7.5, 1), (0, 0)]


def test_partners_each_get_the_points_of_their_team():
    driver = GameDriver(*"ABCDEF", teams=3).play(300, 100, 10, 200, 100, 10)
    assert list_points(driver) == {"A": 10, "D": 10, "B": 5, "E": 5, "C": 0, "F": 0}


def test_wins_decide_between_equal_points():
    season = play_games({"Ann": 30, "Ben": 29, "Cy": 0}, {"Ann": -50, "Ben": 80, "Di": 90})
    assert list_table_rows(season)[:3] == [(1, "Di", 10), (2, "Ann", 10), (3, "Ben", 10)]


def test_thirds_add_up_exactly():
    game = {"Di": 9, "Cy": 8, "Ben": 7, "Ed": 6}
    season = play_games(game, game, game, {"Ann": 1, "Ed": 0})
    assert list_table_rows(season)[2:4] == [(3, "Ann", 10), (4, "Ben", 10)]


def test_the_average_round_decides_between_equal_points_and_wins():
    season = play_games({"Ann": 50, "Ben": 40}, {"Ann": 10, "Ben": 21})
    assert list_table_rows(season) == [(1, "Ben", 10), (2, "Ann", 10)]


def test_a_player_who_left_has_no_result_and_is_no_opponent():
    driver = GameDriver("Ann", "Ben", "Cy", "Di").play(10, 20, 400, 5)
    seats.leave_game(game_id=driver.id, seat_id=driver.seats[2])
    assert list_points(driver.play(500, 0, 0)) == {"Ann": 10, "Ben": 5, "Di": 0}


def test_unfinished_deleted_and_foreign_games_do_not_count():
    driver = GameDriver().play(10, 20)
    history.delete_game(game=GameDriver(group=driver.group).play(500, 0).game)
    GameDriver().play(500, 0)
    assert list_points(driver) == {}


@pytest.mark.parametrize(
    ("started_at", "expected_count"),
    [
        ("2026-03-01T04:59-05:00", 0),
        ("2026-03-01T05:00-05:00", 1),
        ("2026-04-01T04:59-04:00", 1),
        ("2026-04-01T05:00-04:00", 0),
    ],
)
def test_a_day_lasts_until_five_in_the_seasons_time_zone(started_at, expected_count):
    driver = GameDriver().play(500, 0)
    Game.objects.update(started_at=datetime.fromisoformat(started_at))
    with timezone.override("America/New_York"):
        season = add_season(driver.group, "March", "2026-03-01", "2026-03-31")
    with timezone.override("Asia/Tokyo"):
        assert load_season_table(season).game_count == expected_count


def test_a_game_counts_in_each_overlapping_season():
    group = GameDriver().play(500, 0).group
    seasons = [add_season(group, "Open"), add_season(group, "Long", "2001-01-01", "2999-12-31")]
    assert [load_season_table(season).game_count for season in seasons] == [1, 1]
