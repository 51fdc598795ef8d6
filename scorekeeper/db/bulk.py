"""Writes many rows as tuples. `bulk_create` spends ten times as long on a row as the database does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import batched, chain
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import (
    BooleanField,
    CharField,
    Field,
    ForeignKey,
    IntegerField,
    JSONField,
    Model,
    TextField,
)

type Row = Sequence[Any]

# `sqlite3` releases the GIL for each statement, and may then wait for it while holding the write lock.
ROWS_PER_STATEMENT = 30
ROWS_PER_FETCH = 2000
IDS_PER_QUERY = 500
_UNCONVERTED_FIELDS = (BooleanField, CharField, ForeignKey, IntegerField, TextField)
# psycopg loads `jsonb` in Python, and `sqlite3` looks for an adapter for each `bool`.
_READ_CASTS: dict[type, str] = {JSONField: "text", BooleanField: "integer"}


def list_field_names(model: type[Model], *omitted_names: str) -> list[str]:
    return [field.name for field in model._meta.concrete_fields if field.name not in omitted_names]


class Table:
    """The columns `field_names` of `model`, by default all of them, in the database `alias`."""

    def __init__(
        self, model: type[Model], field_names: Iterable[str] = (), alias: str = DEFAULT_DB_ALIAS
    ) -> None:
        fields_by_name = {field.name: field for field in model._meta.concrete_fields}
        self.fields: list[Field[Any, Any]] = [fields_by_name[name] for name in field_names or fields_by_name]
        self._connection = connections[alias]
        quote_name = self._connection.ops.quote_name
        self._name = quote_name(model._meta.db_table)
        self._key_column = quote_name(str(model._meta.pk.column))
        self._columns = [quote_name(str(field.column)) for field in self.fields]
        self._get_values = attrgetter("pk", *(field.attname for field in self.fields))
        self._converters = [
            (index, field.get_db_prep_save)
            for index, field in enumerate(self.fields)
            if not isinstance(field, _UNCONVERTED_FIELDS)
        ]

    def encode_instance(self, instance: Model) -> list[Any]:
        """Returns the row of `instance`, as the database driver takes it."""
        _pk, *row = self._get_values(instance)
        for index, convert in self._converters:
            row[index] = convert(row[index], self._connection)
        return row

    def read_rows(self, source_alias: str, condition: str = "TRUE") -> Iterator[Row]:
        """Yields the rows of this table in the database `source_alias` that meet the SQL `condition`."""
        source = connections[source_alias]
        # JSON is text on both sides, and PostgreSQL parses SQLite's text for a UUID or a time in UTC.
        converters = [
            (index, convert)
            for index, convert in self._converters
            if source.vendor == "postgresql" and not isinstance(self.fields[index], JSONField)
        ]
        columns = [
            f"CAST({column} AS {_READ_CASTS[type(field)]})" if type(field) in _READ_CASTS else column
            for field, column in zip(self.fields, self._columns, strict=True)
        ]
        with source.chunked_cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(columns)} FROM {self._name} WHERE {condition}")
            while rows := cursor.fetchmany(ROWS_PER_FETCH):
                for row in map(list, rows):
                    for index, convert in converters:
                        row[index] = convert(row[index], self._connection)
                    yield row

    def insert_rows(self, rows: Iterable[Row]) -> None:
        target = f"{self._name} ({', '.join(self._columns)})"
        with self._connection.cursor() as cursor:
            if self._connection.vendor == "postgresql":
                with self._connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                return
            placeholders = f"({', '.join(['%s'] * len(self._columns))})"
            for batch in batched(rows, ROWS_PER_STATEMENT, strict=False):
                values = ", ".join([placeholders] * len(batch))
                cursor.execute(f"INSERT INTO {target} VALUES {values}", list(chain.from_iterable(batch)))

    def update_instances(self, instances: Iterable[Model]) -> None:
        """Like `bulk_update`, which builds a CASE expression per value: seconds for thousands of rows."""
        self.update_rows([[*self.encode_instance(instance), instance.pk] for instance in instances])

    def update_column(self, values_by_id: Mapping[int, Any]) -> None:
        """For a table of one column. It needs no instances."""
        (field,) = self.fields
        self.update_rows(
            [[field.get_db_prep_save(value, self._connection), pk] for pk, value in values_by_id.items()]
        )

    def copy_values(self, source_ids: Mapping[int, int]) -> None:
        """Gives each row in `source_ids` the values that the row of its source id had before the call."""
        placeholders = ", ".join(["%s"] * len(source_ids))
        with self._connection.cursor() as cursor:
            cursor.execute(
                f"SELECT {self._key_column}, {', '.join(self._columns)} FROM {self._name} "
                f"WHERE {self._key_column} IN ({placeholders})",
                list(source_ids.values()),
            )
            values_by_id = {pk: values for pk, *values in cursor.fetchall()}
        self.update_rows([[*values_by_id[source_id], pk] for pk, source_id in source_ids.items()])

    def update_rows(self, rows: Sequence[Row]) -> None:
        """The last value of each row is its primary key."""
        assignments = ", ".join(f"{column} = %s" for column in self._columns)
        with self._connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {self._name} SET {assignments} WHERE {self._key_column} = %s", rows)


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    """Returns `count` ascending ids that no other insert will use. Requires a write transaction."""
    table_name = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = f"pg_get_serial_sequence('{table_name}', 'id')"
            cursor.execute(f"SELECT nextval((SELECT {sequence})) FROM generate_series(1, %s)", [count])
            return [row[0] for row in cursor.fetchall()]
        cursor.execute("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = %s", [table_name])
        (last_id,) = cursor.fetchone()
    advance_sqlite_sequence(table_name, last_id + count)
    return range(last_id + 1, last_id + count + 1)


def advance_sqlite_sequence(table_name: str, last_id: int, alias: str = DEFAULT_DB_ALIAS) -> None:
    """Makes the next id of `table_name` greater than `last_id`."""
    with connections[alias].cursor() as cursor:
        cursor.execute("UPDATE sqlite_sequence SET seq = MAX(seq, %s) WHERE name = %s", [last_id, table_name])
        if not cursor.rowcount:  # SQLite adds a table's row at its first insert
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table_name, last_id])
