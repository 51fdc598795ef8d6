"""The last saved round, which a client may edit offline."""

from scorekeeper.selectors.drafts import Draft, load_entries
from scorekeeper.selectors.score_sheet import SheetTotals


def load_editable_round(sheet: SheetTotals) -> Draft | None:
    """Returns None if there is no saved round, or if the game's current rules would misread its entries."""
    if sheet.last_round is None:
        return None
    (draft,) = load_entries(sheet.game, sheet.seats, [sheet.last_round])
    points_apart = {entry.points_apart for entry in draft.entries if entry.by_points}
    return (
        draft if draft.rules == sheet.rules and points_apart <= {sheet.rules.needs_separate_points} else None
    )
