"""A sheet that is imported again after a rename or a merge."""

import pytest

from scorekeeper.errors import ValidationError
from scorekeeper.models import Game, Group, Player, Round
from scorekeeper.services.players import merge_players, rename_player
from tests.game_driver import GameDriver
from tests.transfer.score_sheets.helpers import import_text

SHEET = "Mum,Ben\n120,45\n95,-20\n60,110\n"
SECOND_GAME = "Game 2\n30,70\n"


@pytest.fixture(autouse=True)
def renamed_player():
    import_text(SHEET)
    rename_player(player=Player.objects.get(name="Mum"), name="Mary")


def list_totals():
    games = Game.objects.active().filter(imported=True).order_by("pk")
    return [dict(game.seats.values_list("player__name", "total")) for game in games]


def test_a_grown_game_replaces_its_earlier_version():
    import_text(SHEET + "30,5")
    assert list_totals() == [{"Mary": 305, "Ben": 140}]


def test_a_shorter_version_adds_nothing():
    assert import_text("Mum,Ben\n120,45\n95,-20").added_count == 0


def test_a_new_game_goes_to_the_renamed_player_and_not_to_a_new_namesake():
    GameDriver("Mum", "Cy", group=Group.objects.get())
    import_text(SHEET + SECOND_GAME)
    assert list_totals()[1] == {"Mary": 30, "Ben": 70}


def test_a_new_game_goes_to_the_player_who_remains_after_a_merge():
    GameDriver("Maria", "Cy", group=Group.objects.get())
    merge_players(source=Player.objects.get(name="Mary"), target=Player.objects.get(name="Maria"))
    import_text(SHEET + SECOND_GAME)
    assert list_totals()[1] == {"Maria": 30, "Ben": 70}


def test_a_corrected_score_does_not_hide_the_rename():
    Round.objects.filter(position=2).update(scores=[90, -20])
    import_text(SHEET + SECOND_GAME)
    assert list_totals()[1] == {"Mary": 30, "Ben": 70}


def test_a_game_with_both_names_has_two_players():
    assert import_text(SHEET + "\nMum,Mary\n30,70").new_names == ("Mum",)


def test_a_sheet_with_the_new_name_adds_nothing():
    result = import_text(SHEET.replace("Mum", "Mary"))
    assert (result.added_count, result.known_count) == (0, 1)


def test_a_name_that_changed_only_in_the_sheet_is_refused():
    with pytest.raises(ValidationError, match=r"already here, with .*Mary.* in place of .*Mother"):
        import_text(SHEET.replace("Mum", "Mother"))


def test_a_name_that_changed_in_the_sheet_is_refused_after_every_player_was_renamed():
    rename_player(player=Player.objects.get(name="Ben"), name="Bob")
    with pytest.raises(ValidationError, match="already here"):
        import_text(SHEET.replace("Mum", "Mother"))


@pytest.mark.parametrize("deleted_count", [0, 1])
def test_a_grown_game_is_not_added_beside_its_rescored_version(deleted_count):
    Round.objects.saved().update(scores=[7, 8])
    Round.objects.filter(position__lte=deleted_count).delete()
    result = import_text(SHEET + "30,5")
    assert (result.added_count, result.overlapping_count) == (0, 1)
