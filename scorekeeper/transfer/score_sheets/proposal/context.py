"""The state that the stages of a proposal share."""

from dataclasses import dataclass, field

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets.grid import Cell
from scorekeeper.transfer.score_sheets.mapping import (
    Answer,
    BoundaryKind,
    Choices,
    Field,
    FieldRole,
    Question,
    RecordRole,
    Setting,
)


@dataclass
class ProposalContext:
    choices: Choices
    is_space_separated: bool = False
    ruled_rows: frozenset[int] = frozenset()
    questions: dict[tuple[Setting, str], Question] = field(default_factory=dict)
    has_assumed_rounds: bool = False

    def get_field_role(self, sheet_field: Field) -> FieldRole | None:
        """Returns the role that the user chose."""
        roles = self.choices.roles
        role = roles.get(sheet_field.reference) or roles.get(sheet_field.line)
        return FieldRole(role) if role and role in FieldRole else None

    def get_record_role(self, reference: str) -> RecordRole | None:
        """Returns the role that the user chose."""
        role = self.choices.roles.get(reference)
        return RecordRole(role) if role and role in RecordRole else None

    def ask(self, question: Question) -> None:
        self.questions.setdefault((question.setting, question.reference), question)

    def ask_role[R: (FieldRole, RecordRole)](self, message: str, cell: Cell, reference: str, *roles: R) -> R:
        """Adds a question about `cell`, and returns the first of `roles` as the provisional answer."""
        answers = tuple(Answer(role.value, str(role.label)) for role in roles)
        self.ask(Question(message % {"cell": cell.description}, Setting.ROLE, answers, reference))
        return roles[0]

    def resolve_split(self, message: str, cell: Cell, reference: str, *, provisional: bool = False) -> bool:
        """Returns whether the user chose a new game at `reference`. Asks if there is no such choice."""
        if reference in self.choices.splits:
            return self.choices.splits[reference]
        answers = (Answer("true", gettext("A new game")), Answer("false", gettext("The same game")))
        alternative = Setting.TARGET if reference in (BoundaryKind.WINS, BoundaryKind.DATES) else None
        self.ask(
            Question(message % {"cell": cell.description}, Setting.SPLIT, answers, reference, alternative)
        )
        return provisional
