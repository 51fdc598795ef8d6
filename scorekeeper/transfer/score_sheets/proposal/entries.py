"""A record's values under the proposed field roles, and the signs of a new game that precede it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import IntEnum

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.grid import Cell, join_cells
from scorekeeper.transfer.score_sheets.mapping import FieldMapping, FieldRole, Record, RecordRole, Table

MAX_PAUSE_WITHIN_EVENING = timedelta(hours=6)


class Signal(IntEnum):
    """Bits of an int. The operators of `enum.Flag` would take a quarter of a large sheet's analysis."""

    NEW_GAME = 1 << 0  # another game's number or title, round 1, or running totals that start again
    NAMES = 1 << 1
    DATE = 1 << 2
    DATE_TITLE = 1 << 3
    GAP = 1 << 4
    TOTALS = 1 << 5
    NEXT_ROUND = 1 << 6  # the round numbers go on
    REPEATED_ROUND = 1 << 7
    IRREGULAR_GAME = 1 << 8  # a game's number changes to a word, or back
    CARRIED_TOTAL = 1 << 9  # the running totals go on


NO_SIGNALS = 0
SEPARATING = Signal.NEW_GAME | Signal.NAMES | Signal.DATE | Signal.GAP | Signal.TOTALS


@dataclass(slots=True)
class Entry:
    record: Record
    score_cells: tuple[Cell, ...]  # one for each player
    role: RecordRole = RecordRole.SCORES
    is_role_settled: bool = False
    label: Cell | None = None
    round_number: int | None = None
    played_at: datetime | None = None
    date_cell: Cell | None = None  # set where the date is written, and not on the rounds after it
    date_key: object = None  # equal within a day, also where the date cannot be read
    signals: int = NO_SIGNALS
    is_within_totals: bool = False  # a row of totals adds it to the previous round
    starts_totals: bool = False  # a row of totals adds up the rounds from here on
    starts_game: bool = False
    scores: tuple[int, ...] = field(init=False)
    lineup: tuple[bool, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.scores = tuple([cell.number or 0 for cell in self.score_cells])
        self.lineup = tuple([not cell.is_blank for cell in self.score_cells])

    @property
    def first_cell(self) -> Cell:
        return next((cell for cell in self.score_cells if cell.text), self.record.cells[0])


def list_field_indexes(fields: tuple[FieldMapping, ...], role: FieldRole) -> list[int]:
    return [index for index, mapping in enumerate(fields) if mapping.role == role]


def build_entries(table: Table, fields: tuple[FieldMapping, ...]) -> list[Entry]:
    player_indexes = list_field_indexes(fields, FieldRole.PLAYER)
    round_indexes = list_field_indexes(fields, FieldRole.ROUND)
    entries = []
    for record in table.records:
        entry = Entry(record, tuple(record.cells[index] for index in player_indexes))
        entry.round_number = record.cells[round_indexes[0]].ordinal if round_indexes else None
        entries.append(entry)
    return entries


def list_rounds(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.role == RecordRole.SCORES]


def assign_signals(entries: list[Entry], fields: tuple[FieldMapping, ...]) -> None:
    """Sets `signals` on each round, from everything since the previous round."""
    game_indexes = list_field_indexes(fields, FieldRole.GAME)
    owner_indexes = {index: f.owner_index for index, f in enumerate(fields) if f.owner_index is not None}
    game_cells: dict[int, Cell] = {}
    round_numbers: set[int] = set()
    previous: Entry | None = None
    signals = NO_SIGNALS
    for entry in entries:
        signals |= _get_layout_signals(entry.record)
        if entry.role == RecordRole.TOTALS:
            signals |= Signal.TOTALS
        if entry.role != RecordRole.SCORES:
            continue
        for index in game_indexes:
            if not (cell := entry.record.cells[index]).is_blank:
                signals |= _get_game_signal(game_cells.get(index, cell), cell)
                game_cells[index] = cell
        if previous:
            if _is_another_day(previous, entry):
                signals |= Signal.DATE
            signals |= _get_numbering_signal(previous, entry, round_numbers, signals)
            signals |= _get_running_total_signal(previous, entry, owner_indexes)
            entry.signals = signals
        if signals & Signal.NEW_GAME or signals & Signal.REPEATED_ROUND:
            round_numbers.clear()
        if entry.round_number is not None:
            round_numbers.add(entry.round_number)
        previous, signals = entry, NO_SIGNALS


def _get_layout_signals(record: Record) -> int:
    signals = NO_SIGNALS
    if record.follows_names:
        signals |= Signal.NAMES
    if record.follows_gap or record.titles:
        signals |= Signal.GAP
    for title in map(join_cells, record.titles):
        if keywords.GAME_TITLE.fullmatch(title.keyword):
            signals |= Signal.NEW_GAME
        if title.date:
            signals |= Signal.DATE_TITLE
    return signals


def _get_game_signal(previous: Cell, cell: Cell) -> int:
    if (previous.ordinal is None) != (cell.ordinal is None):
        return Signal.IRREGULAR_GAME
    is_same = previous.keyword == cell.keyword if cell.ordinal is None else previous.ordinal == cell.ordinal
    return NO_SIGNALS if is_same else Signal.NEW_GAME


def _is_another_day(previous: Entry, entry: Entry) -> bool:
    if previous.date_key is None or previous.date_key == entry.date_key:
        return False
    if previous.played_at is None or entry.played_at is None:
        return True
    pause = entry.played_at.replace(tzinfo=None) - previous.played_at.replace(tzinfo=None)
    return abs(pause) > MAX_PAUSE_WITHIN_EVENING


def _get_numbering_signal(previous: Entry, entry: Entry, seen: set[int], signals: int) -> int:
    number, previous_number = entry.round_number, previous.round_number
    if number is None or previous_number is None or signals & Signal.NEW_GAME:
        return NO_SIGNALS
    if previous_number == 1 and 2 in seen:
        return (
            Signal.NEW_GAME
            if number in seen or number > max(seen) + 1 or len(seen) == max(seen)
            else NO_SIGNALS
        )
    if number in seen:
        is_restart = number <= 1 and (previous_number > number or signals & SEPARATING)
        return Signal.NEW_GAME if is_restart else Signal.REPEATED_ROUND
    if number == 1 and previous_number > 2 and len(seen) > 1 and 2 not in seen:
        return Signal.REPEATED_ROUND
    return Signal.NEXT_ROUND if abs(number - previous_number) == 1 else NO_SIGNALS


def _get_running_total_signal(previous: Entry, entry: Entry, owner_indexes: dict[int, int]) -> int:
    restarts, carries = [], []
    for index, owner_index in owner_indexes.items():
        score = entry.record.cells[owner_index].number
        total, previous_total = entry.record.cells[index].number, previous.record.cells[index].number
        if score is not None and total is not None and previous_total:
            restarts.append(total == score)
            carries.append(total == previous_total + score)
    if len(restarts) > 1 and all(restarts):
        return Signal.NEW_GAME
    return Signal.CARRIED_TOTAL if carries and all(carries) else NO_SIGNALS


def split_segments(rounds: list[Entry], signals: int = SEPARATING) -> list[list[Entry]]:
    """Splits `rounds` before each round that has one of `signals`."""
    segments: list[list[Entry]] = []
    for entry in rounds:
        if not segments or entry.signals & signals:
            segments.append([])
        segments[-1].append(entry)
    return segments
