"""All screen text is marked for translation, and no stored or computed value depends on its wording."""

import ast
import re
from pathlib import Path

import django
import pytest
from django.db import transaction
from django.test import Client, RequestFactory
from django.urls import get_resolver

from scorekeeper.catalogs.extraction import extract_messages
from scorekeeper.catalogs.validation import list_forms
from scorekeeper.views import errors
from tests.game_driver import GameDriver, list_actions
from tests.promises.routes import ROUTES, read_all_rows
from tests.pseudo_locale import (
    LANGUAGE,
    activate_pseudo_language,
    find_unmarked_texts,
    list_html_texts,
    list_response_texts,
    restore_english,
)
from tests.sample_group import collect_page_texts, create_sample_group
from tests.servers import ROOT

pytestmark = pytest.mark.django_db

# What the players of the sample games typed.
USER_TEXT = "Zo Ann Ben Cy Di Ed Fridays At Gran with cake peeked zz"
ALLOWED_WORDS = {*USER_TEXT.split(), "JK", "UTC", "EUR"}  # a card code, a time zone and a currency code
TEMPLATE_SYNTAX = re.compile(
    r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}", flags=re.DOTALL
)
# Entries that make the review report a problem or ask a question.
UNSAVED_ROUNDS = (
    (("4h 5h 9h", ""), ("Ks Kd", "2c")),
    (("4h 5h 6h", ""), ("4h", "2c")),
    (("4h 5h 6h", "9c"), ("8h", "2c")),
    (("Ah 2h 3h 4h As Ac Ad", ""), ("9s JK Js", "Ks")),
    (850, -15),
)


def list_urls(group):
    """Returns the URL of each route for each game of `group`, under each of the game's three links."""
    urls = {f"/{group.seasons.active().get().link}/"}
    for game in group.games.all():
        seat, activity = game.seats.first(), GameDriver(game=game).last_activity
        ids = {
            "game_id": game.pk,
            "position": 1,
            "activity_id": activity.pk if activity else 0,
            "seat_id": seat.pk,
            "player_id": seat.player_id,
            "rules_id": group.house_rules.get().pk,
            "season_id": group.seasons.active().get().pk,
            "payment_id": group.payments.active().get().pk,
        }
        for link in (group.link, game.invitation, game.watch_link):
            urls.update(route.build_url(ids, link=link) for route in ROUTES)
    return sorted(urls)


def submit_sample_forms():
    """Returns (URL, response) for pages that only particular input reaches."""
    game = GameDriver("Ann", "Ben", "Cy").play(("Ah 2h 3h", ""), ("", "Ks"), ("", "2c"))
    game.send(game.build_put(0, 45), game.build_put(0, 60) | {"base": "stale"}, client="guest")
    game.send(game.build_put(0, 70) | {"base": ""})
    urls = [game.url(), *(f"{game.url('rules')}?cards={cards}" for cards in ("Qh+Kh+Ah", "4h+5h+9h", "zz"))]
    forms = [
        (game.url("change_rules"), {"preset": "classic", "ace_low_value": 15}),
        (game.url("change_rules"), {"preset": "standard", "target": "-1"}),
        (game.group_url("start"), {"player": ["Ann", "Ann"]}),
        (game.group_url("start"), {"player": ["Ann", "Ben"], "stake_amount": "5", "currency": "EUR"}),
        (game.group_url("new_season"), {"name": "zz", "first_day": "2020-02-02", "last_day": "2020-01-01"}),
        (game.group_url("new_season"), {"name": "zz", "first_day": "2020-01-01", "last_day": "2020-02-02"}),
        ("/import/", {"cells": "Ann,Ben\n10,20\n30,?\n"}),
        ("/import/", {"cells": "Ann,Ben\n10,20\n300,-5\n250,40\n"}),
    ]
    responses = [(url, Client().get(url)) for url in urls]
    return responses + [(url, Client().post(url, fields, follow=True)) for url, fields in forms]


def collect_texts(group):
    """Returns (URL, texts) for a GET and an empty POST of each URL, the error pages and unsaved rounds."""
    responses = []
    for url in [*list_urls(group), "/no/such/page/"]:
        responses.append((url, Client().get(url, follow=True)))
        if url.startswith(f"/{group.link}/"):
            with transaction.atomic():
                responses.append((url, Client().post(url, follow=True)))
                transaction.set_rollback(True)
    responses.append(("CSRF failure", Client(enforce_csrf_checks=True).post("/")))
    responses.append(("oversized request", Client().post("/", CONTENT_LENGTH=str(2**30))))
    request = RequestFactory().get("/")
    responses.append(("400", get_resolver().resolve_error_handler(400)(request, ValueError())))
    responses.append(("500", get_resolver().resolve_error_handler(500)(request)))
    responses.append(("503", errors.render_outage(request)))
    for entries in UNSAVED_ROUNDS:
        url = GameDriver(jokers=2).enter(*entries).url()
        responses.append((url, Client().get(url)))
    responses += submit_sample_forms()
    return [(url, list_response_texts(response)) for url, response in responses if not response.streaming]


