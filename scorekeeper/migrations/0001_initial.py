import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scorekeeper.models.links


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("options", models.JSONField()),
                ("note", models.TextField(blank=True, max_length=500)),
                (
                    "invitation",
                    models.CharField(
                        default=scorekeeper.models.links.invitation_link, max_length=24, unique=True
                    ),
                ),
                (
                    "watch_link",
                    models.CharField(default=scorekeeper.models.links.watch_link, max_length=24, unique=True),
                ),
                ("series", models.UUIDField(db_index=True, default=uuid.uuid4)),
                ("start_key", models.CharField(blank=True, db_index=True, max_length=64)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("imported", models.BooleanField(default=False)),
                ("ended_early", models.BooleanField(default=False)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("rounds_played", models.PositiveIntegerField(default=0)),
                ("revision", models.BigIntegerField(default=0)),
                ("sheet_revision", models.BigIntegerField(default=0)),
                ("access_revision", models.BigIntegerField(default=0)),
                ("changed_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "link",
                    models.CharField(default=scorekeeper.models.links.group_link, max_length=24, unique=True),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("created_from", models.CharField(blank=True, db_index=True, max_length=64)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="scorekeeper.game",
                    ),
                ),
                ("rules", models.TextField()),
                ("results", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Activity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("saved", "Saved"),
                            ("corrected", "Corrected"),
                            ("deleted", "Deleted"),
                            ("rules", "Rules"),
                            ("seats", "Seats"),
                            ("ended", "Ended"),
                        ],
                        max_length=12,
                    ),
                ),
                ("text", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undo", models.JSONField(default=list)),
                ("undone", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="activities",
                        to="scorekeeper.game",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="group",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="games", to="scorekeeper.group"
            ),
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30)),
                ("choices", models.JSONField()),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="house_rules",
                        to="scorekeeper.group",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("name", models.CharField(max_length=30)),
                ("key", models.TextField()),
                ("retired", models.BooleanField(default=False)),
                ("by_points", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="scorekeeper.group",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tap", models.CharField(max_length=32)),
                ("outcome", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="scorekeeper.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("side", models.PositiveSmallIntegerField()),
                ("position", models.PositiveSmallIntegerField()),
                ("start", models.IntegerField(default=0)),
                ("left", models.BooleanField(default=False)),
                ("phone", models.CharField(blank=True, max_length=32)),
                ("total", models.IntegerField(default=0)),
                ("rank", models.PositiveSmallIntegerField(default=1)),
                ("won", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="scorekeeper.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="scorekeeper.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("number", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("correcting", "Correcting"),
                            ("saved", "Saved"),
                            ("dropped", "Dropped"),
                        ],
                        default="open",
                        max_length=12,
                    ),
                ),
                ("answers", models.JSONField(default=list)),
                ("going_out_settled", models.BooleanField(default=False)),
                ("count_anyway", models.BooleanField(default=False)),
                ("held", models.BooleanField(default=False)),
                ("scores", models.JSONField(default=list)),
                ("side_out", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "mark",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", ""),
                            ("unchecked", "Some cards could not be checked"),
                            ("anyway", "Counted although a meld was not legal"),
                            ("old-rules", "Not legal under today's rules; its points were kept"),
                        ],
                        max_length=12,
                    ),
                ),
                ("saved_at", models.DateTimeField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="scorekeeper.game",
                    ),
                ),
                (
                    "dealer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="scorekeeper.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField(blank=True)),
                ("hand", models.TextField(blank=True)),
                ("swipes", models.JSONField(default=list)),
                ("by_points", models.BooleanField(default=False)),
                ("points", models.CharField(blank=True, max_length=60)),
                ("points_apart", models.BooleanField(default=False)),
                ("hand_points", models.CharField(blank=True, max_length=60)),
                ("went_out", models.BooleanField(default=False)),
                ("all_at_once", models.BooleanField(default=False)),
                ("adjustment", models.IntegerField(default=0)),
                ("note", models.CharField(blank=True, max_length=60)),
                ("done", models.BooleanField(default=False)),
                ("phone", models.CharField(blank=True, max_length=32)),
                ("contested", models.BooleanField(default=False)),
                ("few_cards_ok", models.BooleanField(default=False)),
                ("notice", models.TextField(blank=True)),
                ("score", models.IntegerField(blank=True, null=True)),
                ("breakdown", models.JSONField(default=dict)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="scorekeeper.round",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="scorekeeper.seat",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["group", "started_at"], name="scorekeeper_group_i_38937b_idx"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("group", "uid"), name="one_game_per_uid"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("group", "key"), name="one_person_per_name"),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("game", "tap"), name="one_receipt_per_tap"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["game", "status"], name="scorekeeper_game_id_b00fc6_idx"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("round", "seat"), name="one_entry_per_seat"),
        ),
    ]
