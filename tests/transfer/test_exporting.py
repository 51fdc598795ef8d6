"""Whatever the product can store is exported, imported and exported again without a difference."""

import pytest
from django.utils import timezone

import rummy
from scorekeeper import models
from scorekeeper.models.deletion import RESTORE_PERIOD
from scorekeeper.models.notices import CardReleased
from scorekeeper.operations import EntryContent
from scorekeeper.services import history, rounds, seats
from scorekeeper.services.rescoring import plan_rule_change
from scorekeeper.services.rule_changes import change_rules
from scorekeeper.services.undo import undo_activity
from scorekeeper.transfer import exporting, storing
from scorekeeper.transfer import format as schema
from scorekeeper.transfer.exporting import encode_export
from tests.game_driver import APPLIED, GameDriver
from tests.sample_group import collect_page_texts, create_sample_group
from tests.transfer.round_trip import assert_round_trip, export_document

# Row ids, secrets, client state, undo steps, and values that an import derives.
UNEXPORTED_FIELDS = {
    "Game": "group invitation watch_link start_key import_batch rounds_played is_long"
    " revision sheet_revision access_revision screen_link",
    "Seat": "game colour emoji client_id total rank won",
    "Round": "game number checkpoint is_pristine",
    "Entry": "round author version",
    "Activity": "game undo redo",
    "Player": "group key import_batch",
    "HouseRules": "group",
    "Season": "group link link_created_at import_batch",
    "Payment": "group import_batch",
}


def copy_game(driver):
    return GameDriver(game=assert_round_trip(driver.group).games.get())


def undo_last_change(driver):
    undo_activity(game_id=driver.id, activity_id=driver.last_activity.pk, confirmed=True)


def send_conflicting_entries(driver, *points):
    for index, value in enumerate(points):
        driver.put(0, value, client=f"secret-client-{index}")
    return driver


@pytest.mark.parametrize("model_name", UNEXPORTED_FIELDS)
def test_every_model_field_is_exported_or_listed_as_omitted(model_name):
    model_fields = {field.name for field in getattr(models, model_name)._meta.concrete_fields}
    omitted_fields = model_fields - set(getattr(schema, model_name).__struct_fields__)
    assert omitted_fields == {"id", *UNEXPORTED_FIELDS[model_name].split()}


def test_content_has_the_fields_of_the_protocol():
    assert set(schema.Content.__struct_fields__) == set(EntryContent.__struct_fields__)


def test_a_copy_shows_the_same_pages():
    group = create_sample_group()
    assert collect_page_texts(assert_round_trip(group)) == collect_page_texts(group)


def test_a_copy_continues_the_open_round():
    copy = GameDriver(game=assert_round_trip(create_sample_group()).games.latest("pk"))
    assert copy.contents[0]["table"] == ["4c", "5c", "6c"]
    assert copy.play(1, 2).totals == [16, 27]


def test_chunk_boundaries_make_no_difference(monkeypatch):
    group = create_sample_group()
    expected = encode_export(group)
    monkeypatch.setattr(exporting, "ROUNDS_PER_CHUNK", 2)
    monkeypatch.setattr(storing, "ROUNDS_PER_CHUNK", 2)
    assert encode_export(assert_round_trip(group)) == expected


def test_a_group_without_games_round_trips():
    assert export_document(assert_round_trip(models.Group.objects.create()))["games"] == []


def test_links_and_client_ids_are_omitted():
    driver = send_conflicting_entries(GameDriver(), 45, 60)
    driver.send({"kind": "claim-seat", "seat": driver.seats[0]}, client="secret-client-0")
    exported = encode_export(driver.group).decode()
    secrets = [driver.group.link, driver.game.invitation, driver.game.watch_link, "secret-client"]
    assert [secret for secret in secrets if secret[2:] in exported] == []


def test_an_expired_game_is_omitted():
    driver = GameDriver()
    history.delete_game(game=driver.game)
    models.Game.objects.update(deleted_at=timezone.now() - 2 * RESTORE_PERIOD)
    assert export_document(driver.group)["games"] == []


@pytest.mark.parametrize("points", [45, 60, 75])
def test_each_conflicting_version_can_be_chosen_in_a_copy(points):
    copy = copy_game(send_conflicting_entries(GameDriver(), 45, 60, 75).put(1, 5))
    assert copy.press(f"Keep +{points}") == APPLIED
    copy.save()
    assert copy.totals == [points, 5]


