import pytest

import rummy
from scorekeeper.models import Player
from scorekeeper.selectors.versions import compute_text_version
from scorekeeper.services.groups import save_house_rules
from tests.game_driver import GameDriver
from tests.page_text import get_page_text, get_text, submit_form


@pytest.fixture
def driver():
    return GameDriver("Ann", "Ben", target=100).play(100, 40)


@pytest.fixture
def later_driver(driver):
    """A second game, in which Ann was entered as Annie."""
    return GameDriver("Annie", "Ben", group=driver.group, target=100).play(110, 0)


def get_player_id(name):
    return Player.objects.get(name=name).pk


def get_player_url(driver, route_name, name):
    return driver.group_url(route_name, get_player_id(name))


def get_signed_link(client, driver):
    return client.get(driver.group_url("settings")).context["links_form"]["new_link"].value()


def test_renaming_a_player_changes_no_score(client, driver):
    text = submit_form(client, get_player_url(driver, "rename_player", "Ann"), name="Anna")
    assert "Ann is now called Anna." in text
    assert "Anna 100 Ben 40" in get_page_text(client, driver.group_url("history"))


@pytest.mark.parametrize(
    ("name", "expected"),
    [("ben", "already called ben"), (" ", "can't be empty"), ("x" * 31, "can have 30 letters")],
)
def test_an_invalid_player_name_is_refused(client, driver, name, expected):
    assert expected in submit_form(client, get_player_url(driver, "rename_player", "Ann"), 422, name=name)
    assert Player.objects.filter(name="Ann").exists()


def test_a_refused_player_name_stays_in_its_field(client, driver):
    response = client.post(get_player_url(driver, "rename_player", "Ann"), {"name": "x" * 31})
    assert response.text.count(f'value="{"x" * 31}"') == 1


def test_a_name_that_differs_only_in_its_apostrophe_is_taken(client):
    driver = GameDriver("O'Brien", "Ben")
    url = get_player_url(driver, "rename_player", "Ben")
    assert "already called O’Brien" in submit_form(client, url, 422, name="O’Brien")


def test_merging_moves_the_games_and_changes_no_score(client, driver, later_driver):
    submit_form(client, get_player_url(driver, "merge_player", "Annie"), into=get_player_id("Ann"))
    assert (driver.totals, later_driver.totals) == ([100, 40], [110, 0])
    assert "Ann 2 in a row 100% of 2 games" in get_page_text(client, driver.group_url("statistics"))


def test_players_of_one_game_cannot_be_merged(client, driver):
    url = get_player_url(driver, "merge_player", "Ben")
    assert "both sat in one game" in submit_form(client, url, 422, into=get_player_id("Ann"))


@pytest.mark.parametrize("target_id", ["", "x", "999"])
def test_merging_needs_a_player_of_the_group(client, target_id):
    driver = GameDriver("100%", "Ben")
    url = get_player_url(driver, "merge_player", "100%")
    assert "Choose who 100% really is." in submit_form(client, url, 422, into=target_id)


def test_a_repeated_merge_ends_on_settings(client, driver, later_driver):
    url = get_player_url(driver, "merge_player", "Annie")
    submit_form(client, url, into=get_player_id("Ann"))
    text = submit_form(client, url, into=get_player_id("Ann"))
    assert "already been merged" in text
    assert "Ann 2 games" in text


def test_merge_choices_are_rendered_only_on_request(client, driver, later_driver):
    assert "<option" not in client.get(driver.group_url("settings")).text
    assert "Choose a player Ann Ben Merge" in get_page_text(
        client, get_player_url(driver, "merge_player", "Annie")
    )


def test_a_retired_player_is_not_offered(client, driver):
    submit_form(client, get_player_url(driver, "retire_player", "Ben"))
    assert 'data-frequent-player="Ben"' not in client.get(driver.group_url("link")).text


def test_a_retired_player_can_be_offered_again(client, driver):
    submit_form(client, get_player_url(driver, "retire_player", "Ben"))
    submit_form(client, get_player_url(driver, "retire_player", "Ben"), back="")
    assert 'data-frequent-player="Ben"' in client.get(driver.group_url("link")).text


