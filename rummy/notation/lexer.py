"""Converts typed or dictated text into tokens."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from rummy.notation import english
from rummy.notation.tokens import UNKNOWN, Token

# A longer word is unread, because normalizing combining marks takes quadratic time.
MAX_WORD_LENGTH = 500
_SUIT_SYMBOLS = {"s": "♠♤", "h": "♥♡❤", "c": "♣♧", "d": "♦♢"}
_VOCABULARY = {
    **english.WORDS,
    **{symbol: Token("s", suit=suit) for suit, symbols in _SUIT_SYMBOLS.items() for symbol in symbols},
    **dict.fromkeys("🃏🂿🃟", Token("j")),
    **dict.fromkeys("-‐‒–—−", Token("-")),
    **dict.fromkeys(",、،&+/:", Token(",")),
    **dict.fromkeys(("...", *".。;!?|()[]\n"), Token(".")),
    "..": Token("~"),
}
_IGNORED = {*english.IGNORED_WORDS, "", *"\"'“”‘"}

_SYMBOL = f"[{''.join(_SUIT_SYMBOLS.values())}]"
_INVISIBLE = "[\u200b-\u200f\u202a-\u202e\u2060-\u2069\u20e3\ufe0e\ufe0f\ufeff]"
_ACCENT = "[\u0300-\u036f]"
_WORD = re.compile(rf"(?:[^\W_](?:[^\W_]|{_ACCENT}|{_INVISIBLE}|['’](?=\w))*|\.{{2,3}}|\n|\S){_INVISIBLE}*")
# Matches "♣J♣Q♣K". The repetition is bounded by the size of the largest pack, to keep lexing linear.
_SUIT_FIRST_SPAN = re.compile(rf"(?:{_SYMBOL}{_INVISIBLE}*(?:[^\W_]|[-–])++){{1,108}}+(?!{_SYMBOL})")
_RANK = "(?:10|[2-9atjqk])"
_SHORTHAND = re.compile(rf"(?:{_RANK}+[shcd])*(?:jk)*|{_RANK}+|{_RANK}?(?:([shcd])(?!.*\1)){{1,4}}")
_SUIT_FIRST_SHORTHAND = re.compile(rf"(?:[shcd]{_RANK})+|(?=.*\d)(?:[shcd]{_RANK}+)+")

# Dictation writes "fourth" as 4th, and "four to seven" as 427.
_DICTATED_NUMBER = re.compile(r"\d+th|[3-8]2(?:[5-9]|10)")


def tokenize_text(text: str) -> list[Token]:
    """The tokens of the English `text`."""
    return resolve_kinds(english.merge_keywords(scan_words(text, tokenize_word)))


def scan_words(text: str, tokenize: Callable[[str], list[Token]]) -> list[Token]:
    """Applies `tokenize` to each normalized word of `text`, and sets the tokens' text and offsets."""
    tokens: list[Token] = []
    suit_first_end = 0
    for match in _WORD.finditer(text):
        start, end = match.span()
        follows_rank = bool(tokens) and tokens[-1].kind in "rRsx" and tokens[-1].end == start
        if not follows_rank and start >= suit_first_end and (span := _SUIT_FIRST_SPAN.match(text, start)):
            suit_first_end = span.end()
        if end - start > MAX_WORD_LENGTH:
            tokens.append(UNKNOWN._replace(start=start, end=end))
            continue
        word = re.sub(_INVISIBLE, "", unicodedata.normalize("NFKC", match[0])).replace("’", "'").lower()
        for token in tokenize(word):
            kind = "<" if token.kind == "s" and end < suit_first_end else token.kind
            tokens.append(_locate_token(token._replace(kind=kind), word, start, end))
    return tokens


def _locate_token(token: Token, word: str, start: int, end: int) -> Token:
    readings = tuple(
        tuple(_locate_token(part, word, start, end) for part in reading) for reading in token.readings
    )
    return Token(token.kind, token.rank, token.suit, token.text or word, start, end, readings)


def may_be_code(word: str) -> bool:
    """Whether `word` is neither an English word nor a symbol, so that another language may define it."""
    if word in _IGNORED or _DICTATED_NUMBER.fullmatch(word) or not word.isalnum():
        return False
    return _VOCABULARY.get(word, UNKNOWN) == UNKNOWN and not _match_joined_word(word)


def _match_joined_word(word: str) -> re.Match[str] | None:
    """Matches "7hearts"."""
    match = re.fullmatch(r"(\d+)(\D{2,})", word)
    return match if match and match[2] in _VOCABULARY else None


def tokenize_word(word: str) -> list[Token]:
    if word in _IGNORED:
        return []
    if word in _VOCABULARY:
        return [_VOCABULARY[word]]
    if len(word) == 1 and (name := unicodedata.name(word, "")).startswith("PLAYING CARD "):
        return [_VOCABULARY.get(part, UNKNOWN) for part in name.lower().split()[2:]]
    if joined := _match_joined_word(word):
        return [*tokenize_word(joined[1]), _VOCABULARY[joined[2]]]
    if _DICTATED_NUMBER.fullmatch(word):
        return [UNKNOWN]
    if re.search("jk[^shcdj]|[^shcdk]jk", word):
        return [UNKNOWN]  # a joker, or a jack and a king
    if _SHORTHAND.fullmatch(word):
        return list(_tokenize_shorthand(word, suit_kind="s"))
    if _SUIT_FIRST_SHORTHAND.fullmatch(word):
        return list(_tokenize_shorthand(word, suit_kind="<"))
    return [UNKNOWN]


def _tokenize_shorthand(word: str, *, suit_kind: str) -> Iterator[Token]:
    for ranks, suit in re.findall(r"([^shcd]+)|(.)", word):
        if suit:
            yield Token(suit_kind, suit=suit)
        elif suit_kind == "s" and not ranks.replace("jk", "") and word.endswith(ranks):
            yield from [Token("j")] * ranks.count("jk")
        else:
            for index, label in enumerate(re.findall(_RANK, ranks)):
                yield Token("R" if index else "r", english.SHORT_RANKS[label])


def resolve_kinds(tokens: list[Token]) -> list[Token]:
    """Disambiguates the tokens whose kind depends on their neighbours."""
    boundary = Token(".")
    padded = [*tokens, boundary, boundary]
    resolved = [boundary]
    for index, token in enumerate(tokens):
        if kind := english.resolve_kind(resolved[-1], token, padded[index + 1], padded[index + 2]):
            resolved.append(token._replace(kind=kind, rank=token.rank if kind in "rRp" else 0))
    # Removes the suit token that the "s" of a plural such as "7s" produced.
    plural_starts = {token.start for token in resolved if token.kind == "p"}
    return [token for token in resolved[1:] if token.kind == "p" or token.start not in plural_starts]
