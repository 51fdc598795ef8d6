from types import SimpleNamespace

import pytest

from scorekeeper.live import hub


@pytest.mark.parametrize(
    ("vendor", "worker_count", "expected_interval"),
    [
        ("sqlite", 1, hub.SINGLE_WORKER_POLL_SECONDS),
        ("sqlite", 2, hub.POLL_SECONDS),
        ("postgresql", 1, hub.POLL_SECONDS),
    ],
)
def test_poll_is_frequent_wherever_another_worker_can_exist(
    monkeypatch, settings, vendor, worker_count, expected_interval
):
    monkeypatch.setattr(hub, "connection", SimpleNamespace(vendor=vendor))
    settings.WORKERS = worker_count
    assert hub.get_poll_interval() == expected_interval
