import uuid
from datetime import date
from typing import Self

from django.db import models
from django.utils import timezone

from scorekeeper import limits
from scorekeeper.models.deletion import DeletableQuerySet
from scorekeeper.models.group import Group, ImportBatch
from scorekeeper.models.links import watch_link

MAX_SEASONS = 200  # in one group, without deleted ones


class SeasonQuerySet(DeletableQuerySet["Season"]):
    def accessible(self) -> Self:
        """Neither the season nor its group is deleted."""
        return self.active().filter(group__deleted_at=None)


class Season(models.Model):
    """A named range of dates. Its games are selected by date, so seasons can overlap."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    uid = models.UUIDField(default=uuid.uuid4)  # the same in every export of this season
    name = models.CharField(max_length=limits.MAX_NAME_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField(null=True, blank=True)  # inclusive
    # An IANA key. The dates are read in it, so that every viewer gets the same table.
    time_zone = models.CharField(max_length=64)

    link = models.CharField(max_length=24, unique=True, default=watch_link)
    link_created_at = models.DateTimeField(default=timezone.now)  # a restore keeps the newer link

    import_batch = models.ForeignKey(
        ImportBatch, models.SET_NULL, null=True, blank=True, related_name="seasons"
    )
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = SeasonQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["group", "uid"], name="one_season_per_uid"),)

    def __str__(self) -> str:
        return self.name

    def includes_day(self, day: date) -> bool:
        return self.first_day <= day <= (self.last_day or date.max)
