"""A season or a payment is stored exactly once, if its form is sent again after a kill or a full disk."""

import http.client
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from urllib.parse import urlencode

import psutil
import pytest

from tests.http_clients import CSRF, start_game

HEADERS = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Cookie": f"csrftoken={CSRF}",
    "X-CSRFToken": CSRF,
}
KILL_COUNT = 5
MAX_SEASON_COUNT = 150


def post_season(server, link, number):
    fields = {"name": f"Season {number}", "first_day": "2020-01-01"}
    return server.request("POST", f"/{link}/seasons/new/", urlencode(fields), HEADERS)


def post_payment(server, link, number):
    """Each `number` has a currency of its own, so that only a repeat meets an unseen payment."""
    currency = "X" + "".join(chr(ord("A") + digit) for digit in divmod(number, 26))
    fields = {"payer": 1, "payee": 2, "amount": number + 1, "currency": currency, "last_seen_id": 0}
    return server.request("POST", f"/{link}/money/", urlencode(fields), HEADERS)


def list_stored_numbers(server, link):
    """Returns the `number` of each season, and of each payment."""
    export = json.loads(server.request("GET", f"/{link}/export/json/").body)
    return (
        [int(season["name"].split()[1]) for season in export.get("seasons", [])],
        [payment["hundredths"] // 100 - 1 for payment in export.get("payments", [])],
    )


def test_kills_in_mid_write(server):
    link, rng, acknowledged = start_game(server).group, Random(500), []

    def post_next_pair():
        for post in (post_season, post_payment):
            assert post(server, link, len(acknowledged)).status == 302
        acknowledged.append(len(acknowledged))

    def post_until_killed():
        with suppress(OSError, http.client.HTTPException):
            while len(acknowledged) < MAX_SEASON_COUNT:
                post_next_pair()

    with ThreadPoolExecutor(1) as phone:
        for _ in range(KILL_COUNT):
            posting = phone.submit(post_until_killed)
            time.sleep(rng.uniform(0.02, 0.1))
            server.kill()
            posting.result()
            server.start()
            post_next_pair()
    assert list_stored_numbers(server, link) == (acknowledged, acknowledged)


def limit_writes(server):
    """Makes every write fail as on a full disk. Returns a function that ends that."""
    if not server.env["DATABASE_URL"]:
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
        return lambda: process.rlimit(psutil.RLIMIT_FSIZE, limits)

    def execute(sql):
        server.run_python(f"from django.db import connection; connection.cursor().execute({sql!r})")

    # PostgreSQL's files belong to another process, so it is made to raise its own error.
    statements = ["CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'"]
    statements += [
        f"CREATE TRIGGER fail AFTER INSERT ON scorekeeper_{table} EXECUTE FUNCTION fail()"
        for table in ("season", "payment")
    ]
    execute(";".join(statements))
    return lambda: execute("DROP FUNCTION fail CASCADE")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process's files")
def test_a_full_disk(server):
    link = start_game(server).group
    assert list_stored_numbers(server, link) == ([], [])
    allow_writes = limit_writes(server)
    assert [post(server, link, 0).status for post in (post_season, post_payment)] == [503, 503]
    allow_writes()
    assert list_stored_numbers(server, link) == ([], [])
    assert [post(server, link, 0).status for post in (post_season, post_payment)] == [302, 302]
    assert list_stored_numbers(server, link) == ([0], [0])
