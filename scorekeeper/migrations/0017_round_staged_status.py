from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scorekeeper", "0016_game_finished_index"),
    ]

    operations = [
        migrations.AlterField(
            model_name="round",
            name="status",
            field=models.CharField(
                choices=[
                    ("open", "Open"),
                    ("correcting", "Correcting"),
                    ("saved", "Saved"),
                    ("dropped", "Dropped"),
                    ("staged", "Staged"),
                ],
                default="open",
                max_length=12,
            ),
        ),
    ]