def test_no_template_has_unmarked_text():
    """Covers the branches that the sample pages do not reach."""
    unmarked = {}
    for path in ROOT.glob("templates/**/*.html"):
        markup = TEMPLATE_SYNTAX.sub(" ", path.read_text(encoding="utf-8"))
        if texts := find_unmarked_texts(list_html_texts(markup), set()):
            unmarked[str(path.relative_to(ROOT))] = texts
    assert not unmarked, "\n".join(f"{name}: {texts}" for name, texts in unmarked.items())


def test_unmarked_text_is_detected_in_nodes_attributes_and_state():
    markup = """<p title="one" data-state='{"kind": "code", "text": "Three"}'>two<b>Ann</b></p>"""
    assert find_unmarked_texts(list_html_texts(markup), {"Ann"}) == {"one", "two", "Three"}


def test_the_page_declares_the_active_language(client):
    with activate_pseudo_language():
        assert f'lang="{LANGUAGE}"' in client.get("/").text


def test_statistics_and_stories_differ_only_in_wording():
    group = create_sample_group()
    with activate_pseudo_language():
        translated_pages = collect_page_texts(group)
    assert [restore_english(page) for page in translated_pages] == collect_page_texts(group)


def test_no_translated_text_is_stored(monkeypatch):
    # The sample group presses buttons by their English labels.
    monkeypatch.setattr("tests.game_driver.list_actions", lambda html: list_actions(restore_english(html)))
    with activate_pseudo_language():
        create_sample_group()
    stored_rows = repr(read_all_rows())
    assert restore_english(stored_rows) == stored_rows


def test_text_of_one_language_is_not_served_in_another(client):
    game = GameDriver().play(("4h 5h 6h", ""), ("7h", "Ks")).enter(("4c 5c 9c", ""), ("", "Ks"))
    urls = ["/", game.url(), game.url("round", 1), game.url("rules"), game.url("story")]
    urls += [game.group_url("history"), game.group_url("statistics")]

    def list_texts():
        return [text for url in urls for text in list_response_texts(client.get(url, follow=True))]

    list_texts()
    with activate_pseudo_language():
        assert not find_unmarked_texts(list_texts(), ALLOWED_WORDS)
    assert [text for text in list_texts() if restore_english(text) != text] == []


def read_message_ids(path):
    """Returns the msgid and msgid_plural values of the catalog at `path`."""
    literals = re.findall(r'^msgid(?:_plural)? ((?:".*"\n)+)', path.read_text(encoding="utf-8"), re.MULTILINE)
    return {ast.literal_eval(f"({literal})") for literal in literals}


@pytest.fixture(scope="module")
def extracted_ids():
    return {message_id for message in extract_messages() for message_id in list_forms(message.id)}


def test_every_marked_literal_is_extracted(extracted_ids):
    marked_ids = set()
    for path in [*ROOT.glob("rummy/**/*.py"), *ROOT.glob("scorekeeper/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and re.search(r"\b(n?gettext\w*|_)$", ast.unparse(node.func)):
                literals = [
                    argument.value for argument in node.args[:2] if isinstance(argument, ast.Constant)
                ]
                marked_ids.update(literal for literal in literals if isinstance(literal, str))
    assert marked_ids
    assert marked_ids - extracted_ids == set()


def test_all_text_of_every_page_is_marked_and_extracted(extracted_ids):
    """One walk serves both checks, because walking takes most of the time."""
    group = create_sample_group()
    with activate_pseudo_language() as catalog:
        pages = collect_texts(group)
    unmarked = {text: url for url, texts in pages for text in find_unmarked_texts(texts, ALLOWED_WORDS)}
    assert not unmarked, "\n".join(f"{url}: {text}" for text, url in unmarked.items())
    django_catalogs = Path(django.__file__).parent.glob("**/locale/en/LC_MESSAGES/django.po")
    django_ids = set().union(*map(read_message_ids, django_catalogs))
    assert catalog.requested_ids - extracted_ids - django_ids == set()
