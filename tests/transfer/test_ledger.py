from uuid import uuid4

import pytest

from scorekeeper.errors import ValidationError
from scorekeeper.models import Season
from scorekeeper.services import seasons
from scorekeeper.services.imports import undo_import
from scorekeeper.services.payments import undo_payment
from scorekeeper.services.players import merge_players
from tests.game_driver import GameDriver
from tests.ledger_driver import add_payment, add_season, list_debts, list_table_rows
from tests.transfer.round_trip import assert_round_trip, export_document, import_document, read_document

DEBTS = [("Ben", "Ann", 70, "EUR")]


@pytest.fixture
def group():
    group = GameDriver(stake=1, currency="EUR").play(500, 400).group
    add_season(group)
    add_payment(group, "Ben", "Ann", 30, "EUR")
    return group


def test_a_copy_has_the_same_debts_and_table_under_another_link(group):
    copy = assert_round_trip(group)
    assert list_debts(copy) == DEBTS
    assert list_table_rows(copy.seasons.get()) == [(1, "Ann", 10), (2, "Ben", 0)]
    assert copy.seasons.get().link != group.seasons.get().link


def test_a_second_import_adds_nothing(group):
    document, target = export_document(group), GameDriver("Ben", "Cy").group
    import_document(document, target)
    assert import_document(document, target).batch is None
    assert (list_debts(target), target.seasons.count()) == (DEBTS, 1)


def test_a_later_export_adds_its_payment_to_players_matched_by_name(group):
    target = GameDriver("Ben", "Ann").group
    import_document(export_document(group), target)
    add_payment(group, "Ben", "Ann", 20, "EUR")
    import_document(export_document(group), target)
    assert list_debts(target) == [("Ben", "Ann", 50, "EUR")]


def test_an_older_export_does_not_record_an_undone_payment_again(group):
    document = export_document(group)
    undo_payment(payment=group.payments.get())
    import_document(document, group)
    assert list_debts(group) == [("Ben", "Ann", 100, "EUR")]


def test_a_later_export_undoes_a_payment_until_its_import_is_undone(group):
    copy = assert_round_trip(group)
    undo_payment(payment=group.payments.get())
    result = import_document(export_document(group), copy)
    assert list_debts(copy) == [("Ben", "Ann", 100, "EUR")]
    undo_import(group=copy, batch_id=result.batch.pk)
    assert list_debts(copy) == DEBTS


def test_an_older_export_does_not_bring_back_a_merged_player(group):
    GameDriver("Ann", "Benny", group=group)
    document = export_document(group)
    merge_players(source=group.players.get(name="Ben"), target=group.players.get(name="Benny"))
    import_document(document, group)
    assert list_debts(group) == [("Benny", "Ann", 70, "EUR")]
    assert group.players.count() == 2


def test_an_import_keeps_an_edited_season(group):
    document = export_document(group)
    Season.objects.update(name="Renamed")
    import_document(document, group)
    assert group.seasons.get().name == "Renamed"


def test_an_import_adds_a_deleted_season_again_without_its_link(group):
    document, season = export_document(group), group.seasons.get()
    seasons.delete_season(season=season)
    import_document(document, group)
    assert group.seasons.active().get().link != season.link


def test_an_equal_season_is_not_added_twice(group):
    target = GameDriver().group
    add_season(target)
    import_document(export_document(group), target)
    assert target.seasons.count() == 1


def test_undoing_an_import_removes_its_seasons_and_payments(group):
    target = GameDriver("Cy", "Di").group
    expected = export_document(target)
    undo_import(group=target, batch_id=import_document(export_document(group), target).batch.pk)
    assert export_document(target) == expected


def test_undoing_an_import_keeps_a_payment_that_was_recorded_afterwards(group):
    target = GameDriver("Cy", "Di").group
    batch = import_document(export_document(group), target).batch
    add_payment(target, "Ben", "Ann", 70, "EUR")
    undo_import(group=target, batch_id=batch.pk, confirmed=True)
    assert list_debts(target) == [("Ann", "Ben", 70, "EUR")]


def test_an_import_beyond_the_season_limit_changes_nothing(group, monkeypatch):
    target = GameDriver("Cy", "Di").group
    add_season(target, "Own")
    expected = export_document(target)
    monkeypatch.setattr(seasons, "MAX_SEASONS", 1)
    with pytest.raises(ValidationError, match="can have 1 seasons"):
        import_document(export_document(group), target)
    assert export_document(target) == expected


@pytest.mark.parametrize(
    ("key", "overrides", "expected_error"),
    [
        ("seasons", {"time_zone": "Europe"}, "time zone is unknown"),
        ("seasons", {"time_zone": ""}, "time zone is unknown"),
        ("seasons", {"last_day": "1999-01-01"}, "ends before it begins"),
        ("seasons", {"last_day": "9999-12-31"}, "not between"),
        ("seasons", {"name": " "}, "can't be empty"),
        ("payments", {"payer": str(uuid4())}, "not in the list of players"),
        ("payments", {"hundredths": 0}, "too small or too large"),
        ("payments", {"paid_at": "0001-01-01T00:00:00Z"}, "not between"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_invalid_record_is_refused(group, key, overrides, expected_error):
    document = export_document(group)
    document[key][0] |= overrides
    with pytest.raises(ValidationError, match=expected_error):
        read_document(document)


@pytest.mark.parametrize("key", ["seasons", "payments"])
def test_a_repeated_record_is_refused(group, key):
    document = export_document(group)
    document[key] *= 2
    with pytest.raises(ValidationError, match="twice"):
        read_document(document)
