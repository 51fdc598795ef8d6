import pytest

from tests.promises.test_released_formats import create_released_database, run_report
from tests.servers import Server

REPORT_SCRIPT = """
import json
from django.forms import model_to_dict
from scorekeeper.models import Game, Summary
from scorekeeper.models.summary import decode_results
from scorekeeper.services.totals import recompute_totals
def list_summaries():
    summaries = Summary.objects.order_by("game")
    return [model_to_dict(row) | {"results": sorted(decode_results(row.results))} for row in summaries]
migrated = list_summaries()
for game in Game.objects.all():
    recompute_totals(game)
print(json.dumps([migrated, list_summaries()]))
"""


@pytest.mark.parametrize("fixture_name", ["database-1.0.sql", "database-1.0-edge-cases.sql"])
def test_migrated_summaries_equal_recomputed_ones(tmp_path, fixture_name):
    create_released_database(tmp_path, fixture_name)
    migrated, recomputed = run_report(Server(tmp_path), ["migrate"], REPORT_SCRIPT)
    assert any(summary["best_score"] for summary in migrated)
    assert migrated == recomputed
