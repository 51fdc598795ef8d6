"""Names and notes stay text wherever they are written."""

import json

import pytest

import rummy
from scorekeeper.services.groups import rename_group, save_house_rules
from scorekeeper.services.history import write_note
from scorekeeper.services.seasons import delete_season
from tests.game_driver import GameDriver, build_content
from tests.ledger_driver import add_season
from tests.promises.routes import ROUTES, create_game_with_ids

pytestmark = pytest.mark.django_db

NAMES = ("<x-a>\"'&amp;", "</textarea><x-b>", '" x-c="{{7|add:7}}')
NOTE = "=1+1</script><x-d>\r\nevent: x"


@pytest.fixture
def table_and_ids():
    game, ids = create_game_with_ids(*NAMES)
    game.put(0, ("4h 5h 6h", ""), adjustment=5, note=NOTE).put(1, ("7h", "Ks")).put(2, ("", "2c")).save()
    game.enter(*[("9c", "Ks")] * 3).put(0, ("9c", "Qs"), note=NOTE, client="guest")
    rename_group(group=game.group, name=f"../{NOTE}")
    write_note(game_id=game.id, note=NOTE)
    save_house_rules(group=game.group, name=NAMES[0], recipe=rummy.Recipe())
    GameDriver(*NAMES, group=game.group, stake=1, currency="EUR").play(500, 20, 30)
    GameDriver(*NAMES, group=game.group, stake=1, currency="EUR").play(500, 30, 20)
    game.group.seasons.update(name=NAMES[1])
    add_season(game.group, NAMES[2], "2020-01-01", "2020-12-31")
    delete_season(season=add_season(game.group, NAMES[0]))
    return game, ids | {"position": 2, "rules_id": 1}


def is_text(markup):
    return "<x-" not in markup and '" x-c' not in markup


def test_in_pages_and_charts(client, table_and_ids):
    responses = [client.get(route.build_url(table_and_ids[1]), follow=True) for route in ROUTES]
    pages = [response.text for response in responses if "html" in response["Content-Type"]]
    assert sum("&lt;x-a&gt;" in page for page in pages) > 10
    assert all(map(is_text, pages))


def test_under_a_seasons_link(client, table_and_ids):
    page = client.get(f"/{table_and_ids[0].group.seasons.earliest('pk').link}/").text
    assert "&lt;x-a&gt;" in page
    assert is_text(page)


def test_in_messages_about_payments_and_seasons(client, table_and_ids):
    game, ids = table_and_ids
    payment = game.group.payments.get()
    fields = {"payer": payment.payer_id, "payee": payment.payee_id, "currency": "EUR", "last_seen_id": 0}
    requests = [(game.group_url("money"), fields | {"amount": amount}) for amount in ("1", "2", "1 <x-e>")]
    requests += [
        (game.group_url("undo_payment", payment.pk), {}),
        (game.group_url("edit_season", ids["season_id"]), {"name": NAMES[2], "version": NAMES[2]}),
        (game.group_url("delete_season", ids["season_id"]), {}),
        (game.group_url("start"), {"player": ["A", "B"], "stake_amount": NAMES[2], "currency": NAMES[2]}),
    ]
    assert all(is_text(client.post(url, data, follow=True).text) for url, data in requests)


def test_in_the_conflict_of_a_queued_round(client, table_and_ids):
    game, _ = table_and_ids
    entries = [{"seat": seat, "content": build_content(5, adjustment=5, note=NOTE)} for seat in game.seats]
    submission = {"id": "queued", "client": "offline", "entries": entries}
    outcome = client.post(game.url("submit_round"), submission, "application/json").json()["outcome"]
    versions = outcome["serverVersion"] + outcome["clientVersion"]
    assert "&lt;x-a&gt;" in versions
    assert is_text(versions)


def test_in_live_updates(client, table_and_ids):
    game, _ = table_and_ids
    _, event, _ = client.get(game.url("stream")).text.split("\n\n")
    state = json.loads(event.removeprefix("data: "))
    draft = state["drafts"][0]
    assert tuple(seat["name"] for seat in state["seats"]) == NAMES
    assert "&lt;x-a&gt;" in draft["review"]
    assert all(map(is_text, [draft["review"], *(entry["current"]["panel"] for entry in draft["entries"])]))


def test_in_file_names_and_csv(client, table_and_ids):
    response = client.get(table_and_ids[0].group_url("export_csv"))
    assert response["Content-Disposition"].startswith('attachment; filename="rummy-11scriptx-d-event-x-20')
    assert "\"'=1+1</script>" in response.text
    assert '"=1+1' not in response.text
