"""The outcome of a queued round, as its client shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

import rummy
from scorekeeper import submissions
from scorekeeper.formatting import format_card, isolate_text
from scorekeeper.models import Round, Seat
from scorekeeper.models.breakdown import build_breakdown
from scorekeeper.presenters.breakdown import BreakdownView, build_breakdown_view
from scorekeeper.presenters.entry_panel import render_fragment
from scorekeeper.selectors.drafts import Draft
from scorekeeper.services.queued_rounds import Accepted, Conflicting, SubmissionResult


@dataclass(frozen=True)
class VersionLine:
    seat: Seat
    breakdown: BreakdownView | None  # None for a blank entry


def build_outcome(result: SubmissionResult, answers: Sequence[submissions.Answer]) -> submissions.Outcome:
    match result:
        case Accepted(position, None):
            return submissions.Saved(position, 0, [], [])
        case Accepted(position, Draft() as saved):
            remarks = _describe_contradicted_answers(saved, answers)
            return submissions.Saved(position, saved.round.number, _list_side_scores(saved), remarks)
        case Conflicting(stored, submitted):
            return submissions.Conflict(
                round=stored.round.pk,
                position=stored.round.position,
                number=stored.round.number,
                is_saved=stored.round.status == Round.Status.SAVED,
                server_version=_render_version(stored),
                client_version=_render_version(submitted),
            )
    assert not isinstance(result, Accepted)
    return result


def _list_side_scores(saved: Draft) -> list[submissions.SideScore]:
    scores = []
    for side, score in enumerate(saved.round.scores):
        if score is not None:
            seats = [entry.seat for entry in saved.entries if entry.seat.side == side]
            name = " & ".join(map(str, seats))
            scores.append(submissions.SideScore(name, [seat.pk for seat in seats], score))
    return scores


def _describe_contradicted_answers(saved: Draft, answers: Sequence[submissions.Answer]) -> list[str]:
    if not answers:
        return []
    reading = saved.arrange()
    unanswered = [*reading.loose, *(played for meld in reading.melds for played in meld.cards)]
    contradicted = []
    for seat_id, code, _copy, points in answers:
        if entry := saved.find_entry(seat_id):
            key = (saved.get_index(entry), rummy.Card.from_code(code))
            copies = [played for played in unanswered if (played.seat, played.card) == key]
            if match := next((played for played in copies if played.points == points), None):
                unanswered.remove(match)
            else:
                contradicted.append((entry.seat, key, points))
    message = _("In the only legal melds, %(name)s's %(card)s counts %(points)d, not %(chosen)d.")
    remarks = []
    for seat, key, chosen in contradicted:
        if played := next((other for other in unanswered if (other.seat, other.card) == key), None):
            unanswered.remove(played)
            values = {"name": isolate_text(seat), "card": format_card(played.card)}
            remarks.append(message % {**values, "points": played.points, "chosen": chosen})
    return remarks


def _render_version(draft: Draft) -> str:
    if draft.round.status == Round.Status.SAVED:
        breakdowns = [entry.get_breakdown() for entry in draft.entries]
    else:
        reading = draft.arrange()
        breakdowns = [build_breakdown(reading, *pair) for pair in enumerate(draft.library_entries)]
    names = [str(entry.seat) for entry in draft.entries]
    lines = [
        VersionLine(entry.seat, None if entry.blank else build_breakdown_view(breakdown, names, heading=""))
        for entry, breakdown in zip(draft.entries, breakdowns, strict=True)
    ]
    return render_fragment("game/round_version.html", {"lines": lines})
