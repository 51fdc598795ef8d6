"""A group's seasons, and the games that each one covers."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from scorekeeper.models import Game, Group, Season
from scorekeeper.selectors.evenings import DAY_START, get_evening_date
from scorekeeper.selectors.versions import compute_text_version


def list_seasons(group: Group) -> list[Season]:
    """Returns the seasons that are not deleted, latest start first."""
    return list(group.seasons.active().order_by("-first_day", "-pk"))


def list_deleted_seasons(group: Group) -> list[Season]:
    """Returns the seasons that can still be restored, most recently deleted first."""
    return list(group.seasons.deleted().order_by("-deleted_at", "-pk"))


def find_shared_season(link: str) -> Season | None:
    """Returns the season whose read-only link is `link`."""
    return Season.objects.accessible().filter(link=link).first() if link.startswith("w-") else None


def get_current_day(season: Season) -> date:
    """Returns the date that a game starting now would have in `season`."""
    with timezone.override(season.time_zone):
        return get_evening_date(timezone.now())


def select_current_season(seasons: list[Season]) -> Season | None:
    """Returns the first of `seasons` that is running or, if none is, the first that has ended."""
    days = {season: get_current_day(season) for season in seasons}
    started = [season for season in seasons if season.first_day <= days[season]]
    return min(started, key=lambda season: not season.includes_day(days[season]), default=None)


def filter_season_games(season: Season) -> QuerySet[Game]:
    """Returns the finished games that started on an evening of `season`, in its time zone."""
    start = _get_day_start(season, season.first_day)
    games = Game.objects.active().filter(group=season.group_id, started_at__gte=start)
    if season.last_day:
        games = games.filter(started_at__lt=_get_day_start(season, season.last_day + timedelta(days=1)))
    return games.exclude(finished_at=None)


def _get_day_start(season: Season, day: date) -> datetime:
    return datetime.combine(day, time.min, ZoneInfo(season.time_zone)) + DAY_START


def compute_season_version(season: Season) -> str:
    """Returns a digest of the fields that users edit."""
    return compute_text_version(f"{season.first_day} {season.last_day} {season.name}")
