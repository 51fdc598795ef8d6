"""What an import did, and how an export's games differ from the stored ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from scorekeeper.formatting import format_list, format_number
from scorekeeper.transfer.comparison import GameDifference, GameOverview
from scorekeeper.transfer.importing import ImportResult
from scorekeeper.transfer.score_sheets.storage import SheetImport

MAX_SHOWN_DIFFERENCES = 20


@dataclass(frozen=True)
class VersionView:
    heading: str
    overview: GameOverview
    totals: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class DifferencesPage:
    games: tuple[tuple[VersionView, VersionView], ...]
    game_count: int
    content: str  # empty if the file must be chosen again
    checksum: str


def build_differences_page(
    differences: Sequence[GameDifference], content: str, checksum: str
) -> DifferencesPage:
    games = tuple(
        (
            _build_version(gettext("Here"), difference.stored),
            _build_version(gettext("In the file"), difference.incoming),
        )
        for difference in differences[:MAX_SHOWN_DIFFERENCES]
    )
    return DifferencesPage(games, len(differences), content, checksum)


def _build_version(heading: str, overview: GameOverview) -> VersionView:
    totals = tuple((format_list(side.names), format_number(side.total)) for side in overview.totals)
    return VersionView(heading, overview, totals)


def describe_overlapping_games(count: int) -> str:
    message = ngettext(
        "%(count)s game was already here in another form. Delete it to bring it in afresh.",
        "%(count)s games were already here in another form. Delete them to bring them in afresh.",
        count,
    )
    return message % {"count": count}


def describe_sheet_import(result: SheetImport) -> str:
    sentences = list(_describe_counts(result.added_count, result.known_count))
    if count := result.extended_count:
        message = ngettext(
            "%(count)s game has more rounds now, and replaces its earlier version.",
            "%(count)s games have more rounds now, and replace their earlier versions.",
            count,
        )
        sentences.append(message % {"count": count})
    if result.overlapping_count:
        sentences.append(describe_overlapping_games(result.overlapping_count))
    if names := result.new_names:
        message = ngettext("New player: %(names)s.", "New players: %(names)s.", len(names))
        sentences.append(message % {"names": format_list(names)})
    return " ".join(sentences)


def describe_export_import(result: ImportResult) -> str:
    sentences = list(_describe_counts(result.added_count, result.unchanged_count))
    if count := len(result.replaced):
        message = ngettext(
            "%(count)s game was replaced by the file's version.",
            "%(count)s games were replaced by the file's versions.",
            count,
        )
        sentences.append(message % {"count": count})
    if count := len(result.kept):
        message = ngettext(
            "%(count)s game differs from the file, and was kept as it is here.",
            "%(count)s games differ from the file, and were kept as they are here.",
            count,
        )
        sentences.append(message % {"count": count})
    if result.skipped_house_rules:
        message = gettext("The group has no room for these saved rules: %(names)s.")
        sentences.append(message % {"names": format_list(result.skipped_house_rules)})
    return " ".join(sentences)


def _describe_counts(added_count: int, known_count: int) -> Iterator[str]:
    message = ngettext("Brought in %(count)s game.", "Brought in %(count)s games.", added_count)
    yield message % {"count": added_count}
    if known_count:
        message = ngettext(
            "%(count)s game was already here, and left unchanged.",
            "%(count)s games were already here, and left unchanged.",
            known_count,
        )
        yield message % {"count": known_count}
