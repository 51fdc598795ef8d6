import re
import sys
import tomllib
import zipfile
from types import SimpleNamespace

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks import features
from benchmarks.endless import save_round
from benchmarks.timed_client import FORM_HEADERS, TimedClient
from tests.servers import ROOT, Server

ENTRY_POINT_SCRIPT = (
    "from importlib.metadata import distribution;"
    "distribution('rummy500-scorekeeper').entry_points['scorekeeper'].load()()"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The product from a wheel, outside the checkout. Installing from a git URL builds the same wheel."""
    directory = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(directory), versions=["standard"])
    with zipfile.ZipFile(wheel) as files:
        files.extractall(directory / "site")
    installed_server = Server(command=(sys.executable, "-c", ENTRY_POINT_SCRIPT))
    installed_server.env["PYTHONPATH"] = str(directory / "site")
    with installed_server:
        yield installed_server


@pytest.fixture
def game_client(server):
    """A client of a new game between Ann and Ben, to 100."""
    response = server.request(
        "POST", "/new/", "player=Ann&player=Ben&preset=standard&target=100", FORM_HEADERS
    )
    game_path = re.match(r".*/games/\d+/", response.headers["Location"])[0]
    return TimedClient(server, SimpleNamespace(game_path=game_path))


def test_the_wheel_serves_pages_and_scripts(server):
    home = server.request("GET", "/")
    paths = re.findall(r'"(/static/[^"]+)"', home.body.decode())
    assert home.status == 200
    assert {server.request("GET", path).status for path in paths} == {200}


def test_the_wheel_plays_a_game_and_announces_its_winner_in_swedish(game_client):
    save_round(game_client, (105, 40))
    assert "Ann wins!" in load_game_text(game_client, "en")
    assert "Ann vinner!" in load_game_text(game_client, "sv")


def test_the_wheel_reads_a_photo(game_client):
    proposal = features.read_photo(game_client)
    assert set(re.findall(r'"(\w+[shcd])"', proposal)) >= {"4h", "7h", "9c", "Ks", "2d"}


def load_game_text(client, language):
    text = client.get_page("Open the game", client.group.game_path, {"Accept-Language": language})
    return re.sub("[\u2068\u2069]", "", text)


def test_the_pinned_requirements_satisfy_the_project():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = dict(line.split(" ;")[0].split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in map(Requirement, project["dependencies"]):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier
    assert set(lines) <= set((ROOT / "requirements-dev.txt").read_text().splitlines())
