"""Short descriptions of rules, for headings and lists."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

import rummy
from scorekeeper.formatting import format_money, translate_message
from scorekeeper.selectors.earlier_rules import EarlierRules
from scorekeeper.selectors.rule_differences import list_rule_differences


@dataclass(frozen=True)
class OptionChange:
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class EarlierRulesView:
    rounds: str
    differences: Sequence[str]


def get_round_count_format(round_count: int) -> str:
    return ngettext("%(count)s round", "%(count)s rounds", round_count)


def get_target_format() -> str:
    return gettext("to %(target)s")


def describe_no_end() -> str:
    return gettext("no end")


def describe_game_length(rules: rummy.Rules) -> str:
    """Returns "to 500", "2 rounds" or "no end"."""
    if rules.deals is not None:
        return get_round_count_format(rules.deals) % {"count": rules.deals}
    if rules.target is None:
        return describe_no_end()
    return get_target_format() % {"target": rules.target}


def summarize_rules(rules: rummy.Rules, player_count: int) -> str:
    """Returns, for example, "Classic + Jokers · to 500"."""
    return f"{translate_message(rules.describe(player_count))} · {describe_game_length(rules)}"


def describe_option_value(option: rummy.Option, value: rummy.Value) -> str:
    return translate_message(option.describe_value(value))


def describe_option(option: rummy.Option, value: rummy.Value, currency: str | None = None) -> tuple[str, str]:
    """Returns the label and the value. The stake is stated as money, in `currency`."""
    if option.name == "stake" and isinstance(value, int):
        return gettext("Stake per point"), format_money(value, currency)
    return gettext(option.label), describe_option_value(option, value)


def describe_rule_differences(old: rummy.Rules, new: rummy.Rules, player_count: int) -> list[OptionChange]:
    changes = []
    for difference in list_rule_differences(old, new, player_count):
        label, before = describe_option(difference.option, difference.before, old.currency)
        _label, after = describe_option(difference.option, difference.after, new.currency)
        changes.append(OptionChange(label, before, after))
    return changes


def describe_own_options(rules: rummy.Rules, latest: rummy.Rules, player_count: int) -> list[str]:
    """Returns a line for each option in which a round's `rules` differ from the `latest`."""
    return [
        gettext("%(option)s: %(value)s (now: %(latest_value)s)")
        % {"option": change.label, "value": change.before, "latest_value": change.after}
        for change in describe_rule_differences(rules, latest, player_count)
    ]


def describe_round_range(first_number: int, last_number: int) -> str:
    if first_number == last_number:
        return gettext("Round %(number)d") % {"number": first_number}
    return gettext("Rounds %(first)d to %(last)d") % {"first": first_number, "last": last_number}


def describe_earlier_rules(
    earlier_rules: Sequence[EarlierRules], latest: rummy.Rules, player_count: int
) -> list[EarlierRulesView]:
    return [
        EarlierRulesView(
            describe_round_range(period.first_number, period.last_number),
            describe_own_options(period.rules, latest, player_count),
        )
        for period in earlier_rules
    ]
