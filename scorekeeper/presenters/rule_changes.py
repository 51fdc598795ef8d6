"""The view models of the pages that change the rules in mid-game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext, ngettext

from scorekeeper.formatting import (
    format_card,
    format_list,
    format_number,
    format_signed,
    isolate_text,
    translate_message,
)
from scorekeeper.forms.rules import RuleChangeForm
from scorekeeper.models import Game, HouseRules
from scorekeeper.models.names import get_folded_name_key
from scorekeeper.models.rules_history import GAME_OPTIONS
from scorekeeper.presenters.review import describe_card_question
from scorekeeper.presenters.rule_text import (
    EarlierRulesView,
    OptionChange,
    describe_earlier_rules,
    describe_rule_differences,
    summarize_rules,
)
from scorekeeper.presenters.rules_picker import RulesPicker, build_rules_picker
from scorekeeper.selectors.chosen_rules import get_chosen_rules
from scorekeeper.services import rescoring_questions as questions
from scorekeeper.services.rescoring import KeptRound, RuleChangePlan

MAX_LISTED_ROUNDS = 50
MAX_QUESTIONS_PER_PAGE = 25


@dataclass(frozen=True)
class ChangePage:
    picker: RulesPicker
    has_kept_pack: bool
    next_round_number: int | None  # None if the rules can change only for the whole game
    scope: str  # empty until the players have chosen one


@dataclass(frozen=True)
class AnswerOption:
    value: str
    label: str
    points: int | None = None


@dataclass(frozen=True)
class QuestionPanel:
    """`hand` is set if the question also takes typed text."""

    key: str
    title: str
    options: Sequence[AnswerOption]
    hand: questions.MissingHand | None = None
    earlier_rules: Sequence[EarlierRulesView] = ()


@dataclass(frozen=True)
class ScoreLine:
    name: str
    before: str
    after: str


@dataclass(frozen=True)
class ScoreGroup:
    title: str
    lines: Sequence[ScoreLine]


@dataclass(frozen=True)
class KeptRoundLine:
    number: int
    reasons: Sequence[str]


@dataclass(frozen=True)
class ChangeGroup:
    title: str
    changes: Sequence[OptionChange]


@dataclass(frozen=True)
class PreviewPage:
    hidden_fields: Sequence[tuple[str, str]]
    change_groups: Sequence[ChangeGroup]
    saving_note: str
    questions: Sequence[QuestionPanel]
    asks_several_hands: bool
    illegal_rounds: Sequence[KeptRoundLine]
    unlisted_illegal_count: int
    unknown_hand_rounds: Sequence[int]
    has_rounds: bool
    has_earlier_changes: bool
    score_groups: Sequence[ScoreGroup]
    outcome_note: str
    has_typed_points: bool
    sheet_revision: int


def build_change_page(
    *, form: RuleChangeForm, game: Game, house_rules: Sequence[HouseRules], may_save: bool, has_started: bool
) -> ChangePage:
    """`has_started` is whether a round has been saved or is being entered."""
    summary = summarize_rules(game.rules, form.player_count)
    picker = build_rules_picker(
        form, summary=summary, house_rules=house_rules, may_save=may_save, is_open=True
    )
    return ChangePage(
        picker,
        has_kept_pack=get_chosen_rules(game) != game.rules,
        next_round_number=game.rounds_played + 1 if has_started and not game.finished_at else None,
        scope=form["scope"].value() or "",
    )


def build_preview_page(
    *, form: RuleChangeForm, plan: RuleChangePlan, house_rules: Sequence[HouseRules], save_as: str
) -> PreviewPage:
    rules_fields = [(name, value) for name, values in form.get_rules_values().items() for value in values]
    hand_questions = [
        question for question in plan.open_questions if isinstance(question, questions.MissingHand)
    ]
    illegal_rounds = [kept for kept in plan.kept_rounds if kept.problems]
    return PreviewPage(
        hidden_fields=[*rules_fields, ("scope", form.cleaned_data["scope"]), *plan.answers.accepted.items()],
        change_groups=_build_change_groups(plan, form),
        saving_note=_describe_saving(save_as, house_rules) if save_as else "",
        questions=[
            _build_question_panel(question, plan) for question in plan.open_questions[:MAX_QUESTIONS_PER_PAGE]
        ],
        asks_several_hands=len(hand_questions) > 1,
        illegal_rounds=list(map(_describe_illegal_round, illegal_rounds[:MAX_LISTED_ROUNDS])),
        unlisted_illegal_count=len(illegal_rounds[MAX_LISTED_ROUNDS:]),
        unknown_hand_rounds=[kept.draft.round.number for kept in plan.kept_rounds if not kept.problems],
        has_earlier_changes=plan.scope.history.earlier != plan.before.game.rules_history.earlier,
        has_rounds=bool(plan.before.rounds),
        score_groups=_build_score_groups(plan),
        outcome_note=_describe_outcome_change(plan),
        has_typed_points=plan.has_typed_points,
        sheet_revision=plan.before.game.sheet_revision,
    )


def _build_change_groups(plan: RuleChangePlan, form: RuleChangeForm) -> list[ChangeGroup]:
    """Returns the changes of rules under the rounds that they apply to, without empty groups."""
    previous, player_count = plan.before.rules, form.player_count
    game_rules = plan.rules
    title = gettext("From the next round")
    if plan.scope.first_number or (form.from_next_round and plan.open_questions):
        game_rules = previous.replace(**{name: getattr(plan.rules, name) for name in GAME_OPTIONS})
    if plan.scope.first_number:
        title = gettext("From round %(number)d") % {"number": plan.scope.first_number}
    groups = [
        ChangeGroup(title, describe_rule_differences(game_rules, plan.rules, player_count)),
        ChangeGroup(
            gettext("For the whole game"), describe_rule_differences(previous, game_rules, player_count)
        ),
    ]
    return [group for group in groups if group.changes]


def _describe_saving(name: str, house_rules: Sequence[HouseRules]) -> str:
    if get_folded_name_key(name) in (get_folded_name_key(saved.name) for saved in house_rules):
        message = gettext("These rules will replace the ones saved as “%(name)s”.")
    else:
        message = gettext("These rules will be saved as “%(name)s”.")
    return message % {"name": isolate_text(name)}


def _build_question_panel(question: questions.Question, plan: RuleChangePlan) -> QuestionPanel:
    hand = None
    match question:
        case questions.KeepEarlierRules():
            options = [
                AnswerOption(questions.OLD_RULES, gettext("Keep these differences")),
                AnswerOption(questions.NEW_RULES, gettext("Count every round by the same rules")),
            ]
            periods = describe_earlier_rules(question.earlier_rules, plan.rules, len(plan.before.playing))
            title = gettext("Some rounds were played by earlier rules")
            return QuestionPanel(question.key, title, options, earlier_rules=periods)
        case questions.WhichRules():
            message = gettext("Round %(number)d is being entered. Which rules was it played by?")
            options = [
                AnswerOption(questions.OLD_RULES, gettext("The old rules. The new ones start after it.")),
                AnswerOption(questions.NEW_RULES, gettext("The new rules")),
            ]
            return QuestionPanel(question.key, message % {"number": question.round.number}, options)
        case questions.WhoWentOut(candidates=candidates):
            text = gettext("Who went out?")
            options = [AnswerOption(str(entry.seat_id), isolate_text(entry.seat)) for entry in candidates]
            options.append(AnswerOption(questions.NOBODY, gettext("Nobody")))
        case questions.WasAllAtOnce(entry=entry):
            message = gettext("Did %(name)s go out all at once, with nothing melded before?")
            text = message % {"name": isolate_text(entry.seat)}
            options = [AnswerOption(questions.NO, gettext("No")), AnswerOption(questions.YES, gettext("Yes"))]
        case questions.WhichMeld(entry=entry, question=card_question):
            text = describe_card_question(card_question, entry)
            options = [
                AnswerOption(str(choice.points), translate_message(choice.message), choice.points)
                for choice in card_question.choices
            ]
        case questions.MissingHand(entry=entry):
            hand = question
            text = gettext("What was left in %(name)s's hand?") % {"name": isolate_text(entry.seat)}
            options = [AnswerOption(questions.HAND_UNKNOWN, gettext("We don't remember"))]
            if entry.is_plain_number:
                options.append(AnswerOption(questions.HAND_INCLUDED, gettext("It was already taken off")))
    title = gettext("Round %(number)d: %(question)s") % {"number": question.round.number, "question": text}
    return QuestionPanel(question.key, title, options, hand)


def _describe_illegal_round(kept: KeptRound) -> KeptRoundLine:
    reasons = []
    for problem in kept.problems:
        parameters = {
            "name": isolate_text(kept.draft.entries[problem.seat].seat),
            "cards": " ".join(map(format_card, problem.cards)),
            "reason": translate_message(problem.message),
        }
        message = (
            gettext("%(name)s's %(cards)s: %(reason)s") if problem.cards else gettext("%(name)s: %(reason)s")
        )
        reasons.append(message % parameters)
    return KeptRoundLine(kept.draft.round.number, reasons)


def _build_score_groups(plan: RuleChangePlan) -> list[ScoreGroup]:
    groups = []
    for number, changes in islice(plan.score_changes.items(), MAX_LISTED_ROUNDS):
        lines = [
            ScoreLine(isolate_text(change.name), format_signed(change.before), format_signed(change.after))
            for change in changes
        ]
        groups.append(ScoreGroup(gettext("Round %(number)d") % {"number": number}, lines))
    if unlisted_count := len(plan.score_changes) - len(groups):
        message = ngettext("And %(count)d more round", "And %(count)d more rounds", unlisted_count)
        groups.append(ScoreGroup(message % {"count": unlisted_count}, []))
    total_lines = [
        ScoreLine(isolate_text(old.name), format_number(old.total), format_number(new.total))
        for old, new in zip(plan.before.sides, plan.after.sides, strict=True)
        if old.total != new.total
    ]
    return [ScoreGroup(gettext("Totals"), total_lines), *groups] if total_lines else groups


def _describe_outcome_change(plan: RuleChangePlan) -> str:
    if plan.after.standings.winners == plan.before.standings.winners:
        return ""
    winners = [side.name for side in plan.after.winners]
    if not winners:
        return gettext("The game would be open again.")
    if len(winners) > 1:
        message = gettext("The game would be over: %(names)s would share the win.")
    else:
        message = gettext("The game would be over: %(names)s would win.")
    return message % {"names": format_list(winners)}
