import json
from itertools import batched
from typing import Any

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from scorekeeper.models.summary import Result, compute_record_values, encode_results

BATCH_SIZE = 500
RECORD_FIELDS = ("best_score", "largest_deficit", "winning_margin", "max_hand_penalty", "longest_run_length")


def pack_summaries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    model: Any = apps.get_model("scorekeeper", "Summary")
    summaries = model.objects.using(schema_editor.connection.alias)
    rows = list(summaries.values_list("game", "game__group", "json_results"))
    for batch in batched(rows, BATCH_SIZE, strict=False):
        packed_summaries = []
        for game_id, group_id, json_results in batch:
            results = [Result(*values) for values in json.loads(json_results)]
            values = compute_record_values(results)
            packed_summaries.append(
                model(game_id=game_id, group_id=group_id, results=encode_results(results), **values)
            )
        summaries.bulk_create(
            packed_summaries,
            update_conflicts=True,
            unique_fields=["game"],
            update_fields=["group", "results", *RECORD_FIELDS],
        )
    # PostgreSQL cannot alter a table while deferred constraint checks are pending.
    schema_editor.connection.check_constraints([model._meta.db_table])


def build_group_field(*, null: bool) -> models.Field:
    return models.ForeignKey(
        db_index=False,
        null=null,
        on_delete=django.db.models.deletion.CASCADE,
        related_name="summaries",
        to="scorekeeper.group",
    )


class Migration(migrations.Migration):
    dependencies = [("scorekeeper", "0013_round_is_pristine")]

    operations = [
        migrations.RenameField("summary", "results", "json_results"),
        migrations.AddField("summary", "results", models.BinaryField(default=b""), preserve_default=False),
        migrations.AddField("summary", "group", build_group_field(null=True)),
        migrations.AddField("summary", "currency", models.CharField(blank=True, max_length=3)),
        *(migrations.AddField("summary", name, models.BigIntegerField(default=0)) for name in RECORD_FIELDS),
        migrations.RunPython(pack_summaries),
        migrations.RemoveField("summary", "json_results"),
        migrations.AlterField("summary", "group", build_group_field(null=False)),
        *(
            migrations.AddIndex("summary", models.Index(fields=["group", name], name=f"summary_{name}"))
            for name in ("rules", *RECORD_FIELDS)
        ),
    ]
