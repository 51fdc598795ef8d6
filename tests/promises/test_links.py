"""A link reaches what it was made for, and nothing else."""

import re
from base64 import urlsafe_b64decode
from datetime import timedelta

import pytest
from django.db.models import F

from scorekeeper.models import Game
from scorekeeper.models.links import PATTERN, group_link
from scorekeeper.services.games import start_rematch
from scorekeeper.services.groups import replace_links
from scorekeeper.services.seasons import delete_season, restore_season
from scorekeeper.services.staging import create_staging_area
from tests.game_driver import GameDriver, build_content
from tests.ledger_driver import add_payment, add_season
from tests.page_text import get_text
from tests.promises.routes import LINK_ROUTES, ROUTES, create_game_with_ids, isolate_route, read_all_rows

pytestmark = pytest.mark.django_db

FORM = {"name": "Mallory", "note": "x", "preset": "classic", "player": ["A", "B"], "cells": "A,B\n1,2"}
WATCHERS_MAY_READ = {"link", "link_manifest", "game", "board", "stream", "round", "rules", "story"}
WATCHERS_MAY_READ |= {"screen_board", "picture", "evening", "evening_picture"}
GUESTS_MAY_USE = WATCHERS_MAY_READ | {
    *(
        "operations",
        "undo",
        "redo",
        "undo_seat_change",
        "redo_seat_change",
        "rematch",
        "invite",
        "correct_round",
        "delete_round",
        "change_rules",
        "seats",
    ),
    *("reseat", "deal", "leave", "come_back", "end_game", "resume_game"),
    *("photo_screen", "recognize_photo", "preview_score", "pair_screen"),
    *("offline_data", "submit_round", "submit_rematch"),
}


def is_refused(client, address):
    return {client.get(address).status_code, client.post(address, FORM).status_code} <= {403, 404, 405}


def test_another_groups_ids_are_refused(subtests):
    (_, ours), (_, theirs) = create_game_with_ids(), create_game_with_ids("Xavier", "Yan", "Zed")
    before = read_all_rows()
    for route in LINK_ROUTES:
        for part in set(route.parts) - {"link", "position"}:
            with isolate_route(subtests, route) as client:
                address = route.build_url(ours, **{part: theirs[part]})
                # Under our own game, a stranger's seat or change is refused with a sentence.
                assert is_refused(client, address) or part in ("seat_id", "activity_id")
                assert "Yan" not in client.post(address, FORM, follow=True).text
                assert read_all_rows() == before


def test_another_groups_ids_inside_a_form_or_an_operation_are_refused(client):
    (game, ours), (other, theirs) = create_game_with_ids(), create_game_with_ids("Xavier", "Yan", "Zed")
    before = read_all_rows() | {"Receipt": []}
    put = game.build_put(0, 5)
    foreign_ids = [
        {"seat": theirs["seat_id"]},
        {"round": other.draft["id"]},
        {"round": other.sheet.rounds[0].pk},
    ]
    outcomes = game.send(
        *(put | ids for ids in foreign_ids), {"kind": "claim-seat", "seat": theirs["seat_id"]}
    )
    assert [outcome["kind"] for outcome in outcomes] == ["rejected"] * 4
    assert (
        client.post(
            game.group_url("merge_player", ours["player_id"]), {"into": theirs["player_id"]}
        ).status_code
        == 422
    )
    payment = {"payer": ours["player_id"], "payee": theirs["player_id"], "amount": "1", "last_seen_id": 0}
    assert client.post(game.group_url("money"), payment).status_code == 422
    assert client.post(game.url("reseat", ours["seat_id"]), {"after": theirs["seat_id"]}).status_code == 422
    assert read_all_rows() | {"Receipt": []} == before


