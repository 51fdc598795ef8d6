"""Finds the fields that look like players, but count something or are computed from other fields."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.models.names import get_name_key
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.mapping import FieldRole
from scorekeeper.transfer.score_sheets.proposal import plausibility, series
from scorekeeper.transfer.score_sheets.proposal.adjustments import (
    ask_about_adjustment,
    is_unverified_adjustment,
)
from scorekeeper.transfer.score_sheets.proposal.column import Column
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.plausibility import MIN_EVIDENCE_ROUNDS

MAX_COMPARED_COLUMNS = 16
SUFFIXED_NAME = re.compile(r"(?P<name>[^\W\d_]++) ?(?P<suffix>.+)")


def resolve_derived_fields(columns: list[Column], context: ProposalContext) -> None:
    _resolve_qualified_names(columns, context)
    if len(_list_players(columns)) <= MAX_COMPARED_COLUMNS:
        for column in reversed(_list_players(columns)):
            others = [other for other in _list_players(columns) if other is not column]
            if not column.is_settled and len(others) >= limits.MIN_PLAYERS:
                column.role = _judge_player(column, others, columns, context)
    total_indexes = [index for index, column in enumerate(columns) if column.role == FieldRole.RUNNING_TOTAL]
    player_indexes = [index for index, column in enumerate(columns) if column.role == FieldRole.PLAYER]
    indexes_by_name: dict[str, list[int]] = {}
    for index in player_indexes if total_indexes else ():
        indexes_by_name.setdefault(get_name_key(columns[index].name), []).append(index)
    for index in total_indexes:
        column = columns[index]
        owners = _list_nearest(indexes_by_name.get(get_name_key(column.name), []), index) or [
            other
            for other in _list_nearest(player_indexes, index)
            if series.is_running_total(column.values, columns[other].values)
        ]
        if owners:
            column.owner_index = owners[0]
        else:
            _resolve_unowned_total(columns, index, context, is_one_of_several=len(total_indexes) > 1)


def _list_nearest(indexes: Sequence[int], index: int) -> list[int]:
    """Returns those of the sorted `indexes` that are nearest before `index`, and then those after it.

    The result is bounded, so that comparing fields takes linear time.
    """
    position = bisect_left(indexes, index)
    before = indexes[max(position - MAX_COMPARED_COLUMNS, 0) : position]
    return [*reversed(before), *indexes[position : position + MAX_COMPARED_COLUMNS]]


def _list_players(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.role == FieldRole.PLAYER]


def _is_plain_score(column: Column) -> bool:
    return not column.qualifier or bool(keywords.SCORE.fullmatch(column.qualifier))


def _resolve_qualified_names(columns: list[Column], context: ProposalContext) -> None:
    """Handles "Ann total" and "Ann melded". Alone, "Ann total" is all that the sheet has of Ann."""
    players = _list_players(columns)
    _split_repeated_suffixes(players)
    neighbours = [
        [players[i] for i in _list_nearest(range(len(players)), index)] for index in range(len(players))
    ]
    for column, others in zip(players, neighbours, strict=True):
        totals = [other for other in others if other.name == column.name and other is not column]
        if any(series.is_running_total(total.values, column.values) for total in totals):
            column.qualifier = ""  # whatever its heading, a running total adds up scores
    if len(players) <= MAX_COMPARED_COLUMNS * 2:
        _resolve_net_scores(players)
    scored_names = {get_name_key(column.name) for column in players if _is_plain_score(column)}
    for column, others in zip(players, neighbours, strict=True):
        if column.is_settled or _is_plain_score(column):
            continue
        has_scores = get_name_key(column.name) in scored_names
        if keywords.TOTAL.fullmatch(column.qualifier):
            has_owner = has_scores or any(series.is_running_total(column.values, p.values) for p in others)
            column.role = FieldRole.RUNNING_TOTAL if has_owner else FieldRole.PLAYER
        elif has_scores:
            column.role = FieldRole.IGNORE
            siblings = [other.qualifier for other in others if other.name == column.name]
            if any(column.ordinals) and is_unverified_adjustment(column.qualifier, siblings):
                ask_about_adjustment(column.field, context)
        else:
            message = gettext(
                "Does the column of cell %(cell)s hold this player's whole score for each round?"
            )
            column.role = column.ask_role(context, message, FieldRole.PLAYER, FieldRole.IGNORE)
            column.is_settled = True


def _split_repeated_suffixes(players: list[Column]) -> None:
    """In "Bob +, Bob -, Sue +, Sue -", the suffixes are qualifiers, whatever they mean."""
    matches = [(c, match) for c in players if not c.qualifier and (match := SUFFIXED_NAME.fullmatch(c.name))]
    name_counts = Counter(match["name"] for _, match in matches)
    matches = [(column, match) for column, match in matches if name_counts[match["name"]] > 1]
    suffix_counts = Counter(match["suffix"] for _, match in matches)
    for column, match in matches:
        if len(suffix_counts) > 1 and suffix_counts[match["suffix"]] > 1 and not column.is_settled:
            column.name, column.qualifier = match["name"], match["suffix"].casefold()


def _resolve_net_scores(players: list[Column]) -> None:
    """A qualifier that holds one player's net scores holds them for every player who has no score field."""
    scored_names = {column.name for column in players if _is_plain_score(column)}
    candidates = [column for column in players if column.name not in scored_names]
    net_qualifiers = {
        column.qualifier
        for column in candidates
        if plausibility.is_net_score(column, [other for other in candidates if other.name == column.name])
    }
    for column in candidates:
        if column.qualifier in net_qualifiers:
            column.qualifier = ""


