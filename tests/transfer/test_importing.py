from uuid import uuid4

import pytest

import rummy
from scorekeeper import limits
from scorekeeper.errors import ValidationError
from scorekeeper.models import Game, Group, ImportBatch
from scorekeeper.services import groups, history, players
from scorekeeper.transfer.importing import find_group_with_games
from tests.game_driver import GameDriver
from tests.sample_group import create_sample_group
from tests.transfer.round_trip import assert_round_trip, export_document, import_document, read_document


def list_names(group):
    return sorted(group.players.values_list("name", flat=True))


def test_a_second_import_changes_nothing():
    document = export_document(create_sample_group())
    group = import_document(document).group
    result = import_document(document, group)
    assert (result.added_count, result.unchanged_count, result.kept, result.batch) == (0, 5, (), None)
    assert export_document(group) == document
    assert ImportBatch.objects.count() == 1


def test_the_batch_has_only_what_the_import_created():
    result = import_document(export_document(GameDriver("Ann", "Ben").group), GameDriver("Ann", "Cy").group)
    assert [player.name for player in result.batch.players.all()] == ["Ben"]
    assert list(result.batch.games.all()) == [result.group.games.latest("pk")]


def test_the_group_of_an_earlier_import_is_found():
    driver, other_group = GameDriver(), GameDriver().group
    export = read_document(export_document(driver.group))
    assert find_group_with_games(export, [other_group, driver.group]) == driver.group
    assert find_group_with_games(export, [other_group]) is None


def test_a_deleted_game_is_imported_again_and_stays_restorable():
    driver = GameDriver().play(10, 20)
    document = export_document(driver.group)
    history.delete_game(game=driver.game)
    assert import_document(document, driver.group).added_count == 1
    assert (Game.objects.active().count(), Game.objects.deleted().count()) == (1, 1)


def test_players_are_matched_by_name():
    group = GameDriver("ANN", "O'Brien").group
    import_document(export_document(GameDriver("Ann", "Ben", "O’Brien").group), group)
    assert list_names(group) == ["ANN", "Ben", "O'Brien"]


def test_new_players_do_not_look_like_those_of_the_group():
    group = GameDriver("Zed", "Yan").group
    document = export_document(GameDriver("Tom", "Maria", "Bart").group)
    import_document(document, group)
    colours, emojis = zip(*group.players.values_list("colour", "emoji"), strict=True)
    assert (len(set(colours)), len(set(emojis))) == (5, 5)
    assert group.players.get(name="Bart").emoji == document["players"][2]["emoji"]


def test_players_are_matched_by_uid_before_name():
    source = GameDriver("Ann", "Ben").group
    copy = assert_round_trip(source)
    players.rename_player(player=copy.players.get(name="Ann"), name="Anna")
    import_document(export_document(GameDriver("Ann", "Ben", group=source).group), copy)
    assert list_names(copy) == ["Anna", "Ben"]


def test_both_spellings_of_an_apostrophe_stay_two_players():
    document = export_document(GameDriver("O'Brien", "Ben").group)
    document["players"][1]["name"] = "O’Brien"
    group = import_document(document, GameDriver("O'Brien", "Cy").group).group
    assert list_names(group) == ["Cy", "O'Brien", "O’Brien"]


def test_a_merged_player_does_not_reappear():
    group = GameDriver("Annie", "Ben", group=GameDriver("Ann", "Ben").group).group
    document = export_document(group)
    players.merge_players(source=group.players.get(name="Annie"), target=group.players.get(name="Ann"))
    assert import_document(document, group).unchanged_count == 2
    assert list_names(group) == ["Ann", "Ben"]


def test_a_failed_import_stores_nothing():
    document = export_document(create_sample_group())
    document["players"][-1]["name"] = "ann"
    with pytest.raises(ValidationError, match=r"would both be .?Ann"):
        import_document(document)
    assert (Group.objects.count(), Game.objects.count()) == (1, 5)


def test_saved_rules_past_the_limit_are_reported(monkeypatch):
    source, group = GameDriver().group, GameDriver().group
    groups.save_house_rules(group=group, name="Ours", recipe=rummy.Recipe())
    for name in ("OURS", "Fits", "Surplus"):
        groups.save_house_rules(group=source, name=name, recipe=rummy.Recipe("classic"))
    monkeypatch.setattr(limits, "MAX_HOUSE_RULES", 2)
    assert import_document(export_document(source), group).skipped_house_rules == ("Surplus",)
    stored = {row.name: row.recipe.preset for row in group.house_rules.all()}
    assert stored == {"Ours": "standard", "Fits": "classic"}


def test_derived_values_equal_those_of_the_source():
    def list_derived_values(group):
        fields = ("rounds_played", "summary__rules", "seats__total", "seats__rank", "seats__won")
        numbers = group.games.filter(rounds__status__in=["saved", "open"]).values_list("rounds__number")
        return list(group.games.order_by("pk", "seats").values_list(*fields)), sorted(numbers)

    source = create_sample_group()
    assert list_derived_values(assert_round_trip(source)) == list_derived_values(source)


@pytest.mark.parametrize("scores", [(500, 0), (10, 20)], ids=["finished", "running"])
def test_games_need_no_query_each(django_assert_max_num_queries, scores):
    document = export_document(GameDriver().play(*scores).group)
    document["games"] = [document["games"][0] | {"uid": str(uuid4())} for _ in range(200)]
    with django_assert_max_num_queries(199):
        assert import_document(document).added_count == 200