@pytest.mark.parametrize(
    ("kind", "allowed"),
    [("invitation", GUESTS_MAY_USE), ("screen_link", WATCHERS_MAY_READ), ("watch_link", WATCHERS_MAY_READ)],
)
def test_a_games_link_reaches_that_game_alone_and_shows_no_stronger_link(subtests, kind, allowed):
    game, ids = create_game_with_ids()
    other, other_ids = create_game_with_ids("Xavier", "Yan", "Zed", group=game.group)
    link, before = getattr(game.game, kind), read_all_rows()
    hidden = {game.group.link, game.game.invitation, other.game.invitation, other.game.watch_link, "Xavier"}
    hidden |= {other.game.screen_link, "League", game.group.seasons.get().link}
    if kind == "watch_link":
        hidden.add(game.game.screen_link)
    for route in LINK_ROUTES:
        with isolate_route(subtests, route) as client:
            assert is_refused(client, route.build_url(ids, link=link)) == (route.name not in allowed)
            if kind != "invitation" or route.name not in allowed:
                assert read_all_rows() == before
            if "game_id" in route.parts:
                assert is_refused(client, route.build_url(other_ids, link=link))
            response = client.get(route.build_url(ids, link=link), follow=True)
            shown = response.text + str(response.cookies)
            assert not [secret for secret in hidden - {link} if secret in shown]


def test_a_seasons_link_reaches_no_other_route(client):
    game, ids = create_game_with_ids()
    link, before = game.group.seasons.get().link, read_all_rows()
    reached = [route.name for route in LINK_ROUTES if not is_refused(client, route.build_url(ids, link=link))]
    assert reached == ["link"]
    assert read_all_rows() == before


def test_a_seasons_link_shows_its_table_and_no_other_link(client):
    driver = GameDriver(stake=1, currency="EUR").play(500, 0)
    season = add_season(driver.group, "League")
    add_season(driver.group, "Cup")
    response = client.get(f"/{season.link}/")
    assert "1 Ann 10" in get_text(response)
    assert set(re.findall(PATTERN, re.sub(r'nonce="[^"]*"', "", response.text))) <= {season.link}
    assert not re.search(r"<a\b|<form\b|Cup|€", response.text)
    assert not response.cookies


def test_a_seasons_link_accepts_no_post(client):
    season = add_season(GameDriver().group, "League")
    assert client.post(f"/{season.link}/", FORM).status_code == 405


@pytest.mark.parametrize("route_name", ["renew_links", "delete_group"])
def test_a_seasons_link_stops_with_the_groups_links(client, route_name):
    driver = GameDriver()
    season = add_season(driver.group, "League")
    assert client.get(f"/{season.link}/").status_code == 200
    client.post(driver.group_url(route_name))
    assert client.get(f"/{season.link}/").status_code == 404


def test_a_seasons_link_returns_with_its_group(client):
    driver = GameDriver()
    season = add_season(driver.group, "League")
    client.post(driver.group_url("delete_group"))
    client.post(driver.group_url("restore_group"))
    assert client.get(f"/{season.link}/").status_code == 200


def test_new_links_replace_the_link_of_a_deleted_season(client):
    driver = GameDriver()
    season = add_season(driver.group, "League")
    delete_season(season=season)
    replace_links(group=driver.group, new_link=group_link())
    restore_season(season=season)
    assert client.get(f"/{season.link}/").status_code == 404


@pytest.mark.parametrize("kind", ["invitation", "screen_link", "watch_link"])
def test_a_games_link_shows_no_balance_of_the_group(client, kind):
    earlier = GameDriver(stake=1, currency="EUR").play(500, 163)
    add_payment(earlier.group, "Ben", "Ann", 111, "EUR")
    driver = GameDriver(group=earlier.group, stake=1, currency="EUR").play(500, 400)
    link = getattr(driver.game, kind)
    pages = "".join(client.get(driver.url(name, link=link)).text for name in ("game", "story", "stream"))
    assert "€1.00" in pages
    assert not re.search(r"€(3\.37|1\.11|3\.26)|/money/", pages)


