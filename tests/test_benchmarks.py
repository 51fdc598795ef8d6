"""The benchmarks still run. `.ci/run` also runs the slower parts at the smoke scale."""

import pkgutil
import signal
from importlib import import_module

import pytest

import benchmarks
from benchmarks import comparison, every_score, library, pages, scores
from benchmarks.groups import seed_server
from benchmarks.scales import SCALES
from benchmarks.timed_client import TimedClient
from benchmarks.versions import export_release, has_release_commit

SMOKE_SCALE = SCALES["smoke"]


def test_every_part_imports_and_can_be_measured():
    modules = {
        info.name: import_module(f"benchmarks.{info.name}")
        for info in pkgutil.iter_modules(benchmarks.__path__)
    }
    assert [part for part in modules["__main__"].PARTS if not hasattr(modules[part], "measure")] == []


def test_the_pages_part_measures_each_of_its_targets():
    assert {name for name, _measured, _target in pages.measure(SMOKE_SCALE)} >= pages.TARGETS.keys()


@pytest.mark.parametrize("part", [library, scores], ids=["library", "scores"])
def test_a_solver_part_reports_percentiles(part):
    assert any(measured.startswith("p99 ") for _name, measured, _target in part.measure(SMOKE_SCALE))


def test_a_slow_round_is_stopped_and_counted(monkeypatch):
    def score_forever(_rules, _entries):
        while True:
            pass

    monkeypatch.setattr(every_score, "TIMEOUT_SECONDS", 0.01)
    monkeypatch.setattr("rummy.score_round", score_forever)
    previous_handler = signal.signal(signal.SIGPROF, every_score.raise_timeout)
    try:
        assert every_score.count_timeouts([every_score.time_round([])]) == 1
    finally:
        signal.signal(signal.SIGPROF, previous_handler)


@pytest.mark.skipif(not has_release_commit(), reason="The clone lacks the release's commit.")
def test_the_comparison_drives_the_release_and_not_the_checkout():
    with export_release() as release, release.create_server() as server:
        client = TimedClient(server, seed_server(server, SMOKE_SCALE.comparison.group_size, release))
        assert "Tap with corrections open" in comparison.measure_corrections(release, client, SMOKE_SCALE)
        assert server.request("GET", "/learn/").status == 404


def test_a_comparison_row_has_the_release_the_current_value_and_their_ratio():
    rows = comparison.compare_results({"Story, median": (1000, "ms")}, {"Story, median": (62.5, "ms")})
    assert list(rows) == [("Story, median", "1,000 ms → 62.5 ms (0.0625×)", "150 ms")]
