"""The rules of Rummy 500: cards, house rules, melds, scores and winners."""

from rummy.cards import DECK, JOKER, SUITS, Card
from rummy.entries import Answer, AnyEntry, Entry, PointsEntry
from rummy.errors import AmbiguousNotationError, InvalidRound, NotationError, RulesError, TooTangled
from rummy.melds import Meld, MeldKind, MeldName, Played
from rummy.messages import Message
from rummy.notation.languages import LANGUAGES
from rummy.notation.parser import Ambiguity, ParsedCards, parse_cards, read_cards
from rummy.results import Choice, Item, ItemKind, Problem, Question, Reading, Review, Score, Verdict
from rummy.review.arrangement import arrange
from rummy.review.meld_check import check_meld
from rummy.review.reviewer import review_round, score_round
from rummy.review.scoring_table import MeldedValue, PendingRule, ScoringTable, build_scoring_table
from rummy.review.validation import find_surplus_copies
from rummy.rules.options import Option, Value
from rummy.rules.presets import PRESETS, SWITCHES, Preset, RulesTitle, Switch
from rummy.rules.recipes import Recipe
from rummy.rules.rules import MAX_PLAYERS, MIN_PLAYERS, OPTIONS, STAKES, WINNING, Rules
from rummy.scoring.limits import ScoreLimits, compute_score_limits
from rummy.scoring.rounds import is_hand_forgiven
from rummy.scoring.settlement import Payment, is_settled_by_difference, settle
from rummy.scoring.standings import (
    Checkpoint,
    Standings,
    advance_standings,
    build_standings,
    create_checkpoint,
    find_next_dealer,
    standings,
)
from rummy.scoring.values import get_hand_value

__all__ = [
    "DECK",
    "JOKER",
    "LANGUAGES",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "OPTIONS",
    "PRESETS",
    "STAKES",
    "SUITS",
    "SWITCHES",
    "WINNING",
    "Ambiguity",
    "AmbiguousNotationError",
    "Answer",
    "AnyEntry",
    "Card",
    "Checkpoint",
    "Choice",
    "Entry",
    "InvalidRound",
    "Item",
    "ItemKind",
    "Meld",
    "MeldKind",
    "MeldName",
    "MeldedValue",
    "Message",
    "NotationError",
    "Option",
    "ParsedCards",
    "Payment",
    "PendingRule",
    "Played",
    "PointsEntry",
    "Preset",
    "Problem",
    "Question",
    "Reading",
    "Recipe",
    "Review",
    "Rules",
    "RulesError",
    "RulesTitle",
    "Score",
    "ScoreLimits",
    "ScoringTable",
    "Standings",
    "Switch",
    "TooTangled",
    "Value",
    "Verdict",
    "advance_standings",
    "arrange",
    "build_scoring_table",
    "build_standings",
    "check_meld",
    "compute_score_limits",
    "create_checkpoint",
    "find_next_dealer",
    "find_surplus_copies",
    "get_hand_value",
    "is_hand_forgiven",
    "is_settled_by_difference",
    "parse_cards",
    "read_cards",
    "review_round",
    "score_round",
    "settle",
    "standings",
]
