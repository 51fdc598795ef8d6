"""The view model of the Rules page. The rules library scores its examples."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

import rummy
from scorekeeper.formatting import format_list
from scorekeeper.models import Seat
from scorekeeper.models.breakdown import build_breakdown
from scorekeeper.models.notation import parse_card_codes
from scorekeeper.presenters.breakdown import BreakdownView, build_breakdown_view
from scorekeeper.presenters.meld_check import MeldVerdict, build_meld_verdict
from scorekeeper.presenters.rule_text import (
    EarlierRulesView,
    OptionChange,
    describe_earlier_rules,
    describe_rule_differences,
    summarize_rules,
)
from scorekeeper.selectors.chosen_rules import has_no_end
from scorekeeper.selectors.earlier_rules import EarlierRules

# The table and hand of two players. The 10♥ is laid off, and the round is legal under any rules.
EXAMPLE_ROUND = (("7h 8h 9h Ks Kd Kc Kh", ""), ("4s 4d 4c 10h", "Qs Ac 3d"))


@dataclass(frozen=True)
class CardValue:
    label: str
    cards: Sequence[rummy.Card]
    points: str


@dataclass(frozen=True)
class ExampleEntry:
    name: str
    colour: int
    went_out: bool
    breakdown: BreakdownView


@dataclass(frozen=True)
class RulesPage:
    rules: rummy.Rules
    summary: str
    may_change: bool
    player_count: int
    deck_count: int
    hand_size: int
    teams: Sequence[str]
    house_rules: Sequence[OptionChange]
    earlier_rules: Sequence[EarlierRulesView]
    meld_examples: Sequence[MeldVerdict]
    ace_examples: Sequence[MeldVerdict]
    joker_examples: Sequence[MeldVerdict]
    card_values: Sequence[CardValue]
    example_entries: Sequence[ExampleEntry]
    is_tie_shared: bool
    is_settled_by_difference: bool


def build_rules_page(
    *, rules: rummy.Rules, earlier_rules: Sequence[EarlierRules], seats: Sequence[Seat], may_change: bool
) -> RulesPage:
    """`seats` are those that are playing."""
    player_count = len(seats)
    deck_count = rules.count_decks(player_count)
    meld_codes = ["7s 7h 7d", "9c 10c Jc Qc"]
    if deck_count > 1:
        meld_codes.append("8s 8h 8h")
    joker_codes = ["5d JK 7d", "Kh Ks JK"] if rules.jokers else []
    if rules.jokers > 1:
        joker_codes.append("4c JK JK 7c")
    return RulesPage(
        rules=rules,
        summary=summarize_rules(rules, player_count),
        may_change=may_change,
        player_count=player_count,
        deck_count=deck_count,
        hand_size=rules.get_hand_size(player_count),
        teams=[format_list(seat for seat in seats if seat.side == side) for side in range(rules.teams)],
        # The stake is left out, since the page states it as money.
        house_rules=describe_rule_differences(
            rummy.Rules(stake=rules.stake, currency=rules.currency), rules, player_count
        ),
        earlier_rules=describe_earlier_rules(earlier_rules, rules, player_count),
        meld_examples=_check_examples(rules, player_count, meld_codes),
        ace_examples=_check_examples(rules, player_count, ["Ah 2h 3h", "Qd Kd Ad", "Kc Ac 2c", "As Ah Ad"]),
        joker_examples=_check_examples(rules, player_count, joker_codes),
        card_values=list_card_values(rules),
        example_entries=_score_example_round(rules, seats),
        is_tie_shared=rules.ties == "shared" or has_no_end(rules),
        is_settled_by_difference=rummy.is_settled_by_difference(
            rules, rummy.standings(rules, [], sides=player_count)
        ),
    )


def _check_examples(rules: rummy.Rules, player_count: int, melds: Sequence[str]) -> list[MeldVerdict]:
    return [build_meld_verdict(rules, parse_card_codes(codes), player_count) for codes in melds]


def list_card_values(rules: rummy.Rules) -> list[CardValue]:
    """Returns what each kind of card counts in a hand."""
    kinds = [(gettext("2 to 9"), "2c 9h"), (gettext("10, jack, queen and king"), "10s Jh Qc Kd")]
    if rules.queen_of_spades_value != rummy.get_hand_value(rules, rummy.Card.from_code("Qc")):
        kinds.append((gettext("But the queen of spades"), "Qs"))
    kinds.append((gettext("An ace in hand"), "As"))
    if rules.jokers:
        kinds.append((gettext("A joker in hand") if rules.joker_scores_as_card else gettext("A joker"), "JK"))
    card_values = []
    for label, codes in kinds:
        cards = parse_card_codes(codes)
        values = {rummy.get_hand_value(rules, card) for card in cards}
        points = gettext("their number") if len(values) > 1 else str(values.pop())
        card_values.append(CardValue(label, cards, points))
    return card_values


def _score_example_round(rules: rummy.Rules, seats: Sequence[Seat]) -> list[ExampleEntry]:
    seats = sorted(seats, key=lambda seat: seat.number)
    names = [seat.player.name for seat in seats]
    entries = [rummy.Entry(parse_card_codes(table), parse_card_codes(hand)) for table, hand in EXAMPLE_ROUND]
    other_entries = [rummy.Entry(went_out=False)] * (len(seats) - len(entries))
    (reading,) = rummy.score_round(rules, entries + other_entries)
    examples = []
    for index, entry in enumerate(entries):
        view = build_breakdown_view(build_breakdown(reading, index, entry), names, heading=gettext("Table"))
        examples.append(
            ExampleEntry(names[index], seats[index].colour, reading.players[index].went_out, view)
        )
    return examples
