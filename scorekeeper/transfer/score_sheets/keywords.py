"""The words that give a heading or a label a meaning. Each pattern matches a whole `Cell.keyword`."""

import re
from functools import lru_cache

MAX_KEYWORD_LENGTH = 80
CACHE_SIZE = 1024

_NUMBERED = r"([ _-]?(#|no|nr|num|number|id))?"
_ROUND_WORDS = "round|hand|deal|turn|rnd|rd|r|h|runde|ronde|ronda|manche|mano|runda|omgång"
_GAME_WORDS = "game|match|session|spiel|partie|partida|partita|spel|parti"
_SCORE_WORDS = "scores?|points?|pts?|net|netto|punkte|punten|puntos|punti|poäng"
_TOTAL_WORDS = (
    "((grand|final|running|sub|game|cumulative)[ _-]?)?"
    "(totals?|tot|sums?|σ|∑|summe|gesamt|totaal|totale|suma|summa|totalt|somme"
    "|final|running|cumulative|cum|so far)"
    f"([ _]({_SCORE_WORDS}))?"
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

ROUND = re.compile(rf"({_ROUND_WORDS}){_NUMBERED}|rounds|hands|#|no|nr|n°|№")
ROUND_LABEL = re.compile(
    rf"(({_ROUND_WORDS}){_NUMBERED}|no|nr)?[ #._-]*(?P<number>[0-9]{{1,5}})"
    rf"(st|nd|rd|th|\)|[.,]0+)?( ({_ROUND_WORDS}))?"
)
GAME = re.compile(rf"({_GAME_WORDS}){_NUMBERED}")
SESSION = re.compile(rf"(session|sitting|evening|night){_NUMBERED}")
ROUND_COUNT = re.compile(r"(round|hand)s?[ _](count|played)|(number of )?(rounds|hands)")
GAME_LABEL = re.compile(rf"({_GAME_WORDS}){_NUMBERED}[ #]*(?P<number>[0-9]{{1,5}})")
GAME_TITLE = re.compile(rf"(?!.*\bcont)(\W*({_GAME_WORDS}|rematch)|.*\b(new|next|\w+(st|nd|rd|th)) game)\b.*")
DATE = re.compile(r"(\w+[ _])?date([ _]?(time|played))?|day|when|played([ _](on|at))?|timestamp|datum|fecha")
SCORE = re.compile(rf"((round|hand)[ _])?({_SCORE_WORDS})|\(({_SCORE_WORDS})\)|\+/-")
NAME = re.compile(r"(player[ _]?)?names?|players?|who|team|spieler|joueur|jugador|spelare")
TOTAL = re.compile(_TOTAL_WORDS)
PLAIN_TOTAL = re.compile(
    r"(grand )?totals?|summe|gesamt|summa|totalt"
)  # never a name, or "Final" for a last round
SUBTOTAL = re.compile(r"sub[ _-]?totals?|.*\b(page|running|so far)\b.*")
RUNNING_TOTALS_HEADING = re.compile(
    r"(?!.*\b(no|not|nicht|kein\w*|pas|sans|sin|inte|ej)\b)"
    r"(running|cumulative|cum|so far|.*\b((running|cumulative)[ _-](totals?|scores?|points)"
    r"|zwischenst[aä]nde?|kumuliert\w*|cumulés?|acumulad[oa]s?|löpande summa)\b.*)"
)
ROUND_SCORES_HEADING = re.compile(
    rf"(?!.*\b(after|totals?)\b).*\b(({_SCORE_WORDS}) (per|by|(for )?each|pro|je|par|por) ({_ROUND_WORDS})"
    r"|(round|hand)[ _](scores?|points))\b.*"
)
STATED_TARGET = re.compile(
    r"(?<!\d )\b(to|target|bis|ziel|hasta|jusqu.à|till)\W{1,3}(?P<target>\d{3,5}|\d{1,2}[ ,]\d{3})\b"
)
VOID_ROUND = re.compile(
    r"\b(void(ed)?|cancell?ed|not count(ed)?|ungültig|zählt nicht|annulée?|anulada|räknas inte)\b"
    r"|n['’]t count"
)
# Parts of a round's score.
MELD = re.compile(r"meld(ed|s)?|table|laid|plus")
ADJUSTMENT = re.compile(r"penalty|penalties|bonus|minus|deductions?|in hand")
STATISTIC = re.compile(
    r"(averages?|avg|mean|median|max(imum)?|min(imum)?|best|worst|high(est)?|low(est)?|std ?dev|count)"
    r"([ _/](per )?(round|hand|score|points))?"
    r"|(rounds|hands|games) (won|played)|wins|won|rank|place|position|diff(erence)?|lead|margin|gap|behind"
    r"|to go|needed|left|remaining|durchschnitt|moyenne"
)
ANNOTATION = re.compile(
    r"id|index|row|time|year|month|week|length|duration|target|players?|names?|dealer|dealt( by)?|winner"
    r"|geber|donneur|repartidor|givare"
    r"|leader|loser|(who )?went out|out|notes?|comments?|remarks?|location|where|cards|\w+[ _](count|id)"
    r"|minutes|mins|seconds|hours|turns|temperature|stakes|(cards|stock|deck)[ _]\w+"
)
# Headings that could be nicknames, so that the field's numbers must confirm them.
MEASUREMENT = re.compile(r"pot|bets?|stake|wager|temp|stock|table|.*[$€£°%].*")
DIFFERENCE = re.compile(r"(dif|[eé]cart|verschil|skillnad|abstand|vorsprung|delta|δ|spread).*")
AVERAGE = re.compile(r".*\b(averages?|avg|mean|median)\b.*")
CONTINUATION = re.compile(r".*\b(cont|contd|continued|page|part|sheet|side|after|later)\b.*")
# The date of such a title is the file's, and not a game's.
FILE_METADATA = re.compile(
    r".*\b(export(ed)?|generated|printed|created|downloaded|saved|modified|updated|report date)\b.*"
)
# Keywords that are also given names or initials, so that only the data can decide.
POSSIBLE_NAME = re.compile(r"r|h|rd|no|nr|ronda|ronde|mano|day|max|min|won|sum|suma|tot|low|best|id")
WEEKDAY = re.compile(r"(mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat")
# "Ann total", "Ann's score" and "Total (Ann)".
_PARTS = (
    rf"{_TOTAL_WORDS}|{_SCORE_WORDS}|meld(ed|s)?|table|(in )?hand|plus|minus|bonus|penalty|wins|avg|lead|diff"
)
QUALIFIED_NAMES = (
    re.compile(rf"(?P<name>.+?)(['’]s)?[ _:(-]++(?P<qualifier>{_PARTS})\)?", re.IGNORECASE),
    re.compile(rf"(?P<qualifier>{_PARTS})[ _:(-]+(?P<name>.+?)\)?", re.IGNORECASE),
)
HEADINGS = (ROUND, GAME, SESSION, DATE, SCORE, NAME, TOTAL, STATISTIC, ANNOTATION)


@lru_cache(CACHE_SIZE)
def is_heading_keyword(keyword: str) -> bool:
    """Whether `keyword` cannot be a player's name."""
    return not POSSIBLE_NAME.fullmatch(keyword) and any(pattern.fullmatch(keyword) for pattern in HEADINGS)


@lru_cache(CACHE_SIZE)
def is_summary_keyword(keyword: str) -> bool:
    return bool(TOTAL.fullmatch(keyword) or STATISTIC.fullmatch(keyword))


@lru_cache(CACHE_SIZE)
def split_heading(text: str) -> tuple[str, str]:
    """Returns ("Ann", "total") for "Ann total", and (`text`, "") for a plain name."""
    text = text.strip("*").removesuffix(":")
    if len(text) > MAX_KEYWORD_LENGTH:
        return text, ""
    for pattern in QUALIFIED_NAMES:
        if match := pattern.fullmatch(text.removesuffix(".")):
            return match["name"], match["qualifier"].casefold()
    return text, ""
