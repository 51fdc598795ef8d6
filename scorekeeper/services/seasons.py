"""Creates, edits, deletes and restores seasons, and replaces their links. None of these changes a game."""

from datetime import date

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from scorekeeper.db.transactions import write_transaction
from scorekeeper.errors import StaleDataError, ValidationError
from scorekeeper.models import Group, Season
from scorekeeper.models.links import watch_link
from scorekeeper.models.season import MAX_SEASONS
from scorekeeper.selectors.seasons import compute_season_version
from scorekeeper.selectors.versions import compute_text_version


def create_season(*, group: Group, name: str, first_day: date, last_day: date | None) -> Season:
    """Creates a season in the current time zone, or returns the one that has this name and these dates."""
    with write_transaction(group):
        values = {"name": name, "first_day": first_day, "last_day": last_day}
        if season := group.seasons.active().filter(**values).first():
            return season
        require_season_capacity(group_id=group.pk, added_count=1)
        return group.seasons.create(**values, time_zone=timezone.get_current_timezone_name())


def require_season_capacity(*, group_id: int, added_count: int) -> None:
    """Raises `ValidationError` if `added_count` more seasons would exceed `MAX_SEASONS`."""
    if Season.objects.active().filter(group=group_id).count() + added_count > MAX_SEASONS:
        message = gettext("A group can have %(limit)d seasons. Delete an old one first.")
        raise ValidationError(message % {"limit": MAX_SEASONS})


def update_season(
    *, season: Season, name: str, first_day: date, last_day: date | None, expected_version: str
) -> None:
    """Raises `StaleDataError` unless the stored season has `expected_version`, or already these values."""
    with write_transaction(season.group_id):
        season.refresh_from_db()
        stored_version = compute_season_version(season)
        edited = Season(name=name, first_day=first_day, last_day=last_day)
        if stored_version not in (expected_version, compute_season_version(edited)):
            raise StaleDataError(
                gettext("Another phone has just changed this season. Save again to use your version.")
            )
        Season.objects.filter(pk=season.pk).update(name=name, first_day=first_day, last_day=last_day)


def delete_season(*, season: Season) -> None:
    """A repeat changes nothing."""
    with write_transaction(season.group_id):
        Season.objects.active().filter(pk=season.pk).update(deleted_at=timezone.now())


def restore_season(*, season: Season) -> None:
    """A repeat changes nothing."""
    with write_transaction(season.group_id):
        if Season.objects.deleted().filter(pk=season.pk).update(deleted_at=None):
            require_season_capacity(group_id=season.group_id, added_count=0)


def replace_season_link(*, season: Season, expected_version: str) -> None:
    """Replaces the link if its version is `expected_version`, so that a repeat keeps the new link."""
    with write_transaction(season.group_id):
        season.refresh_from_db()
        if compute_text_version(season.link) == expected_version:
            assign_new_links(seasons=Season.objects.filter(pk=season.pk))


def assign_new_links(*, seasons: QuerySet[Season]) -> None:
    """Requires a write transaction."""
    for season in seasons:
        season.link, season.link_created_at = watch_link(), timezone.now()
        season.save(update_fields=["link", "link_created_at"])
