import uuid
from typing import Self

from django.db import models
from django.utils import timezone

from rummy import Rules
from scorekeeper import limits
from scorekeeper.models.appearance import Appearance
from scorekeeper.models.deletion import DeletableQuerySet
from scorekeeper.models.group import Group, ImportBatch, Player
from scorekeeper.models.links import invitation_link, watch_link
from scorekeeper.models.rules_history import RulesHistory, decode_rules_history, parse_rules

MAX_SHORT_GAME_ROUNDS = 50


def is_long_game(rules: Rules, round_count: int) -> bool:
    """Whether the game is shown and counted by evening: it has no end, or too many rounds for one evening."""
    return (rules.target is None and rules.deals is None) or round_count > MAX_SHORT_GAME_ROUNDS


class GameQuerySet(DeletableQuerySet["Game"]):
    def accessible(self) -> Self:
        """Neither the game nor its group is deleted."""
        return self.active().filter(group__deleted_at=None)


class Game(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="games")
    uid = models.UUIDField(default=uuid.uuid4)  # the same in every export of this game
    options = models.JSONField()  # a copy of the latest rules
    earlier_options = models.JSONField(default=list, blank=True)  # see `rules_history`
    # The rules as the players chose them, while `options` is adapted to a changed number of players.
    chosen_options = models.JSONField(null=True, blank=True)
    note = models.TextField(max_length=limits.MAX_NOTE_LENGTH, blank=True)

    invitation = models.CharField(max_length=24, unique=True, default=invitation_link)
    # Both are read-only. The screen link also reaches the rematches.
    screen_link = models.CharField(max_length=24, unique=True, default=watch_link)
    watch_link = models.CharField(max_length=24, unique=True, default=watch_link)
    series = models.UUIDField(default=uuid.uuid4, db_index=True)  # shared with its rematches
    start_key = models.CharField(max_length=64, blank=True, db_index=True)  # idempotency key of the form

    started_at = models.DateTimeField(default=timezone.now)
    imported = models.BooleanField(default=False)  # from a score sheet
    import_batch = models.ForeignKey(
        ImportBatch, models.SET_NULL, null=True, blank=True, related_name="games"
    )
    ended_early = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True, blank=True)

    # Derived from the saved rounds by `recompute_totals`.
    finished_at = models.DateTimeField(null=True, blank=True)
    rounds_played = models.PositiveIntegerField(default=0)
    is_long = models.BooleanField(default=False)  # see `is_long_game`

    revision = models.BigIntegerField(default=0)
    sheet_revision = models.BigIntegerField(default=0)  # increases only when the scoreboard changes
    access_revision = models.BigIntegerField(default=0)  # increases when open streams must close
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=["group", "started_at"]),
            models.Index(
                fields=["group", "deleted_at", "started_at", "id", "rounds_played"], name="game_statistics"
            ),
            models.Index(fields=["group", "deleted_at", "finished_at"], name="game_finished"),
            models.Index(fields=["group"], condition=models.Q(is_long=True), name="game_long"),
        )
        constraints = (models.UniqueConstraint(fields=["group", "uid"], name="one_game_per_uid"),)

    def __str__(self) -> str:
        return f"Game {self.pk}"

    @property
    def rules(self) -> Rules:
        """The latest rules. A round's own are in `rules_history`."""
        return parse_rules(self.options)

    @property
    def rules_history(self) -> RulesHistory:
        return decode_rules_history(self.options, self.earlier_options)

    def list_with_rematches(self) -> GameQuerySet:
        """Returns this game and the later games of its series, without deleted ones."""
        return Game.objects.active().filter(group=self.group_id, series=self.series, pk__gte=self.pk)

    def list_rematches(self) -> GameQuerySet:
        return self.list_with_rematches().exclude(pk=self.pk)


class SeatQuerySet(models.QuerySet["Seat"]):
    def playing(self) -> Self:
        return self.filter(left=False)


class Seat(Appearance):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    # Orders the seats for the rules library. It never changes, so neither do teams.
    # A player who takes over a seat in a team gets the same number.
    number = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField()  # clockwise round the table
    start = models.IntegerField(default=0)  # the side's total before its first round
    left = models.BooleanField(default=False)
    client_id = models.CharField(max_length=32, blank=True)  # the client that claimed this seat

    # The side's result so far, derived by `recompute_totals`.
    total = models.BigIntegerField(default=0)
    rank = models.PositiveSmallIntegerField(default=1)
    won = models.BooleanField(default=False)

    objects = SeatQuerySet.as_manager()

    def __str__(self) -> str:
        return self.player.name