def test_an_htmx_action_returns_its_section_with_one_message(client, driver):
    response = client.post(get_player_url(driver, "retire_player", "Ben"), headers={"HX-Request": "true"})
    text = get_text(response)
    assert text.startswith("Players Ann 1 game")
    assert text.count("Ben is no longer offered") == 1
    assert "no longer offered" not in get_page_text(client, driver.group_url("settings"))


def test_forgetting_rules_can_be_repeated(client, driver):
    save_house_rules(group=driver.group, name="Gran's", recipe=rummy.Recipe())
    url = driver.group_url("forget_rules", driver.group.house_rules.get().pk)
    assert "“Gran's” is forgotten" in submit_form(client, url)
    assert "already forgotten" in submit_form(client, url)


def test_a_concurrent_group_name_shows_both_and_overwrites_nothing(client, driver):
    url, version = driver.group_url("name_group"), compute_text_version("")
    submit_form(client, url, name="Fridays", version=version)
    response = client.post(url, {"name": "Sundays", "version": version})
    assert (response.status_code, driver.group.name) == (422, "Fridays")
    assert 'value="Sundays"' in response.text
    assert "Keep “Fridays”" in get_text(response)


def test_a_group_name_can_be_replaced_once_it_was_seen(client, driver):
    submit_form(client, driver.group_url("name_group"), name="Fridays")
    submit_form(
        client, driver.group_url("name_group"), name="Sundays", version=compute_text_version("Fridays")
    )
    assert driver.group.name == "Sundays"


@pytest.mark.parametrize("length", [61, 100_000])
def test_a_long_group_name_is_refused(client, driver, length):
    assert "can have 60 letters" in submit_form(
        client, driver.group_url("name_group"), 422, name="x" * length
    )
    assert driver.group.name == ""


def test_no_field_cuts_a_paste(client, driver):
    assert "maxlength" not in client.get(driver.group_url("settings")).text


def test_the_export_is_said_to_include_deleted_games(client, driver):
    assert "deleted games and their notes" in get_page_text(client, driver.group_url("settings"))


def test_replacing_links_revokes_every_old_link(client, driver):
    game = driver.game
    old_links = [game.group.link, game.invitation, game.watch_link]
    assert "old links have stopped" in submit_form(client, driver.group_url("renew_links"))
    assert [client.get(f"/{link}/").status_code for link in old_links] == [404] * 3
    assert driver.game.access_revision > game.access_revision
    assert client.get("/").url == driver.group_url("link")


def test_resubmitting_the_links_form_leads_to_the_same_new_link(client, driver):
    url, fields = driver.group_url("renew_links"), {"new_link": get_signed_link(client, driver)}
    client.post(url, fields)
    expected_links = (driver.group_url("settings"), driver.game.invitation)
    assert (client.post(url, fields).url, driver.game.invitation) == expected_links


def test_another_clients_links_form_does_not_lead_to_the_new_link(client, driver):
    url, other_signed_link = driver.group_url("renew_links"), get_signed_link(client, driver)
    submit_form(client, url, new_link=get_signed_link(client, driver))
    submit_form(client, url, 404, new_link=other_signed_link)


def test_a_client_cannot_choose_the_new_link(client, driver):
    chosen_link = f"g-{'a' * 22}"
    submit_form(client, driver.group_url("renew_links"), new_link=chosen_link)
    assert driver.group.link != chosen_link


def test_a_long_roster_has_the_forms_of_only_the_chosen_player(client, monkeypatch):
    monkeypatch.setattr("scorekeeper.presenters.settings.MAX_EXPANDABLE_PLAYERS", 1)
    driver = GameDriver()
    ann, ben = driver.group.players.order_by("pk")
    markup = client.get(driver.group_url("settings"), {"player": ben.pk}).text
    assert driver.group_url("rename_player", ben.pk) in markup
    assert driver.group_url("rename_player", ann.pk) not in markup
    assert f"?player={ann.pk}" in markup
