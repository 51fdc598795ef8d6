"""Applies a change of rules to a running or finished game."""

from django.utils.translation import gettext

from scorekeeper.errors import StaleDataError, ValidationError
from scorekeeper.models import Round
from scorekeeper.models.events import RulesChanged
from scorekeeper.models.rules_history import RulesHistory
from scorekeeper.selectors.chosen_rules import build_chosen_options
from scorekeeper.selectors.rule_differences import list_rule_differences
from scorekeeper.services.changes import Change, change_score_sheet
from scorekeeper.services.checkpoints import precompute_checkpoints
from scorekeeper.services.groups import save_house_rules
from scorekeeper.services.rescoring import RuleChangePlan, clear_review_cache
from scorekeeper.services.staged_rounds import stage_rounds
from scorekeeper.services.staging import write_in_background


def change_rules(*, plan: RuleChangePlan, previewed_revision: int | None, save_as: str = "") -> None:
    """Applies `plan`, and saves its recipe for the group under `save_as` unless that is empty.

    Raises `StaleDataError` unless the score sheet is still at `previewed_revision`.
    """
    game = plan.before.game
    is_applicable = previewed_revision == game.sheet_revision and not plan.open_questions
    with stage_rounds(game=game, drafts=list(plan.versions.values()) if is_applicable else []) as staged_ids:
        _commit_plan(plan, _build_event(plan), staged_ids, previewed_revision, save_as)
    clear_review_cache()


@precompute_checkpoints
def _commit_plan(
    plan: RuleChangePlan,
    event: RulesChanged,
    staged_ids: list[int],
    previewed_revision: int | None,
    save_as: str,
) -> None:
    game = plan.before.game
    with write_in_background(game.group_id), change_score_sheet(game.pk) as change:
        chosen_options = build_chosen_options(plan.recipe, plan.rules, len(plan.before.playing))
        has_same_rules = change.game.rules == plan.rules and change.game.chosen_options == chosen_options
        if not has_same_rules or change.game.rules_history != plan.scope.history:
            if not previewed_revision == game.sheet_revision == change.game.sheet_revision:
                raise _build_stale_error()
            if plan.open_questions:
                raise ValidationError(gettext("Answer the questions first."))
            _replace_rounds(change, list(plan.versions), staged_ids)
            _reset_open_decks(change, plan.scope.history)
            change.update(
                change.game,
                options=plan.rules.to_dict(),
                earlier_options=plan.scope.history.encode_earlier(),
                chosen_options=chosen_options,
            )
            change.finish(event)
        if save_as:
            save_house_rules(group=game.group, name=save_as, recipe=plan.recipe)


def _build_stale_error() -> StaleDataError:
    return StaleDataError(gettext("The game has moved on since that preview. Here is how it stands now."))


def _replace_rounds(change: Change, replaced_ids: list[int], staged_ids: list[int]) -> None:
    dropped, saved = Round.Status.DROPPED, Round.Status.SAVED
    if Round.objects.staged().filter(pk__in=staged_ids).update(status=saved) != len(replaced_ids):
        raise _build_stale_error()  # they were purged
    Round.objects.filter(pk__in=replaced_ids).update(status=dropped)
    change.record_steps([("Round", round_id, {"status": saved}) for round_id in replaced_ids])
    change.record_steps([("Round", round_id, {"status": dropped}) for round_id in staged_ids])


def _reset_open_decks(change: Change, history: RulesHistory) -> None:
    """A newly chosen number of decks replaces the one that an open round kept when a player left."""
    for round_ in change.game.rounds.open().exclude(decks=None):
        previous_rules = change.game.rules_history.get_rules(round_.position)
        if history.get_rules(round_.position).decks not in (None, previous_rules.decks):
            change.update(round_, decks=None)


def _build_event(plan: RuleChangePlan) -> RulesChanged:
    differences = list_rule_differences(plan.before.rules, plan.rules, len(plan.before.playing))
    options = {difference.option.name: difference.after for difference in differences}
    return RulesChanged(options, tuple(plan.score_changes), plan.scope.first_number)
