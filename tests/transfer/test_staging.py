"""An import is invisible until its last transaction, whatever else happens meanwhile."""

from uuid import UUID, uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from scorekeeper.db.transactions import write_transaction
from scorekeeper.errors import ConfirmationRequiredError, ValidationError
from scorekeeper.models import Entry, Game, Group, Round, Seat, Summary
from scorekeeper.models.group import StagingArea
from scorekeeper.services import imports, players
from scorekeeper.services.purge import purge_expired_data
from scorekeeper.services.totals import recompute_totals
from scorekeeper.transfer import storing
from scorekeeper.transfer.progress import Progress
from scorekeeper.transfer.score_sheets.storage import import_sheet
from tests.game_driver import GameDriver
from tests.promises.routes import read_all_rows
from tests.sample_group import collect_page_texts, create_sample_group
from tests.transfer.round_trip import export_document, import_document
from tests.transfer.score_sheets.helpers import read_result

SHEET = "Ann,Ben\n120,45\n95,-20\n60,110\n"


def run_before_publication(action, *, max_call_count=1):
    """Returns a `Progress` that calls `action` when every game is staged."""
    results = []

    def on_change(stored_count, total_count):
        if stored_count == total_count and len(results) < max_call_count:
            results.append(action())

    return Progress(on_change=on_change), results


def import_sheet_text(group, progress=None, text=SHEET):
    return import_sheet(
        games=read_result(text, running_totals=False).games,
        group=group,
        target=500,
        over=False,
        progress=progress,
    )


@pytest.fixture(params=["sheet", "export"])
def run_import(request):
    """Imports one game of Ann and Ben."""
    if request.param == "sheet":
        return import_sheet_text
    source = GameDriver("Ann", "Ben").play(120, 45).group
    document = export_document(source)
    source.delete()
    return lambda group, progress=None: import_document(document, group, progress=progress)


@pytest.fixture
def driver():
    return GameDriver("Ann", "Cy").play(10, 20)


def list_names(group):
    return sorted(group.players.values_list("name", flat=True))


def test_staged_rows_reach_no_page_and_no_export(driver, run_import):
    def read_group():
        ann = driver.group.players.get(name="Ann")
        groups = list(Group.objects.restorable())
        return collect_page_texts(driver.group), export_document(driver.group), ann.seats.count(), groups

    expected = read_group()
    progress, seen = run_before_publication(lambda: (Game.objects.count(), read_group()))
    run_import(driver.group, progress)
    assert seen == [(2, expected)]


def test_an_import_leaves_no_staging_rows(driver, run_import):
    run_import(driver.group)
    assert list(Group.objects.all()) == [driver.group]
    assert list_names(driver.group) == ["Ann", "Ben", "Cy"]
    assert set(Seat.objects.values_list("player__group", "game__summary__group")) == {(driver.group.pk,) * 2}


