"""Creates and migrates the database schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from scorekeeper.config.data_directory import lock_data_directory
from scorekeeper.db.copies import copy_sqlite_database, get_backup_path, prune_automatic_backups
from scorekeeper.db.vacuum import erase_deleted_rows, request_vacuum
from scorekeeper.db.write_lock import lock_sqlite_writes

MIGRATION_LOCK = 500_500_500


def get_sqlite_path() -> Path | None:
    """The database file, which may not exist yet. None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def is_sqlite_file_missing() -> bool:
    path = get_sqlite_path()
    return path is not None and not path.exists()


def has_schema() -> bool:
    """Creates nothing, whereas connecting to SQLite creates a missing file."""
    return not is_sqlite_file_missing() and MigrationRecorder(connection).has_table()


def describe_database_location() -> str:
    if connection.vendor == "sqlite":
        return str(settings.DATA_DIR)
    return f"the PostgreSQL database {connection.settings_dict['NAME']}"


def migrate_database() -> None:
    with lock_schema():
        if has_pending_migrations():
            with guard_migration():
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def lock_schema() -> Iterator[None]:
    """Serializes migrations among servers that start at the same time."""
    try:
        with lock_data_directory(settings.DATA_DIR):
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            yield
    finally:
        connection.close()  # releases the advisory lock


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def guard_migration() -> Iterator[None]:
    """On SQLite, excludes other writers, and backs up an existing database before the block."""
    with lock_sqlite_writes():
        is_upgrade = connection.vendor == "sqlite" and MigrationRecorder(connection).applied_migrations()
        if is_upgrade:
            backup_path = get_backup_path("before-upgrade")
            copy_sqlite_database(backup_path)
        yield
        if is_upgrade:
            # Only after a success: a restart loop must not push out the earlier backups.
            prune_automatic_backups(backup_path)
            request_vacuum()  # version 1.0 left purged groups in free pages
            erase_deleted_rows(may_block=True)
