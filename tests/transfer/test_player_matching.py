import pytest

from scorekeeper.errors import ValidationError
from scorekeeper.services import players, seats
from tests.game_driver import GameDriver
from tests.transfer.round_trip import export_document, import_document


def rename_player(group, old_name, name):
    players.rename_player(player=group.players.get(name=old_name), name=name)


def merge_players(group, source, target):
    players.merge_players(source=group.players.get(name=source), target=group.players.get(name=target))


def import_new_game(source, group, *names):
    """Plays a game in `source`, imports its export into `group`, and returns that game's names there."""
    uid = GameDriver(*names, group=source).game.uid
    import_document(export_document(source), group)
    return list_seated_names(group.games.get(uid=uid))


def list_seated_names(game):
    return list(game.seats.order_by("pk").values_list("player__name", flat=True))


@pytest.fixture
def source():
    return GameDriver("Annie", "Ben", group=GameDriver("Ann", "Ben").group).group


@pytest.fixture
def copy(source):
    """Its players have the uids of the source's."""
    return import_document(export_document(source)).group


@pytest.fixture
def other_group(source):
    """Its Ann and Annie were matched by name, so they have their own uids."""
    return import_document(export_document(source), GameDriver("Ann", "Annie").group).group


def test_a_new_game_of_a_merged_player_goes_to_the_remaining_player(source, copy):
    merge_players(copy, "Annie", "Ann")
    assert import_new_game(source, copy, "Annie", "Ben") == ["Ann", "Ben"]


def test_merged_players_who_play_each_other_in_the_export_are_two_players(source, copy):
    merge_players(copy, "Annie", "Ann")
    assert import_new_game(source, copy, "Annie", "Ann") == ["Annie", "Ann"]


def test_a_player_who_was_matched_by_name_is_found_after_a_rename_in_the_group(source, other_group):
    rename_player(other_group, "Ann", "Mum")
    GameDriver("Ann", "Cy", group=other_group)
    assert import_new_game(source, other_group, "Ann", "Ben") == ["Mum", "Ben"]


def test_a_player_who_was_matched_by_name_is_found_after_a_rename_in_the_export(source, other_group):
    rename_player(source, "Ann", "Mum")
    assert import_new_game(source, other_group, "Mum", "Ben") == ["Ann", "Ben"]


def test_a_new_player_with_the_former_name_of_another_is_refused(source, copy):
    rename_player(source, "Ann", "Ann B")
    with pytest.raises(ValidationError, match=r"Ann.* is called .*Ann B.* in the file"):
        import_new_game(source, copy, "Ann", "Ben")


def test_a_player_who_is_several_in_the_group_is_refused(source, other_group):
    merge_players(source, "Annie", "Ann")
    rename_player(source, "Ann", "Mum")
    with pytest.raises(ValidationError, match="games of several players"):
        import_new_game(source, other_group, "Mum", "Ben")


def test_players_who_joined_different_copies_of_a_game_are_not_matched(source, copy):
    for group, name in ((source, "Cy"), (copy, "Di")):
        game = group.games.earliest("pk")
        seats.join_game(game_id=game.pk, name=name, start_total=0, after_id=game.seats.last().pk)
    assert import_new_game(source, copy, "Cy", "Ben") == ["Cy", "Ben"]
