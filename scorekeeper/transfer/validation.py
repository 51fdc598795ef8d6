"""The checks of an exported game that its schema cannot express. Each yields a sentence for a user."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from uuid import UUID

import msgspec
from django.utils.translation import gettext

import rummy
from scorekeeper import limits
from scorekeeper.models.events import RulesChanged
from scorekeeper.models.notation import evaluate_sum
from scorekeeper.models.notices import CardReleased
from scorekeeper.models.rules_history import GAME_OPTIONS, decode_rules_history, parse_rules
from scorekeeper.operations import CardCode
from scorekeeper.services.entry_content import MAX_COPIES
from scorekeeper.transfer import format as schema

# A local date within `limits.YEARS` can fall in the adjacent year in UTC.
UTC_YEARS = range(limits.YEARS.start - 1, limits.YEARS.stop + 1)


def has_duplicates(values: Iterable[Hashable]) -> bool:
    return any(count > 1 for count in Counter(values).values())


def find_game_errors(game: schema.Game, player_uids: set[UUID]) -> Iterator[str]:
    """Only the first error is reliable. Raises `ValueError` or `rummy.RulesError` for an invalid value."""
    playing_seats = [seat for seat in game.seats if not seat.left]
    rules = parse_rules(game.options)
    rules.check(len(playing_seats))
    if game.chosen_options is not None:
        rummy.Rules.from_dict(game.chosen_options)
    _validate_events(game)
    yield from _find_period_errors(game)
    side_count = rules.teams or len(game.seats)
    if not player_uids.issuperset(seat.player for seat in game.seats):
        yield gettext("A seat's player is not in the list of players.")
    if {seat.side for seat in game.seats} != set(range(side_count)) or not _is_complete_table(
        rules, playing_seats
    ):
        yield gettext("Its seats and sides don't match its rules.")
    yield from _find_position_errors(game)
    if any(year not in UTC_YEARS for year in _list_years(game)):
        years = {"first": limits.YEARS[0], "last": limits.YEARS[-1]}
        yield gettext("A date is not between %(first)d and %(last)d.") % years
    for alternative in game.alternatives:
        yield from _find_content_errors(alternative, alternative.position)
    for round_ in game.rounds:
        yield from _find_round_errors(round_, game, rules)


def _find_period_errors(game: schema.Game) -> Iterator[str]:
    periods = decode_rules_history(game.options, game.earlier_options).earlier
    positions = [period.last_position for period in periods]
    if positions != sorted(set(positions)):
        yield gettext("Its earlier rules are not in the order of their rounds.")
    if any(GAME_OPTIONS & options.keys() for _position, options in game.earlier_options):
        yield gettext("Its earlier rules have a target, teams or stakes of their own.")


def _validate_events(game: schema.Game) -> None:
    for activity in game.activities:
        if isinstance(activity.event, RulesChanged):
            for option in rummy.OPTIONS:
                if option.name in activity.event.options:
                    option.validate_value(activity.event.options[option.name])


def _list_years(game: schema.Game) -> set[int]:
    timestamps = [game.started_at, game.changed_at, game.finished_at, game.deleted_at]
    timestamps += [round_.saved_at for round_ in game.rounds]
    timestamps += [activity.at for activity in game.activities]
    return {timestamp.year for timestamp in timestamps if timestamp}


def _is_complete_table(rules: rummy.Rules, seats: Sequence[schema.Seat]) -> bool:
    """Returns whether exactly `seats` can play a round together."""
    if not limits.MIN_PLAYERS <= len(seats) <= limits.MAX_PLAYERS:
        return False
    sides = [seat.side for seat in sorted(seats, key=lambda seat: seat.number)]
    if not rules.teams:
        return not has_duplicates(sides)
    return len(seats) % rules.teams == 0 and sides == [rules.get_side(index) for index in range(len(seats))]


def _find_position_errors(game: schema.Game) -> Iterator[str]:
    if has_duplicates((round_.position, round_.status == "correcting") for round_ in game.rounds):
        yield gettext("A round is there twice.")
    saved_seats = {
        r.position: {entry.seat for entry in r.entries} for r in game.rounds if r.status == "saved"
    }
    for round_ in game.rounds:
        if round_.status == "correcting" and saved_seats.get(round_.position) != {
            e.seat for e in round_.entries
        }:
            message = gettext("The correction of round %(number)d doesn't match a saved round.")
            yield message % {"number": round_.position}
    positions = {round_.position for round_ in game.rounds}
    if any(other.position not in positions or other.seat >= len(game.seats) for other in game.alternatives):
        yield gettext("A second version of an entry belongs to no round or no seat.")


def _find_round_errors(round_: schema.Round, game: schema.Game, rules: rummy.Rules) -> Iterator[str]:
    parameters = {"number": round_.position}
    entry_seats = [entry.seat for entry in round_.entries]
    seat_indexes = [*entry_seats, round_.dealer or 0, *(answer[0] for answer in round_.answers)]
    for entry in round_.entries:
        if isinstance(entry.notice, CardReleased):
            msgspec.convert(entry.notice.card, CardCode)
            seat_indexes.append(entry.notice.owner or 0)
    has_unknown_side = (round_.side_out or 0) >= (rules.teams or len(game.seats))
    has_unknown_seat = min(seat_indexes) < 0 or max(seat_indexes) >= len(game.seats)
    if has_unknown_side or has_unknown_seat or has_duplicates(entry_seats):
        yield gettext("In round %(number)d, a seat is unknown, or is there twice.") % parameters
    elif round_.status != "open" and not _is_complete_table(rules, [game.seats[i] for i in entry_seats]):
        yield gettext("In round %(number)d, the entries don't make a whole table.") % parameters
    for entry in round_.entries:
        yield from _find_content_errors(entry, round_.position)
        if round_.status == "saved" and (entry.breakdown is None or entry.score is None):
            yield gettext("In round %(number)d, a score is missing.") % parameters
        if entry.breakdown and any((row.opener or 0) >= len(entry_seats) for row in entry.breakdown.rows):
            yield gettext("In round %(number)d, a meld belongs to nobody.") % parameters


def _find_content_errors(content: schema.Content, position: int) -> Iterator[str]:
    cards = content.table + content.hand
    if len(cards) > MAX_COPIES and max(Counter(cards).values()) > MAX_COPIES:
        message = gettext("In round %(number)d, a player has more copies of a card than any pack.")
        yield message % {"number": position}
    for typed_sum in (content.points, content.hand_points):
        if typed_sum and abs(evaluate_sum(typed_sum) or 0) > limits.MAX_POINTS:
            yield gettext("In round %(number)d, a score is too large.") % {"number": position}
