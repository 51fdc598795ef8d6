"""Several running games in one group: on Home, and when someone is seated twice."""

import re

from scorekeeper.models import Game
from scorekeeper.services.history import delete_game
from tests.game_driver import GameDriver
from tests.page_text import get_page_text, submit_form


def list_remarked_names(client, url):
    return re.findall(r'data-name="(.*?)"', client.get(url).text)


def test_home_names_each_running_game_by_its_players(client):
    first = GameDriver().play(0, 40)
    GameDriver("Cleo", "Dan", "Eve", "Finn", teams=2, group=first.group)
    text = get_page_text(client, first.group_url("link"))
    assert "Ann and Ben Unfinished game" in text
    assert "Cleo & Eve and Dan & Finn Unfinished game" in text


def test_home_lists_every_table_that_has_played_this_evening(client):
    first = GameDriver().play(0, 40)
    for index in range(4):
        GameDriver(f"A{index}", f"B{index}", group=first.group).play(5, 0)
    assert get_page_text(client, first.group_url("link")).count("Resume") == 5


def test_a_game_at_another_table_does_not_hide_the_last_result(client):
    first = GameDriver().play(500, 0)
    GameDriver("Cleo", "Dan", group=first.group)
    assert "Ann won" in get_page_text(client, first.group_url("link"))


def test_play_again_twice_starts_one_game_with_the_same_players_and_rules(client):
    first = GameDriver(jokers=2, target=250).play(300, 0)
    assert client.post(first.url("rematch")).url == client.post(first.url("rematch")).url
    (rematch,) = Game.objects.exclude(pk=first.id)
    assert (list(map(str, rematch.seats.all())), rematch.rules) == (["Ann", "Ben"], first.game.rules)


def test_the_new_game_form_remarks_on_each_player_of_a_running_game_once(client):
    first = GameDriver()
    GameDriver("Ben", "Cleo", group=first.group)
    assert list_remarked_names(client, first.group_url("link")) == ["Ben", "Cleo", "Ann"]


def test_finished_and_deleted_games_are_not_remarked_on(client):
    first = GameDriver().play(500, 0)
    delete_game(game=GameDriver("Cleo", "Dan", group=first.group).game)
    assert list_remarked_names(client, first.group_url("link")) == []


def test_the_join_form_remarks_only_on_other_games(client):
    first = GameDriver()
    GameDriver("Cleo", "Dan", group=first.group)
    assert list_remarked_names(client, first.url("seats")) == ["Cleo", "Dan"]


def test_a_player_who_joined_from_another_game_is_marked(client):
    first = GameDriver()
    GameDriver("Cleo", "Dan", group=first.group)
    text = submit_form(client, first.url("join"), name="cleo", start="zero", after=first.seats[-1])
    assert "Cleo also in another game" in text


def test_a_guest_is_told_nothing_of_another_game(client):
    first = GameDriver()
    GameDriver("Ann", "Cleo", group=first.group)
    text = get_page_text(client, first.url("seats", link=first.game.invitation))
    assert not re.search("another game|Cleo", text)
