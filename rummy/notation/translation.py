"""Converts text in a language other than English into the tokens of the English grammar."""

import re

from rummy.notation import english, lexer
from rummy.notation.codes import list_code_readings
from rummy.notation.tokens import UNKNOWN, Reading, Token
from rummy.notation.vocabulary import Vocabulary, fold_word

_BOUNDARY = Token(".")
_MAX_COMPOUND_LENGTH = 24
_PLACEHOLDERS = {"article": Token("?", text="article"), "quad": Token("?", text="quad")}
# The list starts a sentence or follows a suit-first card, so that its suits belong to no earlier rank.
_SUIT_LIST = re.compile(r"(?:^|[.HTm]|<[-~rRj]++|(?<=<r)),?((?:s,?){1,3}<r)(?![-~rRo]|,?[rx])")
_PUNCTUATION = {*"„‚«»‹›¿¡"}


def translate_text(text: str, vocabulary: Vocabulary) -> list[Token]:
    """Returns one token for each word or part of a compound. A short code may be a token of kind "x"."""
    tokens = lexer.scan_words(text, lambda word: _translate_word(word, vocabulary))
    if vocabulary.is_suit_first:
        tokens = _join_hyphenated(tokens)
    tokens = _resolve_function_words(english.merge_keywords(tokens))
    words = [_fold_source_text(text, token) for token in tokens]
    tokens = _resolve_plurals(_mark_leading_suits(tokens, words, vocabulary), words, vocabulary)
    return _expand_suit_lists(tokens) if vocabulary.is_suit_first else tokens


def _fold_source_text(text: str, token: Token) -> str:
    return (
        fold_word(text[token.start : token.end]) if token.end - token.start <= lexer.MAX_WORD_LENGTH else ""
    )


def _translate_word(word: str, vocabulary: Vocabulary) -> list[Token]:
    folded = fold_word(word)
    prefix, apostrophe, remainder = folded.partition("'")
    if apostrophe and prefix in vocabulary.elisions:
        # In "jusqu'à", the second word alone has the meaning. "As" after an elision is never a code.
        return _read_english(vocabulary.words[remainder]) if remainder in vocabulary.words else [UNKNOWN]
    if folded in vocabulary.words:
        tokens = _read_english(vocabulary.words[folded])
        if word in vocabulary.ambiguous_words:
            return _combine_readings([tuple(tokens), tuple(lexer.tokenize_word(word))])
        return tokens
    if word in _PUNCTUATION:
        return []
    if not lexer.may_be_code(word):
        return lexer.tokenize_word(word)
    if compound := _split_compound(folded, vocabulary):
        return compound
    return _combine_readings(list_code_readings(folded, tuple(lexer.tokenize_word(word)), vocabulary))


def _read_english(word: str) -> list[Token]:
    if word in _PLACEHOLDERS:
        return [_PLACEHOLDERS[word]]
    return [token._replace(text=word) for token in lexer.tokenize_word(word)]


def _combine_readings(readings: list[Reading]) -> list[Token]:
    if len(readings) > 1:
        return [Token("x", readings=tuple(readings))]
    return list(readings[0]) if readings else [UNKNOWN]


def _split_compound(word: str, vocabulary: Vocabulary) -> list[Token]:
    """Splits "herzdame", "herz7" and "7herz"."""
    if len(word) > _MAX_COMPOUND_LENGTH:
        return []
    for index in range(1, len(word)):
        first, second = (_read_compound_part(part, vocabulary) for part in (word[:index], word[index:]))
        if first.kind == "s" and second.kind == "r":
            return [first._replace(kind="<"), second]
        if first.kind == "r" and second.kind == "s":
            return [first, second]
    return []


def _read_compound_part(part: str, vocabulary: Vocabulary) -> Token:
    if re.fullmatch(r"[2-9]|10", part):
        return Token("r", int(part))
    english_word = vocabulary.words.get(part, "")
    return english.WORDS.get(english_word, UNKNOWN)._replace(text=english_word)


def _join_hyphenated(tokens: list[Token]) -> list[Token]:
    """Removes the hyphen of "Herz-Dame", which denotes no range."""
    joined: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], _BOUNDARY], strict=False):
        previous = joined[-1] if joined else _BOUNDARY
        is_hyphen = token.kind == "-" and (previous.end, token.end) == (token.start, following.start)
        is_suit_word = previous.kind == "s" and previous.text in english.WORDS
        if is_hyphen and is_suit_word and following.may_start_with("r"):
            joined[-1] = previous._replace(kind="<")
        else:
            joined.append(token)
    return joined


