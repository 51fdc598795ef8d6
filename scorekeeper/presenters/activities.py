"""Builds the sentence for each change to a score sheet."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rummy
from scorekeeper.formatting import format_list, format_number, format_signed, isolate_text
from scorekeeper.models import Activity, events
from scorekeeper.presenters.rule_text import describe_option

MAX_LISTED_OPTIONS = 3
MAX_LISTED_ROUNDS = 5


def describe_activity(activity: Activity) -> str:
    event = activity.get_event()
    match event:
        case None:
            return activity.text
        case events.RoundSaved():
            return _describe_saved_round(event)
        case events.RoundCorrected():
            return _describe_correction(event)
        case events.RoundDeleted(number=number):
            return _("Round %(number)d deleted.") % {"number": number}
        case events.RulesChanged():
            return _describe_rule_change(event)
        case events.GameEnded(round_count=round_count, early=early):
            message = (
                _("Ended early, after round %(number)d.") if early else _("Ended after round %(number)d.")
            )
            return message % {"number": round_count}
        case events.GameResumed():
            return _("The game goes on.")
    return _describe_seat_change(event)


def _describe_saved_round(event: events.RoundSaved) -> str:
    if event.went_out:
        message = _("Round %(number)d saved. %(name)s went out.")
    elif event.went_out is None:
        message = _("Round %(number)d saved.")
    else:
        message = _("Round %(number)d saved. Nobody went out.")
    return message % {"number": event.number, "name": isolate_text(event.went_out)}


def _describe_correction(event: events.RoundCorrected) -> str:
    if not event.changes:
        return _("Round %(number)d edited: same scores.") % {"number": event.number}
    changes = ", ".join(
        f"{isolate_text(change.name)} {format_signed(change.before)} → {format_signed(change.after)}"
        for change in event.changes
    )
    return _("Round %(number)d edited: %(changes)s.") % {"number": event.number, "changes": changes}


def _describe_rule_change(event: events.RulesChanged) -> str:
    message = _("New rules from round %(number)d.") if event.first_round else _("Rules changed.")
    sentences = [message % {"number": event.first_round}]
    if len(event.options) <= MAX_LISTED_OPTIONS:
        for option in rummy.OPTIONS:
            if option.name in event.options:
                label, value = describe_option(option, event.options[option.name])
                sentences.append(_("%(option)s: %(value)s.") % {"option": label, "value": value})
    count = len(event.rescored_rounds)
    if count > MAX_LISTED_ROUNDS:
        message = ngettext("New scores in %(count)d round.", "New scores in %(count)d rounds.", count)
        sentences.append(message % {"count": count})
    elif count:
        message = ngettext("New scores in round %(numbers)s.", "New scores in rounds %(numbers)s.", count)
        sentences.append(message % {"numbers": format_list(event.rescored_rounds)})
    return " ".join(sentences)


def _describe_seat_change(event: events.Event) -> str:
    match event:
        case events.PlayerRenamed(old_name=name, new_name=other):
            message = _("%(name)s is now called %(other)s.")
        case events.PlayerMoved(name=name, neighbour=other):
            message = _("%(name)s now sits on %(other)s's left.")
        case events.SeatTakenOver(name=name, previous_name=other):
            message = _("%(name)s took over from %(other)s.")
        case events.DealerChosen(name=name, round_number=number):
            return _("%(name)s deals round %(number)d.") % {"name": isolate_text(name), "number": number}
        case events.PlayerJoined() | events.PlayerLeft() | events.PlayerReturned():
            return _describe_player_count_change(event)
        case _:
            raise TypeError(f"{event!r} is not a seat change.")
    return message % {"name": isolate_text(name), "other": isolate_text(other)}


def _describe_player_count_change(
    event: events.PlayerJoined | events.PlayerLeft | events.PlayerReturned,
) -> str:
    match event:
        case events.PlayerJoined():
            message = _("%(name)s joined at %(total)s.")
        case events.PlayerLeft():
            message = _("%(name)s left the game at %(total)s.")
        case events.PlayerReturned():
            message = _("%(name)s came back at %(total)s.")
    sentence = message % {"name": isolate_text(event.name), "total": format_number(event.total)}
    return f"{sentence} {_describe_pack(event.pack)}" if event.pack else sentence


def _describe_pack(pack: events.PackChange) -> str:
    count = pack.jokers
    if pack.kept:
        message = ngettext(
            "Keep both decks and the %(count)d joker.", "Keep both decks and the %(count)d jokers.", count
        )
    elif not count:
        return (
            _("Play with one deck from the next deal.")
            if pack.decks == 1
            else _("Play with two decks from the next deal.")
        )
    elif pack.decks == 1:
        message = ngettext(
            "Play with one deck and %(count)d joker from the next deal.",
            "Play with one deck and %(count)d jokers from the next deal.",
            count,
        )
    else:
        message = ngettext(
            "Play with two decks and %(count)d joker from the next deal.",
            "Play with two decks and %(count)d jokers from the next deal.",
            count,
        )
    return message % {"count": count}