def _judge_player(
    column: Column, others: list[Column], columns: list[Column], context: ProposalContext
) -> FieldRole:
    numbers = column.ordinals
    has_evidence = len(numbers) >= MIN_EVIDENCE_ROUNDS
    is_measurement = keywords.MEASUREMENT.fullmatch(column.field.heading.keyword)
    is_unlike_scores = plausibility.is_unlike_scores(column, others)
    if is_measurement and is_unlike_scores:
        return FieldRole.IGNORE
    if is_measurement:
        message = gettext("What does the column of cell %(cell)s hold?")
        return column.ask_role(context, message, FieldRole.IGNORE, FieldRole.PLAYER)
    if len(numbers) < 2:
        return FieldRole.PLAYER
    if plausibility.is_constant(column, others) or plausibility.is_difference(column, others):
        return FieldRole.IGNORE
    is_leading = columns.index(column) < columns.index(others[0])
    is_exact_count = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if is_leading and is_exact_count and len(numbers) > MIN_EVIDENCE_ROUNDS - (numbers[0] == 1):
        return FieldRole.ROUND if numbers[0] <= 1 else FieldRole.IGNORE
    if series.is_counter(numbers) and (has_evidence or (is_leading and numbers[0] == 1)):
        message = gettext("Cell %(cell)s could be a player, or the heading of round numbers. Which is it?")
        return column.ask_role(context, message, FieldRole.ROUND, FieldRole.PLAYER, FieldRole.IGNORE)
    if is_unlike_scores:
        message = gettext("The numbers under cell %(cell)s don't look like scores. What are they?")
        return column.ask_role(context, message, FieldRole.IGNORE, FieldRole.GAME, FieldRole.PLAYER)
    for other in others:
        match_count, mismatch_count = series.count_accumulations(column.values, other.values)
        if match_count > 1 and not mismatch_count:
            return FieldRole.RUNNING_TOTAL
        if series.is_running_total(column.values, other.values):
            message = gettext("The column of cell %(cell)s adds up another column. What is it?")
            return column.ask_role(context, message, FieldRole.RUNNING_TOTAL, FieldRole.PLAYER)
    if _is_computed(column, others) or re.fullmatch(r"(score|points)[ _]?\d", column.field.heading.keyword):
        message = gettext("The column of cell %(cell)s may be worked out from the others. What is it?")
        return column.ask_role(context, message, FieldRole.IGNORE, FieldRole.PLAYER)
    return FieldRole.PLAYER


def _is_computed(column: Column, others: list[Column]) -> bool:
    rows = [[value or 0 for value in row] for row in zip(*(other.values for other in others), strict=True)]
    values = [value or 0 for value in column.values]
    aggregate = {"max": max, "best": max, "min": min, "low": min}.get(column.field.heading.keyword, sum)
    if any(values) and values == [aggregate(row) for row in rows]:
        return True
    if len(values) < MIN_EVIDENCE_ROUNDS:
        return False
    if series.is_aggregate(values, list(zip(*rows, strict=True))):
        return True
    return any(series.is_combination(values, a.values, b.values) for a, b in combinations(others, 2))


def _resolve_unowned_total(
    columns: list[Column], index: int, context: ProposalContext, *, is_one_of_several: bool
) -> None:
    """Handles a running total that has no player's name, and adds up no player's scores."""
    column = columns[index]
    follows_player = index > 0 and columns[index - 1].role == FieldRole.PLAYER
    if (follows_player and (column.is_settled or (column.name and is_one_of_several))) or (
        follows_player and len(column.values) == 1 and column.values == columns[index - 1].values
    ):
        column.owner_index = index - 1
    elif column.name or column.is_settled:
        column.role = FieldRole.IGNORE
    else:
        message = gettext(
            "Cell %(cell)s is in a column with no name above it. Add the name, or say what it is."
        )
        column.role = column.ask_role(context, message, FieldRole.IGNORE, FieldRole.ROUND, FieldRole.GAME)
