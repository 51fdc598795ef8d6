"""The rules picker: a preset, switches, and a field for each option that the library declares."""

from collections.abc import Sequence
from typing import Any

from babel.numbers import is_currency
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

import rummy
from scorekeeper.forms.names import NameField
from scorekeeper.forms.numbers import parse_integer, parse_total
from scorekeeper.forms.stakes import parse_stake, serialize_stake

OPTIONS = {option.name: option for option in rummy.OPTIONS}
PARTNERS_SWITCH = "partners"
WHOLE_GAME, NEXT_ROUND = "game", "next-round"

type FieldValues = dict[str, list[str]]


def list_option_choices(option: rummy.Option) -> dict[str, rummy.Value]:
    """Returns the values of a flag or choice, keyed by their form value. A number has none."""
    if option.kind == "flag":
        return {"True": True, "False": False}
    return {str(value): value for value, _ in option.choices}


class OptionField(forms.Field):
    """One option. It cleans to None if it is blank, which leaves the option to the preset and switches."""

    def __init__(self, option: rummy.Option) -> None:
        super().__init__(required=False)
        self.option = option

    def to_python(self, value: Any) -> rummy.Value:
        text = (value or "").strip()
        if not text:
            return None
        parsed_value = self._parse_text(text)
        try:
            self.option.validate_value(parsed_value)
        except rummy.RulesError as error:
            raise self._build_error() from error
        return parsed_value

    def _parse_text(self, text: str) -> rummy.Value:
        """Returns the value of `text`, or one that the option rejects if it has none."""
        if self.option.kind == "currency":
            return text.upper() if is_currency(text.upper()) else False
        if self.option.kind != "number":
            return list_option_choices(self.option).get(text, text)
        number = parse_total(text) if self.option.name == "target" else parse_integer(text)
        return text if number is None else number

    def _build_error(self) -> forms.ValidationError:
        option = self.option
        if option.kind == "number":
            message = gettext("“%(label)s” must be a whole number from %(minimum)s to %(maximum)s.")
        else:
            message = gettext("Choose “%(label)s” from its list.")
        parameters = {"label": gettext(option.label), "minimum": option.minimum, "maximum": option.maximum}
        return forms.ValidationError(message, code="invalid", params=parameters)


class RulesForm(forms.Form):
    """Edits a recipe. Data without a `preset` is applied on top of the initial `recipe`.

    Whether a number of players can play by the recipe is checked by `services.games.validate_rules`.
    """

    preset = forms.ChoiceField(
        choices=[(name, name) for name in rummy.PRESETS],
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), gettext_lazy("Choose one of the variants.")
        ),
    )
    switch = forms.MultipleChoiceField(
        choices=[(name, name) for name in rummy.SWITCHES],
        required=False,
        error_messages={"invalid_choice": gettext_lazy("Choose house rules from the list.")},
    )
    no_target = forms.BooleanField(required=False)
    # Money per point, which the picker shows. The field `stake` takes the same value in hundredths.
    stake_amount = forms.CharField(required=False)
    save_as = NameField(required=False)

    option_names: Sequence[str] = tuple(OPTIONS)
    offered_switches: Sequence[str] = tuple(rummy.SWITCHES)
    locked_switches: Sequence[str] = ()

    def __init__(self, data: QueryDict | None, *, recipe: rummy.Recipe) -> None:
        self.initial_values = self.serialize_recipe(recipe)
        if data is not None and "preset" not in data:
            data = data.copy()
            if "stake" in data:
                data.setlistdefault("stake_amount", [""])
            for name, values in self.initial_values.items():
                data.setlistdefault(name, values)
        super().__init__(data)
        for name in self.option_names:
            self.fields[name] = OptionField(OPTIONS[name])

    def clean(self) -> None:
        if self.cleaned_data.get("no_target") and self.cleaned_data.get("target") is not None:
            self.add_error("target", gettext("Choose either a total to play to, or “No end”."))
        if self.cleaned_data.get("stake_amount") and "currency" in self.cleaned_data:
            try:
                self.cleaned_data["stake"] = self._clean_stake_amount()
            except forms.ValidationError as error:
                self.add_error("stake_amount", error)

    def _clean_stake_amount(self) -> int:
        stake = parse_stake(self.cleaned_data["stake_amount"], self.cleaned_data["currency"])
        if self.cleaned_data.get("stake") not in (None, stake):
            raise forms.ValidationError(gettext("Give the stake only once."), code="conflict")
        return stake

    def get_recipe(self) -> rummy.Recipe:
        """Returns the submitted recipe. The form must be valid."""
        cleaned = self.cleaned_data
        options = {name: cleaned[name] for name in self.option_names if cleaned[name] is not None}
        if cleaned["no_target"]:
            options["target"] = None
        return rummy.Recipe(cleaned["preset"], tuple(dict.fromkeys(cleaned["switch"])), options)

    def serialize_recipe(self, recipe: rummy.Recipe) -> FieldValues:
        """Returns the field values that select `recipe`."""
        values = {"preset": [recipe.preset], "switch": list(recipe.switches)}
        for name, value in recipe.options.items():
            if name == "target" and value is None:
                values["no_target"] = ["on"]
            elif name == "stake" and isinstance(value, int):
                values["stake_amount"] = [serialize_stake(value)]
            elif name in self.option_names and value is not None:
                values[name] = [str(value)]
        return values

    def get_rules_values(self) -> FieldValues:
        """Returns the picker's nonblank field values: the submitted ones, or else the initial ones."""
        if not self.is_bound:
            return self.initial_values
        submitted = {name: self.data.getlist(name) for name in self._list_rules_fields()}  # type: ignore[attr-defined]
        if "stake_amount" not in self.errors and self.cleaned_data.get("stake") is not None:
            submitted |= {"stake": [], "stake_amount": [serialize_stake(self.cleaned_data["stake"])]}
        return {name: values for name, values in submitted.items() if any(map(str.strip, values))}

    def has_rules_errors(self) -> bool:
        return any(name in self.errors for name in self._list_rules_fields())

    def _list_rules_fields(self) -> list[str]:
        return [*RulesForm.base_fields, *self.option_names]


