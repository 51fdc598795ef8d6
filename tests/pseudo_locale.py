"""A language in which every translated letter is Cyrillic, so that Latin text on a page is unmarked text."""

import json
import re
import string
from contextlib import contextmanager
from html.parser import HTMLParser
from unittest.mock import patch

from babel import Locale
from django.conf.locale import LANG_INFO
from django.test import override_settings
from django.utils import translation
from django.utils.translation import trans_real

from scorekeeper.forms.money import list_current_currencies
from scorekeeper.presenters.stakes import get_currency_name

LANGUAGE = "qps"
# These come from CLDR, which has no pseudo-language.
CURRENCY_NAMES = {code: get_currency_name(code, Locale("en")) for code in list_current_currencies()}
CURRENCY_TEXTS = {*CURRENCY_NAMES.values(), *(f"{code} · {name}" for code, name in CURRENCY_NAMES.items())}
LETTER_MAP = str.maketrans(
    string.ascii_lowercase + string.ascii_uppercase,
    "".join(chr(ord(first) + offset) for first in "аА" for offset in range(26)),
)
# Placeholders, tags and entities, which a translator leaves unchanged.
PROTECTED = re.compile(r"(%(?:\(\w+\))?[-+.\d]*[sdfr%]|\{\w*\}|</?\w[^>]*>|&\w+;)")
DATE_FORMAT = re.compile(r"[A-Za-z]([ ,.:/-]+[A-Za-z])+")
TEXT_ATTRIBUTES = {"alt", "aria-description", "aria-label", "aria-valuetext", "label", "placeholder", "title"}
# Data attributes and JSON hold both identifiers and text. Text has a space, or is a capitalized word.
PROSE = re.compile(r"[A-Za-z]{2} [A-Za-z]{2}|^[A-Z][a-z]{2,}\b")
URL = re.compile(r"\w+://\S+")
LATIN_WORD = re.compile(r"[A-Za-z]{2,}")


def translate_text(text):
    if DATE_FORMAT.fullmatch(text):
        return text
    parts = PROTECTED.split(text)
    parts[::2] = [part.translate(LETTER_MAP) for part in parts[::2]]
    return "".join(parts)


def restore_english(text):
    """The inverse of `translate_text`."""
    return text.translate({cyrillic: latin for latin, cyrillic in LETTER_MAP.items()})


class PseudoTranslation(trans_real.DjangoTranslation):
    """Translates any message, and records its id in `requested_ids`."""

    def __init__(self):
        super().__init__(LANGUAGE)
        self.requested_ids = set()

    def gettext(self, message):
        text = message.rpartition(trans_real.CONTEXT_SEPARATOR)[2]
        self.requested_ids.add(text)
        return translate_text(text)

    def ngettext(self, singular, plural, count):
        singular_text = self.gettext(singular)
        if count == 1:
            return singular_text
        return translate_text(plural.rpartition(trans_real.CONTEXT_SEPARATOR)[2])


@contextmanager
def activate_pseudo_language():
    """Yields the PseudoTranslation. It is put in Django's cache of catalogs, so it needs no .mo file."""
    catalog = PseudoTranslation()
    with (
        override_settings(LANGUAGE_CODE=LANGUAGE, LANGUAGES=[(LANGUAGE, "English")]),
        patch.dict(trans_real._translations, {LANGUAGE: catalog}),
        patch.dict(
            LANG_INFO, {LANGUAGE: {"bidi": False, "name": "Pseudo", "name_local": translate_text("Pseudo")}}
        ),
        translation.override(LANGUAGE),
    ):
        yield catalog


class TextCollector(HTMLParser):
    """Collects text nodes and the attributes that a player can read or hear."""

    def __init__(self):
        super().__init__()
        self.texts = []
        self.is_in_code = False

    def handle_starttag(self, tag, attrs):
        # <code> holds commands, file names and card notation, which no language changes.
        attributes = dict(attrs)
        self.is_in_code = tag in {"code", "script", "style"} or attributes.get("translate") == "no"
        for name, value in attributes.items():
            if name in TEXT_ATTRIBUTES or (name == "value" and attributes.get("type") == "submit"):
                self.texts.append(value or "")
            elif name.startswith("data-") or name in {"hx-confirm", "hx-prompt"}:
                self.texts += list_data_texts(value or "")

    def handle_endtag(self, tag):
        self.is_in_code = False

    def handle_data(self, data):
        if not self.is_in_code:
            self.texts.append(data)
        elif self.lasttag == "script" and data.lstrip().startswith('{"'):
            self.texts += list_data_texts(json.loads(data))


def list_html_texts(markup):
    collector = TextCollector()
    collector.feed(markup)
    collector.close()
    return collector.texts


def list_data_texts(value):
    """Returns the text in `value`: parsed JSON, or a string that may itself be JSON or HTML."""
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key != "styles"]  # CSS has no screen text
    if isinstance(value, list):
        return [text for item in value for text in list_data_texts(item)]
    if not isinstance(value, str):
        return []
    if value.startswith(('{"', '["', "[{")):
        return list_data_texts(json.loads(value))
    if "</" in value:
        return list_html_texts(value)
    return [value] if PROSE.search(value) else []


def list_response_texts(response):
    content_type = response.get("Content-Type", "")
    if "html" in content_type:
        return list_html_texts(response.text)
    if "json" in content_type and "Content-Disposition" not in response:
        return list_data_texts(json.loads(response.text))
    return []


def find_unmarked_texts(texts, allowed_words):
    """Returns each of `texts` that has a Latin word outside URLs and `allowed_words`."""
    unmarked_texts = set()
    for text in texts:
        if set(LATIN_WORD.findall(URL.sub("", text))) - allowed_words:
            unmarked_texts.add(" ".join(text.split()))
    return unmarked_texts - CURRENCY_TEXTS
