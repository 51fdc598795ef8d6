from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scorekeeper.models import Game, Player
from scorekeeper.services.players import rename_player
from tests.game_driver import GameDriver
from tests.page_text import get_page_text, get_text, submit_form
from tests.transfer.score_sheets.helpers import SAMPLES
from tests.transfer.score_sheets.workbooks import build_xlsx

CELLS = "Ann\tBen\n200\t(15)\n190\t80\n115\t120"


def upload_file(client, content, url="/import/"):
    return client.post(url, {"file": SimpleUploadedFile("old", content)})


def resubmit(client, preview, url="/import/", **fields):
    page = preview.context["page"]
    hidden_fields = {
        name: [value for key, value in page.hidden_fields if key == name] for name, _ in page.hidden_fields
    }
    return client.post(url, hidden_fields | {"cells": page.cells} | fields, follow=True)


def import_cells(client, url="/import/", cells=CELLS, **fields):
    preview = client.post(url, {"cells": cells} | fields)
    return submit_form(client, url, cells=cells, confirm=preview.context["page"].checksum, **fields)


def test_a_file_is_previewed_before_anything_is_stored(client):
    assert "Total 505 185" in get_text(upload_file(client, CELLS.encode("utf-16")))
    assert not Game.objects.exists()


def test_a_confirmed_sheet_joins_the_groups_history(client):
    url = GameDriver("ann", "Cy").group_url("import_games")
    history = import_cells(client, url, played="2019-12-24")
    assert "24 December 2019" in history
    assert "ann won" in history


def test_a_sheet_leaves_the_groups_rules_alone(client):
    driver = GameDriver("Ann", "Cy", preset="classic")
    import_cells(client, driver.group_url("import_games"))
    assert "Rules Classic" in get_page_text(client, driver.group_url("link"))


def test_the_leader_of_a_short_game_can_be_said_to_have_won(client):
    assert "Ben won" in import_cells(client, cells="Ann,Ben\n10,20", over="on")


def test_a_short_game_is_unfinished_and_offered_on_home(client):
    assert "Unfinished" in import_cells(client, cells="Ann,Ben\n10,20")
    assert "Unfinished game" in get_page_text(client, "/")


def test_a_short_game_is_not_offered_on_home_after_a_later_game(client):
    import_cells(client, cells="Ann,Ben\n10,20")
    GameDriver(group=Game.objects.get().group, target=100).play(120, 30)
    assert "Unfinished game" not in get_page_text(client, "/")


def test_a_sheet_can_have_no_end(client):
    import_cells(client, no_target="on")
    game = Game.objects.get()
    assert (game.rules.target, game.finished_at) == (None, None)


def test_cells_that_changed_since_the_preview_are_previewed_again(client):
    checksum = client.post("/import/", {"cells": CELLS}).context["page"].checksum
    assert "Is this right?" in submit_form(client, "/import/", cells=CELLS + "\n1\t2", confirm=checksum)
    assert not Game.objects.exists()


def test_one_bad_cell_stops_every_game_and_the_cells_are_kept(client):
    text = submit_form(client, "/import/", 422, cells=CELLS + "\nCy\tDi\n1\t2\n3\t4O", confirm="1")
    assert "Cell B7 (“4O”)" in text
    assert "Ann Ben 200 (15)" in text
    assert not Game.objects.exists()


def test_an_open_question_comes_first_and_withholds_the_import_button(client):
    text = get_text(upload_file(client, (SAMPLES / "low-running-totals.csv").read_bytes()))
    assert text.index("What do the rows hold?") < text.index("Totals") < text.index("How the sheet was read")
    assert "Bring in this game" not in text


def test_a_changed_role_is_answered_with_the_preview_alone(client):
    fields = {"cells": "Ann,Ben,Cy\n85,40,10", "choice": "role C1=ignore"}
    response = client.post("/import/", fields, headers={"HX-Request": "true"})
    assert "Total 85 40" in get_text(response)
    assert "<html" not in response.text


def test_a_choice_is_kept_for_the_next_preview(client):
    preview = client.post("/import/", {"cells": CELLS, "choice": "split 3=true"})
    assert "Bring in 2 games" in get_text(resubmit(client, preview))


def test_choices_are_dropped_when_the_cells_change(client):
    preview = client.post("/import/", {"cells": CELLS, "choice": "split 3=true"})
    assert "Bring in this game" in get_text(resubmit(client, preview, cells="Title\n" + CELLS))


@pytest.mark.parametrize("field", ["choice", "target", "played", "orientation", "content"])
def test_an_invalid_value_is_refused(client, field):
    assert client.post("/import/", {"cells": CELLS, field: "odd"}).status_code == 422


def test_the_encoding_can_be_changed_beside_the_names(client):
    preview = upload_file(client, "Łukasz,Ola\n85,40".encode("cp1250"))
    assert "£ukasz and Ola The file's alphabet" in get_text(preview)
    assert "Łukasz and Ola" in get_text(resubmit(client, preview, encoding="cp1250"))


def test_a_worksheet_is_chosen_without_another_upload(client):
    content = build_xlsx({"2023": [["Ann", "Ben"], [1, 2]], "2024": [["Ann", "Ben"], [85, 40]]})
    preview = upload_file(client, content)
    assert "Several worksheets" in get_text(preview)
    assert "Total 85 40" in get_text(resubmit(client, preview, worksheet="2024"))


