"""Text is measured before it is normalized, which takes quadratic time for combining marks."""

import json
import unicodedata
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.datastructures import MultiValueDict

import rummy
from rummy.notation.languages import LANGUAGES
from scorekeeper.services.notes import MAX_RAW_NOTE_LENGTH
from scorekeeper.transfer.exporting import encode_export
from tests.game_driver import GameDriver
from tests.promises.routes import ROUTES, create_game_with_ids
from tests.sample_group import create_sample_group

pytestmark = pytest.mark.django_db

MARKS = "a" + "\u0301\u0316" * MAX_RAW_NOTE_LENGTH
# One field class reads every option, so the first stands for all.
OTHER_OPTION_NAMES = {option.name for option in rummy.OPTIONS[1:]}
VALID_FORM = {"player": ["Ann", "Ben"], "preset": "standard", "name": "Di"}


@pytest.fixture
def normalized_lengths(monkeypatch):
    """The length of each text that has been passed to `unicodedata.normalize`."""
    lengths = [0]
    normalize = unicodedata.normalize

    def record_length(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", record_length)
    return lengths


def collect_read_keys(send_request):
    """Returns the form fields and query parameters that the view looks up, also those that are absent."""
    keys = set()
    with pytest.MonkeyPatch.context() as patch:
        for name in ("__getitem__", "getlist"):
            method = getattr(MultiValueDict, name)
            patch.setattr(MultiValueDict, name, lambda d, key, *a, m=method: keys.add(key) or m(d, key, *a))
        send_request()
    return sorted(keys - OTHER_OPTION_NAMES)


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_no_field_or_query_parameter_is_normalized_whole(client, route, normalized_lengths):
    url = route.build_url(create_game_with_ids()[1])
    for send in (client.get, client.post):
        for key in collect_read_keys(lambda send=send: send(url, VALID_FORM)):
            assert send(url, VALID_FORM | {key: MARKS}).status_code < 500
            assert max(normalized_lengths) <= MAX_RAW_NOTE_LENGTH, key


@pytest.mark.parametrize("header", ["Accept-Language", "User-Agent", "Referer", "Origin", "HX-Current-URL"])
def test_no_header_is_normalized_whole(client, header, normalized_lengths):
    url = GameDriver().url()
    assert client.get(url, headers={header: f"http://{quote(MARKS)}/"}).status_code == 200
    assert max(normalized_lengths) <= MAX_RAW_NOTE_LENGTH


def test_no_cookie_is_normalized_whole(client, normalized_lengths):
    url = GameDriver().url()
    client.get(url)
    for name in [*client.cookies, "tz", "django_language"]:
        client.cookies[name] = quote(MARKS)
    assert [client.get(path, follow=True).status_code for path in ("/", url)] == [200, 200]
    assert max(normalized_lengths) <= MAX_RAW_NOTE_LENGTH


@pytest.mark.parametrize(
    "template", ["{0},Ben\n85,40", "{0},85,10\nBen,40,20", "{0} 85, Ben 40", "A,B\n1{0},2"]
)
def test_a_sheet_with_an_oversized_cell_is_not_normalized_whole(client, template, normalized_lengths):
    assert client.post("/import/", {"cells": template.format(MARKS)}).status_code == 422
    assert max(normalized_lengths) <= MAX_RAW_NOTE_LENGTH


def iterate_oversized_copies(value):
    """Yields a copy of the JSON `value` for each string in it, following only each list's first item."""
    if isinstance(value, str):
        yield MARKS
    elif isinstance(value, list) and value:
        yield from ([item, *value[1:]] for item in iterate_oversized_copies(value[0]))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: copy} for copy in iterate_oversized_copies(item))


def test_an_export_with_any_oversized_string_is_refused(client, normalized_lengths):
    export = json.loads(encode_export(create_sample_group()))
    for document in iterate_oversized_copies(export):
        file = SimpleUploadedFile("rummy.json", json.dumps(document).encode())
        assert client.post("/import/", {"file": file}).status_code == 422
    assert max(normalized_lengths) <= MAX_RAW_NOTE_LENGTH


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_library_leaves_an_oversized_word_unread(language, normalized_lengths):
    parsed = rummy.read_cards(f"7♥, {MARKS}", language=language)
    assert (parsed.groups, parsed.unread) == (((rummy.Card(7, "h"),),), (MARKS,))
    assert max(normalized_lengths) <= MAX_RAW_NOTE_LENGTH
