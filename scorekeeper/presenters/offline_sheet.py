"""What a client needs to continue a game offline. It holds no link, and nothing of any other game.

static/js/game/offline/types.js declares the same fields.
"""

import hashlib
from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

import rummy
from scorekeeper.formatting import translate_message
from scorekeeper.models.events import RoundSaved
from scorekeeper.operations import Value
from scorekeeper.presenters.scoreboard import describe_deal
from scorekeeper.selectors.chosen_rules import get_chosen_rules
from scorekeeper.selectors.drafts import Draft
from scorekeeper.selectors.scoreboard import Scoreboard
from scorekeeper.submissions import QueuedEntry


class CardChoice(Value, frozen=True):
    points: int
    label: str
    neighbours: list[str]


class PendingRule(Value, frozen=True):
    label: str
    affects_net_scores: bool


class RulesTable(Value, frozen=True):
    """A `rummy.ScoringTable`, with the options that the pad reads."""

    values: dict[str, int]
    choices: dict[str, list[CardChoice]]
    limits: dict[str, tuple[int, int]]  # inclusive ranges
    min_card_count: int
    target: int | None
    round_limit: int | None
    shares_ties: bool
    pending_rules: list[PendingRule]
    decks: int
    jokers: int
    points_apart: bool
    all_at_once: bool


class Dealer(Value, frozen=True):
    seat: int
    text: str
    rematch_text: str


class SideState(Value, frozen=True):
    name: str
    seats: list[int]
    total: int
    playing: bool
    won: bool


class SheetRound(Value, frozen=True):
    id: int  # changes with each correction
    number: int
    position: int
    scores: list[int | None]
    totals: tuple[int, ...]
    side_out: int | None


class EditableRound(Value, frozen=True):
    id: int
    position: int
    entries: list[QueuedEntry]
    answers: list[list[int | str]]
    scores: dict[int, int | None]  # by seat
    is_undoable: bool  # saving it was the last activity


class OfflineSheet(Value, frozen=True):
    revision: int
    rules_digest: str  # changes when the Rules page does
    round_count: int
    is_playing_on: bool
    sides: list[SideState]
    rounds: list[SheetRound]
    last_round: EditableRound | None
    dealers: list[Dealer]  # in the order in which they deal, from the next round on
    points_seats: list[int]  # the seats whose players last entered just the points
    table: RulesTable
    rematch_table: RulesTable | None  # None if it equals `table`


def build_offline_sheet(scoreboard: Scoreboard, last_round: Draft | None) -> OfflineSheet:
    sheet = scoreboard.sheet
    player_count, rematch_rules = len(sheet.playing), get_chosen_rules(sheet.game)
    table, rematch_table = (
        _build_rules_table(rules, player_count, get_language()) for rules in (sheet.rules, rematch_rules)
    )
    return OfflineSheet(
        revision=sheet.game.sheet_revision,
        rules_digest=hashlib.blake2s(repr((sheet.rules, player_count)).encode(), digest_size=6).hexdigest(),
        round_count=sheet.round_count,
        is_playing_on=sheet.checkpoint.standings.is_playing_on,
        sides=[
            SideState(side.name, [seat.pk for seat in side.seats], side.total, side.playing, side.won)
            for side in sheet.sides
        ],
        rounds=[
            SheetRound(
                row.round.pk, row.round.number, row.round.position, row.scores, row.totals, row.round.side_out
            )
            for row in scoreboard.latest_rounds
        ],
        last_round=_build_editable_round(scoreboard, last_round) if last_round else None,
        dealers=_list_dealers(scoreboard, rematch_rules),
        points_seats=[seat.pk for seat in sheet.playing if seat.player.by_points],
        table=table,
        rematch_table=None if rematch_table == table else rematch_table,
    )


def _build_editable_round(scoreboard: Scoreboard, draft: Draft) -> EditableRound:
    activity = scoreboard.last_activity
    return EditableRound(
        id=draft.round.pk,
        position=draft.round.position,
        entries=[QueuedEntry(entry.seat_id, entry.get_content()) for entry in draft.clockwise],
        answers=draft.round.answers,
        scores={entry.seat_id: entry.score for entry in draft.entries},
        is_undoable=activity is not None and activity.kind == RoundSaved.kind,
    )


def _list_dealers(scoreboard: Scoreboard, rematch_rules: rummy.Rules) -> list[Dealer]:
    sheet = scoreboard.sheet
    seats = {seat.pk: seat for seat in sheet.playing}
    seat_id = (scoreboard.dealer or sheet.get_next_dealer(None)).pk
    dealers = []
    for _turn in seats:
        text, rematch_text = (
            describe_deal(rules, len(seats), seats[seat_id]) for rules in (sheet.rules, rematch_rules)
        )
        dealers.append(Dealer(seat_id, text, rematch_text))
        seat_id = rummy.find_next_dealer(seat_id, list(seats))
    return dealers


def _describe_pending_rule(option: rummy.Option) -> str:
    """Some labels are incomplete without their value, or name the opposite of what is pending."""
    descriptions = {
        "hand_multiplier": _("The others' hands are multiplied"),
        "stock_out_counts_hands": _("Hands don't count when nobody goes out"),
        "partner_hand_counts": _("Going out forgives the partner's hand"),
        "several_reach_target": _("Going out wins if several reach the target"),
    }
    return descriptions.get(option.name) or _(option.label)


@lru_cache(maxsize=64)
def _build_rules_table(rules: rummy.Rules, player_count: int, language: str | None) -> RulesTable:
    """`language` is the active one, as a cache key."""
    table = rummy.build_scoring_table(rules, player_count)
    limits = table.limits
    return RulesTable(
        values={str(card): points for card, points in table.values.items()},
        choices={
            str(card): [
                CardChoice(value.points, translate_message(value.message), list(map(str, value.neighbours)))
                for value in values
            ]
            for card, values in table.melded_values.items()
        },
        limits={
            "score": (limits.min_score, limits.max_score),
            "melded": (0, limits.max_melded),
            "hand": (0, limits.max_hand),
            "sum": (limits.min_sum, limits.max_sum),
        },
        min_card_count=table.min_card_count,
        target=table.target,
        round_limit=table.round_limit,
        shares_ties=table.shares_ties,
        pending_rules=[
            PendingRule(_describe_pending_rule(rule.option), rule.affects_net_scores)
            for rule in table.pending_rules
        ],
        decks=rules.count_decks(player_count),
        jokers=rules.jokers,
        points_apart=rules.needs_separate_points,
        all_at_once=rules.all_at_once_doubles,
    )
