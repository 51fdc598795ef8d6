"""Running imports, and a group's imports that can be undone."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from scorekeeper.models import Group, Player
from scorekeeper.models.group import StagingArea

MAX_LISTED_IMPORTS = 10
MAX_LISTED_NAMES = 8


@dataclass(frozen=True)
class ImportSummary:
    batch_id: int
    created_at: datetime
    game_count: int
    player_names: tuple[str, ...]


def find_running_import(progress_key: str) -> StagingArea | None:
    """Returns None until the import knows how many games it has, and after it has ended."""
    areas = StagingArea.objects.exclude(progress_key="").filter(total_count__gt=0)
    return areas.filter(progress_key=progress_key).first()


def list_recent_imports(group: Group) -> list[ImportSummary]:
    """Returns the newest first."""
    batches = group.import_batches.annotate(game_count=Count("games"))
    summaries = []
    for batch in batches.order_by("-pk")[:MAX_LISTED_IMPORTS]:
        players = Player.objects.filter(seats__game__import_batch=batch).distinct().order_by("pk")
        names = tuple(player.name for player in players[:MAX_LISTED_NAMES])
        summaries.append(ImportSummary(batch.pk, batch.created_at, batch.game_count, names))
    return summaries
