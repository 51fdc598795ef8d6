"""Records and streaks, at the moment they fall."""

import re
from datetime import timedelta

import pytest

from scorekeeper.models import Game
from scorekeeper.services.history import delete_game
from scorekeeper.services.undo import undo_activity
from scorekeeper.transfer.score_sheets.application import SheetGame, SheetRound
from scorekeeper.transfer.score_sheets.storage import import_sheet
from tests.evening_games import PAST_EVENING, create_rematch, play_series
from tests.game_driver import GameDriver
from tests.long_games import import_rounds
from tests.page_text import get_page_text

ANN_WINS = ((100, 150), (150, 100), (150, 100), (100, 50))  # from 50 behind, by 100; best round 150
BEN_WINS = tuple(scores[::-1] for scores in ANN_WINS)
SHORT_ROUND = (("4h 5h 6h", ""), ("", "2c 3d"))


def import_history(*games):
    """Returns the group of Ann and Ben, who played `games` on consecutive days."""
    sheet_games = [
        SheetGame(
            ("Ann", "Ben"),
            tuple(SheetRound(scores, PAST_EVENING + timedelta(days=index)) for scores in rounds),
        )
        for index, rounds in enumerate(games)
    ]
    import_sheet(games=sheet_games, group=None, target=500, over=True)
    return Game.objects.latest("pk").group


def list_milestones(client, driver, route="board", link=None):
    html = client.get(driver.url(route, link=link)).text
    lines = re.findall(r'<p class="milestone">(.*?)</p>', html, flags=re.DOTALL)
    return [" ".join(re.sub(r"<[^>]+>", "", line).split()) for line in lines]


def play_rounds(driver, rounds):
    for scores in rounds:
        driver.play(*scores)
    return driver


@pytest.fixture
def driver():
    """A new game after five, of which Ann won the last."""
    return GameDriver(group=import_history(ANN_WINS, BEN_WINS, ANN_WINS, BEN_WINS, ANN_WINS))


def test_a_best_round_is_announced_with_the_old_record(client, driver):
    expected = ["Best round: Ben, 155 points A new record! The old one was 150."]
    assert list_milestones(client, driver.play(0, 155)) == expected


def test_an_equalled_record_is_not_announced(client, driver):
    assert list_milestones(client, driver.play(0, 150)) == []


def test_a_record_is_not_repeated_after_the_next_round(client, driver):
    assert list_milestones(client, driver.play(0, 155).play(20, 10)) == []


def test_a_second_record_in_one_game_is_compared_with_the_first(client, driver):
    expected = ["Best round: Ann, 160 points A new record! The old one was 155."]
    assert list_milestones(client, driver.play(0, 155).play(160, 0)) == expected


def test_undo_removes_a_record(client, driver):
    driver.play(10, 0).play(0, 155)
    undo_activity(game_id=driver.id, activity_id=driver.last_activity.pk)
    assert list_milestones(client, driver) == []


def test_a_correction_removes_a_record(client, driver):
    client.post(driver.play(0, 155).url("correct_round", 1))
    assert list_milestones(client, driver.play(0, 55)) == []


def test_a_finished_game_lists_all_of_its_records(client, driver):
    play_rounds(driver, [(100, 0), (50, 200), (50, 150), (50, 150)])
    assert list_milestones(client, driver) == [
        "Best round: Ben, 200 points A new record! The old one was 150.",
        "Biggest comeback: Ben, from 100 behind A new record! The old one was 50.",
        "Biggest win: Ben, by 250 A new record! The old one was 100.",
    ]


def test_an_announced_record_is_that_of_the_statistics(client, driver):
    driver.play(0, 155)
    assert re.search(
        r"Best round Ben · [^·]+ 155 points", get_page_text(client, driver.group_url("statistics"))
    )


def test_a_record_at_another_table_must_be_beaten_too(client, driver):
    GameDriver("Cleo", "Dan", group=driver.group).play(200, 0)
    assert list_milestones(client, driver.play(0, 155)) == []


def test_a_deleted_game_holds_no_record(client, driver):
    delete_game(game=GameDriver("Cleo", "Dan", group=driver.group).play(200, 0).game)
    assert len(list_milestones(client, driver.play(0, 155))) == 1


def test_a_later_game_does_not_take_a_record_back(client, driver):
    create_rematch(driver.play(0, 500)).play(600, 0)
    assert list_milestones(client, driver)[0].startswith("Best round: Ben, 500 points")


def test_a_group_with_little_history_has_no_records(client):
    driver = GameDriver(group=import_history(ANN_WINS, ANN_WINS)).play(0, 500)
    assert list_milestones(client, driver) == []


