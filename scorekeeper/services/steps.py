"""The steps of an undo or redo. Applying a list of steps returns the list that reverses it."""

from itertools import batched, groupby
from typing import Any

from django.apps import apps
from django.db.models import Model

from scorekeeper.db.bulk import IDS_PER_QUERY
from scorekeeper.models import AlternativeEntry, Entry, Round, Seat

# A model's name, a primary key, and field values as plain JSON. Without values, the row is deleted. Values
# that include "id" recreate a deleted row. Activities store these, so the names in them are persisted.
type Step = tuple[str, int, dict[str, Any] | None]


def build_step(row: Model, values: dict[str, Any] | None) -> Step:
    return type(row).__name__, row.pk, values


def apply_steps(steps: list[Step]) -> list[Step]:
    """Applies `steps` from last to first. A row that no longer exists is skipped."""
    inverse_steps: list[Step] = []
    for (model_name, field_names), similar_steps in groupby(reversed(steps), _get_step_kind):
        model = apps.get_model("scorekeeper", model_name)
        if field_names and "id" not in field_names:
            for batch in batched(similar_steps, IDS_PER_QUERY, strict=False):
                inverse_steps += _update_rows(model, field_names, {pk: values for _name, pk, values in batch})
            continue
        for _name, pk, values in similar_steps:
            if values is None:
                inverse_steps += _capture_rows(model, pk)
                model.objects.filter(pk=pk).delete()
            else:
                inverse_steps.append((model_name, pk, None))
                model.objects.create(**values)
    return inverse_steps


def _get_step_kind(step: Step) -> tuple[str, tuple[str, ...]]:
    model_name, _pk, values = step
    return model_name, tuple(values or ())


def _update_rows(
    model: type[Model], field_names: tuple[str, ...], values_by_id: dict[int, Any]
) -> list[Step]:
    """Returns the inverse steps. Rows that get equal values share a statement, as in a change of rules."""
    rows = model._default_manager.all()
    inverse_steps: list[Step] = [
        (model.__name__, pk, dict(zip(field_names, values, strict=True)))
        for pk, *values in rows.filter(pk__in=values_by_id).values_list("pk", *field_names)
    ]
    for values, ids in groupby(values_by_id, values_by_id.__getitem__):
        rows.filter(pk__in=list(ids)).update(**values)
    return inverse_steps


def _capture_rows(model: type[Model], pk: int) -> list[Step]:
    """Returns the steps that recreate a row, with the entries that deleting a seat cascades to."""
    steps: list[Step] = []
    if model is Seat:
        # A staged round is about to be deleted.
        entries = Entry.objects.exclude(round__status=Round.Status.STAGED)
        for dependents in (entries, AlternativeEntry.objects.all()):
            rows = dependents.filter(seat=pk).values()
            steps += [(dependents.model.__name__, row["id"], dict(row)) for row in rows]
    steps += [(model.__name__, pk, row) for row in model._default_manager.filter(pk=pk).values()]
    return steps
