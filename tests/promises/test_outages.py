"""With a full disk or no database, the player is told, keeps the entry, and can go on later."""

import sys

import psutil
import pytest

from tests.servers import Server


def play_through_outage(driver, begin, end):
    driver.start("Ann", "Ben").open_round().enter("4h 5h 6h").add_cards("7h").expect_score("+7")
    begin()
    driver.enter("", "Ks").expect_text("The server can't save just now. Taps are kept on this phone.")
    end()
    driver.expect_text("went out").save().expect_totals({"Ann": 15, "Ben": -3})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process's files")
def test_a_full_disk(phone, build_server):
    with build_server() as server:
        process = psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        play_through_outage(
            phone(server),
            lambda: process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1])),
            lambda: process.rlimit(psutil.RLIMIT_FSIZE, limits),
        )


@pytest.mark.postgres
def test_an_unreachable_database(phone, postgres):
    with Server(database_url=postgres.url) as server:
        play_through_outage(phone(server), postgres.stop, postgres.start)
