import csv
import io
import re

import pytest

from scorekeeper import limits
from scorekeeper.errors import ValidationError
from scorekeeper.selectors.activities import get_redoable_activity
from scorekeeper.services import rounds, seats
from scorekeeper.services.games import start_rematch
from scorekeeper.transfer.comparison import find_differences
from tests.game_driver import APPLIED, GameDriver
from tests.page_text import get_page_text, get_text, submit_form
from tests.transfer.round_trip import assert_round_trip, export_document, read_document
from tests.views.test_rule_changes import LOW_RUN, apply_change, get_picker_response, post_preview

NEXT_ROUND = {"scope": "next-round"}
HIGH_ACE = {"ace_low_value": "15"}  # Ann's run in LOW_RUN then scores 20 instead of 6


def list_scores(driver):
    """Ann's, by round."""
    return [round_.scores[0] for round_ in driver.sheet.rounds]


def build_answer(driver, answer):
    return {f"ask-{driver.draft['id']}-rules": answer}


def undo_change(client, driver):
    submit_form(client, driver.url("undo", driver.last_activity.pk))


@pytest.fixture
def changed(client):
    """A game with one saved round, whose low aces count 15 from round 2."""
    driver = GameDriver().play(*LOW_RUN)
    apply_change(client, driver, **NEXT_ROUND, **HIGH_ACE)
    return driver


def test_the_new_rules_score_only_later_rounds(changed):
    assert list_scores(changed.play(*LOW_RUN)) == [6, 20]


def test_the_activity_names_the_first_round(changed):
    assert changed.last_activity_text == "New rules from round 2. Ace that starts a run: 15."


def test_the_preview_separates_what_holds_for_the_whole_game(client):
    text = get_text(post_preview(client, GameDriver().play(*LOW_RUN), **NEXT_ROUND, **HIGH_ACE, target="250"))
    assert "From round 2 Ace that starts a run: 1 → 15 For the whole game Play to: 500 → 250" in text
    assert "No score would change." in text


def test_the_preview_carries_the_choice_to_the_next_request(client):
    page = post_preview(client, GameDriver().play(*LOW_RUN), **NEXT_ROUND, **HIGH_ACE).context["page"]
    assert ("scope", "next-round") in page.hidden_fields


def test_it_is_offered_only_between_the_first_entry_and_the_end(client):
    driver = GameDriver(target=100)

    def is_offered():
        return "From the next round" in get_text(get_picker_response(client, driver))

    assert not is_offered()
    driver.put(0, 100)
    assert is_offered()
    driver.play(100, 0)
    assert not is_offered()


def test_a_finished_game_refuses_it(client):
    driver = GameDriver(target=5).play(*LOW_RUN)
    assert "has no next round" in apply_change(client, driver, 422, **NEXT_ROUND, **HIGH_ACE)


def test_a_lower_target_counts_the_earlier_rounds(client):
    driver = GameDriver().play(*LOW_RUN)
    apply_change(client, driver, **NEXT_ROUND, **HIGH_ACE, target="5")
    assert (driver.totals, bool(driver.game.finished_at)) == ([6, -6], True)


def test_an_earlier_round_stays_legal(client):
    driver = GameDriver().play(*LOW_RUN)
    apply_change(client, driver, **NEXT_ROUND, aces="high")
    assert driver.sheet.rounds[0].mark == ""
    assert driver.enter(*LOW_RUN).save() == {"kind": "not-ready"}


def test_a_correction_uses_the_rules_of_its_round(changed):
    rounds.start_correction(game_id=changed.id, position=1)
    assert list_scores(changed.play(("Ah 2h 3h 4h", ""), ("", "Ks"))) == [10]


def test_a_correction_that_is_open_survives_the_change(client):
    driver = GameDriver().play(*LOW_RUN)
    rounds.start_correction(game_id=driver.id, position=1)
    driver.put(1, ("4h", "2s"))
    apply_change(client, driver, **NEXT_ROUND, **HIGH_ACE)
    assert (driver.save(), driver.totals) == (APPLIED, [6, 2])


