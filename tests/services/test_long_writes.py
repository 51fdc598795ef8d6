"""The batch sizes are lowered, so that a short game takes the path of a long one."""

import pytest
from django.db import connection

import rummy
from scorekeeper.errors import StaleDataError
from scorekeeper.models import Round
from scorekeeper.services import checkpoints, rounds, rule_changes, seats, staged_rounds
from scorekeeper.services.purge import purge_expired_data
from scorekeeper.services.rescoring import plan_rule_change
from scorekeeper.services.totals import recompute_totals
from tests.game_driver import GameDriver
from tests.services import test_checkpoints as actions
from tests.transfer.round_trip import export_document

ROUND_COUNT = 4
CARDS = (("4h 5h 6h", ""), ("9s 9d 9c", "Ks"))
OLD_TOTALS, NEW_TOTALS = [60, 68], [160, 68]


@pytest.fixture
def driver(monkeypatch):
    monkeypatch.setattr(checkpoints, "MAX_ROUNDS_UNDER_LOCK", 1)
    monkeypatch.setattr(checkpoints, "IDS_PER_QUERY", 2)
    monkeypatch.setattr(staged_rounds, "ROUNDS_PER_TRANSACTION", 3)
    driver = GameDriver(target=None)
    for _ in range(ROUND_COUNT):
        driver.play(*CARDS)
    return driver


@pytest.fixture
def observe_folds(monkeypatch):
    """Calls `callback(is_locked)` after each computation of more checkpoints than the lock allows."""
    compute_rows, test_depth = checkpoints._Fold.compute_rows, len(connection.atomic_blocks)

    def install_callback(callback):
        def compute_and_report(fold):
            rows = compute_rows(fold)
            if len(fold.round_ids) > checkpoints.MAX_ROUNDS_UNDER_LOCK:
                callback(len(connection.atomic_blocks) > test_depth)
            return rows

        monkeypatch.setattr(checkpoints._Fold, "compute_rows", compute_and_report)

    return install_callback


def add_bonus(driver):
    game, recipe = driver.game, rummy.Recipe.from_rules(rummy.Rules(target=None, going_out_bonus=25), 2)
    plan = plan_rule_change(game=game, recipe=recipe, answers={})
    rule_changes.change_rules(plan=plan, previewed_revision=game.sheet_revision)


def delete_first_round(driver):
    rounds.delete_round(game_id=driver.id, position=1)


def add_player(driver):
    seats.join_game(game_id=driver.id, name="Cy", start_total=5, after_id=driver.seats[0])


def run_before_commit(monkeypatch, callback):
    commit_plan = rule_changes._commit_plan
    monkeypatch.setattr(rule_changes, "_commit_plan", lambda *args: (callback(), commit_plan(*args)))


def assert_matches_recomputation(driver):
    actions.assert_matches_entries(driver)
    stored_values = actions.read_stored_values(driver.game)
    driver.game.rounds.saved().update(checkpoint="", number=0)
    recompute_totals(driver.game)
    assert actions.read_stored_values(driver.game) == stored_values


@pytest.mark.parametrize("change_game", [add_bonus, delete_first_round, add_player])
def test_a_change_and_its_undo_and_redo_compute_checkpoints_with_no_lock(driver, observe_folds, change_game):
    lock_states = []
    observe_folds(lock_states.append)
    change_game(driver)
    actions.undo_change(driver, 0)
    actions.redo_change(driver, 0)
    assert lock_states == [False] * 3
    assert_matches_recomputation(driver)


def test_checkpoints_are_computed_again_if_a_later_round_changes_meanwhile(driver, observe_folds):
    pending_scores = [(1, 2)]

    def correct_last_round(_is_locked):
        if pending_scores:
            rounds.start_correction(game_id=driver.id, position=ROUND_COUNT)
            driver.play(*pending_scores.pop())

    observe_folds(correct_last_round)
    delete_first_round(driver)
    assert driver.totals == [31, 36]
    assert_matches_recomputation(driver)


def test_a_game_that_keeps_changing_has_its_checkpoints_computed_under_the_lock(driver, observe_folds):
    observe_folds(lambda is_locked: is_locked or driver.play(1, 0))
    delete_first_round(driver)
    assert driver.totals == [45 + checkpoints.MAX_ROLLBACKS, 51]


def test_staged_rounds_are_invisible_until_the_change_is_committed(driver, monkeypatch):
    expected, observed = (ROUND_COUNT, OLD_TOTALS, export_document(driver.group)), []
    run_before_commit(
        monkeypatch,
        lambda: observed.append(
            (Round.objects.staged().count(), driver.totals, export_document(driver.group))
        ),
    )
    add_bonus(driver)
    assert observed == [expected]
    assert driver.totals == NEW_TOTALS


def test_a_round_that_is_saved_during_staging_stops_the_change_of_rules(driver, monkeypatch):
    run_before_commit(monkeypatch, lambda: driver.play(0, 0))
    with pytest.raises(StaleDataError):
        add_bonus(driver)
    assert (driver.totals, Round.objects.staged().count()) == (OLD_TOTALS, 0)


def test_a_purge_deletes_staged_rounds_and_their_change_of_rules_stores_nothing(driver, monkeypatch):
    run_before_commit(monkeypatch, purge_expired_data)
    with pytest.raises(StaleDataError):
        add_bonus(driver)
    assert (driver.totals, driver.game.rules.going_out_bonus) == (OLD_TOTALS, 0)


def test_the_next_preview_includes_a_round_that_was_saved_during_staging(client, driver, monkeypatch):
    run_before_commit(monkeypatch, lambda: driver.play(*CARDS))
    rules = {"preset": "standard", "going_out_bonus": 25, "no_target": "on", "scope": "game"}
    response = client.post(driver.url("change_rules"), rules | {"apply": driver.game.sheet_revision})
    assert "The game has moved on" in response.text
    assert response.context["page"].sheet_revision == driver.game.sheet_revision
