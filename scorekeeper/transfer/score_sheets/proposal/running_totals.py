"""Decides whether the rows are round scores or running totals, and asks if both are plausible."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import log
from operator import attrgetter

from django.utils.translation import gettext

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell
from scorekeeper.transfer.score_sheets.mapping import DEFAULT_TARGET, Answer, Question, RecordRole, Setting
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.entries import (
    Entry,
    Signal,
    list_rounds,
    split_segments,
)
from scorekeeper.transfer.score_sheets.proposal.likelihood import (
    Rows,
    compute_log_odds_of_rounds,
    list_differences,
)

MIN_LOW_TARGET = 100
HIGH_ROUND_SCORE = 200
MIN_WHOLE_GAME_SCORE = 250
UNLIKELY_ROUND_SCORE = 400  # all the cards of one deck, with every ace high
# Natural logarithms of likelihood ratios. Rounds are the documented default, so they need no question once
# running totals are implausible. Two rows give one difference for each player, so they cannot show as much.
ROUNDS_LOG_ODDS = 2.5
TWO_ROW_LOG_ODDS = 1.5
CERTAIN_LOG_ODDS = 5.75
DESCENDING_LOG_ODDS = -12.0
# A heading or another game's totals decide, unless the numbers favour the other reading by this much.
CONTRADICTION_LOG_ODDS = 4.0
# As running totals, such rows would be an unfinished game, whose totals add up to a win by chance.
WIN_LOG_ODDS = 2.5
# And its leader would have gained nothing after the first round.
STALLED_LEADER_LOG_ODDS = 5.0
ZERO_ROW_LOG_ODDS = -3.0  # people start running totals at 0, and seldom score a round of zeros
STEADY_RISE_SHARE = 0.8
MIN_TREND_ROW_COUNT = 4
SAMPLE_ROW_COUNT = 30


@dataclass(frozen=True)
class Sample:
    """The first rows of a segment that lies within one game."""

    rows: Rows
    cell: Cell  # the highest of the segment's last row
    log_odds: float  # of round scores, against running totals


def check_whole_games(rounds: list[Entry], headings: list[str], context: ProposalContext) -> None:
    """A single high row may be a round, unless a column counts its rounds."""
    threshold = min(max(context.choices.target or DEFAULT_TARGET, MIN_WHOLE_GAME_SCORE), DEFAULT_TARGET)
    has_own_dates = len(rounds) > 2 and all(entry.signals & Signal.DATE for entry in rounds[1:])
    if has_own_dates and "winner" in headings:
        threshold = MIN_LOW_TARGET
    elif has_own_dates and all(max(entry.scores) >= HIGH_ROUND_SCORE for entry in rounds):
        threshold = HIGH_ROUND_SCORE
    has_round_count = any(map(keywords.ROUND_COUNT.fullmatch, headings))
    is_won = [max(entry.scores) >= threshold for entry in rounds]
    if (len(rounds) > 1 or has_round_count) and any(is_won[:2]) and 2 * sum(is_won) > len(rounds):
        message = gettext(
            "Cell %(cell)s looks like the result of a whole game. "
            "A score sheet needs a row for each round. Are these rounds?"
        )
        _ask_running_totals(message, _get_highest_cell(rounds[is_won.index(True)]), context)


def list_samples(entries: list[Entry], target: int | None) -> list[Sample]:
    """Omits the segments that cannot be misread: single rows, and those that a row of totals verifies."""
    rounds = list_rounds(entries)
    segments = split_segments(rounds)
    if 2 * len(segments) > len(rounds):  # most rounds have their own date, paragraph or names
        segments = split_segments(rounds, Signal.NEW_GAME | Signal.TOTALS)
    totalled_references = {
        previous.record.reference
        for previous, entry in pairwise(entry for entry in entries if entry.role != RecordRole.IGNORE)
        if entry.role == RecordRole.TOTALS and any(entry.scores)
    }
    samples = []
    for segment in segments:
        if segment[-1].is_within_totals or segment[-1].record.reference in totalled_references:
            continue
        for _, group in groupby(filter(_is_readable, _sort_rounds(segment)), attrgetter("lineup")):
            if len(same_lineup := list(group)) > 1:
                samples.append(_build_sample(same_lineup, target))
    return samples


def _is_readable(entry: Entry) -> bool:
    """An unreadable score is refused in either reading."""
    return any(entry.lineup) and all(cell.number is not None or cell.is_blank for cell in entry.score_cells)


def _sort_rounds(segment: list[Entry]) -> list[Entry]:
    days = [entry.played_at.date() for entry in segment if entry.played_at]
    is_newest_first = len(days) == len(segment) and all(earlier > later for earlier, later in pairwise(days))
    return sorted(segment[::-1] if is_newest_first else segment, key=lambda entry: entry.round_number or 0)


def _build_sample(entries: list[Entry], target: int | None) -> Sample:
    indexes = [index for index, is_present in enumerate(entries[0].lineup) if is_present]
    rows = [tuple(entry.scores[index] for index in indexes) for entry in entries[:SAMPLE_ROW_COUNT]]
    log_odds = _compute_win_log_odds(rows, target)
    if not any(rows[0]):
        log_odds += ZERO_ROW_LOG_ODDS
        del rows[0]
    # Running totals start again after a win, so the next difference is no round's score.
    for count, (earlier, later) in enumerate(pairwise(rows), 1):
        if target and count > 1 and max(earlier) >= target > 2 * max(later):
            del rows[count:]
            break
    return Sample(rows, _get_highest_cell(entries[-1]), log_odds + compute_log_odds_of_rounds(rows))


def _compute_win_log_odds(rows: Rows, target: int | None) -> float:
    """Returns 0 unless `rows`, read as rounds, reach `target` exactly in the last one."""
    columns = list(zip(*rows, strict=True))
    winner = max(columns, key=sum)
    if target is None or not max(sum(column[:-1]) for column in columns) < target <= sum(winner):
        return 0
    is_stalled = len(winner) > 2 and winner[0] == max(winner)
    return WIN_LOG_ODDS + STALLED_LEADER_LOG_ODDS * is_stalled


def detect_running_totals(
    samples: list[Sample], stated_readings: Collection[bool], context: ProposalContext
) -> bool:
    """Returns whether the sheet states that `samples` are running totals. Asks if that is only plausible.

    `stated_readings` holds True if a heading or a row of totals shows running totals, and False for rounds.
    """
    if not samples:
        return False
    log_odds = sum(sample.log_odds for sample in samples)
    if len(stated_readings) > 1:
        is_running = None
    elif True in stated_readings:
        is_running = True if log_odds < CONTRADICTION_LOG_ODDS else None
    elif False in stated_readings:
        is_running = False if log_odds > -CONTRADICTION_LOG_ODDS else None
    elif _may_be_running_totals(samples, log_odds):
        is_running = None
    else:
        is_running = False
        context.has_assumed_rounds = log_odds < CERTAIN_LOG_ODDS
    if not is_running:
        _check_high_rounds(samples, context)
    if is_running is None or any(map(_is_descending, samples)):
        _ask_about_cell(samples[0].cell, context)
    else:
        _check_outliers(samples, context, is_running=is_running)
    return bool(is_running)


def _may_be_running_totals(samples: list[Sample], log_odds: float) -> bool:
    if all(len(sample.rows) <= 2 for sample in samples):
        return log_odds < TWO_ROW_LOG_ODDS
    rounds = [scores for sample in samples for scores in list_differences(sample.rows)[1:]]
    steps = [step for scores in rounds for step in scores if step]
    is_rising = bool(steps) and sum(step > 0 for step in steps) >= STEADY_RISE_SHARE * len(steps)
    return is_rising or log_odds < ROUNDS_LOG_ODDS


def _check_high_rounds(samples: list[Sample], context: ProposalContext) -> None:
    for sample in samples:
        if (sample.cell.number or 0) >= UNLIKELY_ROUND_SCORE:
            message = gettext("Cell %(cell)s is very high for one round. What do the rows hold?")
            _ask_running_totals(message, sample.cell, context)


def _check_outliers(samples: list[Sample], context: ProposalContext, *, is_running: bool) -> None:
    """Asks about a game that contradicts the others. The threshold grows with the number of comparisons."""
    threshold = CERTAIN_LOG_ODDS + 2 * log(len(samples))
    for sample in samples:
        if (sample.log_odds if is_running else -sample.log_odds) > threshold:
            message = gettext(
                "The game of cell %(cell)s seems to be written down differently from the others. "
                "If only some games have running totals, bring those in separately. What do the rows hold?"
            )
            _ask_running_totals(message, sample.cell, context)


def check_descending_totals(samples: Iterable[Sample]) -> None:
    """Raises `ValidationError` if running totals are plausible only in the reverse order."""
    for sample in samples:
        if _is_descending(sample, sample.log_odds):
            message = gettext(
                "The totals count down to cell %(cell)s. Put the first round first, or number the rounds."
            )
            raise ValidationError(message % {"cell": sample.cell.description})


def _is_descending(sample: Sample, other_log_odds: float = 0) -> bool:
    """Whether running totals with the newest first are far likelier than rounds, or another reading."""
    rows = sample.rows
    if len(rows) < MIN_TREND_ROW_COUNT or max(rows[0]) < MIN_WHOLE_GAME_SCORE:
        return False
    return compute_log_odds_of_rounds(rows[::-1]) - other_log_odds <= DESCENDING_LOG_ODDS


def ask_about_heading(heading: Cell, context: ProposalContext) -> None:
    _ask_running_totals(gettext("Cell %(cell)s heads totals. What do the rows hold?"), heading, context)


def _ask_about_cell(cell: Cell, context: ProposalContext) -> None:
    message = gettext("Cell %(cell)s could be one round's score, or a total so far. What do the rows hold?")
    _ask_running_totals(message, cell, context)


def _ask_running_totals(message: str, cell: Cell, context: ProposalContext) -> None:
    answers = (
        Answer("true", gettext("The rows are running totals")),
        Answer("false", gettext("Each row is one round's scores")),
    )
    context.ask(Question(message % {"cell": cell.description}, Setting.RUNNING_TOTALS, answers))


def _get_highest_cell(entry: Entry) -> Cell:
    return max(entry.score_cells, key=lambda cell: cell.number or 0)
