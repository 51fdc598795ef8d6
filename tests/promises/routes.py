"""Every route, from the URL table itself, so that a new one is tested without being listed."""

from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

import rummy
from scorekeeper import models
from scorekeeper.services.groups import save_house_rules
from tests.game_driver import GameDriver
from tests.ledger_driver import add_payment, add_season


@dataclass(frozen=True)
class Route:
    name: str
    parts: tuple[str, ...]

    def __str__(self):
        return self.name

    def build_url(self, ids, **others):
        return reverse(self.name, kwargs={part: (ids | others)[part] for part in self.parts})


def _walk_patterns(patterns):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from _walk_patterns(pattern.url_patterns)
        else:
            yield Route(pattern.name, tuple(pattern.pattern.converters))


ROUTES = list(_walk_patterns(get_resolver().url_patterns))
LINK_ROUTES = [route for route in ROUTES if "link" in route.parts]


def create_game_with_ids(*names, group=None):
    """A game with a round played, and something for each part of an address to name."""
    names = names or ("Ann", "Ben", "Cy")
    table = GameDriver(*names, group=group).play(10, 20, 30)
    save_house_rules(group=table.group, name="Ours", recipe=rummy.Recipe())
    return table, {
        "link": table.group.link,
        "game_id": table.id,
        "position": 1,
        "activity_id": table.last_activity.pk,
        "seat_id": table.seats[1],
        "player_id": table.sheet.seats[1].player_id,
        "rules_id": table.group.house_rules.get().pk,
        "season_id": add_season(table.group, "League").pk,
        "payment_id": add_payment(table.group, *names[:2], 100, "EUR").pk,
    }


@contextmanager
def isolate_route(subtests, route, **client_options):
    """Yields a new client in a subtest whose writes are rolled back, so that all routes share one set-up."""
    with subtests.test(route.name), transaction.atomic():
        yield Client(**client_options)
        transaction.set_rollback(True)


def read_all_rows():
    """Less the counters, which may move when a write is refused."""
    counters = {"revision", "changed_at"}
    rows = {name: getattr(models, name).objects.order_by("pk").values() for name in models.__all__}
    return {
        name: [{k: v for k, v in row.items() if k not in counters} for row in rows[name]] for name in rows
    }