class RuleChangeForm(RulesForm):
    """The picker in mid-game. The game's teams are not offered, and are part of every recipe."""

    apply = forms.IntegerField(required=False)  # the sheet revision that was previewed
    back = forms.BooleanField(required=False)
    scope = forms.ChoiceField(
        choices=[(scope, scope) for scope in (WHOLE_GAME, NEXT_ROUND)],
        required=False,
        error_messages={"invalid_choice": gettext_lazy("Choose when the new rules start.")},
    )

    option_names = tuple(name for name in OPTIONS if name != "teams")

    def __init__(self, data: QueryDict | None, *, recipe: rummy.Recipe, player_count: int) -> None:
        rules = recipe.rules(player_count)
        self.player_count = player_count
        self.team_count = rules.teams
        # With the switch locked on, clearing the options or changing the preset keeps the hand forgiven.
        if rules.teams and not rules.partner_hand_counts:
            self.locked_switches = (PARTNERS_SWITCH,)
        else:
            self.offered_switches = [name for name in rummy.SWITCHES if name != PARTNERS_SWITCH]
        super().__init__(data, recipe=recipe)

    @property
    def from_next_round(self) -> bool:
        return bool(self["scope"].value() == NEXT_ROUND)

    def get_recipe(self) -> rummy.Recipe:
        return self._apply_teams(super().get_recipe())

    def serialize_recipe(self, recipe: rummy.Recipe) -> FieldValues:
        """If `recipe` has teams too, the result keeps its rule for a partner's hand."""
        rules = recipe.rules(self.player_count)
        recipe = self._apply_teams(recipe)
        if rules.teams and self.team_count:
            recipe = self._ensure_option(recipe, "partner_hand_counts", rules.partner_hand_counts)
        return super().serialize_recipe(recipe)

    def _apply_teams(self, recipe: rummy.Recipe) -> rummy.Recipe:
        switches = [name for name in recipe.switches if name != PARTNERS_SWITCH]
        recipe = rummy.Recipe(recipe.preset, (*switches, *self.locked_switches), recipe.options)
        return self._ensure_option(recipe, "teams", self.team_count)

    def _ensure_option(self, recipe: rummy.Recipe, name: str, value: rummy.Value) -> rummy.Recipe:
        """Returns `recipe` with `name` at `value`, as an option only if its preset and switches differ."""
        options = {other: other_value for other, other_value in recipe.options.items() if other != name}
        base_rules = rummy.Recipe(recipe.preset, recipe.switches, options).rules(self.player_count)
        if getattr(base_rules, name) != value:
            options[name] = value
        return rummy.Recipe(recipe.preset, recipe.switches, options)
