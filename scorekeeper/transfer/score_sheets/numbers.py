"""Parses whole numbers as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

MAX_NUMBER_LENGTH = 40
SCORE_STEP = 5  # under the most common card values, every score is a multiple of it
MARKERS = "*†✓✔ "  # "85*" marks the player who went out, and "**515**" is bold in Markdown
SIGN_TRANSLATION = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("\u200b\u200e\u200f\ufeff", ""))
# "1.000" could be one or a thousand, so it matches neither form.
MAGNITUDE = re.compile(
    r"(?P<plain>[0-9]{1,9})([.,]0{1,2})?|(?P<grouped>[1-9][0-9]{0,2}([ '’]|[.,](?!000))[0-9]{3})"
    r"|(?P<scientific>[0-9](\.[0-9]{1,20})?[eE]\+?0?[0-9])"
)
SIGNED = re.compile(r"- ?(?P<minus>.+)|\( ?(?P<brackets>.+?) ?\)|(?P<trailing>.+)-|\+? ?(?P<plus>.+)")
DECORATED = re.compile(r"""'?(?:="?)?(?P<number>.*?)(?: ?(?:pts?\.?|points?))?"?""", re.IGNORECASE)
# A score and its running total in one cell: "85/225" or "85 (225)".
PAIR = re.compile(r"([^/]+)/([^/]+)|([^(]+)\(([^()]+)\)")


def parse_pair(text: str) -> tuple[int, int] | None:
    match = PAIR.fullmatch(text) if len(text) <= MAX_NUMBER_LENGTH else None
    if not match:
        return None
    first, second = (parse_integer(part) for part in match.groups() if part)
    return None if first is None or second is None else (first, second)


def parse_integer(text: str) -> int | None:
    """Returns None unless `text` means exactly one whole number."""
    if len(text) > MAX_NUMBER_LENGTH:
        return None
    text = unicodedata.normalize("NFKC", text).translate(SIGN_TRANSLATION).strip(MARKERS)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    decorated = DECORATED.fullmatch(text)
    signed = decorated and SIGNED.fullmatch(decorated["number"])
    if not signed:
        return None
    match = MAGNITUDE.fullmatch(signed[signed.lastindex or 0])
    if not match:
        return None
    magnitude = Decimal(match["plain"] or match["scientific"] or re.sub(r"\D", "", match["grouped"]))
    if magnitude % 1:
        return None
    return int(magnitude if signed["plus"] else -magnitude)
