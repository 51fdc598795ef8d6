"""The scoreboard, story, History and Statistics of a long game."""

from datetime import UTC, datetime, timedelta

import rummy
from scorekeeper.presenters.scoreboard import build_scoreboard_view
from scorekeeper.selectors.evenings import MAX_SEARCHED_ROUNDS
from scorekeeper.selectors.scoreboard import load_scoreboard
from scorekeeper.services import games, seats
from tests.game_driver import GameDriver
from tests.long_games import create_long_game, import_rounds
from tests.page_text import get_page_text, submit_form


def build_time(day, hour, minute=0):
    return datetime(2024, 3, day, hour, minute, tzinfo=UTC)


def list_evening_rounds(day, round_count, scores):
    return [(build_time(day, 19) + timedelta(seconds=index), *scores) for index in range(round_count)]


def test_the_current_evening_shows_its_winner_and_each_sides_points(client):
    driver = import_rounds([(build_time(1, 20), 10, 200)]).play(85, 20).play(40, 20)
    text = get_page_text(client, driver.url())
    assert "Tonight: Anna +85 Points +125 +40" in text
    assert "Fri 1 Mar 2024: Ben +190" in text


def test_play_past_midnight_is_one_evening(client):
    driver = import_rounds([(build_time(1, 23, 40), 50, 0), (build_time(2, 0, 20), 0, 50)])
    text = get_page_text(client, driver.url())
    assert "Fri 1 Mar 2024: a tie" in text
    assert "2 Mar" not in text


def test_evenings_follow_the_clients_time_zone(client):
    driver = import_rounds([(build_time(2, 4), 50, 0), (build_time(2, 6), 0, 20)])
    assert "Sat 2 Mar 2024: Ben +20" in get_page_text(client, driver.url())
    client.cookies["tz"] = "America/Los_Angeles"
    assert "Fri 1 Mar 2024: Anna +30" in get_page_text(client, driver.url())


def test_an_evening_counts_its_rounds_on_other_pages(client):
    rounds = list_evening_rounds(1, 3, (0, 9)) + list_evening_rounds(2, 60, (5, 0))
    driver = import_rounds(rounds + list_evening_rounds(3, 2, (0, 7)))
    heading = "Sat 2 Mar 2024: Anna +300 Points +300 0"
    assert heading in get_page_text(client, driver.url())
    assert heading in get_page_text(client, driver.url("story"))
    assert heading in get_page_text(client, driver.url("story"), page=2)


def test_an_evening_longer_than_the_search_limit_shows_no_partial_sum(client):
    driver = import_rounds(list_evening_rounds(1, MAX_SEARCHED_ROUNDS + 30, (5, 0)))
    assert "Fri 1 Mar 2024 330" in get_page_text(client, driver.url())


def test_rounds_without_a_date_are_not_part_of_tonight(client):
    driver = import_rounds([(None, 500, 0)]).play(0, 30)
    text = get_page_text(client, driver.url())
    assert "Tonight: Ben +30" in text
    assert "No date 1 +500" in text


def test_a_short_game_is_not_grouped(client):
    assert "Tonight" not in get_page_text(client, GameDriver().play(10, 20).url())


def test_the_chart_shows_the_lead():
    driver = import_rounds([(None, 10_000, 10_040), (None, 100, 0)])
    chart = build_scoreboard_view(load_scoreboard(driver.game), "").chart
    assert chart.title == "The lead, round by round: Anna +60 and Ben −60"
    assert [line.label for line in chart.grid_lines] == ["0", "60", "−60"]


def test_the_story_pages_hold_every_round_once(client):
    driver = create_long_game(120)
    pages = [client.get(driver.url("story"), {"page": number}).context["page"] for number in (1, 2, 3)]
    numbers = [row.number for page in pages for section in page.table.sections for row in section.rows]
    assert numbers == list(range(120, 0, -1))
    assert [bool(page.round_pagination.older_url) for page in pages] == [True, True, False]


def test_an_invalid_story_page_shows_the_first_or_last(client):
    url = create_long_game(60).url("story")
    assert "/rounds/60/" in client.get(url, {"page": "x", "changes": -1}).text
    assert "/rounds/1/" in client.get(url, {"page": 99}).text


def test_history_names_the_leader_of_a_game_with_no_end(client):
    driver = GameDriver(target=None).play(600, 450)
    assert "Ann ahead by 150" in get_page_text(client, driver.group_url("history"))


def test_home_offers_an_imported_game_with_no_end(client):
    driver = import_rounds([(None, 192_880, 0)])
    assert "Anna 192,880 Ben 0 Resume" in get_page_text(client, driver.group_url("link"))


def test_a_game_with_no_end_settles_by_difference_and_is_not_ended_early(client):
    rules = rummy.Rules(target=None, stake=100)
    game = games.start_game(group=None, names=["Ann", "Ben"], rules=rules, start_totals=[9_999_990, -20])
    driver = GameDriver(game=game).play(10, 20)
    seats.end_game(game_id=driver.id)
    text = get_page_text(client, driver.url())
    assert "Ann wins! 10,000,000 points in 1 round Ben pays Ann 10,000,000.00" in text
    assert "early" not in text + get_page_text(client, driver.url("story"))


def create_game_of_two_years():
    new_year = datetime(2024, 1, 1, 0, 30, tzinfo=UTC)  # belongs to the evening of 31 December
    rounds = [(None, 1, 2), (new_year, 40, 10), (build_time(1, 20), 5, 30), (build_time(2, 20), 20, 0)]
    return import_rounds([*rounds, (build_time(3, 20), 10, 10)])


def test_statistics_count_evenings_won_and_points_by_year(client):
    text = get_page_text(client, create_game_of_two_years().group_url("statistics"))
    assert "Anna 50% of 4 evenings 2 Ben 25% of 4 evenings 1" in text
    assert "Year Anna Ben 2024 35 40 2023 40 10 No date 1 2" in text
    assert "finished game" not in text


def test_a_period_selects_evenings_of_a_game_that_started_before_it(client):
    text = get_page_text(client, create_game_of_two_years().group_url("statistics"), since="2024-03-02")
    assert "Anna 50% of 2 evenings 1" in text
    assert "No game fits" not in text


def test_a_players_page_counts_their_evenings(client):
    driver = create_game_of_two_years()
    text = get_page_text(client, driver.group_url("player", driver.sheet.seats[1].player_id))
    assert "Ben 25% of 4 evenings 1" in text
    assert "finished game" not in text


def test_partners_win_an_evening_together(client):
    driver = GameDriver("Ann", "Ben", "Cy", "Di", teams=2, target=None).play(50, 30, 0, 10)
    text = get_page_text(client, driver.group_url("statistics"))
    assert "Ann 100% of 1 evening 1 Cy 100% of 1 evening 1" in text
    assert " 50 0 30 10" in text


def test_a_rule_change_lists_a_limited_number_of_rounds(client):
    driver = import_rounds([(None, 20, 10)] * 60)
    rules = {"preset": "standard", "no_target": "on", "round_winner_bonus": 50}
    text = submit_form(client, driver.url("change_rules"), **rules)
    assert "Totals Anna: 1200 → 4200 Round 1" in text
    assert "And 10 more rounds" in text
