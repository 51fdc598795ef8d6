import pytest

import rummy
from rummy import Card, Entry, Rules, build_scoring_table, parse_cards

ACE = Card.from_code("Ah")


@pytest.mark.parametrize("options", [{}, {"card_values": "simple"}, {"queen_of_spades_value": 40}])
def test_sums_of_its_values_equal_the_reviewed_scores(options):
    rules = Rules(**options)
    entries = [Entry(parse_cards("9s 10s Js Qs")), Entry(parse_cards("2c 2d 2h"), parse_cards("Ah 7c"))]
    values = build_scoring_table(rules, 2).values
    sums = tuple(sum(map(values.get, entry.table)) - sum(map(values.get, entry.hand)) for entry in entries)
    assert sums == rummy.review_round(rules, entries).reading.scores


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [15, 1]),
        ({"aces": "high"}, [15]),
        ({"aces": "low", "ace_set_value": 1}, [1]),
        ({"ace_low_value": 5, "ace_set_value": 20}, [20, 15, 5]),
    ],
)
def test_an_ace_has_only_the_values_that_the_rules_allow(options, expected):
    values = build_scoring_table(Rules(**options), 2).melded_values[ACE]
    assert [value.points for value in values] == expected


def test_each_value_of_an_ace_needs_a_neighbour_or_a_joker():
    values = build_scoring_table(Rules(), 2).melded_values[ACE]
    assert [set(map(str, value.neighbours)) for value in values] == [
        {"JK", "As", "Ac", "Ad", "Kh"},
        {"JK", "2h"},
    ]


@pytest.mark.parametrize("scores_as_card", [False, True])
def test_a_joker_has_several_values_only_if_it_scores_as_its_card(scores_as_card):
    table = build_scoring_table(Rules(jokers=2, joker_scores_as_card=scores_as_card), 2)
    assert (rummy.JOKER in table.melded_values) == scores_as_card


@pytest.mark.parametrize(
    ("options", "expected"), [({}, (500, None)), ({"deals": 5}, (None, 5)), ({"target": None}, (None, None))]
)
def test_the_end_is_a_target_or_a_round_limit_or_neither(options, expected):
    table = build_scoring_table(Rules(**options), 2)
    assert (table.target, table.round_limit) == expected


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"going_out_bonus": 25},
        {"hand_multiplier": 2},
        {"all_at_once_doubles": True},
        {"round_winner_bonus": 10},
        {"stock_out_counts_hands": False},
        {"partner_hand_counts": False},
        {"several_reach_target": "went-out"},
    ],
    ids=str,
)
def test_each_rule_that_sums_omit_is_pending(options):
    pending_rules = build_scoring_table(Rules(teams=2, **options), 4).pending_rules
    assert [rule.option.name for rule in pending_rules] == list(options)
