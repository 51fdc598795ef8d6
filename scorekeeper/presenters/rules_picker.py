"""The view model of components/rules_picker.html."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from django.utils.translation import get_language, gettext

import rummy
from scorekeeper.forms.rules import OPTIONS, RulesForm, list_option_choices
from scorekeeper.forms.stakes import serialize_stake
from scorekeeper.models import HouseRules
from scorekeeper.presenters import rule_text
from scorekeeper.presenters.stakes import StakeInput, build_stake_input

COMMON_TARGETS = (250, 500, 1000)
# The script picks the plural form of the sample that has the same CLDR category as its number.
PLURAL_SAMPLES = (1, 2, 3, 5, 11, 20, 100)
STANDARD_RULES = rummy.Rules()


@dataclass(frozen=True)
class ChoiceInput:
    """A preset or switch. `overrides_json` maps each option that it decides to its form value."""

    name: str
    title: str
    description: str
    overrides_json: str
    is_checked: bool
    is_locked: bool


@dataclass(frozen=True)
class OptionInput:
    """`value` is "" unless it overrides the preset and switches. A number has no `choices`."""

    name: str
    label: str
    help_text: str
    value: str
    standard_value: str
    blank_text: str  # describes an inherited value of ""
    is_flag: bool
    choices: Sequence[tuple[str, str]]
    is_invalid: bool


@dataclass(frozen=True)
class OptionSection:
    title: str
    options: Sequence[OptionInput]


@dataclass(frozen=True)
class Question:
    """A shortcut to some options. Each answer is a label, and a JSON object of form values."""

    title: str
    answers: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class SavedRules:
    name: str
    values_json: str


@dataclass(frozen=True)
class RulesPicker:
    summary: str
    is_open: bool
    are_options_open: bool
    saved_rules: Sequence[SavedRules]
    presets: Sequence[ChoiceInput]
    questions: Sequence[Question]
    jokers: ChoiceInput
    switches: Sequence[ChoiceInput]  # without `jokers`
    stake: StakeInput
    target: OptionInput
    common_targets: Sequence[int]
    has_no_target: bool
    sections: Sequence[OptionSection]
    may_save: bool
    save_as: str
    formats_json: str


def build_rules_picker(
    form: RulesForm, *, summary: str, house_rules: Sequence[HouseRules], may_save: bool, is_open: bool = False
) -> RulesPicker:
    """`summary` describes the initial rules, until the script replaces it."""
    values = form.get_rules_values()
    inputs = {name: _build_option_input(form, OPTIONS[name], values) for name in form.option_names}
    target = inputs.pop("target")
    del inputs["stake"], inputs["currency"]
    sections = [
        OptionSection(gettext(title), list(options))
        for title, options in groupby(inputs.values(), lambda option: OPTIONS[option.name].section)
    ]
    checked_switches = [*values.get("switch", ()), *form.locked_switches]
    switches = {
        name: _build_choice_input(
            rummy.SWITCHES[name], is_checked=name in checked_switches, is_locked=name in form.locked_switches
        )
        for name in form.offered_switches
    }
    return RulesPicker(
        summary=summary,
        is_open=is_open or form.has_rules_errors(),
        are_options_open=form.has_rules_errors() and any(option.value for option in inputs.values()),
        saved_rules=[
            SavedRules(saved.name, json.dumps(form.serialize_recipe(saved.recipe))) for saved in house_rules
        ],
        presets=[
            _build_choice_input(preset, is_checked=preset.name in values.get("preset", ()), is_locked=False)
            for preset in rummy.PRESETS.values()
        ],
        questions=_build_questions(),
        jokers=switches.pop("jokers"),
        switches=list(switches.values()),
        stake=build_stake_input(form, values),
        target=target,
        common_targets=COMMON_TARGETS,
        has_no_target=bool(values.get("no_target")),
        sections=sections,
        may_save=may_save,
        save_as=values.get("save_as", [""])[-1],
        formats_json=_serialize_formats(get_language()),
    )


def _build_questions() -> list[Question]:
    def build_answer(label: str, **values: object) -> tuple[str, str]:
        return label, json.dumps({name: str(value) for name, value in values.items()})

    ace_answers = [
        build_answer(gettext("15, or 1 in A\u20112\u20113"), ace_low_value=1, ace_set_value=15),
        build_answer(gettext("15, or 5 in A\u20112\u20113"), ace_low_value=5, ace_set_value=15),
        build_answer(gettext("Always 15"), ace_low_value=15, ace_set_value=15),
        build_answer(gettext("15, or 1 in A\u20112\u20113 and sets"), ace_low_value=1, ace_set_value=1),
    ]
    number_answers = [
        build_answer(gettext("Their number"), card_values="face"),
        build_answer(gettext("5 each"), card_values="simple"),
    ]
    return [
        Question(gettext("What is an ace worth?"), ace_answers),
        Question(gettext("What are 2 to 9 worth?"), number_answers),
    ]


def _build_option_input(
    form: RulesForm, option: rummy.Option, values: Mapping[str, list[str]]
) -> OptionInput:
    return OptionInput(
        name=option.name,
        label=gettext(option.label),
        help_text=gettext(option.help),
        value=values.get(option.name, [""])[-1].strip(),
        standard_value=_serialize_value(getattr(STANDARD_RULES, option.name)),
        blank_text=gettext(option.blank) if option.blank else gettext("By number of players"),
        is_flag=option.kind == "flag",
        choices=[
            (text, rule_text.describe_option_value(option, value))
            for text, value in list_option_choices(option).items()
        ],
        is_invalid=option.name in form.errors,
    )


def _build_choice_input(
    choice: rummy.Preset | rummy.Switch, *, is_checked: bool, is_locked: bool
) -> ChoiceInput:
    overrides_json = _serialize_overrides(choice, get_language())
    title, description = gettext(choice.title), gettext(choice.description)
    return ChoiceInput(choice.name, title, description, overrides_json, is_checked, is_locked)


@cache
def _serialize_overrides(choice: rummy.Preset | rummy.Switch, language: str) -> str:
    """A value that depends on the number of players is "". `language` is the active one, as a cache key."""
    if isinstance(choice, rummy.Preset):
        recipe = rummy.Recipe(choice.name)
        option_names = _list_preset_options(choice)
    else:
        recipe = rummy.Recipe(switches=(choice.name,))
        option_names = list(choice.options(STANDARD_RULES, rummy.MAX_PLAYERS))
    smallest_table, largest_table = recipe.rules(rummy.MIN_PLAYERS), recipe.rules(rummy.MAX_PLAYERS)
    overrides = {}
    for name in option_names:
        value = getattr(smallest_table, name)
        overrides[name] = _serialize_value(value) if value == getattr(largest_table, name) else ""
    if overrides.pop("stake", None):
        overrides["stake_amount"] = serialize_stake(smallest_table.stake)
    return json.dumps(overrides)


def _serialize_value(value: rummy.Value) -> str:
    """Returns the form value in lower case, which is how picker.js compares values."""
    return "" if value is None else str(value).lower()


def _list_preset_options(preset: rummy.Preset) -> list[str]:
    """Returns the options that `preset` decides. The standard one decides all that any other changes."""
    presets = [preset] if preset.options else list(rummy.PRESETS.values())
    return sorted({name.removesuffix("_by_players") for other in presets for name in other.options})


@cache
def _serialize_formats(language: str) -> str:
    """Returns the text of picker.js. `language` is the active one, as a cache key."""
    formats = {
        "withSwitch": gettext("%(rules)s + %(switch)s"),
        "withHouseRules": gettext("%(rules)s + house rules"),
        "roundCounts": {count: rule_text.get_round_count_format(count) for count in PLURAL_SAMPLES},
        "target": rule_text.get_target_format(),
        "stake": gettext("%(amount)s a point"),
        "noEnd": rule_text.describe_no_end(),
        "flagValues": {"True": gettext("Yes"), "False": gettext("No")},
        "changedOption": gettext("%(option)s: %(value)s"),
    }
    return json.dumps(formats)
