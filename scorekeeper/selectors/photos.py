"""What the game knows about the round that a photo is for."""

from scorekeeper.models import Entry, Game
from scorekeeper.models.notation import parse_card_codes
from scorekeeper.operations import EntryContent
from scorekeeper.recognition.context import EnteredCards, GameContext
from scorekeeper.selectors.drafts import Draft
from scorekeeper.selectors.game_state import load_game_state


def load_proposed_entry(
    game: Game, *, round_id: int, seat_id: int, content: EntryContent
) -> tuple[Draft, Entry] | None:
    """Returns the draft and an unsaved entry with `content`, or None if that seat has no unsaved entry."""
    draft = load_game_state(game, [round_id]).find_unsaved_draft(round_id)
    entry = draft.find_entry(seat_id) if draft else None
    return (draft, entry.copy_with(content)) if draft and entry else None


def build_game_context(draft: Draft, entry: Entry) -> GameContext:
    others = [other for other in draft.entries if other.seat_id != entry.seat_id]
    return GameContext(
        rules=draft.rules,
        player_count=len(draft.entries),
        others=[_parse_entered_cards(other) for other in others if not other.by_points],
        earlier=_parse_entered_cards(entry),
        are_others_complete=all(draft.is_finished(other) and not other.by_points for other in others),
    )


def _parse_entered_cards(entry: Entry) -> EnteredCards:
    return EnteredCards(parse_card_codes(entry.table), parse_card_codes(entry.hand))