@pytest.mark.parametrize("kind", ["invitation", "screen_link", "watch_link"])
def test_what_a_games_link_shows_does_not_depend_on_the_groups_history(client, kind):
    earlier = [GameDriver().play(500, 0)]
    earlier += [GameDriver(group=earlier[0].group).play(500 + index, 0) for index in range(1, 5)]
    Game.objects.update(started_at=F("started_at") - timedelta(days=7))
    drivers = [GameDriver(group=group).play(640, 0) for group in (earlier[0].group, None)]

    def list_texts(driver, link=None):
        names = ("game", "story", "evening", "evening_picture", "picture")
        return [get_text(client.get(driver.url(name, link=link))) for name in names]

    with_history, without_history = (list_texts(driver, getattr(driver.game, kind)) for driver in drivers)
    assert with_history == without_history
    assert "in a row" in list_texts(drivers[0])[0]


@pytest.mark.parametrize("kind", ["invitation", "screen_link"])
def test_a_link_reaches_rematches_but_not_the_games_before(client, kind):
    first = GameDriver().play(500, 0)
    second = GameDriver(game=start_rematch(game_id=first.id))
    assert client.get(second.url(link=getattr(first.game, kind))).status_code == 200
    assert client.get(first.url(link=getattr(second.game, kind))).status_code == 404


def test_a_queued_round_cannot_name_another_groups_seats(client):
    driver, other = GameDriver(), GameDriver("Xavier", "Yan")
    entries = [{"seat": seat, "content": build_content(5)} for seat in other.seats]
    submission = {"id": "queued", "client": "offline", "entries": entries}
    before = read_all_rows() | {"Receipt": []}
    response = client.post(driver.url("submit_round"), submission, "application/json")
    assert response.status_code == 200
    assert "Xavier" not in response.text
    assert read_all_rows() | {"Receipt": []} == before


def test_a_queued_rematch_gives_a_guest_no_other_link(client):
    driver = GameDriver().play(500, 0)
    link = driver.game.invitation
    response = client.post(driver.url("submit_rematch", link=link), {}, "application/json")
    assert set(re.findall(f"/({PATTERN})/", response.text)) == {link}


def test_no_link_of_a_staging_area_reaches_a_route(client):
    driver, ids = create_game_with_ids()
    group = driver.group
    create_staging_area(group=group)
    before = read_all_rows()
    links = (group.link, driver.game.invitation, driver.game.screen_link, group.seasons.get().link)
    urls = [route.build_url(ids, link=link) for link in links for route in LINK_ROUTES]
    assert [url for url in urls if not is_refused(client, url)] == []
    assert read_all_rows() == before


def test_a_watch_link_does_not_reach_a_rematch(client):
    first = GameDriver().play(500, 0)
    second = GameDriver(game=start_rematch(game_id=first.id))
    assert client.get(second.url(link=first.game.watch_link)).status_code == 404


def test_a_screen_link_is_a_read_only_link_of_128_bits():
    prefix, _, token = GameDriver().game.screen_link.partition("-")
    assert (prefix, len(urlsafe_b64decode(f"{token}=="))) == ("w", 16)


def test_new_links_replace_a_screen_link(client):
    driver = GameDriver()
    old_link = driver.game.screen_link
    replace_links(group=driver.group, new_link=group_link())
    assert client.get(f"/{old_link}/").status_code == 404
    assert client.get(f"/{driver.game.screen_link}/").status_code == 200


def test_no_export_contains_a_read_only_link(client):
    driver = GameDriver().play(10, 20)
    season = add_season(driver.group, "League")
    for route_name in ("export_json", "export_csv"):
        content = client.get(driver.group_url(route_name)).getvalue().decode()
        assert "Ann" in content
        assert driver.game.screen_link not in content
        assert season.link not in content


def test_get_changes_nothing_and_neither_does_a_post_from_another_site(subtests):
    game, ids = create_game_with_ids()
    before = (read_all_rows(), game.game.revision)
    for route in ROUTES:
        with isolate_route(subtests, route, enforce_csrf_checks=True) as client:
            assert client.get(route.build_url(ids), FORM).status_code < 500
            # The sample round stores nothing and needs no CSRF token, so it rejects FORM as malformed.
            expected_statuses = (400,) if route.name == "sample_operations" else (403, 405)
            assert client.post(route.build_url(ids), FORM).status_code in expected_statuses
            assert (read_all_rows(), game.game.revision) == before