def _resolve_function_words(tokens: list[Token]) -> list[Token]:
    """Removes indefinite articles, and the "de" of "de 4 à 7" and "carré de rois"."""
    resolved = [_BOUNDARY]
    padded = [*tokens, _BOUNDARY, _BOUNDARY]
    for token, following, second_following in zip(tokens, padded[1:], padded[2:], strict=False):
        if token.text == "article" and _is_article(following, second_following):
            continue
        if token.kind == "o" and following.may_start_with("rp") and not resolved[-1].may_start_with("r"):
            continue
        resolved.append(token)
    return resolved[1:]


def _is_article(following: Token, second_following: Token) -> bool:
    """The word may be the number 1, an ace, in "un de cœur" and "un deux trois"."""
    if following.kind == "s":
        return second_following.may_start_with("r")
    if following.rank == 2:
        return not second_following.may_start_with("r") and second_following.kind != ","
    return following.may_start_with("r<jm") or following.text == "quad"


def _mark_leading_suits(tokens: list[Token], words: list[str], vocabulary: Vocabulary) -> list[Token]:
    """Attaches a suit's name to the ranks after it, unless it belongs to a rank before it."""
    marked = []
    previous = _BOUNDARY  # the latest token other than a comma or a joker
    has_leading_suit = False
    for token, word, following in zip(tokens, words, [*tokens[1:], _BOUNDARY], strict=False):
        follows_open_rank = previous.kind in "rRopx" and not has_leading_suit
        continues_set = previous.kind == "s" and not vocabulary.is_suit_first
        is_leading = token.kind == "s" and word in vocabulary.words and following.may_start_with("r")
        kind = "<" if is_leading and not (follows_open_rank or continues_set) else token.kind
        marked.append(token._replace(kind=kind))
        has_leading_suit = kind == "<" or (has_leading_suit and kind in "rRxj,-~")
        previous = previous if kind in ",j" else marked[-1]
    return marked


def _expand_suit_lists(tokens: list[Token]) -> list[Token]:
    """Repeats the rank for each suit of "Herz, Pik und Karo Dame"."""
    kinds = "".join(token.kind for token in tokens)
    expanded: list[Token] = []
    end = 0
    for match in _SUIT_LIST.finditer(kinds):
        *listed, rank = tokens[match.start(1) : match.end()]
        expanded += tokens[end : match.start(1)]
        for suit in (token for token in listed if token.suit):
            expanded += [suit._replace(kind="<"), rank]
        end = match.end()
    return expanded + tokens[end:]


def _resolve_plurals(tokens: list[Token], words: list[str], vocabulary: Vocabulary) -> list[Token]:
    """Handles "carré de 7", and the words that are both singular and plural: "fyra ess", "zwei Joker"."""
    resolved = [_BOUNDARY] * 3
    for token, word in zip(tokens, words, strict=True):
        singulars = [reading for reading in token.list_readings() if len(reading) == 1]
        rank = singulars[0][0].rank if singulars else 0
        plural = token._replace(kind="p" if rank else "J", rank=rank, readings=())
        is_whole_word = (
            word.isdigit() or len(word) == 1 or word in vocabulary.words or token.text in english.WORDS
        )
        if resolved[-1].text == "quad" and rank and is_whole_word:
            resolved[-1:] = [resolved[-1]._replace(kind="r", rank=4, text="four"), plural]
        elif word in vocabulary.invariant_plurals and _ends_with_count(resolved):
            resolved.append(token._replace(kind="x", readings=((plural,), *singulars)))
        else:
            resolved.append(token)
    return resolved[3:]


def _ends_with_count(tokens: list[Token]) -> bool:
    """Whether the last token may be a count, rather than a rank as in "Herz 2" and "deux, trois"."""
    count = tokens[-1]
    previous = tokens[-3] if tokens[-2].kind == "," else tokens[-2]
    continues_run = previous.kind in "<-~" or (previous.kind == "r" and abs(previous.rank - count.rank) == 1)
    return count.kind == "r" and 2 <= count.rank <= 4 and not continues_run
