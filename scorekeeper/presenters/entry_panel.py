"""What the pad shows beside the deck for one entry."""

from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

import rummy
from scorekeeper.formatting import format_card, isolate_text
from scorekeeper.models import Entry, notices
from scorekeeper.models.breakdown import Breakdown
from scorekeeper.operations import Zone
from scorekeeper.presenters.breakdown import build_breakdown_view
from scorekeeper.selectors.drafts import Draft


@dataclass(frozen=True)
class Prompt:
    """Why a finished entry needs its player again, and the zone of the pad that it concerns."""

    text: str
    zone: Zone = "table"


@dataclass(frozen=True)
class _Panel:
    names: tuple[str, ...]  # only a lay-off shows one
    breakdown: Breakdown
    by_points: bool
    note: str
    alerts: tuple[str, ...]
    is_forgiven: bool
    is_out: bool


def build_prompt(draft: Draft, entry: Entry) -> Prompt | None:
    values = {"name": isolate_text(entry.seat)}
    if entry.done and draft.has_outdated_points(entry):
        return Prompt(_("The rules changed. Check %(name)s's points.") % values)
    if entry.done and draft.is_hand_missing(entry):
        return Prompt(_("What is left in %(name)s's hand?") % values, "hand")
    match entry.get_notice():
        case notices.CardReleased(card=code, from_hand=from_hand, owner=owner_id):
            values["card"] = format_card(rummy.Card.from_code(code))
            message = _("%(name)s had one %(card)s too many. Which card is it instead?")
            if owner := draft.find_entry(owner_id):
                values["owner"] = isolate_text(owner.seat)
                message = _("The %(card)s is %(owner)s's. Which card does %(name)s have instead?")
            return Prompt(message % values, "hand" if from_hand else "table")
        case notices.TextUnread(text=text):
            return Prompt(
                _("Couldn't use “%(text)s” for %(name)s.") % (values | {"text": isolate_text(text)})
            )
        case notices.AllAtOnceEnabled():
            return Prompt(_("The rules changed. Did %(name)s go out all at once?") % values)
        case notices.OutWithCards():
            return Prompt(_("%(name)s went out, but has cards in hand. Which is right?") % values, "hand")
        case notices.PointsUnread():
            return Prompt(_("Check %(name)s's points.") % values)
        case notices.StoredSentence(text=text):
            return Prompt(text)
        case None:
            return None


def render_panel(draft: Draft, entry: Entry, breakdown: Breakdown, alerts: tuple[str, ...]) -> str:
    has_lay_off = any(row.opener is not None for row in breakdown.rows)
    panel = _Panel(
        names=tuple(str(other.seat) for other in draft.entries) if has_lay_off else (),
        breakdown=breakdown,
        by_points=entry.by_points,
        note=entry.note,
        alerts=alerts,
        is_forgiven=draft.is_hand_forgiven(entry),
        is_out=entry.is_out,
    )
    return _render_cached(panel, get_language())


@lru_cache(maxsize=2048)
def _render_cached(panel: _Panel, language: str | None) -> str:
    """An operation changes one or two panels, so the others come from this cache. `language` is its key."""
    heading = "" if panel.by_points else _("Melded")
    breakdown = build_breakdown_view(
        panel.breakdown, panel.names, heading=heading, loose_remark=_("no meld yet"), note=panel.note
    )
    return render_fragment("game/panel.html", {"panel": panel, "breakdown": breakdown})


def render_fragment(template_name: str, context: dict[str, object]) -> str:
    return " ".join(render_to_string(template_name, context).split())
