"""Each statistic, against the history in `tests.statistics_sample`."""

import pytest

from scorekeeper import limits
from scorekeeper.models.summary import RecordKind, Result, decode_results, encode_results
from scorekeeper.selectors.statistics.players import divide_rounded
from scorekeeper.selectors.statistics.reports import load_group_report, load_player_report
from scorekeeper.selectors.statistics.results import ResultSet
from scorekeeper.services.history import delete_game
from tests.game_driver import GameDriver
from tests.statistics_sample import create_statistics_sample

pytestmark = pytest.mark.django_db


@pytest.fixture
def driver():
    return create_statistics_sample()


def load_report(driver):
    return load_group_report(driver.group, driver.group.games.active())


@pytest.mark.parametrize(
    ("attribute", "ann", "ben", "cy", "di"),
    [
        ("game_count", 3, 3, 2, 1),
        ("win_count", 2, 1, 0, 1),
        ("win_percentage", 67, 33, 0, 100),
        ("round_count", 6, 6, 4, 1),
        ("average_round_score", 112, 119, 38, 220),
        ("best_round_score", 360, 300, 120, 220),
        ("card_round_count", 1, 1, 0, 0),
        ("went_out_percentage", 100, 0, None, None),
        ("hand_penalty", 0, 25, 0, 0),
        ("current_streak", 0, 1, 0, 1),
        ("longest_streak", 2, 1, 0, 1),
    ],
)
def test_player_statistics(driver, attribute, ann, ben, cy, di):
    actual = {
        statistics.player.name: getattr(statistics, attribute) for statistics in load_report(driver).players
    }
    assert actual == {"Ann": ann, "Ben": ben, "Cy": cy, "Di": di}


def test_records_have_their_values_and_holders(driver):
    actual = {
        record.kind: (record.value, *map(str, record.holders)) for record in load_report(driver).records
    }
    assert actual == {
        RecordKind.BEST_ROUND: (360, "Ann"),
        RecordKind.COMEBACK: (240, "Ann"),
        RecordKind.MARGIN: (370, "Ben", "Di"),
        RecordKind.WORST_HAND: (25, "Ben"),
        RecordKind.LONGEST_RUN: (7, "Ann"),
    }


def test_equalling_a_record_does_not_take_it(driver):
    GameDriver("Ben", "Cy", group=driver.group).play(360, 0)
    assert list(map(str, load_report(driver).records[0].holders)) == ["Ann"]


def test_head_to_head_excludes_games_as_partners(driver):
    comparisons = load_report(driver).head_to_heads
    actual = {row.opponent.name: (row.ahead_count, row.behind_count, row.tie_count) for row in comparisons}
    assert actual == {"Ben": (2, 1, 0), "Cy": (1, 0, 0), "Di": (0, 1, 0)}


def test_head_to_head_counts_equal_ranks_as_ties():
    driver = GameDriver("Ann", "Ben", "Cy", target=100).play(100, 20, 20)
    report = load_player_report(driver.group, driver.group.players.get(name="Ben"), driver.group.games.all())
    assert {row.opponent.name: row.tie_count for row in report.head_to_heads} == {"Ann": 0, "Cy": 1}


def test_partnerships_are_ordered_by_wins(driver):
    actual = [
        (*map(str, pair.partners), pair.win_count, pair.game_count)
        for pair in load_report(driver).partnerships
    ]
    assert actual == [("Ben", "Di", 1, 1), ("Ann", "Cy", 0, 1)]


def test_win_trends_accumulate_over_finished_games(driver):
    actual = {trend.statistics.player.name: trend.totals for trend in load_report(driver).win_trends}
    assert actual == {"Ann": [0, 1, 2, 2], "Ben": [0, 0, 0, 1], "Di": [0, 0, 0, 1]}


def test_a_run_is_broken_by_another_players_card():
    driver = GameDriver().play(("3s 5s 6s 7s 8s 10s", ""), ("4s 9s", "Kd"))
    assert load_report(driver).records[-1].card_codes == "5s 6s 7s 8s"


def test_a_deleted_game_is_excluded(driver):
    delete_game(game=driver.game)
    leaders = load_report(driver).players[:2]
    actual = [(statistics.player.name, statistics.win_count) for statistics in leaders]
    assert actual == [("Di", 1), ("Ben", 1)]


@pytest.mark.parametrize(
    ("dividend", "divisor", "expected"), [(5, 2, 3), (-5, 2, -3), (7, 3, 2), (1, 0, None)]
)
def test_halves_round_away_from_zero(dividend, divisor, expected):
    assert divide_rounded(dividend, divisor) == expected


def test_a_side_of_three_has_three_partnerships():
    driver = GameDriver("Ann", "Ben", "Cy", "Di", "Ed", "Flo", teams=2, target=100).play(50, 0, 50, 0, 50, 0)
    winners = [set(map(str, pair.partners)) for pair in load_report(driver).partnerships if pair.win_count]
    assert sorted(map(sorted, winners)) == [["Ann", "Cy"], ["Ann", "Ed"], ["Cy", "Ed"]]


def test_a_negative_score_can_be_a_players_best():
    report = load_report(GameDriver().play(-20, 0).play(-5, -10))
    assert {row.player.name: row.best_round_score for row in report.players} == {"Ann": -5, "Ben": 0}


def test_packing_preserves_the_largest_results():
    largest_total = limits.MAX_ROUNDS * limits.MAX_ROUND_SCORE
    run = "As 2s 3s 4s 5s 6s 7s 8s 9s 10s JK Qs Ks"
    counts = (limits.MAX_ROUNDS, limits.MAX_ROUNDS)
    results = [
        Result(2**62, 2**40, 23, limits.MAX_ROUNDS, -largest_total, -limits.MAX_ROUND_SCORE, *counts,
               largest_total, limits.MAX_ROUND_SCORE, 13, run, 8, largest_total, largest_total, -(2**55)),
        Result(1, 2, 0, 0, 0, None, 0, 0, 0, 0, 0, ""),
    ]  # fmt: skip
    assert decode_results(encode_results(results)) == results
    assert ResultSet(encode_results(results)).get_column("balance").tolist() == [-(2**55), 0]
