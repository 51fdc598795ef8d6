"""The sentences about broken records and changed streaks, for sharing/milestones.html."""

from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from scorekeeper.formatting import format_list, format_number
from scorekeeper.models.summary import RecordKind
from scorekeeper.selectors.milestones import BrokenRecord, Milestones, StreakChange, StreakKind
from scorekeeper.selectors.statistics.records import Record


@dataclass(frozen=True)
class MilestoneLine:
    icon: str
    title: str
    detail: str


def list_milestone_lines(milestones: Milestones) -> list[MilestoneLine]:
    return [*map(_build_record_line, milestones.records), *map(_build_streak_line, milestones.streaks)]


def describe_record(record: Record) -> str:
    """Returns, for example, "Best round: Tom, 185 points"."""
    count = record.value
    match record.kind:
        case RecordKind.BEST_ROUND:
            message = ngettext(
                "Best round: %(names)s, %(value)s point", "Best round: %(names)s, %(value)s points", count
            )
        case RecordKind.COMEBACK:
            message = gettext("Biggest comeback: %(names)s, from %(value)s behind")
        case RecordKind.MARGIN:
            message = gettext("Biggest win: %(names)s, by %(value)s")
        case RecordKind.WORST_HAND:
            message = gettext("Worst hand: %(names)s, caught with %(value)s")
        case RecordKind.LONGEST_RUN:
            message = ngettext(
                "Longest run: %(names)s, %(value)s card", "Longest run: %(names)s, %(value)s cards", count
            )
    return message % {"names": format_list(record.holders), "value": format_number(count)}


def _build_record_line(broken: BrokenRecord) -> MilestoneLine:
    detail = gettext("A new record! The old one was %(value)s.")
    return MilestoneLine(
        "trophy", describe_record(broken.record), detail % {"value": format_number(broken.previous_value)}
    )


def _build_streak_line(change: StreakChange) -> MilestoneLine:
    values = {"names": format_list(change.players), "count": change.length}
    if change.kind is StreakKind.FIRST_WIN:
        return MilestoneLine("star", gettext("A first win for %(names)s!") % values, "")
    if change.kind is StreakKind.ENDED:
        message = ngettext(
            "The streak ends at %(count)d win for %(names)s",
            "The streak ends at %(count)d wins for %(names)s",
            change.length,
        )
        return MilestoneLine("flag", message % values, "")
    message = ngettext(
        "%(count)d win in a row for %(names)s", "%(count)d wins in a row for %(names)s", change.length
    )
    is_longest = change.kind is StreakKind.LONGEST
    detail = gettext("A new record! Nobody has had a longer streak.") if is_longest else ""
    return MilestoneLine("flame", message % values, detail)
