"""Runs the proxy configuration that the manual gives, with only its ports and paths changed."""

import http.client
import re
import shutil
import ssl
import subprocess
from contextlib import closing, suppress

import pytest

from tests.http_clients import StreamClient, build_stream_path, put_card, start_game
from tests.servers import ROOT, Server, find_free_port, send_request, wait_until

pytestmark = pytest.mark.nginx


class Proxy:
    def __init__(self, directory):
        self.directory, self.plain_port, self.port = directory, find_free_port(), find_free_port()
        self.url = f"https://localhost:{self.port}"
        certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem"
        subprocess.run([*certificate.split(), "-out", "fullchain.pem"], cwd=directory, check=True)

    def start(self, server):
        site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)[1]
        for documented, replacement in {
            "127.0.0.1:8500": f"127.0.0.1:{server.port}",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/ssl/rummy": str(self.directory),
            "/var/log/nginx": str(self.directory),
        }.items():
            assert documented in site
            site = site.replace(documented, replacement)
        assert site.count("listen ") == 2
        temp = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        conf = self.directory / "nginx.conf"
        conf.write_text(f"daemon off; master_process off; pid pid; events {{}} http {{ {temp} {site} }}")
        nginx = shutil.which("nginx") or "/usr/sbin/nginx"
        return subprocess.Popen([nginx, "-p", self.directory, "-c", conf, "-e", "main-error.log"])

    def connect(self):
        context = ssl.create_default_context(cafile=self.directory / "fullchain.pem")
        return http.client.HTTPSConnection("localhost", self.port, context=context, timeout=60)

    def request(self, method, path, body=None, headers=None):
        with closing(self.connect()) as connection:
            return send_request(connection, method, path, body, {"Origin": self.url} | (headers or {}))

    def is_up(self):
        with suppress(ConnectionError):
            return self.request("GET", "/health/").status == 200


@pytest.fixture
def deployment(tmp_path):
    proxy = Proxy(tmp_path)
    with Server(public_url=proxy.url) as server, proxy.start(server) as nginx:
        try:
            wait_until(proxy.is_up, "nginx")
            yield proxy, server
        finally:
            nginx.terminate()


def test_game_is_played_through_nginx_and_no_log_holds_a_link(deployment):
    proxy, server = deployment
    game = start_game(server)
    with closing(http.client.HTTPConnection("127.0.0.1", proxy.plain_port)) as plain:
        assert (
            send_request(plain, "GET", f"/{game.group}/").headers["Location"] == f"{proxy.url}/{game.group}/"
        )
    with StreamClient(proxy.connect(), build_stream_path(game), {"Accept-Encoding": "gzip"}) as client:
        client.read_state()
        assert put_card(proxy, game, "7h")["revision"] == client.read_state()["revision"]
    assert b"128 MB" in proxy.request("POST", f"/{game.group}/import/", bytes(129 * 2**20)).body

    server.stop()
    assert proxy.request("GET", f"/{game.watch}/").status == 502
    wait_until(lambda: "GET /[secret]/ 502" in (proxy.directory / "rummy.log").read_text(), "the access log")
    logs = server.log + "".join(log.read_text() for log in proxy.directory.glob("*.log"))
    assert not any(link in logs for link in (game.group, game.invitation, game.watch))
