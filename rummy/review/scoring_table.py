"""The rules reduced to lookup tables, for a client that only adds and compares."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rummy.cards import ACE, DECK, JOKER, KING, Card
from rummy.messages import Message
from rummy.review.labels import describe_choice
from rummy.rules.options import Option
from rummy.rules.rules import OPTIONS, Rules
from rummy.scoring.limits import ScoreLimits, compute_score_limits
from rummy.scoring.values import HIGH_ACE_VALUE, get_hand_value, has_variable_value, list_possible_values

# These also change the result of a round that was entered as net scores.
_NET_SCORE_OPTIONS = frozenset({"round_winner_bonus", "several_reach_target"})


@dataclass(frozen=True, slots=True)
class PendingRule:
    """An option that can change a score or the winner, and that sums of card values do not include."""

    option: Option
    affects_net_scores: bool


@dataclass(frozen=True, slots=True)
class MeldedValue:
    """A value of a melded card. If it has `neighbours`, it is possible only while one of them is melded."""

    points: int
    message: Message
    neighbours: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class ScoringTable:
    """A melded card has its value in `values`, unless `melded_values` lists its possible ones.

    The game ends at `target` or after `round_limit` rounds, and has no end if both are None.
    """

    values: Mapping[Card, int]
    melded_values: Mapping[Card, tuple[MeldedValue, ...]]
    limits: ScoreLimits
    min_card_count: int  # in one player's table and hand together
    target: int | None
    round_limit: int | None
    shares_ties: bool
    pending_rules: tuple[PendingRule, ...]


def build_scoring_table(rules: Rules, player_count: int) -> ScoringTable:
    cards = (*DECK, JOKER)
    pending_names = set(_list_pending_options(rules))
    return ScoringTable(
        values={card: get_hand_value(rules, card) for card in cards},
        melded_values={
            card: _list_melded_values(rules, card) for card in cards if has_variable_value(rules, card)
        },
        limits=compute_score_limits(rules, player_count),
        min_card_count=rules.get_hand_size(player_count),
        target=rules.target if rules.has_target else None,
        round_limit=rules.deals,
        shares_ties=rules.ties == "shared",
        pending_rules=tuple(
            PendingRule(option, option.name in _NET_SCORE_OPTIONS)
            for option in OPTIONS
            if option.name in pending_names
        ),
    )


def _list_melded_values(rules: Rules, card: Card) -> tuple[MeldedValue, ...]:
    """In descending order. An ace omits the value of a position in a run that `rules.aces` forbids."""
    neighbours: dict[int, tuple[Card, ...]] = {}
    if card.is_joker:
        neighbours = dict.fromkeys(list_possible_values(rules, card), ())
    else:
        suit_cards = {other.rank: other for other in DECK if other.suit == card.suit}
        positions = [(rules.ace_set_value, [other for other in DECK if other.rank == ACE and other != card])]
        if rules.aces != "high":
            positions.append((rules.ace_low_value, [suit_cards[2]]))
        if rules.aces != "low":
            positions.append((HIGH_ACE_VALUE, [suit_cards[KING]]))
        for points, cards in positions:
            neighbours[points] = (*neighbours.get(points, (JOKER,)), *cards)
    return tuple(
        MeldedValue(points, describe_choice(rules, card, points, None), neighbours[points])
        for points in sorted(neighbours, reverse=True)
    )


def _list_pending_options(rules: Rules) -> Iterator[str]:
    is_pending = {
        "going_out_bonus": rules.going_out_bonus > 0,
        "hand_multiplier": rules.hand_multiplier != 1,
        "all_at_once_doubles": rules.all_at_once_doubles,
        "round_winner_bonus": rules.round_winner_bonus > 0,
        "stock_out_counts_hands": not rules.stock_out_counts_hands,
        "partner_hand_counts": rules.teams > 0 and not rules.partner_hand_counts,
        "several_reach_target": rules.has_target and rules.several_reach_target == "went-out",
    }
    return (name for name, value in is_pending.items() if value)