def test_a_failure_after_staging_leaves_no_row(driver, run_import):
    expected = read_all_rows()
    progress, _results = run_before_publication(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_import(driver.group, progress)
    assert read_all_rows() == expected


def test_two_overlapping_imports_store_each_game_once(driver, run_import):
    progress, second_results = run_before_publication(lambda: run_import(driver.group))
    first_result = run_import(driver.group, progress)
    assert (first_result.added_count, second_results[0].added_count) == (0, 1)
    assert (Game.objects.count(), list_names(driver.group)) == (2, ["Ann", "Ben", "Cy"])


def test_a_player_who_is_created_meanwhile_gets_the_imported_seat(driver, run_import):
    progress, _results = run_before_publication(lambda: GameDriver("BEN", "Cy", group=driver.group))
    run_import(driver.group, progress)
    assert list_names(driver.group) == ["Ann", "BEN", "Cy"]
    assert driver.group.players.get(name="BEN").seats.count() == 2


def test_a_player_who_is_renamed_meanwhile_is_matched_again(driver, run_import):
    cy = driver.group.players.get(name="Cy")
    progress, _results = run_before_publication(lambda: players.rename_player(player=cy, name="Ben"))
    run_import(driver.group, progress)
    assert (list_names(driver.group), cy.seats.count()) == (["Ann", "Ben"], 2)


def test_play_in_the_same_group_does_not_restart_an_import(driver, run_import):
    def play():
        GameDriver("Ann", "Zed", group=driver.play(5, 5).group)

    progress, results = run_before_publication(play, max_call_count=9)
    assert (run_import(driver.group, progress).added_count, len(results)) == (1, 1)


def test_an_import_gives_up_if_every_attempt_conflicts(driver, run_import):
    cy = driver.group.players.get(name="Cy")
    progress, _results = run_before_publication(
        lambda: players.rename_player(player=cy, name=uuid4().hex[:8]), max_call_count=9
    )
    with pytest.raises(ValidationError, match="kept changing"):
        run_import(driver.group, progress)
    assert Game.objects.count() == 1


def test_a_grown_sheet_does_not_replace_a_game_that_is_played_on_meanwhile():
    group = import_sheet_text(None).group
    progress, _results = run_before_publication(lambda: GameDriver(game=group.games.get()).play(30, 5))
    assert import_sheet_text(group, progress, SHEET + "30,5\n15,20").added_count == 0
    assert GameDriver(game=group.games.active().get()).totals == [305, 140]


def test_a_purge_spares_a_running_import(run_import):
    progress, _results = run_before_publication(purge_expired_data)
    assert run_import(None, progress).group.games.get().rounds.saved().exists()


def test_an_import_that_was_purged_while_suspended_stores_nothing(run_import):
    def expire_and_purge():
        StagingArea.objects.update(expires_at=timezone.now())
        purge_expired_data()

    progress, _results = run_before_publication(expire_and_purge)
    with pytest.raises(ValidationError, match="interrupted"):
        run_import(None, progress)
    assert not any(read_all_rows().values())


def test_a_long_game_is_split_across_transactions(monkeypatch):
    monkeypatch.setattr(storing, "ROWS_PER_TRANSACTION", 10)
    with CaptureQueriesContext(connection) as queries:
        import_sheet_text(None, text="Ann,Ben\n" + "5,-5\n-5,5\n" * 50)
    lease_renewals = [q for q in queries if q["sql"].startswith('UPDATE "scorekeeper_stagingarea"')]
    assert len(lease_renewals) >= (Round.objects.count() + Entry.objects.count()) // 10 == 30


@pytest.mark.parametrize("replaces", [False, True], ids=["added", "replaced"])
def test_derived_rows_equal_those_that_a_save_computes(replaces):
    document, group = export_document(create_sample_group()), GameDriver("Di", "Ann").group
    uids = [game["uid"] for game in document["games"]]
    if replaces:
        import_document(document, group)
        document["games"] = [
            game | {"uid": uid} for game, uid in zip(document["games"], uids[::-1], strict=True)
        ]
    result = import_document(document, group, replace_uids=list(map(UUID, uids)))
    assert bool(result.replaced) == replaces

    def read_derived_rows():
        games = Game.objects.order_by("pk").values_list("rounds_played", "is_long", "finished_at")
        return list(games), [list(model.objects.order_by("pk").values()) for model in (Round, Seat, Summary)]

    expected = read_derived_rows()
    with write_transaction():
        for game in group.games.all():
            recompute_totals(game)
    assert read_derived_rows() == expected


def test_the_page_reads_the_counts_with_its_key_alone(client, driver, monkeypatch):
    monkeypatch.setattr(storing, "ROUNDS_PER_CHUNK", 1)
    document = export_document(GameDriver(group=GameDriver().group).group)
    key, responses = "1234567890-1234567890", []

    def poll(_stored_count, _total_count):
        responses[:] = [client.get("/import/progress/", {"key": value}) for value in (key, key + "0", "")]

    import_document(document, driver.group, progress=Progress(key, poll))
    assert responses[0].json() == {"stored": 1, "total": 2, "text": "1 of 2 games are ready…"}
    assert [response.status_code for response in responses[1:]] == [204, 204]


def test_undo_leaves_no_row(driver, run_import):
    expected = read_all_rows()
    run_import(driver.group)
    imports.undo_import(group=driver.group, batch_id=driver.group.import_batches.get().pk)
    assert read_all_rows() == expected


def test_undo_is_complete_before_its_rows_are_deleted(driver, run_import, monkeypatch):
    expected = collect_page_texts(driver.group), export_document(driver.group)
    run_import(driver.group)
    monkeypatch.setattr(imports, "try_purge_staging_areas", lambda: None)
    imports.undo_import(group=driver.group, batch_id=driver.group.import_batches.get().pk)
    assert Game.objects.count() == 2
    assert (collect_page_texts(driver.group), export_document(driver.group)) == expected


def test_undo_asks_about_a_round_that_is_played_just_before_its_transaction(monkeypatch):
    group = import_sheet_text(None).group

    def play_and_begin(locked_group):
        GameDriver(game=group.games.get()).play(1, 2)
        return write_transaction(locked_group)

    monkeypatch.setattr(imports, "write_transaction", play_and_begin)
    with pytest.raises(ConfirmationRequiredError):
        imports.undo_import(group=group, batch_id=group.import_batches.get().pk)
