from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scorekeeper", "0012_seasons_and_payments"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="is_pristine",
            field=models.BooleanField(default=False),
        ),
    ]
