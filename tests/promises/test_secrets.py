"""Links never reach a log, a referrer, a search engine or a shared cache."""

import gzip
import logging
import re

import pytest

from scorekeeper.models import Season
from scorekeeper.runtime.logs import RedactingFormatter
from tests.game_driver import GameDriver
from tests.http_clients import start_game
from tests.ledger_driver import add_season

LINK = "g-AbCdEfGhIjKlMnOpQr_-12"
PROXY_HEADERS = {"Host": "rummy.test", "X-Forwarded-Proto": "https"}


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/health/", "/nowhere/", f"/{LINK}", f"/{LINK}/"])
def test_no_response_may_be_shared_or_indexed(client, path):
    headers = client.get(path).headers
    assert headers["Cache-Control"] == ("private, no-cache" if path == "/health/" else "private, no-store")
    assert headers["X-Robots-Tag"] == "noindex"
    assert "HX-Request" in headers["Vary"]


def test_a_page_is_compressed_and_allows_only_its_own_code(server):
    response = server.request("GET", "/", headers={"Accept-Encoding": "gzip"})
    policy = response.headers["Content-Security-Policy"]
    nonce = re.search(r"style-src 'nonce-([^']+)'", policy)[1]
    assert f'nonce="{nonce}"' in gzip.decompress(response.body).decode()
    assert policy.startswith("default-src 'self';")
    assert f"script-src 'self' 'nonce-{nonce}';" in policy
    assert "unsafe" not in policy
    assert response.headers["Referrer-Policy"] == "same-origin"
    assert server.request("HEAD", "/").body == b""


def test_no_link_reaches_the_log(server):
    game = start_game(server)
    assert server.request("GET", f"/{game.group}/nowhere/").status == 404
    assert server.request("GET", f"/{game.watch[:-1]}/").status == 404
    assert server.request("POST", f"/{game.invitation}/games/{game.id}/operations/").status == 403
    assert re.findall(r"/([giw])-\[secret\]/", server.log) == ["g", "w", "i"]
    assert not any(link[2:12] in server.log for link in (game.group, game.watch, game.invitation))


@pytest.mark.django_db
def test_a_seasons_table_may_not_be_shared_or_indexed(client):
    response = client.get(f"/{add_season(GameDriver().group).link}/")
    assert response.status_code == 200
    assert (response["Cache-Control"], response["X-Robots-Tag"]) == ("private, no-store", "noindex")


def test_a_seasons_link_is_redacted():
    record = logging.makeLogRecord({"msg": f"GET /{Season().link}/"})
    assert RedactingFormatter().format(record).endswith("GET /w-[secret]/")


def test_a_traceback_is_redacted_too():
    error = ValueError(f"?next=%2F{LINK}%2F")
    record = logging.makeLogRecord({"exc_info": (ValueError, error, None)})
    assert RedactingFormatter().format(record).endswith("ValueError: ?next=%2Fg-[secret]%2F")


@pytest.fixture(scope="module")
def public_server(build_server):
    with build_server(public_url="HTTPS://Rummy.test:443/") as server:
        yield server


def test_deployment_check_passes_with_an_https_url(public_server):
    assert public_server.run("check", "--deploy", "--fail-level", "DEBUG").returncode == 0


def test_cookies_are_secure_with_an_https_url(public_server):
    response = public_server.request("GET", "/", headers=PROXY_HEADERS)
    assert response.status == 200
    assert "Secure" in response.headers["Set-Cookie"]


def test_hsts_covers_only_the_public_host(public_server):
    response = public_server.request("GET", "/", headers=PROXY_HEADERS)
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"


def test_only_the_health_check_accepts_another_host(public_server):
    assert public_server.request("GET", "/", headers=PROXY_HEADERS | {"Host": "other.test"}).status == 400
    assert public_server.request("GET", "/health/", headers={"Host": "192.0.2.1"}).status == 200


def test_headers_of_an_untrusted_proxy_are_ignored(build_server):
    with build_server(public_url="https://rummy.test", trusted_proxy="192.0.2.0/24") as server:
        assert server.request("GET", "/", headers=PROXY_HEADERS).headers["Location"] == "https://rummy.test/"