def test_a_late_version_of_a_saved_round_can_be_chosen_in_a_copy():
    driver = GameDriver()
    late_operation = driver.build_put(0, 60)
    driver.play(45, 5).send(late_operation, client="guest")
    copy = copy_game(driver)
    assert copy.press("Keep +60") == APPLIED
    assert copy.totals == [60, 5]


def test_alternatives_of_a_deleted_round_are_omitted():
    driver = GameDriver()
    late_operation = driver.build_put(0, 60)
    driver.play(45, 5).send(late_operation, client="guest")
    rounds.delete_round(game_id=driver.id, position=1)
    assert not copy_game(driver).game.alternatives.exists()


def test_a_notice_refers_to_the_seat_of_the_copy():
    driver = GameDriver().enter(("4h 5h 6h", ""), ("9s 9h 9d", "4h 2c"))
    owner_id, seat_id = driver.seats
    version = driver.draft["entries"][1]["current"]["version"]
    driver.send({"kind": "release-card", "seat": seat_id, "base": version, "card": "4h", "owner": owner_id})
    copy = copy_game(driver)
    notice = models.Entry.objects.get(seat=copy.seats[1]).get_notice()
    assert notice == CardReleased("4h", from_hand=True, owner=copy.seats[0])


def test_a_floating_player_stays_finished_in_a_copy():
    copy = copy_game(GameDriver().put(0, ("4h 5h 6h", None), floating=True).put(1, ("9s 9h 9d", "")))
    assert (copy.save(), copy.totals) == (APPLIED, [15, 27])


def test_the_second_deck_of_an_open_round_is_kept():
    driver = GameDriver("Ann", "Ben", "Cy", "Di", "Ed")
    seats.leave_game(game_id=driver.id, seat_id=driver.seats[4])
    assert copy_game(driver).game.rounds.get().decks == 2


def test_chosen_rules_are_kept():
    driver = GameDriver("Ann", "Ben", "Cy", "Di", "Ed", jokers=4)
    seats.leave_game(game_id=driver.id, seat_id=driver.seats[4])
    assert copy_game(driver).game.chosen_options["jokers"] == 2


def test_a_rule_change_to_no_target_round_trips():
    driver = GameDriver().play(("4h 5h 6h", ""), ("9s 9h 9d", "Kd"))
    recipe = rummy.Recipe(options={"target": None, "hand_multiplier": 2})
    plan = plan_rule_change(game=driver.game, recipe=recipe, answers={})
    change_rules(plan=plan, previewed_revision=driver.game.sheet_revision)
    copy = copy_game(driver)
    assert (copy.game.rules.target, copy.totals) == (None, [15, 7])
    assert copy.last_activity_text == driver.last_activity_text


def test_an_undone_join_round_trips():
    driver = GameDriver().play(10, 20)
    seats.join_game(game_id=driver.id, name="Cy", start_total=0, after_id=driver.seats[1])
    driver.play(("7h", "Kd"), ("9s 9h 9d", "2c"), ("4h 5h 6h", ""))
    undo_last_change(driver)
    undo_last_change(driver)
    assert copy_game(driver).totals == [10, 20]


def test_a_card_typed_150_times_round_trips():
    driver = GameDriver()
    driver.send(driver.build_put(0, {}) | {"typed": [{"zone": "table", "text": "4h " * 150}]})
    assert copy_game(driver).contents[0]["table"] == ["4h"]


def test_the_largest_team_score_round_trips():
    driver = GameDriver(*"ABCDEFGH", teams=2, hand_multiplier=10)
    driver.put(0, 0, wentOut=True)
    for index in range(1, 8):
        driver.put(index, -99_999, handPoints="99999", adjustment=-99_999)
    assert driver.save() == APPLIED
    assert copy_game(driver).totals[1] == -4 * 12 * 99_999


def test_starting_totals_of_ten_million_round_trip():
    driver = GameDriver(target=None)
    seats.join_game(game_id=driver.id, name="Cy", start_total=10_000_000, after_id=driver.seats[1])
    assert copy_game(driver).totals == [0, 0, 10_000_000]


def test_an_open_correction_round_trips():
    driver = GameDriver().play(10, 20).play(500, 0)
    rounds.start_correction(game_id=driver.id, position=1)
    copy = copy_game(driver.put(0, 15))
    assert (copy.save(), copy.totals) == (APPLIED, [515, 20])
