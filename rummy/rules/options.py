"""The declaration of an option: its text and its allowed values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rummy.errors import RulesError
from rummy.messages import Message, gettext_lazy

type Value = int | str | bool | None
type OptionKind = Literal["choice", "number", "flag", "currency"]


@dataclass(frozen=True, slots=True)
class Option:
    """One house rule. `blank` is the label of None, and is empty if None is not allowed.

    `label`, `help`, `section`, `blank` and the labels in `choices` are message ids.
    """

    name: str
    label: str
    help: str
    kind: OptionKind
    section: str
    choices: tuple[tuple[int | str, str], ...] = ()
    minimum: int = 0
    maximum: int = 0
    blank: str = ""

    def validate_value(self, value: object) -> None:
        """Raises RulesError unless `value` is allowed."""
        if not self._is_allowed(value):
            raise RulesError(self._describe_allowed_values())

    def describe_value(self, value: Value) -> Message:
        if value is None:
            return Message(self.blank)
        if self.kind == "flag":
            return gettext_lazy("Yes") if value else gettext_lazy("No")
        if label := dict(self.choices).get(value):
            return Message(label)
        return gettext_lazy("%(value)s", value=value)

    def describe(self, value: Value) -> str:
        return str(self.describe_value(value))

    def _is_allowed(self, value: object) -> bool:
        # Types are compared exactly, because True == 1.
        if value is None:
            return bool(self.blank)
        if self.kind == "flag":
            return type(value) is bool
        if self.kind == "number":
            return type(value) is int and self.minimum <= value <= self.maximum
        if self.kind == "currency":
            return type(value) is str and re.fullmatch("[A-Z]{3}", value) is not None
        return any(type(value) is type(choice) and value == choice for choice, _ in self.choices)

    def _describe_allowed_values(self) -> Message:
        label = Message(self.label)
        if self.kind == "flag":
            return gettext_lazy("“%(label)s” (%(name)s) must be true or false.", label=label, name=self.name)
        if self.kind == "number":
            return gettext_lazy(
                "“%(label)s” (%(name)s) must be a whole number from %(minimum)s to %(maximum)s.",
                label=label,
                name=self.name,
                minimum=self.minimum,
                maximum=self.maximum,
            )
        if self.kind == "currency":
            return gettext_lazy(
                "“%(label)s” (%(name)s) must be three capital letters, such as EUR.",
                label=label,
                name=self.name,
            )
        choices = ", ".join(str(choice) for choice, _ in self.choices)
        return gettext_lazy(
            "“%(label)s” (%(name)s) must be one of %(choices)s.", label=label, name=self.name, choices=choices
        )


def declare_flag(default: bool, section: str, label: str, help_text: str) -> Any:
    return _declare_field(default, kind="flag", section=section, label=label, help=help_text)


def declare_number(
    default: int | None, section: str, label: str, help_text: str, *, bounds: tuple[int, int], blank: str = ""
) -> Any:
    details = {"minimum": bounds[0], "maximum": bounds[1], "blank": blank}
    return _declare_field(default, kind="number", section=section, label=label, help=help_text, **details)


def declare_choice(
    default: Value, section: str, label: str, help_text: str, *, choices: Mapping[Any, str], blank: str = ""
) -> Any:
    details = {"choices": tuple(choices.items()), "blank": blank}
    return _declare_field(default, kind="choice", section=section, label=label, help=help_text, **details)


def declare_currency(section: str, label: str, help_text: str, *, blank: str) -> Any:
    """An ISO 4217 code. Only its form is validated, because the list of currencies changes."""
    return _declare_field(None, kind="currency", section=section, label=label, help=help_text, blank=blank)


def _declare_field(default: Value, **option: object) -> Any:
    """A dataclass field whose metadata holds the arguments of its `Option`."""
    return field(default=default, metadata=option)
