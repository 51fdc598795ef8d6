"""Undo, Redo, and the corrections that they make stale."""

import pytest

from scorekeeper.services import players, seats
from tests.game_driver import GameDriver
from tests.page_text import get_page_text, submit_form
from tests.transfer.round_trip import assert_round_trip


def undo(client, game, **fields):
    return submit_form(client, game.url("undo", game.last_activity.pk), **fields)


def redo(client, game):
    activity = game.game.activities.filter(undone=True).order_by("pk").first()
    return submit_form(client, game.url("redo", activity.pk))


def test_undo_names_the_change_and_redo_restores_it(client):
    game = GameDriver().play(("4h 5h 6h", ""), ("7h", "Ks"))
    assert "Undone: Round 1 saved. Ann went out. Redo" in undo(client, game)
    redo(client, game)
    assert game.totals == [15, -3]
    assert "7♥ on Ann's 4–7♥" in get_page_text(client, game.url("round", 1))


def test_undoing_a_save_twice_reopens_one_round_with_its_cards(client):
    game = GameDriver().play(1, 2).play(("4h 5h 6h", ""), ("7h", "Ks"))
    address = game.url("undo", game.last_activity.pk)
    for _ in range(2):
        submit_form(client, address)
    assert (game.totals, game.contents[0]["table"]) == ([1, 2], ["4h", "5h", "6h"])


def test_only_the_latest_change_can_be_undone(client):
    game = GameDriver().play(10, 1)
    first = game.last_activity
    assert "moved on" in submit_form(client, game.play(20, 2).url("undo", first.pk))
    assert game.totals == [30, 3]


def test_a_save_cannot_be_redone_once_its_entries_have_changed(client):
    game = GameDriver().play(10, 1)
    undo(client, game)
    assert "can no longer be redone" in redo(client, game.put(0, 99, done=False))
    assert game.totals == [0, 0]


def test_a_correction_of_a_version_that_was_undone_is_not_reused(client):
    game = GameDriver().play(10, 20)
    submit_form(client, game.url("correct_round", 1))
    submit_form(client, game.play(99, 20).url("correct_round", 1))
    undo(client, game)
    submit_form(client, game.url("correct_round", 1))
    game.put(1, 21).save()
    assert game.totals == [10, 21]


def test_correct_starts_from_the_sheet_and_not_from_an_abandoned_correction(client):
    game = GameDriver().play(10, 20)
    submit_form(client, game.url("correct_round", 1))
    submit_form(client, game.put(0, 99).url("correct_round", 1), confirmed="on")
    assert [content["points"] for content in game.contents] == ["10", "20"]


def test_correct_asks_before_it_discards_an_unfinished_correction(client):
    game = GameDriver().play(10, 20)
    submit_form(client, game.url("correct_round", 1))
    response = client.post(game.put(0, 99).url("correct_round", 1))
    assert "Round 1 has changes that are not saved yet" in response.text
    assert f"?correction={game.draft['id']}#" in response.text
    assert [content["points"] for content in game.contents] == ["99", "20"]


def test_a_rule_change_closes_open_corrections(client):
    game = GameDriver().play(("Ah 2h 3h", ""), ("4h", "Ks"))
    submit_form(client, game.url("correct_round", 1))
    save = {"kind": "save-round", "round": game.draft["id"], "digest": game.draft["digest"]}
    fields = {"preset": "standard", "ace_low_value": "15", "apply": game.game.sheet_revision}
    submit_form(client, game.url("change_rules"), **fields)
    assert game.send(save) == [{"kind": "rejected", "reason": "round-closed"}]
    assert game.totals == [20, -6]


@pytest.fixture
def joined():
    """Di joins, goes out, and the round is saved."""
    game = GameDriver().play(1, 2)
    seats.join_game(game_id=game.id, name="Di", start_total=0, after_id=game.seats[-1])
    return game.play(("", "Ks"), ("7h", "2c"), ("4h 5h 6h", ""))


def test_undoing_a_join_asks_before_it_discards_the_newcomers_cards(client, joined):
    undo(client, joined)
    assert "Di has already been entered in round 2" in undo(client, joined)
    assert len(joined.seats) == 3
    undo(client, joined, confirmed="on")
    assert len(joined.seats) == 2


def test_a_game_with_an_undone_save_and_join_can_be_exported_and_imported(client, joined):
    undo(client, joined)
    undo(client, joined, confirmed="on")
    assert_round_trip(joined.group)


def test_redo_brings_back_the_newcomer_with_their_cards(client, joined):
    undo(client, joined)
    undo(client, joined, confirmed="on")
    redo(client, joined)
    redo(client, joined)
    assert joined.totals == [-9, 7, 15]


def test_undoing_a_rename_asks_before_it_discards_a_later_one(client):
    game = GameDriver()
    seats.rename_seat(game_id=game.id, seat_id=game.seats[0], name="Annie")
    players.rename_player(player=game.sheet.seats[0].player, name="Anna")
    assert "This player is now called Anna" in undo(client, game)
    assert str(game.sheet.seats[0]) == "Anna"
