from typing import Self

from django.db import models

from scorekeeper.models.game import Game, Seat


class RoundQuerySet(models.QuerySet["Round"]):
    def saved(self) -> Self:
        return self.filter(status=Round.Status.SAVED)

    def open(self) -> Self:
        return self.filter(status=Round.Status.OPEN)

    def correcting(self) -> Self:
        return self.filter(status=Round.Status.CORRECTING)

    def staged(self) -> Self:
        return self.filter(status=Round.Status.STAGED)

    def unsaved(self) -> Self:
        return self.filter(status__in=[Round.Status.OPEN, Round.Status.CORRECTING])


class Round(models.Model):
    """One version of a round. A correction is a new version, so that it can be undone."""

    class Status(models.TextChoices):
        OPEN = "open"
        CORRECTING = "correcting"
        SAVED = "saved"
        DROPPED = "dropped"  # replaced, deleted or abandoned
        STAGED = "staged"  # rescored by a change of rules that is not complete

    class Mark(models.TextChoices):
        NONE = ""
        UNCHECKED = "unchecked"
        ANYWAY = "anyway"
        OLD_RULES = "old-rules"

    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    position = models.PositiveIntegerField()  # shared by all its versions, and never reused
    number = models.PositiveIntegerField()  # as on the sheet, where deleted rounds leave no gap
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    dealer = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    # Overrides the rules, for a round that was dealt before the number of players changed.
    decks = models.PositiveSmallIntegerField(null=True, blank=True)

    answers = models.JSONField(default=list)  # [seat id, card, copy, points]
    going_out_settled = models.BooleanField(default=False)
    count_anyway = models.BooleanField(default=False)
    held = models.BooleanField(default=False)  # a user reopened it, so it is not saved automatically
    is_pristine = models.BooleanField(default=False)  # a correction that still equals its saved round

    scores = models.JSONField(default=list)  # by side; null for a side that did not play it
    side_out = models.PositiveSmallIntegerField(null=True, blank=True)
    mark = models.CharField(max_length=12, choices=Mark, blank=True)
    saved_at = models.DateTimeField(null=True, blank=True)  # null if it was imported without a date
    checkpoint = models.TextField(blank=True)  # an encoded `Checkpoint`; valid only while the round is saved

    objects = RoundQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=["game", "status", "position"], name="rounds_by_position"),
            models.Index(fields=["game", "status", "number"], name="rounds_by_number"),
        )

    def __str__(self) -> str:
        return f"Round {self.number}"
