import os
from contextlib import ExitStack, closing
from functools import partial

import pytest

from tests.commands import run_command
from tests.forked_servers import ForkedServer
from tests.servers import Postgres, Server

pytest_plugins = ["tests.browser.fixtures"]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Slow tests go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.get_closest_marker("slow") is None)


@pytest.fixture(scope="session")
def cluster():
    """Its new databases are already migrated, because PostgreSQL copies them from template1."""
    with Postgres() as running:
        with closing(Server(database_url=running.build_url("template1"))) as server:
            run_command(server, "migrate")
        yield running


@pytest.fixture
def postgres():
    """A cluster for this test alone, to stop and restart. Mark the test `postgres`."""
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def create_database(request):
    """Gives a `database_url` for a Server: on PostgreSQL when the run is, else None for SQLite."""
    if os.environ.get("DATABASE_URL"):
        return request.getfixturevalue("cluster").create_database
    return lambda: None


@pytest.fixture(scope="session")
def data_template():
    """The data directory after a first start. Copying it is much quicker than migrating and collecting."""
    with Server() as server:
        server.stop()
        (server.data / "secret-key").unlink()
        yield server.data


@pytest.fixture(scope="session")
def build_server(data_template):
    """Returns a migrated server that is quick to start, for a `with` block. Keywords are `Server`'s."""
    return partial(ForkedServer, data_template)


@pytest.fixture
def create_server(request):
    """Creates a `Server` that is not started, and cleans it up after the test."""

    def create(*arguments, migrated=False, **settings):
        build = request.getfixturevalue("build_server") if migrated else Server
        return stack.enter_context(closing(build(*arguments, **settings)))

    with ExitStack() as stack:
        yield create


@pytest.fixture
def migrated_server(create_server, create_database):
    """An installation with an empty database of its own, not started."""
    return create_server(migrated=True, database_url=create_database())


@pytest.fixture(scope="module")
def module_server(build_server, create_database):
    """A running server that the tests of one module share."""
    with build_server(database_url=create_database()) as running:
        yield running


@pytest.fixture
def server(migrated_server):
    """The real product, running on an empty database of its own."""
    yield migrated_server.start()
    print(migrated_server.log)  # pytest shows it when the test fails
