"""Decides where each game begins, in one pass over a table's rounds."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import add

from django.utils.translation import gettext

from scorekeeper import limits
from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import join_cells
from scorekeeper.transfer.score_sheets.mapping import BoundaryKind
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext
from scorekeeper.transfer.score_sheets.proposal.entries import SEPARATING, Entry, Signal, split_segments
from scorekeeper.transfer.score_sheets.proposal.likelihood import is_reset


@dataclass
class Tally:
    """The totals of a run of rounds, and the round count at which they first had a winner."""

    target: int | None
    has_running_totals: bool
    totals: tuple[int, ...] = ()
    round_count: int = 0
    won_at: int | None = None

    def add_round(self, entry: Entry) -> None:
        is_sum = self.totals and not self.has_running_totals
        self.totals = tuple(map(add, self.totals, entry.scores, strict=True)) if is_sum else entry.scores
        self.round_count += 1
        if self.won_at is None and self.is_won:
            self.won_at = self.round_count

    @property
    def is_won(self) -> bool:
        highest = max(self.totals, default=0)
        return self.target is not None and highest >= self.target and self.totals.count(highest) == 1

    @property
    def is_complete(self) -> bool:
        return self.won_at == self.round_count


@dataclass
class GameState:
    whole: Tally
    last_part: Tally  # since the last undecided boundary
    has_subtotals: bool = False
    undecided: list[tuple[BoundaryKind, Entry]] = field(default_factory=list)


class BoundaryFinder:
    def __init__(self, context: ProposalContext, *, has_running_totals: bool) -> None:
        self._context = context
        self._has_running_totals = has_running_totals
        self._game = self._create_game()
        self._titled_sections: dict[str, list[Entry]] = {}

    def mark_game_starts(self, rounds: list[Entry]) -> None:
        """Sets `starts_game` on each of `rounds`."""
        self._titled_sections = _find_titled_sections(rounds)
        for index, entry in enumerate(rounds):
            following = rounds[index + 1] if index + 1 < len(rounds) else None
            entry.starts_game = index == 0 or self._starts_game(entry, rounds[index - 1], following)
            if entry.starts_game:
                self._close_game()
            self._add_round(entry)
        self._close_game()

    def _create_tally(self) -> Tally:
        return Tally(self._context.choices.target, self._has_running_totals)

    def _create_game(self) -> GameState:
        return GameState(self._create_tally(), self._create_tally())

    def _add_round(self, entry: Entry) -> None:
        self._game.whole.add_round(entry)
        self._game.last_part.add_round(entry)

    def _starts_game(self, entry: Entry, previous: Entry, following: Entry | None) -> bool:
        signals = entry.signals
        splits = self._context.choices.splits
        if entry.record.reference in splits:
            return splits[entry.record.reference]
        if signals & Signal.NEW_GAME or self._has_new_lineup(entry, previous, following):
            return True
        if signals & Signal.REPEATED_ROUND:
            message = gettext(
                "The round of cell %(cell)s has a number that was already used. What begins here?"
            )
            return self._context.resolve_split(message, entry.first_cell, entry.record.reference)
        if signals & Signal.IRREGULAR_GAME:
            message = gettext("The game's number changes oddly beside cell %(cell)s. What begins here?")
            return self._context.resolve_split(message, entry.first_cell, entry.record.reference)
        if self._game.whole.is_won:
            return self._starts_game_after_win(entry, previous, following)
        if signals & (Signal.NEXT_ROUND | Signal.CARRIED_TOTAL):
            return False
        return self._starts_game_before_win(entry, previous)

    def _has_new_lineup(self, entry: Entry, previous: Entry, following: Entry | None) -> bool:
        """Whether other people play from here on, as opposed to one score being missing."""
        lineup = entry.lineup
        if lineup == previous.lineup or sum(lineup) < limits.MIN_PLAYERS or entry.signals & Signal.NEXT_ROUND:
            return False
        is_stable = following is not None and following.lineup == lineup
        is_separated = bool(entry.signals & SEPARATING)
        if self._game.whole.is_won:
            return is_stable or is_separated
        return is_stable and is_separated and self._game.whole.round_count > 1

    def _starts_game_after_win(self, entry: Entry, previous: Entry, following: Entry | None) -> bool:
        signals = entry.signals
        goes_on = bool(signals & (Signal.NEXT_ROUND | Signal.CARRIED_TOTAL))
        if self._has_running_totals:
            if is_reset(previous.scores, entry.scores):
                return True
            goes_on = True
        if signals & Signal.DATE:
            return self._resolve(BoundaryKind.DATES, entry) if goes_on else True
        if goes_on:
            return False
        if signals & Signal.NAMES or entry.starts_totals:
            return True
        if entry.is_within_totals:
            return False
        if signals & Signal.TOTALS:
            return following is not None or self._resolve(BoundaryKind.TOTALS, entry)
        if signals & Signal.GAP:
            return self._resolve(BoundaryKind.GAPS, entry)
        return self._resolve(BoundaryKind.WINS, entry)

    def _starts_game_before_win(self, entry: Entry, previous: Entry) -> bool:
        signals = entry.signals
        is_endless = self._context.choices.target is None
        if signals & Signal.NAMES and signals & Signal.DATE_TITLE and not is_endless:
            return True
        if entry.is_within_totals:
            self._game.has_subtotals |= bool(signals & Signal.TOTALS)
            return False
        if entry.starts_totals and not is_endless:
            return True
        if self._has_running_totals and is_reset(previous.scores, entry.scores):
            message = gettext("The totals fall sharply at cell %(cell)s. What begins here?")
            return self._context.resolve_split(message, entry.first_cell, entry.record.reference)
        if signals & Signal.TOTALS and not is_endless and not self._game.has_subtotals:
            return self._resolve(BoundaryKind.TOTALS, entry)
        if signals & Signal.NAMES and signals & (Signal.GAP | Signal.DATE):
            if is_endless or self._starts_titled_game(entry):
                return self._context.choices.splits.get(BoundaryKind.NAMES, not is_endless)
            return self._resolve(BoundaryKind.NAMES, entry)
        if signals & (Signal.DATE | Signal.GAP):
            return self._defer(BoundaryKind.DATES if signals & Signal.DATE else BoundaryKind.GAPS, entry)
        return False

    def _starts_titled_game(self, entry: Entry) -> bool:
        """Whether `entry` has a title of its own, and its section does not complete the current game."""
        section = self._titled_sections.get(entry.record.reference, [])
        joined = replace(self._game.whole)
        for round_entry in section:
            joined.add_round(round_entry)
        return bool(section) and not joined.is_complete

    def _defer(self, kind: BoundaryKind, entry: Entry) -> bool:
        """Lets the game go on. `_close_game` asks if the way it ends does not bear that out."""
        if kind in self._context.choices.splits:
            return self._context.choices.splits[kind]
        if self._context.choices.target is not None:
            self._game.undecided.append((kind, entry))
            self._game.last_part = self._create_tally()
        return False

    def _close_game(self) -> None:
        game = self._game
        self._game = self._create_game()
        if len(game.undecided) + 1 == game.whole.round_count:
            return  # each round has its own date or paragraph
        is_confirmed = game.whole.is_complete and not game.last_part.is_complete
        for kind, entry in game.undecided:
            if not is_confirmed and (kind == BoundaryKind.DATES or game.last_part.is_complete):
                self._resolve(kind, entry)

    def _resolve(self, kind: BoundaryKind, entry: Entry) -> bool:
        date_cell = entry.date_cell if kind == BoundaryKind.DATES else None
        return self._context.resolve_split(_get_message(kind), date_cell or entry.first_cell, kind)


def _find_titled_sections(rounds: list[Entry]) -> dict[str, list[Entry]]:
    """Returns, by their first reference, the sections whose title differs from the previous section's."""
    sections = {}
    for previous, section in pairwise(split_segments(rounds, Signal.NAMES | Signal.NEW_GAME)):
        previous_title, title = _get_title(previous[0]), _get_title(section[0])
        if (
            previous_title
            and title not in ("", previous_title)
            and not keywords.CONTINUATION.fullmatch(title)
        ):
            sections[section[0].record.reference] = section
    return sections


def _get_title(entry: Entry) -> str:
    return " ".join(join_cells(title).keyword for title in entry.record.titles)


def _get_message(kind: BoundaryKind) -> str:
    match kind:
        case BoundaryKind.DATES:
            return gettext("The date changes at cell %(cell)s. What begins with a new date?")
        case BoundaryKind.GAPS:
            return gettext("Cell %(cell)s follows an empty row or a title. What begins after such a row?")
        case BoundaryKind.NAMES:
            return gettext(
                "The names are repeated above cell %(cell)s, before anyone has won. What begins there?"
            )
        case BoundaryKind.TOTALS:
            return gettext("Cell %(cell)s follows a row of totals. What begins after such a row?")
        case BoundaryKind.WINS:
            return gettext(
                "The target was reached before cell %(cell)s, and the rounds go on. What begins after a win? "
                "If the game had a higher target or no end, set that instead."
            )
