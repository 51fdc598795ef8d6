"""No value, however odd, gives a 500. All are made from a seed."""

import json
from random import Random
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import rummy
from scorekeeper.models import Group
from scorekeeper.transfer.exporting import encode_export
from tests.fuzz.mutations import TEXTS, mutate_json, send_random_operation
from tests.game_driver import GameDriver
from tests.promises.routes import ROUTES, create_game_with_ids
from tests.sample_group import collect_page_texts, create_sample_group

pytestmark = pytest.mark.django_db

FIELDS = [
    *("name", "note", "player", "form", "after", "start", "total", "into", "back", "seat", "page", "deleted"),
    *("since", "until", "rules", "state", "cards", "card", "preset", "switch", "save_as", "apply", "cells"),
    *("running", "over", "played", "confirm", "encoding", "amount", "owed", "payer", "payee", "last_seen_id"),
    *("stake_amount", "first_day", "last_day", "version"),
    *(option.name for option in rummy.OPTIONS),
]
VALID_FORM = {"player": ["Ann", "Ben"], "preset": "standard", "name": "Di", "cells": "Ann,Ben\n1,2"}


@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_forms(client, route):
    rng, (game, ids) = Random(route.name), create_game_with_ids()
    for _ in range(25):
        odd = {field: rng.choice(TEXTS) for field in rng.sample(FIELDS, rng.choice([2, 8, len(FIELDS)]))}
        form = VALID_FORM | {"after": ids["seat_id"]} | odd
        client.cookies["links"] = quote(rng.choice(TEXTS))
        assert client.get(route.build_url(ids), odd).status_code < 500
        assert client.post(route.build_url(ids), form, follow=True).status_code < 500
    assert client.get(game.url("story")).status_code < 500


@pytest.mark.parametrize("seed", range(4))
def test_operations(client, seed):
    rng, game = Random(seed), GameDriver(jokers=2, going_out_bonus=25 * (seed % 2), target=100_000)
    for number in range(150):
        send_random_operation(client, game, str(number), rng)
    assert client.get(game.url("story")).status_code == 200


@pytest.mark.parametrize("seed", range(4))
def test_score_sheets(client, seed):
    rng = Random(seed)
    odd = [*TEXTS[:-8], "Total", "Round", "Ben", "(15)", "", "", "3", "500", "1.000", "1,005", ",", "\n", ";"]
    for _ in range(100):
        rows = [["Round", "Ann", "Ben"], ["1", "85", "-15"], ["2", "30", "95"], ["Total", "115", "80"]]
        rows = [row[seed % 2 :] for row in rng.choice([rows, rows[:3] * 2, rng.choices(rows, k=5)])]
        text = "\n".join(",".join(rng.choice(odd) if rng.random() < 0.1 else c for c in row) for row in rows)
        content = rng.randbytes(40) if rng.random() < 0.1 else text.encode(rng.choice(["utf-8", "utf-16"]))
        preview = client.post("/import/", {"file": SimpleUploadedFile("old.csv", content)})
        assert preview.status_code in (200, 422)
        if preview.status_code == 200:
            confirmed = {"cells": preview.context["page"].cells, "confirm": preview.context["page"].checksum}
            assert client.post("/import/", confirmed, follow=True).status_code in (200, 422)


@pytest.mark.parametrize("seed", range(4))
def test_exports(client, seed):
    """Whatever is let in must then open."""
    rng, valid_export = Random(seed), json.loads(encode_export(create_sample_group()))
    for number in range(40):
        file = mutate_json(valid_export | {"games": [rng.choice(valid_export["games"])]}, rng)
        client.cookies.clear()
        upload = {"file": SimpleUploadedFile("rummy.json", json.dumps(file).encode())}
        status = client.post("/import/", upload, REMOTE_ADDR=f"192.0.2.{number}").status_code
        assert status in (302, 422)
        if status == 302:
            group = Group.objects.latest("pk")
            collect_page_texts(group)
            for game in group.games.filter(deleted_at=None):
                assert client.get(GameDriver(game=game).url()).status_code == 200
