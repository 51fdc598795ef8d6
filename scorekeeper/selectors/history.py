"""Filtered and paginated lists of a group's games."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.core.paginator import Page, Paginator
from django.db.models import Count, Prefetch, QuerySet
from django.utils import timezone

from scorekeeper.models import Game, Group, Seat

PAGE_SIZE = 25
APOSTROPHE_PATTERN = "['\u2019]"


@dataclass(frozen=True)
class GameCriteria:
    """None matches every game. Dates are inclusive, and in the current time zone."""

    rules_key: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    player_id: int | None = None
    is_finished: bool | None = None
    note_text: str | None = None  # each of its words must occur in the note


def filter_games(group: Group, criteria: GameCriteria) -> QuerySet[Game]:
    """Returns the games of `group` that match `criteria` and are not deleted, newest first."""
    games = group.games.active().order_by("-started_at", "-pk")
    if criteria.rules_key is not None:
        games = games.filter(summary__rules=criteria.rules_key)
    if criteria.first_day is not None:
        games = games.filter(started_at__gte=_get_start_of_day(criteria.first_day))
    if criteria.last_day is not None:
        games = games.filter(started_at__lt=_get_start_of_day(criteria.last_day + timedelta(days=1)))
    if criteria.player_id is not None:
        games = games.filter(pk__in=Seat.objects.filter(player=criteria.player_id).values("game"))
    if criteria.is_finished is not None:
        games = games.filter(finished_at__isnull=not criteria.is_finished)
    for word in (criteria.note_text or "").split():
        games = games.filter(note__regex=_build_word_pattern(word))
    return games


def _build_word_pattern(word: str) -> str:
    """Matches `word` with composed or decomposed accents, and with straight or curly apostrophes."""
    spellings = (unicodedata.normalize(form, word) for form in ("NFC", "NFD"))
    patterns = ("".join(map(_build_character_pattern, spelling)) for spelling in spellings)
    return re.sub(APOSTROPHE_PATTERN, APOSTROPHE_PATTERN, "|".join(patterns))


def _build_character_pattern(character: str) -> str:
    """Lists both cases: `icontains` on SQLite, and `iregex` in PostgreSQL's C locale, fold ASCII only."""
    cases = dict.fromkeys((character, character.lower(), character.upper()))
    return f"(?:{'|'.join(map(re.escape, cases))})"


def _get_start_of_day(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))


def list_deleted_games(group: Group) -> QuerySet[Game]:
    """Returns the games that can still be restored, most recently deleted first."""
    return group.games.deleted().order_by("-deleted_at", "-pk")


def prefetch_seats() -> Prefetch[str]:
    return Prefetch("seats", Seat.objects.select_related("player").order_by("position", "pk"))


def load_game_page(games: QuerySet[Game], page_number: int) -> Page[Game]:
    """Returns one page of `games` with seats and summaries. `page_number` is clamped to the last page."""
    page = Paginator(games.prefetch_related(prefetch_seats(), "summary"), PAGE_SIZE).get_page(page_number)
    page.object_list = list(page.object_list)
    return page


def list_rules_keys(group: Group) -> list[str]:
    """Returns the distinct values of `Summary.rules` among the games that are not deleted."""
    # Counting all summaries reads only an index, whereas a join would visit every game.
    game_counts = Counter(dict(group.summaries.values_list("rules").annotate(game_count=Count("*"))))
    deleted_games = group.games.filter(deleted_at__isnull=False)
    return list(game_counts - Counter(deleted_games.values_list("summary__rules", flat=True)))