def test_dates_are_in_the_users_time_zone(client):
    client.cookies["tz"] = "Pacific/Auckland"
    import_cells(client, cells="Date,Ann,Ben\n2019-12-25,85,40")
    assert Game.objects.get().started_at == datetime(2019, 12, 24, 23, tzinfo=UTC)


def test_an_import_is_undone_from_the_import_page(client):
    driver = GameDriver("Ann", "Cy")
    import_cells(client, driver.group_url("import_games"))
    assert "Ann and Ben 1 game" in get_page_text(client, driver.group_url("import_games"))
    text = submit_form(client, driver.group_url("undo_import"), batch=driver.group.import_batches.get().pk)
    assert "The import is undone" in text
    assert sorted(player.name for player in Player.objects.all()) == ["Ann", "Cy"]


def test_another_groups_import_cannot_be_undone(client):
    import_cells(client)
    batch_id = Game.objects.get().import_batch_id
    submit_form(client, GameDriver("Di", "Cy").group_url("undo_import"), 422, batch=batch_id)
    assert Game.objects.filter(import_batch=batch_id).exists()


def test_undoing_asks_first_if_a_game_was_played_on(client):
    import_cells(client, cells="Ann,Ben\n10,20")
    driver = GameDriver(game=Game.objects.get()).play(5, 15)
    url, batch_id = driver.group_url("undo_import"), driver.game.import_batch_id
    assert "Undo it anyway" in submit_form(client, url, 422, batch=batch_id)
    submit_form(client, url, batch=batch_id, confirmed="true")
    assert not Game.objects.exists()


@pytest.fixture
def older_export(client):
    """A game of two rounds, and the response to uploading its export from after the first round."""
    driver = GameDriver("Ann", "Ben").play(85, 40)
    content = client.get(driver.group_url("export_json")).content
    driver.play(10, 20)
    return driver, upload_file(client, content, driver.group_url("import_games"))


def decide_difference(client, older_export, decision):
    driver, response = older_export
    content = response.context["page"].content
    return submit_form(client, driver.group_url("import_games"), content=content, differing=decision)


def test_an_export_that_differs_shows_both_versions(older_export):
    text = get_text(older_export[1])
    assert "2 rounds Ann 95 Ben 60" in text
    assert "1 round Ann 85 Ben 40" in text


def test_versions_that_look_alike_say_that_only_the_open_round_differs(client):
    driver = GameDriver("Ann", "Ben").play(85, 40).put(0, 10)
    content = client.get(driver.group_url("export_json")).getvalue()
    response = upload_file(client, content, driver.put(0, 20).group_url("import_games"))
    assert "Only the round that is being entered differs." in get_text(response)


@pytest.mark.parametrize(
    ("decision", "message", "totals"),
    [("keep", "1 game differs from the file", [95, 60]), ("replace", "1 game was replaced", [85, 40])],
)
def test_either_version_of_a_game_can_be_chosen(client, older_export, decision, message, totals):
    assert message in decide_difference(client, older_export, decision)
    assert older_export[0].totals == totals


def test_undoing_an_import_brings_back_the_version_that_it_replaced(client, older_export):
    driver = older_export[0]
    decide_difference(client, older_export, "replace")
    submit_form(client, driver.group_url("undo_import"), batch=driver.group.import_batches.get().pk)
    assert (driver.totals, Game.objects.count()) == ([95, 60], 1)


def test_the_preview_says_that_a_game_is_already_here(client):
    url = GameDriver("Ann", "Cy").group_url("import_games")
    assert "already here" not in get_text(client.post(url, {"cells": CELLS}))
    import_cells(client, url)
    assert "1 game is already here" in get_text(client.post(url, {"cells": CELLS}))


def test_no_end_is_offered_above_the_totals(client):
    text = get_text(client.post("/import/", {"cells": CELLS}))
    assert text.index("No end") < text.index("Total 505")


def test_the_preview_lists_only_the_new_players(client):
    url = GameDriver("Ann", "Ben").group_url("import_games")
    text = get_text(client.post(url, {"cells": "Ann,Ben,Cy\n85,40,10"}))
    assert "New players Cy Not a player" in text


def test_a_new_player_is_left_out_of_every_table_at_once(client):
    preview = client.post("/import/", {"cells": "Kitty,Ann,Ben\n10,85,40\n\nCy,Kitty,Di\n30,20,60"})
    choice = preview.context["page"].players.new_players[0].exclusion_choice
    games = resubmit(client, preview, choice=choice).context["page"].games
    assert [game.names for game in games] == [("Ann", "Ben"), ("Cy", "Di")]


def test_the_preview_says_who_gets_the_scores_of_a_renamed_player(client):
    import_cells(client)
    rename_player(player=Player.objects.get(name="Ann"), name="Mum")
    text = get_text(client.post("/import/", {"cells": CELLS + "\nGame 2\n5\t10"}))
    assert "The scores of Ann go to Mum" in text
    assert "New players" not in text


def test_the_preview_refuses_a_stored_game_with_another_name(client):
    url = GameDriver("Ann", "Cy").group_url("import_games")
    import_cells(client, url)
    text = submit_form(client, url, 422, cells=CELLS.replace("Ben", "Benjamin"))
    assert "with Ben in place of Benjamin" in text
    assert "Bring in this game" not in text


def test_the_answer_about_running_totals_stays_above_the_totals(client):
    text = get_text(client.post("/import/", {"cells": CELLS, "running": "false"}))
    assert text.rindex("The rows are running totals") < text.index("Total 505")
