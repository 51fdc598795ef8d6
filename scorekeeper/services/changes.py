"""Changes to the score sheet. Each is recorded as an `Activity`, with the steps that undo it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db.models import Model

import rummy
from scorekeeper.db.transactions import lock_game
from scorekeeper.models import Activity, Game, Round
from scorekeeper.models.events import Event
from scorekeeper.models.notices import AllAtOnceEnabled
from scorekeeper.models.rules_history import RulesHistory
from scorekeeper.services.appearances import update_appearances
from scorekeeper.services.steps import Step, build_step
from scorekeeper.services.totals import recompute_totals


class Change:
    """Collects the undo steps of one change to a locked game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._previous_history = game.rules_history
        self._steps: list[Step] = []

    def update(self, row: Model, **values: Any) -> None:
        """Saves `values` to `row`. The previous values must be plain JSON."""
        self.record_undo(row, **{name: getattr(row, name) for name in values})
        for name, value in values.items():
            setattr(row, name, value)
        row.save(update_fields=list(values))

    def record_undo(self, row: Model, **values: Any) -> None:
        self._steps.append(build_step(row, values))

    def record_steps(self, steps: list[Step]) -> None:
        self._steps += steps

    def record_creation(self, row: Model) -> None:
        self._steps.append(build_step(row, None))

    def finish(self, event: Event) -> None:
        _discard_redo(self.game)
        Activity.objects.create(
            game=self.game, kind=event.kind, event=msgspec.to_builtins(event), undo=self._steps
        )
        reconcile_game(self.game, self._steps, self._previous_history)


@contextmanager
def change_score_sheet(game_id: int) -> Iterator[Change]:
    with lock_game(game_id) as game:
        yield Change(game)


def _discard_redo(game: Game) -> bool:
    """Returns whether there was anything to redo."""
    return bool(game.activities.filter(undone=True, redo__isnull=False).update(redo=None))


def invalidate_redo(game: Game) -> None:
    """Call after editing a reopened round: a redo would save it with entries that nobody reviewed."""
    if _discard_redo(game):
        game.sheet_revision = game.revision
        game.save(update_fields=["sheet_revision"])


def reconcile_game(game: Game, steps: list[Step], previous_history: RulesHistory) -> None:
    """Updates what depends on the rows in `steps`, after a change, an undo or a redo."""
    replaced_ids = {pk for model, pk, values in steps if model == "Round" and "status" in (values or ())}
    # A correction is a copy of its round, and saving it would restore the scores from before this change.
    corrections = game.rounds.correcting()
    stale_positions = set()
    if positions := list(corrections.values_list("position", flat=True)):
        versions = game.rounds.filter(position__in=positions).values_list("pk", "position")
        stale_positions = {position for pk, position in versions if pk in replaced_ids}
    history = game.rules_history
    if history != previous_history:
        for round_ in game.rounds.unsaved():
            previous_rules, rules = (
                previous_history.get_rules(round_.position),
                history.get_rules(round_.position),
            )
            if round_.status == Round.Status.OPEN:
                _reopen_entries(round_, previous_rules, rules)
            elif rules != previous_rules:
                stale_positions.add(round_.position)
    corrections.filter(position__in=stale_positions).update(status=Round.Status.DROPPED)
    changes_sides = any(map(_changes_sides, steps))
    if changes_sides:
        update_appearances(games=Game.objects.filter(pk=game.pk))
    if changes_sides or history != previous_history:
        recompute_totals(game)
    else:
        replaced_positions = Round.objects.filter(pk__in=replaced_ids).values_list("position", flat=True)
        recompute_totals(game, first_position=min(replaced_positions, default=None))


def _changes_sides(step: Step) -> bool:
    """Whether `step` creates, deletes, vacates or refills a seat, which invalidates every checkpoint."""
    model, _pk, values = step
    return model == "Seat" and (values is None or values.keys() != {"position"})


def _reopen_entries(round_: Round, previous_rules: rummy.Rules, rules: rummy.Rules) -> None:
    """Asks again whatever was answered about the open `round_` under `previous_rules`."""
    finished_entries = round_.entries.filter(done=True)
    if not rules.has_same_card_values(previous_rules):
        round_.answers = []
        round_.save(update_fields=["answers"])
    if rules.all_at_once_doubles and not previous_rules.all_at_once_doubles:
        gone_out = finished_entries.filter(went_out=True)
        gone_out.update(done=False, notice=msgspec.to_builtins(AllAtOnceEnabled()))
    partner_rule_changed = (
        bool(rules.teams) and rules.partner_hand_counts != previous_rules.partner_hand_counts
    )
    if partner_rule_changed or rules.stock_out_counts_hands != previous_rules.stock_out_counts_hands:
        # A plain number was typed with or without its hand, according to `previous_rules`.
        finished_entries.filter(by_points=True, points_apart=False).update(done=False)
