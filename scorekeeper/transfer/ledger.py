"""Exports, validates and imports a group's seasons and payments. A season's link is never exported."""

from collections.abc import Iterator, Mapping
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.errors import ValidationError
from scorekeeper.models import Group, ImportBatch, Payment, Player, Season
from scorekeeper.models.names import clean_name
from scorekeeper.models.payment import MAX_PAYMENT_HUNDREDTHS
from scorekeeper.services.seasons import require_season_capacity
from scorekeeper.transfer import format as schema
from scorekeeper.transfer.validation import UTC_YEARS, has_duplicates


def load_season_records(group: Group) -> list[schema.Season]:
    seasons = group.seasons.restorable().order_by("pk")
    return [schema.Season(**schema.get_field_values(season, schema.Season)) for season in seasons]


def load_payment_records(group: Group) -> list[schema.Payment]:
    uids = dict(group.players.values_list("pk", "uid"))
    return [
        schema.Payment(
            **schema.get_field_values(row, schema.Payment, payer=uids[row.payer_id], payee=uids[row.payee_id])
        )
        for row in group.payments.order_by("pk")
    ]


def validate_records(header: schema.Header) -> None:
    """Raises `ValidationError` for an invalid season or payment that the schema admits."""
    if reason := next(_find_errors(header), None):
        raise ValidationError(gettext("That export can't be read: %(reason)s") % {"reason": reason})


def _find_errors(header: schema.Header) -> Iterator[str]:
    seasons, payments = header.seasons, header.payments
    if has_duplicates(season.uid for season in seasons) or has_duplicates(row.uid for row in payments):
        yield gettext("A season or a payment is in it twice.")
    days = [day for season in seasons for day in (season.first_day, season.last_day) if day]
    timestamps = [season.deleted_at for season in seasons]
    timestamps += [timestamp for payment in payments for timestamp in (payment.paid_at, payment.undone_at)]
    has_invalid_timestamp = any(timestamp and timestamp.year not in UTC_YEARS for timestamp in timestamps)
    if has_invalid_timestamp or any(day.year not in limits.YEARS for day in days):
        years = {"first": limits.YEARS[0], "last": limits.YEARS[-1]}
        yield gettext("A date is not between %(first)d and %(last)d.") % years
    for season in seasons:
        clean_name(season.name)
        if season.last_day and season.last_day < season.first_day:
            yield gettext("A season ends before it begins.")
        try:
            ZoneInfo(season.time_zone)
        except ZoneInfoNotFoundError, ValueError, OSError:
            yield gettext("A season's time zone is unknown.")
    player_uids = {player.uid for player in header.players}
    for payment in payments:
        if not player_uids.issuperset((payment.payer, payment.payee)):
            yield gettext("A payment's player is not in the list of players.")
        if not 0 < payment.hundredths <= MAX_PAYMENT_HUNDREDTHS:
            yield gettext("A payment's amount is too small or too large.")


def list_new_payment_players(header: schema.Header, group: Group) -> set[UUID]:
    """Returns the uids of the players that `store_records` needs."""
    return {uid for record in _select_new_payments(header, group) for uid in (record.payer, record.payee)}


def _select_new_payments(header: schema.Header, group: Group) -> list[schema.Payment]:
    stored_uids = set(group.payments.values_list("uid", flat=True))
    return [record for record in header.payments if record.uid not in stored_uids]


def store_records(*, header: schema.Header, batch: ImportBatch, players: Mapping[UUID, Player]) -> int:
    """Adds what `batch.group` lacks, and returns the number of changes. Requires a write transaction."""
    return _store_seasons(header, batch) + _store_payments(header, batch, players)


def _store_seasons(header: schema.Header, batch: ImportBatch) -> int:
    """A stored season is kept. As with games, one that is deleted only in the group is added again."""
    group = batch.group
    stored = {season.uid: season for season in group.seasons.all()}
    active_keys = {(row.name, row.first_day, row.last_day) for row in stored.values() if not row.deleted_at}
    new_seasons = []
    for record in header.seasons:
        name = clean_name(record.name)
        if (name, record.first_day, record.last_day) in active_keys and not record.deleted_at:
            continue
        if existing := stored.get(record.uid):
            if record.deleted_at or not existing.deleted_at:
                continue
            group.seasons.filter(pk=existing.pk).update(uid=uuid4())
        values = schema.get_field_values(record, schema.Season, name=name)
        new_seasons.append(Season(**values, group=group, import_batch=batch))
    require_season_capacity(group_id=group.pk, added_count=sum(not row.deleted_at for row in new_seasons))
    return len(Season.objects.bulk_create(new_seasons))


def _store_payments(header: schema.Header, batch: ImportBatch, players: Mapping[UUID, Player]) -> int:
    """A payment that is undone on either side stays undone."""
    group = batch.group
    undone_uids = {record.uid for record in header.payments if record.undone_at}
    undone = [
        payment for payment in group.payments.active().only("group", "uid") if payment.uid in undone_uids
    ]
    for payment in undone:
        payment.undone_at = batch.created_at  # by which `undo_import` finds it
    Payment.objects.bulk_update(undone, ["undone_at"])
    new_payments = []
    for record in _select_new_payments(header, group):
        payer, payee = players[record.payer], players[record.payee]
        values = schema.get_field_values(record, schema.Payment, payer=payer, payee=payee)
        new_payments.append(Payment(**values, group=group, import_batch=batch))
    return len(undone) + len(Payment.objects.bulk_create(new_payments))
