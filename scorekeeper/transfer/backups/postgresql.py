"""Replaces the rows of a PostgreSQL database with those of a backup.

A backup of the same installation shares most of its rows with the database. Those stay where they are,
because deleting and inserting a row, with its foreign key checks, costs far more than comparing it.
"""

from pathlib import Path

from django.db import connection, connections
from django.db.models import Model

from scorekeeper.db.bulk import Table
from scorekeeper.models import Activity, Entry, Receipt, Round
from scorekeeper.transfer.backups.files import SOURCE_ALIAS, TABLES

# The large tables. A backup has their rows unaltered, whereas it clears references to a hidden import.
COMPARED_TABLES = (Activity, Entry, Receipt, Round)


def replace_rows(previous_path: Path) -> None:
    """`previous_path` is a backup of the current rows. Requires a transaction that has locked every table."""
    with connections[SOURCE_ALIAS].cursor() as source, connection.cursor() as target:
        source.execute("ATTACH DATABASE %s AS previous", [str(previous_path.absolute())])
        for model in TABLES:
            table_name, table = model._meta.db_table, Table(model)
            is_unchanged = _build_unchanged_condition(model) if model in COMPARED_TABLES else "FALSE"
            key_column = model._meta.pk.column
            source.execute(f"SELECT {key_column} FROM {table_name} WHERE {is_unchanged}")
            unchanged_ids = [pk for (pk,) in source.fetchall()]
            # TRUNCATE would block reads.
            target.execute(
                f"DELETE FROM {table_name} WHERE {key_column} <> ALL(%s::bigint[])", [unchanged_ids]
            )
            table.insert_rows(table.read_rows(SOURCE_ALIAS, f"NOT {is_unchanged}"))
        source.execute("DETACH DATABASE previous")


def _build_unchanged_condition(model: type[Model]) -> str:
    """Returns SQL for whether a row of the backup is also in the database `previous`."""
    table_name = model._meta.db_table
    comparisons = " AND ".join(
        f'stored."{field.column}" IS {table_name}."{field.column}"' for field in model._meta.concrete_fields
    )
    return f"EXISTS (SELECT 1 FROM previous.{table_name} AS stored WHERE {comparisons})"
