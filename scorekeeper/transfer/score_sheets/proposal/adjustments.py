"""Asks about penalties and bonuses beside the scores, which the scores may or may not include."""

from collections.abc import Iterable

from django.utils.translation import gettext

from scorekeeper.transfer.score_sheets import keywords
from scorekeeper.transfer.score_sheets.mapping import Field, FieldRole
from scorekeeper.transfer.score_sheets.proposal.context import ProposalContext


def is_unverified_adjustment(keyword: str, other_keywords: Iterable[str]) -> bool:
    """Whether `keyword` heads penalties or bonuses, and no other field shows that the scores include them."""
    has_evidence = any(keywords.MELD.fullmatch(k) or keywords.TOTAL.fullmatch(k) for k in other_keywords)
    return bool(keywords.ADJUSTMENT.fullmatch(keyword)) and not has_evidence


def ask_about_adjustment(field: Field, context: ProposalContext) -> None:
    message = gettext(
        "Do the scores already include the numbers under cell %(cell)s? "
        "If they do, leave those out. If not, correct the scores."
    )
    context.ask_role(message, field.subheading or field.heading, field.reference, FieldRole.IGNORE)
