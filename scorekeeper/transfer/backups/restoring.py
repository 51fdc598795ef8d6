"""Replaces every group and game with those of a backup."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from scorekeeper.config.data_directory import SQLITE_SUFFIXES
from scorekeeper.db.bulk import Table, advance_sqlite_sequence
from scorekeeper.db.copies import get_backup_path, prune_automatic_backups
from scorekeeper.db.restore_lock import announce_restore
from scorekeeper.db.schema import get_sqlite_path, migrate_database
from scorekeeper.db.transactions import write_transaction
from scorekeeper.db.vacuum import erase_deleted_rows
from scorekeeper.db.write_lock import lock_sqlite_writes
from scorekeeper.errors import ValidationError
from scorekeeper.models import Game, Group, Season
from scorekeeper.services.notifications import refresh_scoreboards
from scorekeeper.transfer.backups import files
from scorekeeper.transfer.backups.links import LinkMerger
from scorekeeper.transfer.backups.postgresql import replace_rows


class RestoreResult(NamedTuple):
    previous_database_path: Path
    was_corrupt: bool


def restore_backup(source: Path) -> RestoreResult:
    _validate_source(source)
    with files.open_backup(source):
        connections[files.SOURCE_ALIAS].check_constraints()
        corrupt_path = _move_corrupt_database()
        migrate_database()
        previous_path = corrupt_path or get_backup_path("before-restore")
        # No write may come between saving the current rows and replacing them.
        with announce_restore():
            if connection.vendor == "sqlite":
                _restore_into_sqlite(source, previous_path, should_save=not corrupt_path)
            else:
                _restore_into_postgresql(source, previous_path)
    return RestoreResult(previous_path, was_corrupt=corrupt_path is not None)


def _validate_source(source: Path) -> None:
    if not source.is_file():
        raise ValidationError(f"There is no file {source}.")
    contents = files.inspect_backup(source)
    if contents is None or not contents.migrations:
        raise ValidationError(
            f"{source} is not a backup, or is damaged. For an export, use `scorekeeper import`."
        )
    if not contents.migrations <= MigrationLoader(None).disk_migrations.keys():
        raise ValidationError(f"{source} is from a later scorekeeper. Upgrade this one first.")


def _move_corrupt_database() -> Path | None:
    """A corrupt database cannot be copied, so its files are moved. Returns their path, if any."""
    path = get_sqlite_path()
    if path is None or not path.exists():
        return None
    try:
        if connection.cursor().execute("PRAGMA quick_check").fetchone() == ("ok",):
            return None
    except DatabaseError as error:
        if type(error) is not DatabaseError:  # locked or unreachable, not corrupt
            raise
    connection.close()
    new_path = get_backup_path("damaged")
    for suffix in SQLITE_SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{new_path}{suffix}")
    return new_path


def _lock_tables() -> None:
    table_names = ", ".join(table._meta.db_table for table in files.TABLES)
    connection.cursor().execute(f"LOCK TABLE {table_names} IN EXCLUSIVE MODE")


def _restore_into_sqlite(source: Path, previous_path: Path, *, should_save: bool) -> None:
    """Copies pages instead of rows. It is one transaction, so readers see the old state until it ends."""
    with lock_sqlite_writes():
        if should_save:
            files.write_backup(previous_path)
        _prepare_source()
        for table_name, last_id in connection.cursor().execute("SELECT * FROM sqlite_sequence").fetchall():
            advance_sqlite_sequence(table_name, last_id, files.SOURCE_ALIAS)  # see `_advance_sequences`
        with connection.wrap_database_errors:
            connections[files.SOURCE_ALIAS].connection.backup(connection.connection)
        prune_automatic_backups(previous_path, source)
        erase_deleted_rows()


def _restore_into_postgresql(source: Path, previous_path: Path) -> None:
    with write_transaction():
        _lock_tables()
        files.write_backup(previous_path)
        _prepare_source()
        replace_rows(previous_path)
        _advance_sequences()
        prune_automatic_backups(previous_path, source)


def _prepare_source() -> None:
    """Gives the temporary copy of the backup its final links, and revisions that make clients reload."""
    link_merger = LinkMerger()
    with transaction.atomic(files.SOURCE_ALIAS):
        for model in (Group, Game, Season):
            changed_rows = []
            for row in model._base_manager.using(files.SOURCE_ALIAS).iterator():
                values = vars(row).copy()
                link_merger.update_row(row)
                if vars(row) != values:
                    changed_rows.append(row)
            Table(model, alias=files.SOURCE_ALIAS).update_instances(changed_rows)
        refresh_scoreboards(Game.objects.using(files.SOURCE_ALIAS))


def _advance_sequences() -> None:
    """A reused id could apply a client's pending operations to another round."""
    for table in (table._meta.db_table for table in files.TABLES if table._meta.auto_field):
        sequence = f"pg_get_serial_sequence('{table}', 'id')"
        connection.cursor().execute(
            f"SELECT setval({sequence}, GREATEST(nextval({sequence}), MAX(id))) FROM {table}"
        )
