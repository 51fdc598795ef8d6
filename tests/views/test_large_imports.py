"""The limits are lowered, so that a small export takes the path of a large one."""

import tempfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.game_driver import GameDriver
from tests.page_text import get_page_text, get_text

MAX_MEMORY_BYTES = 10_000
PADDING = b" " * MAX_MEMORY_BYTES


@pytest.fixture
def driver(settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_MEMORY_BYTES
    return GameDriver("Ann", "Ben").play(85, 40)


def upload_file(client, driver, content, **fields):
    file = SimpleUploadedFile("old", content + PADDING)
    return client.post(driver.group_url("import_games"), {"file": file} | fields)


def export_and_play(client, driver):
    content = client.get(driver.group_url("export_json")).content
    driver.play(10, 20)
    return content


def test_a_large_export_that_differs_is_chosen_again_with_the_decision(client, driver):
    content = export_and_play(client, driver)
    response = upload_file(client, driver, content)
    assert "Choose it once more" in get_text(response)
    upload_file(client, driver, content, differing="replace", confirm=response.context["page"].checksum)
    assert driver.totals == [85, 40]


def test_a_decision_does_not_apply_to_another_file(client, driver):
    first_content, second_content = export_and_play(client, driver), export_and_play(client, driver)
    checksum = upload_file(client, driver, first_content).context["page"].checksum
    response = upload_file(client, driver, second_content, differing="replace", confirm=checksum)
    assert "2 rounds Ann 95 Ben 60" in get_text(response)
    assert driver.totals == [105, 80]


def test_a_large_file_that_is_no_export_is_refused(client, driver):
    assert "Only a JSON export" in get_text(upload_file(client, driver, b"Ann,Ben\n1,2"))


def test_pasted_cells_over_the_limit_are_refused_as_too_large(client, driver):
    assert client.post(driver.group_url("import_games"), {"cells": "1" * 20_000}).status_code == 413


def test_an_upload_on_disk_has_no_name_to_outlast_a_kill(client, driver, settings, tmp_path, monkeypatch):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    listings = []

    def list_temporary_files(**_):
        listings.append(list(tmp_path.iterdir()))
        return []

    monkeypatch.setattr("scorekeeper.views.importing.find_differences", list_temporary_files)
    assert upload_file(client, driver, export_and_play(client, driver)).status_code == 302
    assert listings == [[]]


def test_export_names_the_limit_of_the_page_and_the_command(client, driver, settings):
    text = get_page_text(client, driver.group_url("settings"))
    assert f"up to {settings.MAX_UPLOAD_BYTES // 2**20} MB" in text
    assert "scorekeeper import FILE" in text
