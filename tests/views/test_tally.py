"""The line "Game 2 tonight · Ann 1, Ben 0"."""

from datetime import timedelta

import pytest
from django.utils import timezone

from scorekeeper.models import Group
from scorekeeper.services.history import delete_game
from scorekeeper.services.undo import undo_activity
from scorekeeper.transfer.score_sheets.application import SheetGame, SheetRound
from scorekeeper.transfer.score_sheets.storage import import_sheet
from tests.evening_games import PAST_EVENING, create_rematch, play_series, set_finish_time
from tests.game_driver import GameDriver
from tests.page_text import get_page_text

FOUR = ("Ann", "Ben", "Cleo", "Dan")


def get_board_text(client, driver, link=None):
    return get_page_text(client, driver.url("board", link=link))


def test_a_first_game_has_no_tally(client):
    assert "tonight" not in get_board_text(client, GameDriver().play(500, 0))


def test_a_rematch_shows_the_wins_so_far(client):
    rematch = create_rematch(GameDriver().play(0, 500))
    assert "Game 2 tonight · Ben 1, Ann 0" in get_board_text(client, rematch)


def test_a_finished_game_counts_its_own_win(client):
    assert "Game 2 tonight · Ann 2, Ben 0" in get_board_text(client, play_series((500, 0), (500, 0))[-1])


def test_an_earlier_game_shows_the_tally_at_its_end(client):
    second = play_series((500, 0), (500, 0), (0, 500))[1]
    assert "Game 2 tonight · Ann 2, Ben 0" in get_board_text(client, second)


def test_an_undone_win_is_not_counted(client):
    second = play_series((500, 0), (500, 0))[-1]
    undo_activity(game_id=second.id, activity_id=second.last_activity.pk)
    assert "Game 2 tonight · Ann 1, Ben 0" in get_board_text(client, second)


def test_a_deleted_game_is_not_counted(client):
    first, _second, third = play_series((500, 0), (0, 500), (0, 500))
    delete_game(game=first.game)
    assert "Game 2 tonight · Ben 2, Ann 0" in get_board_text(client, third)


def test_a_rematch_on_another_day_has_no_tally(client):
    first = GameDriver().play(500, 0)
    set_finish_time(first, PAST_EVENING)
    assert "Game 2" not in get_board_text(client, create_rematch(first))


@pytest.mark.parametrize(
    ("zone", "hours_later", "is_same_evening"),
    [("UTC", 8.9, True), ("UTC", 9, False), ("America/New_York", 9, True), ("Asia/Dubai", 5, False)],
)
def test_an_evening_ends_at_five_in_the_clients_time_zone(client, zone, hours_later, is_same_evening):
    first, second = play_series((500, 0), (0, 500))
    set_finish_time(first, PAST_EVENING)
    set_finish_time(second, PAST_EVENING + timedelta(hours=hours_later))
    client.cookies["tz"] = zone
    assert ("Game 2 on 7 Mar 2025 · Ann 1, Ben 1" in get_board_text(client, second)) == is_same_evening


def test_a_new_game_with_another_player_continues_the_evening(client):
    first = GameDriver().play(500, 0)
    second = GameDriver("Ann", "Ben", "Cleo", group=first.group)
    assert "Game 2 tonight · Ann 1, Ben 0, Cleo 0" in get_board_text(client, second)


@pytest.mark.parametrize("names", [("Cleo", "Dan"), ("Ann", "Cleo")])
def test_another_table_has_its_own_evening(client, names):
    first = GameDriver().play(500, 0)
    assert "tonight" not in get_board_text(client, GameDriver(*names, group=first.group))


def test_games_from_a_score_sheet_are_not_counted(client):
    rounds = (SheetRound((500, 0), timezone.now()),)
    import_sheet(games=[SheetGame(("Ann", "Ben"), rounds)], group=None, target=500, over=True)
    assert "tonight" not in get_board_text(client, GameDriver(group=Group.objects.get()))


def test_an_abandoned_game_is_not_counted(client):
    abandoned = GameDriver().play(10, 0)
    assert "tonight" not in get_board_text(client, GameDriver(group=abandoned.group))


def test_partners_share_one_count(client):
    first = GameDriver(*FOUR, teams=2).play(300, 0, 200, 0)
    assert "Game 2 tonight · Ann & Cleo 1, Ben & Dan 0" in get_board_text(client, create_rematch(first))


def test_players_who_change_partners_are_counted_separately(client):
    first = GameDriver(*FOUR, teams=2).play(300, 0, 200, 0)
    second = GameDriver("Ann", "Cleo", "Ben", "Dan", teams=2, group=first.group)
    assert "Game 2 tonight · Ann 1, Cleo 1, Ben 0, Dan 0" in get_board_text(client, second)


def test_a_shared_win_counts_for_each_winner(client):
    first = GameDriver("Ann", "Ben", "Cleo").play(50, 50, 0)
    client.post(first.url("end_game"))
    assert "Game 2 tonight · Ann 1, Ben 1, Cleo 0" in get_board_text(client, create_rematch(first))


def test_a_large_table_lists_only_its_winners(client):
    first = GameDriver(*FOUR, "Eve").play(0, 500, 0, 0, 0)
    assert "Game 2 tonight · Ben 1 Ann" in get_board_text(client, create_rematch(first))


def test_a_guest_sees_the_tally_from_their_invitation_on(client):
    _first, second, third = play_series((500, 0), (0, 500), (0, 500))
    assert "Since you joined · Ben 2, Ann 0" in get_board_text(client, third, second.game.invitation)


def test_a_guest_who_has_seen_the_whole_evening_gets_the_games_number(client):
    first, second, third = play_series((500, 0), (0, 500), (0, 500))
    set_finish_time(first, PAST_EVENING)
    assert "Game 2 tonight · Ben 2, Ann 0" in get_board_text(client, third, second.game.invitation)


@pytest.mark.parametrize("kind", ["invitation", "screen_link", "watch_link"])
def test_a_games_link_shows_no_earlier_game(client, kind):
    second = play_series((500, 0), (0, 500))[-1]
    assert "tonight" not in get_board_text(client, second, getattr(second.game, kind))


def test_the_screen_counts_no_win_from_another_day(client):
    first = GameDriver().play(500, 0)
    set_finish_time(first, PAST_EVENING)
    create_rematch(first)
    assert "1 win" not in get_page_text(client, f"/{first.game.screen_link}/")


def test_home_shows_the_tally_with_the_last_result(client):
    second = play_series((500, 0), (0, 500))[-1]
    assert "Game 2 tonight · Ann 1, Ben 1 See the result" in get_page_text(client, second.group_url("link"))
