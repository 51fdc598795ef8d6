"""Reads and writes backup files."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from django.db.migrations.exceptions import MigrationSchemaMissing
from django.db.models import Model

from scorekeeper import models
from scorekeeper.db.bulk import Table
from scorekeeper.db.copies import replace_atomically, vacuum_into
from scorekeeper.db.transactions import read_snapshot
from scorekeeper.models import Group
from scorekeeper.models.group import StagingArea

# Database aliases. A restore into PostgreSQL reads one backup while it writes another.
SOURCE_ALIAS = "backup_source"
TARGET_ALIAS = "backup_target"
TABLES: list[type[Model]] = [*(getattr(models, name) for name in models.__all__), StagingArea]
# An empty file name gives a private database on disk, which disappears even if the process is killed.
TEMPORARY_DATABASE_URI = "file:"


class GroupIdentity(NamedTuple):
    """Equal in two databases only if one group was copied from the other.

    Ids alone collide between unrelated databases, and links can be replaced.
    """

    id: int
    created_at: datetime


class BackupContents(NamedTuple):
    migrations: set[tuple[str, str]]
    groups: set[GroupIdentity]
    has_games: bool


def inspect_backup(path: Path) -> BackupContents | None:
    """None unless `path` is an intact database of this application, of any version."""
    with suppress(sqlite3.DatabaseError), closing(_connect_read_only(path)) as backup:
        if backup.execute("PRAGMA quick_check").fetchone() != ("ok",):
            return None
        migrations = set(backup.execute("SELECT app, name FROM django_migrations WHERE app = 'scorekeeper'"))
        groups = {
            GroupIdentity(group_id, datetime.fromisoformat(created_at).replace(tzinfo=UTC))
            for group_id, created_at in backup.execute("SELECT id, created_at FROM scorekeeper_group")
        }
        (has_games,) = backup.execute("SELECT EXISTS (SELECT 1 FROM scorekeeper_game)").fetchone()
        return BackupContents(migrations, groups, bool(has_games))
    return None


def write_backup(target: Path) -> None:
    with replace_atomically(target) as partial_path, _register_alias(TARGET_ALIAS, partial_path):
        if connection.vendor == "sqlite":
            vacuum_into(partial_path)
        else:
            _migrate_alias(TARGET_ALIAS)
            with read_snapshot(), transaction.atomic(TARGET_ALIAS):
                _copy_rows(DEFAULT_DB_ALIAS, TARGET_ALIAS)
        _remove_hidden_data(TARGET_ALIAS)


def _remove_hidden_data(alias: str) -> None:
    """Removes the rows of running or killed imports, and any free pages, which hold deleted rows."""
    Group.objects.using(alias).exclude(staging_area=None).delete()
    with connections[alias].cursor() as cursor:
        if cursor.execute("PRAGMA freelist_count").fetchone() != (0,):
            cursor.execute("VACUUM")


@contextmanager
def open_backup(path: Path) -> Iterator[None]:
    """Makes a migrated, temporary copy of `path` available as `SOURCE_ALIAS`."""
    with _register_alias(SOURCE_ALIAS, TEMPORARY_DATABASE_URI):
        copy = connections[SOURCE_ALIAS]
        copy.ensure_connection()
        with copy.wrap_database_errors, closing(_connect_read_only(path)) as original:
            original.backup(copy.connection)
        _migrate_alias(SOURCE_ALIAS)
        _remove_hidden_data(SOURCE_ALIAS)
        yield


def _copy_rows(source_alias: str, target_alias: str) -> None:
    for model in TABLES:
        table = Table(model, alias=target_alias)
        table.insert_rows(table.read_rows(source_alias))


def _connect_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


@contextmanager
def _register_alias(alias: str, name: Path | str) -> Iterator[None]:
    databases = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": name}}
    connections.settings[alias] = connections.configure_settings(databases)[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def _migrate_alias(alias: str) -> None:
    try:
        call_command("migrate", database=alias, interactive=False, verbosity=0, skip_checks=True)
    except MigrationSchemaMissing as error:  # Django's wrapper for a failure of the first write
        raise OperationalError(error) from error
