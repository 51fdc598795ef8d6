"""Computes what other rules make of a game's saved rounds. Nothing here writes."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import batched
from operator import attrgetter
from typing import override

import rummy
from scorekeeper.db.bulk import IDS_PER_QUERY
from scorekeeper.models import Entry, Game, Round
from scorekeeper.models.events import ScoreChange
from scorekeeper.selectors.chosen_rules import get_effective_rules
from scorekeeper.selectors.drafts import Draft, load_entries
from scorekeeper.selectors.score_sheet import ScoreSheet, build_score_sheet, load_score_sheet
from scorekeeper.services import rescoring_questions as questions
from scorekeeper.services.games import validate_rules
from scorekeeper.services.missing_hands import fill_missing_hands, list_hand_questions
from scorekeeper.services.rounds import assign_scores, list_score_changes
from scorekeeper.services.rule_scopes import RuleScope, resolve_scope

SCORING_OPTIONS = (
    *(option.name for option in rummy.OPTIONS if option.section not in (rummy.WINNING, rummy.STAKES)),
    "decks_by_players",
)
_get_scoring_options = attrgetter(*SCORING_OPTIONS)

# The solver is most of a plan's cost, and each page of questions and the change itself repeat the plan.
MAX_CACHED_REVIEWS = 1000
_review_round = lru_cache(MAX_CACHED_REVIEWS)(rummy.review_round)


class _RescoredDraft(Draft):
    """Its reviews have a cache of their own, so that a long game evicts no other table's review."""

    @override
    def review(self) -> rummy.Review:
        return _review_round(self.rules, self.library_entries, self.answers, self.round.count_anyway)


def clear_review_cache() -> None:
    _review_round.cache_clear()


@dataclass(frozen=True)
class KeptRound:
    """A round that keeps its points: it has `problems` under the new rules, or else an unknown hand."""

    draft: Draft
    problems: Sequence[rummy.Problem]


@dataclass
class RuleChangePlan:
    """The effect of choosing `recipe`. It is final once `open_questions` is empty."""

    recipe: rummy.Recipe
    rules: rummy.Rules
    before: ScoreSheet
    answers: questions.Answers
    scope: RuleScope
    versions: dict[int, Draft] = field(default_factory=dict)  # by the id of the round that each replaces
    kept_rounds: list[KeptRound] = field(default_factory=list)
    open_questions: list[questions.Question] = field(default_factory=list)
    has_typed_points: bool = False

    @cached_property
    def after(self) -> ScoreSheet:
        game = copy(self.before.game)
        game.options = self.rules.to_dict()
        rounds = [
            self.versions[old.pk].round if old.pk in self.versions else old for old in self.before.rounds
        ]
        return build_score_sheet(game, self.before.seats, rounds)

    @cached_property
    def score_changes(self) -> dict[int, tuple[ScoreChange, ...]]:
        """The changed scores, by round number."""
        pairs = zip(self.before.rounds, self.after.rounds, strict=True)
        return {
            old.number: changes
            for old, new in pairs
            if (changes := list_score_changes(self.before, old, new))
        }


def plan_rule_change(
    *, game: Game, recipe: rummy.Recipe, answers: Mapping[str, str], from_next_round: bool = False
) -> RuleChangePlan:
    """Raises `UnplayableRulesError` if the game's players cannot play by `recipe`.

    With `from_next_round`, raises `ValidationError` if the game is over or has too many such changes.
    """
    sheet = load_score_sheet(game)
    rules = get_effective_rules(game, recipe.rules(len(sheet.playing)))
    validate_rules(rules=rules, player_count=len(sheet.playing))
    plan = RuleChangePlan(recipe, rules, sheet, questions.Answers(answers), RuleScope(game.rules_history))
    try:
        plan.scope = resolve_scope(
            sheet=sheet, rules=rules, from_next_round=from_next_round, answers=plan.answers
        )
    except questions.UnansweredQuestionsError as error:
        plan.open_questions += error.questions
        return plan
    for saved in _load_affected_drafts(plan):
        rescorer = _RoundRescorer(plan, saved)
        if not rescorer.has_same_scoring:
            plan.has_typed_points |= any(entry.by_points for entry in saved.entries)
        try:
            version = rescorer.build_version()
        except questions.UnansweredQuestionsError as error:
            plan.open_questions += error.questions
        else:
            if version.round.scores != saved.round.scores or _get_details(version) != _get_details(saved):
                plan.versions[saved.round.pk] = version
    return plan


def _load_affected_drafts(plan: RuleChangePlan) -> Iterator[Draft]:
    """Yields the rounds whose scoring changes, and the last one, in which going out may decide the winner."""
    sheet = plan.before
    old_history, new_history = sheet.game.rules_history, plan.scope.history
    rounds = [
        round_
        for round_ in sheet.rounds
        if round_ is sheet.last_round
        or not _has_same_scoring(
            old_history.get_rules(round_.position), new_history.get_rules(round_.position)
        )
    ]
    for batch in batched(rounds, IDS_PER_QUERY, strict=False):
        yield from load_entries(sheet.game, sheet.seats, batch)


