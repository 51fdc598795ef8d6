from datetime import date
from uuid import UUID

import pytest

from scorekeeper.models import Game, Group, Player, Round
from scorekeeper.selectors.groups import list_frequent_players
from scorekeeper.services.imports import undo_import
from tests.game_driver import GameDriver
from tests.transfer.score_sheets.helpers import import_text

SHEET = "Ann,Ben\n120,45\n95,-20\n60,110\n"
# What version 1.0 stored for SHEET.
RELEASED_UID = UUID("e544ebc0-9421-590d-80b6-0b5f9c52e31c")
EQUAL_GAMES = "1 May 2020\nAnn,Ben\n85,40\n10,20\n\n8 May 2020\nAnn,Ben\n85,40\n10,20\n"


def list_round_counts():
    return list(Game.objects.active().order_by("pk").values_list("rounds_played", flat=True))


def undo_latest_import():
    group = Group.objects.get()
    return undo_import(group=group, batch_id=group.import_batches.latest("pk").pk)


def test_a_games_uid_is_the_one_that_the_released_version_gave_it():
    import_text(SHEET)
    assert Game.objects.get().uid == RELEASED_UID


def test_a_sheet_in_another_layout_and_with_another_date_adds_nothing():
    import_text(SHEET)
    result = import_text("BEN,45,-20,110\nann,120,95,60", played_on=date(2001, 2, 3))
    assert (result.added_count, result.known_count, list_round_counts()) == (0, 1, [3])


def test_equal_games_at_different_dates_are_two_games_once():
    assert [import_text(EQUAL_GAMES).added_count for _ in range(2)] == [2, 0]


def test_equal_games_add_nothing_if_the_released_version_imported_them():
    import_text("Ann,Ben\n85,40\n10,20")
    Game.objects.update(import_batch=None)
    assert import_text(EQUAL_GAMES).added_count == 0


def test_a_sheet_that_was_stored_in_another_reading_is_not_doubled():
    import_text(SHEET + "70,5\n30,80\n15,0")
    result = import_text(SHEET + "70,5\n30,80\n15,0", splits={"5": True})
    assert result.overlapping_count == 2
    assert list_round_counts() == [6]


def test_running_totals_that_were_stored_as_one_game_are_not_doubled():
    text = "Ann,Ben\n120,45\n315,25\n515,220\n50,100\n110,390\n130,520"
    import_text(text, running_totals=True, splits={"5": False})
    assert import_text(text, running_totals=True).added_count == 0


def test_a_grown_sheet_replaces_its_earlier_version():
    import_text(SHEET)
    assert import_text(SHEET + "30,5").extended_count == 1
    assert list_round_counts() == [4]


def test_the_earlier_version_of_a_grown_sheet_adds_nothing():
    import_text(SHEET)
    import_text(SHEET + "30,5")
    assert import_text(SHEET).added_count == 0


def test_undoing_a_grown_sheet_restores_its_earlier_version():
    import_text(SHEET)
    import_text(SHEET + "30,5")
    undo_latest_import()
    assert list_round_counts() == [3]


def test_a_grown_sheet_does_not_replace_a_game_that_was_played_on():
    import_text(SHEET)
    GameDriver(game=Game.objects.get()).play(30, 5)
    assert import_text(SHEET + "30,5\n15,20").added_count == 0
    assert list_round_counts() == [4]


@pytest.mark.parametrize(("old", "new"), [("120,45", "125,40"), ("60,110", "60,115"), ("30,80", "35,80")])
def test_a_sheet_with_a_corrected_round_is_not_doubled(old, new):
    text = SHEET + "70,5\n30,80"
    import_text(text)
    assert import_text(text.replace(old, new)).overlapping_count == 1


def test_a_deleted_game_can_be_imported_again(client):
    import_text(SHEET)
    client.post(GameDriver(game=Game.objects.get()).url("delete_game"))
    assert import_text(SHEET).added_count == 1


def test_players_of_old_games_are_offered_after_those_of_recent_ones():
    group = GameDriver("Tom", "Maria").group
    import_text(SHEET, played_on=date(2020, 1, 1))
    assert [player.name for player in list_frequent_players(group)] == ["Tom", "Maria", "Ann", "Ben"]


def test_each_round_keeps_its_date():
    import_text("Date,Ann,Ben\n2020-01-01,85,40\n2020-01-08,10,20")
    assert [round_.saved_at.day for round_ in Round.objects.saved().order_by("position")] == [1, 8]


def test_a_round_without_a_date_is_not_given_one():
    import_text("Ann,Ben\n85,40")
    assert Round.objects.saved().get().saved_at is None


def test_rounds_are_not_checked_against_the_pack():
    import_text("Ann,Ben\n9000,-3000")
    assert GameDriver(game=Game.objects.get()).totals == [9000, -3000]


def test_undoing_keeps_a_created_player_who_has_played_since():
    import_text(SHEET)
    GameDriver("Ben", "Cy", group=Group.objects.get())
    undo_latest_import()
    assert sorted(player.name for player in Player.objects.all()) == ["Ben", "Cy"]
