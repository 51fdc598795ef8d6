"""The preview's list of the players that an import creates, or finds under another name."""

from dataclasses import dataclass

from scorekeeper import limits
from scorekeeper.forms.importing import encode_choice
from scorekeeper.models.names import get_name_key
from scorekeeper.transfer.score_sheets.mapping import FieldRole, Setting, SheetMapping
from scorekeeper.transfer.score_sheets.planning import ImportPlan

MAX_SHOWN_PLAYERS = 40


@dataclass(frozen=True)
class NewPlayerView:
    name: str
    exclusion_choice: str  # a value of the `choice` field, or empty if the player cannot be left out


@dataclass(frozen=True)
class PlayersView:
    new_players: tuple[NewPlayerView, ...]
    omitted_count: int
    renames: tuple[tuple[str, str], ...]  # the sheet's name and the group's


def build_players_view(mapping: SheetMapping, plan: ImportPlan) -> PlayersView:
    names: dict[str, str] = {}
    references: dict[str, list[str]] = {}
    for table in mapping.tables:
        fields = zip(table.table.fields, table.fields, strict=True)
        players = [(field, role.name) for field, role in fields if role.role == FieldRole.PLAYER]
        for field, name in players:
            key = get_name_key(name)
            names.setdefault(key, name)
            # A pivoted field has no role to choose.
            if field.role is None and len(players) > limits.MIN_PLAYERS:
                references.setdefault(key, []).append(field.reference)
    new_players = tuple(
        NewPlayerView(name, _encode_exclusion(references.get(get_name_key(name), [])))
        for name in plan.new_names[:MAX_SHOWN_PLAYERS]
    )
    renames = tuple((name, plan.renames[key]) for key, name in names.items() if key in plan.renames)
    return PlayersView(new_players, len(plan.new_names) - len(new_players), renames)


def _encode_exclusion(references: list[str]) -> str:
    return encode_choice(Setting.ROLE, ",".join(references), FieldRole.IGNORE) if references else ""