def _has_same_scoring(first: rummy.Rules, second: rummy.Rules) -> bool:
    return _get_scoring_options(first) == _get_scoring_options(second)


def _get_details(draft: Draft) -> object:
    round_ = draft.round
    entries = [(entry.get_content(), entry.breakdown and entry.get_breakdown()) for entry in draft.entries]
    return round_.mark, round_.answers, round_.going_out_settled, entries


def _copy_draft(draft: Draft, rules: rummy.Rules) -> Draft:
    """Returns a copy with `rules`, and without the answers about cards if their values differ."""
    round_ = copy(draft.round)
    if not draft.rules.has_same_card_values(rules):
        round_.answers = []
    return _RescoredDraft(round_, rules, [copy(entry) for entry in draft.entries])


def _set_player_out(draft: Draft, entry_out: Entry | None) -> None:
    for entry in draft.entries:
        entry.went_out = entry_out is not None and entry.seat_id == entry_out.seat_id
    draft.round.side_out = entry_out.seat.side if entry_out else None
    draft.round.going_out_settled = True


class _RoundRescorer:
    """Builds the version of one saved round under the rules that the plan gives it."""

    def __init__(self, plan: RuleChangePlan, saved: Draft) -> None:
        self.plan = plan
        self.saved = saved
        self.draft = _copy_draft(saved, plan.scope.history.get_rules(saved.round.position))
        self.has_same_scoring = _has_same_scoring(saved.rules, self.draft.rules)

    def build_version(self) -> Draft:
        """Raises `UnansweredQuestionsError`."""
        draft = self.draft
        if self.has_same_scoring:
            self._resolve_going_out()
            return draft
        if problems := draft.review().problems:
            return self._keep_points(problems)
        self._resolve_going_out()
        self._resolve_all_at_once()
        self._resolve_cards()
        if hand_questions := list_hand_questions(draft, self.saved):
            if not fill_missing_hands(draft=draft, hand_questions=hand_questions, answers=self.plan.answers):
                return self._keep_points(())
            # An entry that became points no longer shows its melds, which can raise new questions.
            self._resolve_cards()
        assign_scores(draft)
        return draft

    def _keep_points(self, problems: Sequence[rummy.Problem]) -> Draft:
        version = _copy_draft(self.saved, self.draft.rules)
        version.round.mark = Round.Mark.OLD_RULES
        self.plan.kept_rounds.append(KeptRound(version, problems))
        return version

    def _resolve_going_out(self) -> None:
        """A plain number does not say who went out. It is asked only if the answer changes a result."""
        draft, rules = self.draft, self.draft.rules
        candidates = draft.list_going_out_candidates()
        if not candidates:
            return
        choices: dict[str, Entry | None] = {str(entry.seat_id): entry for entry in candidates}
        choices[questions.NOBODY] = None
        is_latest = draft.round.pk == self.plan.before.rounds[-1].pk
        decides_winner = is_latest and rules.has_target and rules.several_reach_target == "went-out"
        if decides_winner or (not self.has_same_scoring and self._do_scores_differ(list(choices.values()))):
            question = questions.WhoWentOut(draft.round, self._build_key("out"), candidates)
            _set_player_out(draft, self.plan.answers.require_choice(question, choices))

    def _do_scores_differ(self, entries_out: Sequence[Entry | None]) -> bool:
        results = set()
        for entry_out in entries_out:
            trial = _copy_draft(self.draft, self.draft.rules)
            _set_player_out(trial, entry_out)
            results.add(trial.review().reading.scores)
        return len(results) > 1

    def _resolve_all_at_once(self) -> None:
        """It was not recorded while it doubled nothing."""
        if self.saved.rules.all_at_once_doubles or not self.draft.rules.all_at_once_doubles:
            return
        for entry in self.draft.gone_out:
            if not entry.is_plain_number:
                question = questions.WasAllAtOnce(self.draft.round, self._build_key("once"), entry)
                choices = {questions.NO: False, questions.YES: True}
                entry.all_at_once = self.plan.answers.require_choice(question, choices)

    def _resolve_cards(self) -> None:
        round_ = self.draft.round
        while card_question := self.draft.review().question:
            entry = self.draft.entries[card_question.seat]
            subject = [entry.seat_id, str(card_question.card), card_question.copy]
            question = questions.WhichMeld(round_, self._build_key(*subject), entry, card_question)
            choices = {str(choice.points): choice.points for choice in card_question.choices}
            points = self.plan.answers.require_choice(question, choices)
            other_answers = [answer for answer in round_.answers if answer[: len(subject)] != subject]
            round_.answers = [*other_answers, [*subject, points]]

    def _build_key(self, *subject: object) -> str:
        return questions.build_question_key(self.draft.round, *subject)
