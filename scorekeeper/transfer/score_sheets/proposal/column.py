"""A field together with its data, while its role is being decided."""

from dataclasses import dataclass
from functools import cached_property

from scorekeeper.transfer.score_sheets.grid import Cell
from scorekeeper.transfer.score_sheets.mapping import Field, FieldRole
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext


@dataclass
class Column:
    field: Field
    cells: list[Cell]  # without blank cells and summary rows
    values: list[int | None]  # of the first rounds, aligned with the other columns
    name: str
    qualifier: str
    role: FieldRole = FieldRole.PLAYER
    is_settled: bool = False
    owner_index: int | None = None

    @cached_property
    def ordinals(self) -> list[int]:
        return [cell.ordinal for cell in self.cells if cell.ordinal is not None]

    def ask_role(self, context: ProposalContext, message: str, *roles: FieldRole) -> FieldRole:
        heading = self.field.subheading or self.field.heading
        cell = heading if heading.text or not self.cells else self.cells[0]
        return context.ask_role(message, cell, self.field.reference, *roles)
