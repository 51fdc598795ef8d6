"""The state that clients receive. It holds no link, so all of a game's clients can share one copy.

static/js/game/types.js declares the same fields.
"""

from msgspec.structs import replace

import rummy
from scorekeeper.formatting import format_signed
from scorekeeper.models import Entry
from scorekeeper.models.breakdown import Breakdown, build_breakdown
from scorekeeper.operations import EntryContent, Value, Zone
from scorekeeper.presenters.conflicts import list_conflict_views, score_version
from scorekeeper.presenters.entry_panel import build_prompt, render_fragment, render_panel
from scorekeeper.presenters.review import build_review_view, get_total_before
from scorekeeper.presenters.review_issues import list_surplus_issues
from scorekeeper.selectors.drafts import Draft
from scorekeeper.selectors.game_state import GameState


class SeatState(Value, frozen=True):
    id: int
    name: str
    colour: int
    emoji: str
    client: str
    left: bool
    total: int  # of its side


class VersionState(Value, frozen=True):
    version: str
    author: str
    content: EntryContent
    score: str
    points: int  # `score` as a number
    panel: str  # HTML


class EntryState(Value, frozen=True):
    seat: int
    current: VersionState
    alternatives: list[VersionState]
    forgiven: bool
    prompt: str
    prompt_zone: Zone
    total_before: int | None  # None for a partner, whose score is only a part of the team's


class DraftState(Value, frozen=True):
    id: int
    number: int
    correcting: bool
    decks: int
    jokers: int
    points_apart: bool
    all_at_once: bool
    entries: list[EntryState]
    digest: str
    asked_seat: int | None
    blocker_count: int
    review: str  # HTML


class CorrectionState(Value, frozen=True):
    id: int
    number: int


class WatchState(Value, frozen=True):
    revision: int
    sheet_revision: int


class PlayState(WatchState, frozen=True):
    seats: list[SeatState]
    drafts: list[DraftState]  # the open round, and the correction that this client asked for
    corrections: list[CorrectionState]  # those that have been modified
    alerts: str  # HTML, above the scoreboard


def build_play_state(state: GameState, correction_id: int | None = None) -> PlayState:
    game = state.game
    drafts = [_build_draft_state(state.current_draft)] if state.current_draft else []
    drafts += [_build_draft_state(draft) for draft in state.corrections if draft.round.pk == correction_id]
    corrections = [CorrectionState(pk, number) for pk, number in state.modified_corrections.items()]
    seats = [
        SeatState(seat.pk, str(seat), seat.colour, seat.emoji, seat.client_id, seat.left, seat.total)
        for seat in state.seats
    ]
    return PlayState(game.revision, game.sheet_revision, seats, drafts, corrections, _render_alerts(state))


def _render_alerts(state: GameState) -> str:
    conflicts = [view for draft in state.disputed_drafts for view in list_conflict_views(draft)]
    uncounted_rounds = state.open_drafts[:1] if state.game.finished_at else []
    uncounted_numbers = [
        draft.round.number for draft in uncounted_rounds if not all(entry.blank for entry in draft.entries)
    ]
    if not conflicts and not uncounted_numbers:
        return ""
    context = {"conflicts": conflicts, "uncounted_numbers": uncounted_numbers, "game": state.game}
    return render_fragment("game/alerts.html", context)


def _build_draft_state(draft: Draft) -> DraftState:
    surplus_issues = list_surplus_issues(draft)
    review = build_review_view(draft, surplus_issues)
    reading, library_entries = draft.arrange(), draft.library_entries
    entries = {}
    for index, entry in enumerate(draft.entries):
        alerts = tuple(issue.title for issue in surplus_issues if any(e is entry for e in issue.entries))
        breakdown = build_breakdown(reading, index, library_entries[index])
        entries[entry.seat_id] = _build_entry_state(draft, entry, breakdown, alerts)
    has_review = draft.complete or review.blocker_count
    return DraftState(
        id=draft.round.pk,
        number=draft.round.number,
        correcting=draft.correcting,
        decks=draft.count_copies(rummy.DECK[0]),
        jokers=draft.rules.jokers,
        points_apart=draft.rules.needs_separate_points,
        all_at_once=draft.rules.all_at_once_doubles,
        entries=[entries[entry.seat_id] for entry in draft.clockwise],
        digest=draft.digest,
        asked_seat=review.question.seat_id if review.question else None,
        blocker_count=review.blocker_count,
        review=render_fragment("game/review.html", {"review": review}) if has_review else "",
    )


def _build_entry_state(
    draft: Draft, entry: Entry, breakdown: Breakdown, alerts: tuple[str, ...]
) -> EntryState:
    alternatives = []
    for alternative in draft.list_alternatives(entry):
        version = entry.copy_with(alternative.get_content())
        version.version, version.author = alternative.version, alternative.author
        alternatives.append(_build_version_state(draft, version, score_version(draft, version), ()))
    prompt = build_prompt(draft, entry)
    return EntryState(
        seat=entry.seat_id,
        current=_build_version_state(draft, entry, breakdown, alerts),
        alternatives=alternatives,
        forgiven=draft.is_hand_forgiven(entry),
        prompt=prompt.text if prompt else "",
        prompt_zone=prompt.zone if prompt else "table",
        total_before=None if draft.rules.teams else get_total_before(draft, entry.seat),
    )


def _build_version_state(
    draft: Draft, entry: Entry, breakdown: Breakdown, alerts: tuple[str, ...]
) -> VersionState:
    return VersionState(
        version=entry.version,
        author=entry.author,
        content=replace(entry.get_content(), done=draft.is_finished(entry)),
        score="" if entry.blank else format_signed(breakdown.total),
        points=breakdown.total,
        panel=render_panel(draft, entry, breakdown, alerts),
    )