def test_a_late_entry_uses_the_rules_of_its_round(client):
    driver = GameDriver(hand_size=1)
    late_entry = driver.build_put(0, ("Ah 2h 3h 9s 9d 9c", ""))
    apply_change(client, driver.play(*LOW_RUN), **NEXT_ROUND, **HIGH_ACE, hand_size="1")
    driver.send(late_entry, client="late")
    assert "+33" in driver.state["alerts"]
    driver.press("+33")
    assert list_scores(driver) == [33]


def test_the_page_of_an_earlier_round_shows_its_rules(client, changed):
    changed.play(*LOW_RUN)
    assert "Ace that starts a run: 1 (now: 15)" in get_page_text(client, changed.url("round", 1))
    assert "earlier rules" not in get_page_text(client, changed.url("round", 2))


def test_the_rules_page_lists_each_period(client, changed):
    apply_change(client, changed.play(*LOW_RUN).play(*LOW_RUN), **NEXT_ROUND, ace_low_value="5")
    expected = "Round 1 Ace that starts a run: 1 (now: 5) Rounds 2 to 3 Ace that starts a run: 15 (now: 5)"
    assert expected in get_page_text(client, changed.url("rules"))


def test_deleting_an_earlier_round_moves_no_rules(client, changed):
    rounds.delete_round(game_id=changed.id, position=1)
    assert list_scores(changed.play(*LOW_RUN)) == [20]
    assert "earlier rules" not in get_page_text(client, changed.url("rules"))


def test_changing_back_before_the_next_round_leaves_one_set_of_rules(client, changed):
    apply_change(client, changed, **NEXT_ROUND)
    assert changed.game.earlier_options == []


def test_a_repeated_request_changes_nothing(client, changed):
    activity = changed.last_activity
    apply_change(client, changed, **NEXT_ROUND, **HIGH_ACE, apply=1)
    assert changed.last_activity == activity


