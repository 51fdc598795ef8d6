import uuid
from typing import Self

from django.db import models
from django.utils import timezone

from scorekeeper.models.group import Group, ImportBatch, Player

MAX_PAYMENT_HUNDREDTHS = 10**12


class PaymentQuerySet(models.QuerySet["Payment"]):
    def active(self) -> Self:
        return self.filter(undone_at=None)


class Payment(models.Model):
    """Money that one player has handed to another.

    It refers to no game, so it stays true when a game is corrected or deleted.
    """

    group = models.ForeignKey(Group, models.CASCADE, related_name="payments")
    uid = models.UUIDField(default=uuid.uuid4)  # the same in every export of this payment
    payer = models.ForeignKey(Player, models.CASCADE, related_name="payments_made")
    payee = models.ForeignKey(Player, models.CASCADE, related_name="payments_received")
    hundredths = models.PositiveBigIntegerField()
    currency = models.CharField(max_length=3, blank=True)  # ISO 4217, or "" for games without a currency
    paid_at = models.DateTimeField(default=timezone.now)
    # An undone payment keeps its row, so that importing an older export does not record it again.
    undone_at = models.DateTimeField(null=True, blank=True)
    import_batch = models.ForeignKey(
        ImportBatch, models.SET_NULL, null=True, blank=True, related_name="payments"
    )

    objects = PaymentQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["group", "uid"], name="one_payment_per_uid"),)

    def __str__(self) -> str:
        return f"Payment {self.pk}"
