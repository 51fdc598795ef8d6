"""Queries that the ORM compiles to SQL only once, for those that run at every tap.

Building and compiling a queryset costs several times as much as running it, and Django caches neither.
"""

import sys
import threading
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, override

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable, ValuesListIterable
from django.db.models.signals import post_init
from django.db.models.sql import InsertQuery, UpdateQuery

type Argument = int | str | datetime
type _Statement = tuple[str, list[Field[Any, Any]]]  # SQL, and the field of each of its parameters


class _Placeholder(Expression):
    """Stands for the argument at `index`, and appears as itself among the compiled parameters."""

    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index

    @override
    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class CompiledQuery[Row](threading.local):
    """Decorates a function that returns a queryset, so that calling it returns the rows.

    The function runs once for each thread, with placeholders: it may only pass its arguments to lookups.
    The queryset yields tuples, or model instances without annotations.
    """

    def __init__(self, build_queryset: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build_queryset = build_queryset
        self._select: _Select | None = None

    def __call__(self, *arguments: Argument) -> list[Row]:
        if self._select is None:
            self._select = _Select(self._build_queryset(*map(_Placeholder, range(len(arguments)))))
        return self._select.fetch_rows(arguments)


class _Select:
    """All of a queryset's evaluation that does not depend on its arguments."""

    def __init__(self, queryset: Any) -> None:
        compiler = self._compiler = queryset.query.get_compiler(using=DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._build_row: Callable[[Sequence[Any]], Any]
        if queryset._iterable_class is ValuesListIterable:
            self._build_row = lambda row: tuple(row[: len(columns)])  # `distinct` may append columns
        elif queryset._iterable_class is ModelIterable and not compiler.annotation_col_map:
            self._build_row = _InstanceBuilder(compiler.klass_info, columns).build_instance
        else:
            raise TypeError("A compiled queryset must yield tuples, or model instances without annotations")

    def fetch_rows(self, arguments: Sequence[Argument]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        adapt_datetime = connection.ops.adapt_datetimefield_value
        values = [adapt_datetime(value) if isinstance(value, datetime) else value for value in arguments]
        parameters = [
            values[parameter.index] if isinstance(parameter, _Placeholder) else parameter
            for parameter in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = cursor.fetchall()
        if rows and self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return list(map(self._build_row, rows))


class _InstanceBuilder:
    """Builds instances as unpickling does, which is several times faster than `Model.__init__`."""

    def __init__(self, klass_info: dict[str, Any], columns: Sequence[Any]) -> None:
        self._model = klass_info["model"]
        indexes = klass_info["select_fields"]
        self._column_range = slice(indexes[0], indexes[-1] + 1)
        self._attribute_names = [sys.intern(column.target.attname) for column in columns[self._column_range]]
        self._pk_index = indexes[self._attribute_names.index(self._model._meta.pk.attname)]
        # From `select_related`.
        self._relations = [
            (_InstanceBuilder(related, columns), related["local_setter"], related["remote_setter"])
            for related in klass_info.get("related_klass_infos", ())
        ]

    def build_instance(self, row: Sequence[Any]) -> Model | None:
        """Returns None for a relation that is null."""
        if row[self._pk_index] is None:
            return None
        state = ModelState()
        state.adding, state.db, state.fields_cache = False, DEFAULT_DB_ALIAS, {}
        instance: Model = object.__new__(self._model)
        instance.__dict__ = dict(
            zip(self._attribute_names, row[self._column_range], strict=True), _state=state
        )
        post_init.send(sender=self._model, instance=instance)
        for builder, set_forward_relation, set_reverse_relation in self._relations:
            related = builder.build_instance(row)
            set_forward_relation(instance, related)
            if related is not None:
                set_reverse_relation(related, instance)
        return instance


def update_row(row: Model, field_names: tuple[str, ...] = ()) -> None:
    """Like `row.save(update_fields=field_names)`, without signals. The default is every field."""
    _execute_statement(_compile_update(type(row), field_names), row)


def insert_row(row: Model) -> None:
    """Like `row.save()` for a new row, without signals, and without setting its id."""
    _execute_statement(_compile_insert(type(row)), row)


def _execute_statement(statement: _Statement, row: Model) -> None:
    sql, fields = statement
    connection = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)


def _list_fields(model: type[Model]) -> list[Field[Any, Any]]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


@cache
def _compile_update(model: type[Model], field_names: tuple[str, ...]) -> _Statement:
    fields = [field for field in _list_fields(model) if not field_names or field.name in field_names]
    query: Any = model._base_manager.filter(pk=_Placeholder(len(fields))).query.chain(UpdateQuery)
    query.add_update_values({field.attname: _Placeholder(index) for index, field in enumerate(fields)})
    sql, parameters = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
    fields.append(model._meta.pk)
    return sql, [fields[parameter.index] for parameter in parameters]


@cache
def _compile_insert(model: type[Model]) -> _Statement:
    fields = _list_fields(model)
    placeholders = {field.attname: _Placeholder(index) for index, field in enumerate(fields)}
    query: Any = InsertQuery(model)
    query.insert_values(fields, [model(**placeholders)])
    ((sql, parameters),) = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
    return sql, [fields[parameter.index] for parameter in parameters]
