"""The view model of the Settings page."""

from dataclasses import dataclass, field
from secrets import token_hex

from scorekeeper import limits
from scorekeeper.models import Group, HouseRules
from scorekeeper.presenters.sharing import SharedLink
from scorekeeper.selectors.players import RosterEntry

# In a longer roster, a player's forms are loaded when their row is tapped.
MAX_EXPANDABLE_PLAYERS = 40


@dataclass(frozen=True)
class SettingsPage:
    group: Group
    group_link: SharedLink
    roster: list[RosterEntry]
    house_rules: list[HouseRules]
    expanded_player_id: int | None  # the player that the request acted on
    is_link_shown: bool
    days_to_restore: int = limits.DAYS_TO_RESTORE
    # Unique to each rendering: htmx inserts before it removes, and a browser closes an inserted <details>
    # whose name an open one already has.
    accordion_name: str = field(default_factory=lambda: token_hex(4))

    @property
    def is_roster_long(self) -> bool:
        return len(self.roster) > MAX_EXPANDABLE_PLAYERS