def test_a_change_past_the_limit_is_refused(client, changed, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RULE_PERIODS", 1)
    assert "limit of 1." in apply_change(client, changed.play(*LOW_RUN), 422, **NEXT_ROUND)


def test_a_round_that_is_being_entered_is_asked_about(client):
    driver = GameDriver().play(*LOW_RUN).put(0, LOW_RUN[0])
    text = apply_change(client, driver, 422, **NEXT_ROUND, **HIGH_ACE)
    assert "Round 2 is being entered. Which rules was it played by?" in text
    assert driver.game.rules.ace_low_value == 1


@pytest.mark.parametrize(("answer", "expected"), [("old", [6, 20]), ("new", [20, 20])])
def test_the_answer_decides_the_rules_of_the_round_being_entered(client, answer, expected):
    driver = GameDriver().put(0, LOW_RUN[0])
    apply_change(client, driver, **NEXT_ROUND, **HIGH_ACE, **build_answer(driver, answer))
    assert list_scores(driver.play(*LOW_RUN).play(*LOW_RUN)) == expected


@pytest.mark.parametrize(("answer", "is_done"), [("old", True), ("new", False)])
def test_an_entry_is_reopened_only_if_its_round_gets_the_new_rules(client, answer, is_done):
    driver = GameDriver().put(0, LOW_RUN[0])
    apply_change(client, driver, **NEXT_ROUND, all_at_once_doubles="True", **build_answer(driver, answer))
    assert driver.contents[0]["done"] is is_done


def test_a_round_that_kept_its_rules_keeps_its_decks_when_a_player_leaves(client):
    driver = GameDriver(*"ABCDE").put(0, 10)
    apply_change(client, driver, **NEXT_ROUND, decks="1", **build_answer(driver, "old"))
    seats.leave_game(game_id=driver.id, seat_id=driver.seats[-1])
    assert driver.draft["decks"] == 2


def test_undo_restores_the_old_rules_for_the_next_round(client, changed):
    undo_change(client, changed)
    assert list_scores(changed.play(*LOW_RUN)) == [6, 6]


def test_redo_applies_the_rules_from_the_same_round(client, changed):
    undo_change(client, changed)
    submit_form(client, changed.url("redo", get_redoable_activity(changed.game).pk))
    rounds.start_correction(game_id=changed.play(*LOW_RUN).id, position=1)
    assert list_scores(changed.play(*LOW_RUN)) == [6, 20]


def test_undo_asks_again_for_a_number_that_was_typed_under_the_new_rules(client):
    driver = GameDriver().play(*LOW_RUN)
    apply_change(client, driver, **NEXT_ROUND, stock_out_counts_hands="False")
    undo_change(client, driver.put(0, 30))
    assert not driver.contents[0]["done"]


def test_a_later_change_of_the_target_keeps_the_earlier_rules(client, changed):
    apply_change(client, changed.play(*LOW_RUN), **HIGH_ACE, target="1000")
    assert (list_scores(changed), changed.game.rules.target) == ([6, 20], 1000)


def test_a_later_whole_game_change_of_the_same_option_sets_it_in_every_round(client, changed):
    apply_change(client, changed.play(*LOW_RUN), ace_low_value="5")
    assert (list_scores(changed), changed.game.earlier_options) == ([10, 10], [])


def test_a_later_whole_game_change_of_another_option_asks_about_the_earlier_rules(client, changed):
    text = apply_change(client, changed, 422, **HIGH_ACE, going_out_bonus="100")
    assert "played by earlier rules Round 1 Ace that starts a run: 1 (now: 15)" in text


@pytest.mark.parametrize(("answer", "expected"), [("old", [106, 120]), ("new", [120, 120])])
def test_the_answer_decides_whether_the_earlier_rules_remain(client, changed, answer, expected):
    fields = {"going_out_bonus": "100", "ask-earlier": answer}
    apply_change(client, changed.play(*LOW_RUN), **HIGH_ACE, **fields)
    assert list_scores(changed) == expected


def test_undoing_a_whole_game_change_restores_the_earlier_rules(client, changed):
    apply_change(client, changed.play(*LOW_RUN), **HIGH_ACE, **{"ask-earlier": "new"})
    assert list_scores(changed) == [20, 20]
    undo_change(client, changed)
    rounds.start_correction(game_id=changed.id, position=1)
    assert list_scores(changed.play(*LOW_RUN)) == [6, 20]


def test_the_rematch_takes_the_latest_rules(changed):
    seats.end_game(game_id=changed.id)
    assert list_scores(GameDriver(game=start_rematch(game_id=changed.id)).play(*LOW_RUN)) == [20]


def test_an_imported_game_keeps_the_rules_of_each_round(changed):
    copy = GameDriver(game=assert_round_trip(changed.group).games.get()).play(*LOW_RUN)
    rounds.start_correction(game_id=copy.id, position=1)
    assert list_scores(copy.play(*LOW_RUN)) == [6, 20]


def test_an_export_that_differs_only_in_earlier_rules_is_a_different_game(changed):
    document = export_document(changed.group)
    assert not find_differences(export=read_document(document), group=changed.group)
    del document["games"][0]["earlier_options"]
    assert find_differences(export=read_document(document), group=changed.group)


@pytest.mark.parametrize(
    ("periods", "message"),
    [
        ([[1, {"aces": "sideways"}]], "Aces in runs"),
        ([[1, {"target": 5}]], "of their own"),
        ([[2, {}], [1, {}]], "not in the order"),
    ],
)
def test_an_export_with_invalid_earlier_rules_is_refused(changed, periods, message):
    document = export_document(changed.group)
    document["games"][0]["earlier_options"] = periods
    with pytest.raises(ValidationError, match=message):
        read_document(document)


def test_the_csv_export_names_the_rules_of_each_round(client, changed):
    response = client.get(changed.play(*LOW_RUN).group_url("export_csv"))
    rows = list(csv.reader(io.StringIO(response.getvalue().decode("utf-8-sig"))))
    assert [row[-2] for row in rows[1::2]] == ["Standard", "Standard + house rules"]


def list_scope_inputs(response):
    """Returns the value of each radio button for the scope, with its boolean attributes."""
    inputs = re.findall(r'name="scope"\s+value="([\w-]+)"([^>]*)>', response.text)
    return {value: attributes.split() for value, attributes in inputs}


def test_the_scope_must_be_chosen_and_is_not_preselected(client):
    response = get_picker_response(client, GameDriver().play(*LOW_RUN))
    assert list_scope_inputs(response) == {"next-round": ["required"], "game": ["required"]}


@pytest.mark.parametrize("scope", ["next-round", "game"])
def test_going_back_from_the_preview_keeps_the_scope(client, scope):
    response = post_preview(client, GameDriver().play(*LOW_RUN), scope=scope, back="1")
    assert list_scope_inputs(response)[scope] == ["required", "checked"]
