import uuid
from typing import Self, override

from django.db import models
from django.utils import timezone

from rummy import Recipe
from scorekeeper import limits
from scorekeeper.models.appearance import Appearance
from scorekeeper.models.deletion import DeletableQuerySet
from scorekeeper.models.links import group_link


class GroupQuerySet(DeletableQuerySet["Group"]):
    @override
    def expired(self) -> Self:
        """Omits the hidden groups of staging areas, which expire with those."""
        return super().expired().filter(staging_area=None)


class Group(models.Model):
    """The people who play together, and the owner of their history."""

    link = models.CharField(max_length=24, unique=True, default=group_link)
    name = models.CharField(max_length=limits.MAX_SHORT_TEXT_LENGTH, blank=True)
    # Rules of play that no option covers, in the players' words.
    rules_note = models.TextField(max_length=limits.MAX_NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    created_from = models.CharField(max_length=64, blank=True, db_index=True)  # keyed hash of the address
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = GroupQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name or "Rummy 500"


class StagingAreaQuerySet(models.QuerySet["StagingArea"]):
    def expired(self) -> Self:
        return self.filter(expires_at__lte=timezone.now())


class StagingArea(models.Model):
    """Marks a hidden group whose rows are being imported or deleted: see `services.staging`."""

    group = models.OneToOneField(Group, models.CASCADE, related_name="staging_area")
    expires_at = models.DateTimeField()  # each transaction of an import renews it

    # For the page that started the import. The key is a secret of that page.
    progress_key = models.CharField(max_length=64, blank=True)
    stored_count = models.PositiveIntegerField(default=0)  # of games
    total_count = models.PositiveIntegerField(default=0)

    objects = StagingAreaQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Staging area {self.pk}"


class ImportBatch(models.Model):
    """One import. The games and players that it created refer to it, so that it can be undone."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="import_batches")
    created_at = models.DateTimeField(default=timezone.now)
    changes = models.JSONField(default=dict)  # a `transfer.batches.BatchChanges`

    def __str__(self) -> str:
        return f"Import {self.pk}"


class PlayerQuerySet(models.QuerySet["Player"]):
    def unused(self) -> Self:
        """In no game and no payment."""
        return self.filter(seats=None, payments_made=None, payments_received=None)


class Player(Appearance):
    group = models.ForeignKey(Group, models.CASCADE, related_name="players")
    uid = models.UUIDField(default=uuid.uuid4)
    name = models.CharField(max_length=limits.MAX_NAME_LENGTH)
    key = models.TextField()  # from `names.get_name_key`
    retired = models.BooleanField(default=False)
    by_points = models.BooleanField(default=False)  # the entry mode of their next round
    import_batch = models.ForeignKey(
        ImportBatch, models.SET_NULL, null=True, blank=True, related_name="players"
    )

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["group", "key"], name="one_person_per_name"),)

    def __str__(self) -> str:
        return self.name


class HouseRules(models.Model):
    """Rules that a group saved under a name."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="house_rules")
    name = models.CharField(max_length=limits.MAX_NAME_LENGTH)
    choices = models.JSONField()  # a Recipe, so that they fit any number of players

    def __str__(self) -> str:
        return self.name

    @property
    def recipe(self) -> Recipe:
        return Recipe(**self.choices)
