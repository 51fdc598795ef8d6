"""Each client's language, and the cards and numbers that it sees."""

import json
import re

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

import rummy
from scorekeeper import formatting
from scorekeeper.live.events import Subscription
from scorekeeper.live.updates import load_updates
from tests.game_driver import GameDriver
from tests.promises.test_translation import list_urls
from tests.sample_group import create_sample_group

pytestmark = pytest.mark.django_db

LANGUAGES = [code for code, _name in settings.LANGUAGES]
MACHINE_ATTRIBUTE = re.compile(r'\s([\w-]+)="([^"]*\d[.,\xa0]\d[^"]*)"')
# These are read like typed text, with either decimal separator.
AMOUNT_FIELD = re.compile(r'<input[^>]*name="(stake_)?amount"[^>]*>')
TEXT_ATTRIBUTES = re.compile(
    r"aria-\w+|title|alt|placeholder|nonce|hx-(confirm|headers)|data-(state|texts|face)"
)


@pytest.fixture(autouse=True)
def restore_language():
    """The middleware leaves the language of the last request active."""
    with translation.override("en"):
        yield


def get_page_language(client, header):
    return re.search(r'<html\s+lang="(\w+)"', client.get("/", headers={"accept-language": header}).text)[1]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("de-AT,de;q=0.9", "de"),
        ("es-419", "es"),
        ("it,fr;q=0.8,en;q=0.5", "fr"),
        ("sv-FI", "sv"),
        ("ja", "en"),
    ],
)
def test_the_browser_selects_the_language(client, header, expected):
    assert get_page_language(client, header) == expected


def test_the_switch_overrides_the_browser_and_returns_to_the_page(client):
    response = client.post("/language/", {"language": "sv", "next": "/groups/?page=2"})
    assert (response.url, get_page_language(client, "de")) == ("/groups/?page=2", "sv")
    assert response.cookies[settings.LANGUAGE_COOKIE_NAME]["max-age"] > 365 * 24 * 3600


def test_an_empty_choice_follows_the_browser_again(client):
    client.post("/language/", {"language": "sv"})
    client.post("/language/", {"language": ""})
    assert get_page_language(client, "de") == "de"


def test_an_unknown_language_changes_nothing(client):
    response = client.post("/language/", {"language": "xx"}, follow=True)
    assert "Choose a language from the list." in response.text
    assert settings.LANGUAGE_COOKIE_NAME not in client.cookies


@pytest.mark.parametrize(
    "next_path", ["https://other.test/", "//other.test/", "/\\other.test", "about:blank", ""]
)
def test_the_switch_returns_only_to_this_site(client, next_path):
    assert client.post("/language/", {"language": "de", "next": next_path}).url == "/"


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["J♥ Q♥ K♥ A♥", "queen of hearts", "−12,345.60", "1st 2nd 3rd 11th", "A, B and C"]),
        ("de", ["B♥ D♥ K♥ A♥", "Herz Dame", "−12.345,60", "1. 2. 3. 11.", "A, B und C"]),
        ("es", ["J♥ Q♥ K♥ A♥", "reina de corazones", "−12\xa0345,60", "1.ª 2.ª 3.ª 11.ª", "A, B y C"]),
        ("fr", ["V♥ D♥ R♥ A♥", "dame de cœur", "−12\xa0345,60", "1re 2e 3e 11e", "A, B et C"]),
        ("sv", ["Kn♥ D♥ K♥ E♥", "hjärter dam", "−12\xa0345,60", "1:a 2:a 3:e 11:e", "A, B och C"]),
    ],
)
def test_formats(language, expected):
    with translation.override(language):
        assert expected == [
            " ".join(map(formatting.format_card, rummy.parse_cards("J-Ah"))),
            formatting.translate_message(rummy.Card(12, "h").message),
            formatting.format_money(-1234560),
            " ".join(map(formatting.format_ordinal, (1, 2, 3, 11))),
            formatting.format_list("ABC"),
        ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_card_can_be_typed_as_it_is_shown(language):
    cards = (*rummy.DECK, rummy.JOKER)
    with translation.override(language):
        symbols = " ".join(map(formatting.format_card, cards))
        names = " ".join(formatting.translate_message(card.message) for card in cards)
    assert rummy.parse_cards(symbols, language=language) == cards
    assert rummy.parse_cards(names, language=language) == cards


def test_two_clients_receive_one_game_in_their_own_languages():
    game = GameDriver().enter(("Jh Qh Kh", ""), ("", "2c"))
    subscriptions = [Subscription(game.id, game.game.access_revision, True, code) for code in ("fr", "sv")]
    french, swedish = (event.text.decode() for event in load_updates(subscriptions).values())
    assert ("valet de cœur" in french, "hjärter knekt" in french) == (True, False)
    assert ("valet de cœur" in swedish, "hjärter knekt" in swedish) == (False, True)


def type_cards(game, language, *texts):
    operation = game.build_put(0, ("", None), done=False)
    with translation.override(language):
        return game.send(operation | {"typed": [{"zone": zone, "text": text} for zone, text in texts]})[0]


def test_typed_cards_are_stored_as_english_codes():
    game = GameDriver()
    type_cards(game, "de", ("table", "Herz Bube bis König, auf der Hand: Pik Dame"))
    assert (game.contents[0]["table"], game.contents[0]["hand"]) == (["Jh", "Qh", "Kh"], ["Qs"])


def test_an_ambiguous_code_adds_no_card_and_offers_its_meanings():
    game = GameDriver()
    outcome = type_cards(game, "es", ("table", "2p. 4 5. 7c"))
    assert (game.contents[0]["table"], outcome["ambiguous"]) == (["2s"], "7c")
    assert json.loads(json.dumps(outcome["meanings"])) == [
        {"cards": ["7h"], "text": "4 5; 7♥"},
        {"cards": ["7c"], "text": "4 5; 7♣"},
    ]


def test_with_two_decks_four_of_a_kind_is_offered_and_not_added():
    game = GameDriver(decks=2)
    outcome = type_cards(game, "en", ("table", "hand: four kings"))
    assert (game.contents[0]["hand"], outcome["ambiguous"]) == ([], "four kings")
    assert [meaning["text"] for meaning in outcome["meanings"]] == ["hand: K♠ K♥ K♣ K♦"]


def test_a_meaning_keeps_the_zone_of_its_text():
    outcome = type_cards(GameDriver(), "es", ("hand", "7c"), ("table", "2p"))
    assert outcome["meanings"][0]["text"] == "hand: 7♥"


def list_machine_values(url, language):
    """Returns the attributes that are not text and have a separator between digits, such as coordinates."""
    response = Client(headers={"accept-language": language}).get(url, follow=True)
    if response.streaming or "html" not in response["Content-Type"]:
        return []
    attributes = MACHINE_ATTRIBUTE.findall(AMOUNT_FIELD.sub("", response.text))
    return [
        (name, value)
        for name, value in attributes
        if not TEXT_ATTRIBUTES.fullmatch(name) and not (name.startswith("data-") and " " in value)
    ]


def test_no_number_that_a_machine_reads_is_localized():
    group = create_sample_group()
    urls = [url for url in list_urls(group) if url.startswith(f"/{group.link}/")]
    expected = {url: list_machine_values(url, "en") for url in urls}
    assert any(name == "points" for values in expected.values() for name, _value in values)
    assert {url: list_machine_values(url, "de") for url in urls} == expected