def test_a_long_game_is_its_own_history(client):
    driver = import_rounds([(PAST_EVENING, 40, 30)] * 20).play(0, 45)
    assert list_milestones(client, driver) == ["Best round: Ben, 45 points A new record! The old one was 40."]


def test_the_first_rounds_by_cards_set_no_card_record(client, driver):
    driver.play(*SHORT_ROUND).play(("4h 5h 6h 7h", ""), ("", "Kc Kd"))
    assert list_milestones(client, driver) == []


def test_card_records_are_announced_after_enough_games_by_cards(client):
    group = GameDriver().play(*SHORT_ROUND).group
    for _index in range(4):
        GameDriver(group=group).play(*SHORT_ROUND)
    assert list_milestones(client, GameDriver(group=group).play(("2h 3h 4h 5h", ""), ("", "Kc Kd"))) == [
        "Worst hand: Ben, caught with 20 A new record! The old one was 5.",
        "Longest run: Ann, 4 cards A new record! The old one was 3.",
    ]


def test_a_second_win_is_not_yet_a_streak(client, driver):
    assert list_milestones(client, play_rounds(driver, ANN_WINS)) == []


def test_a_third_win_is_a_streak(client):
    assert list_milestones(client, play_series(*[(500, 0)] * 3)[-1]) == ["3 wins in a row for Ann"]


def test_a_streak_beyond_the_longest_is_a_record(client):
    driver = GameDriver(group=import_history(*[BEN_WINS] * 3, *[ANN_WINS] * 3))
    expected = ["4 wins in a row for Ann A new record! Nobody has had a longer streak."]
    assert list_milestones(client, play_rounds(driver, ANN_WINS)) == expected


def test_a_streak_that_equals_the_longest_is_no_record(client):
    driver = GameDriver(group=import_history(*[BEN_WINS] * 3, *[ANN_WINS] * 2))
    assert list_milestones(client, play_rounds(driver, ANN_WINS)) == ["3 wins in a row for Ann"]


def test_a_first_win_can_end_a_long_streak(client):
    driver = GameDriver(group=import_history(*[ANN_WINS] * 40))
    expected = ["A first win for Ben!", "The streak ends at 40 wins for Ann"]
    assert list_milestones(client, play_rounds(driver, BEN_WINS)) == expected


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ([BEN_WINS, *[ANN_WINS] * 6], ["The streak ends at 6 wins for Ann"]),
        ([*[BEN_WINS] * 8, ANN_WINS, *[BEN_WINS] * 6], ["7 wins in a row for Ben"]),
    ],
)
def test_games_before_the_recent_ones_are_counted(client, monkeypatch, history, expected):
    monkeypatch.setattr("scorekeeper.selectors.baselines.RECENT_GAME_COUNT", 5)
    assert (
        list_milestones(client, play_rounds(GameDriver(group=import_history(*history)), BEN_WINS)) == expected
    )


def test_a_game_that_is_finished_after_a_later_one_changes_no_current_streak(client):
    resumed = GameDriver(group=import_history(ANN_WINS, ANN_WINS))
    GameDriver(group=resumed.group).play(0, 500)
    assert list_milestones(client, resumed.play(500, 0)) == []


def test_a_game_without_the_player_does_not_end_their_streak(client):
    group = import_history(ANN_WINS, ANN_WINS)
    GameDriver("Ben", "Cleo", group=group).play(500, 0)
    assert list_milestones(client, GameDriver(group=group).play(500, 0)) == ["3 wins in a row for Ann"]


def test_partners_share_one_streak_line(client):
    drivers = play_series(*[(500, 0, 0, 0)] * 3, names=("Ann", "Ben", "Cleo", "Dan"), teams=2)
    assert list_milestones(client, drivers[-1]) == ["3 wins in a row for Ann and Cleo"]


def test_the_summary_of_the_evening_lists_the_milestones(client):
    first = play_series(*[(500, 0)] * 3)[0]
    assert list_milestones(client, first, "evening") == ["3 wins in a row for Ann"]


@pytest.mark.parametrize("kind", ["invitation", "screen_link", "watch_link"])
def test_a_games_link_shows_no_milestone(client, driver, kind):
    assert list_milestones(client, driver.play(0, 500))
    for route in ("game", "board", "evening", "evening_picture"):
        html = client.get(driver.url(route, link=getattr(driver.game, kind))).text
        assert "new record" not in html


def test_the_shared_state_has_no_milestone(driver):
    assert "record" not in str(driver.play(0, 155).state)
