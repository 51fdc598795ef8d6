import io
import re
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, override
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.utils import timezone

from scorekeeper.errors import ConfirmationRequiredError, ValidationError
from scorekeeper.forms.importing import ImportOptionsForm
from scorekeeper.management import base
from scorekeeper.management.import_flags import add_import_arguments, describe_differences, describe_question
from scorekeeper.management.progress import show_progress
from scorekeeper.models import Group
from scorekeeper.models.links import PATTERN
from scorekeeper.presenters.import_results import describe_export_import, describe_sheet_import
from scorekeeper.selectors.imports import list_recent_imports
from scorekeeper.services.imports import undo_import
from scorekeeper.transfer.comparison import build_overview, find_differences
from scorekeeper.transfer.export_files import is_export, open_export_file
from scorekeeper.transfer.importing import find_group_with_games, import_games
from scorekeeper.transfer.reading import Export, read_export
from scorekeeper.transfer.score_sheets.analysis import (
    Source,
    analyze_sheet,
    get_certain_error,
    list_player_names,
    list_remarks,
    list_unknown_references,
    load_source,
)
from scorekeeper.transfer.score_sheets.application import SheetGame
from scorekeeper.transfer.score_sheets.identity import identify_games
from scorekeeper.transfer.score_sheets.mapping import Choices
from scorekeeper.transfer.score_sheets.storage import find_group_with_sheet, import_sheet

MAX_LISTED_QUESTIONS = 10


class Command(base.Command):
    help = "Brings in a score sheet or an exported group: all or nothing."

    @override
    def add_arguments(self, parser: ArgumentParser) -> None:
        add_import_arguments(parser)

    @override
    def get_database_access(self, options: dict[str, Any]) -> base.DatabaseAccess:
        if options["dry_run"]:
            return base.DatabaseAccess.NONE
        return base.DatabaseAccess.EXISTING if options["undo"] else base.DatabaseAccess.CREATE

    @override
    def handle(self, file: Path | None, **options: Any) -> None:
        if options["undo"]:
            if file or options["dry_run"]:
                raise ValidationError("--undo takes neither FILE nor --dry-run.")
            self._undo_latest_import(options["group"], force=options["force"])
            return
        if file is None:
            raise ValidationError("Give the FILE to import, or --undo.")
        with file.open("rb") as stream:
            seekable_stream = stream if stream.seekable() else io.BytesIO(stream.read())  # FILE may be a pipe
            with open_export_file(seekable_stream, options["encoding"]) as export_file:
                if export_file:
                    self._import_export(read_export(export_file), options)
                    return
            source = load_source(seekable_stream.read(), options["encoding"])
        if is_export(source.text):
            self._import_export(read_export(source.text), options)
        else:
            with timezone.override(options["time_zone"] or _get_system_time_zone()):
                self._import_sheet(source, options)

    def _import_export(self, export: Export, options: dict[str, Any]) -> None:
        if options["dry_run"]:
            self._print_totals(_iterate_export_totals(export))
            return
        group = _find_group(options["group"]) or find_group_with_games(export, Group.objects.active())
        differences = find_differences(export=export, group=group) if group else []
        if differences and options["replace"] is None:
            raise ValidationError(describe_differences(differences))
        replace_uids = [difference.uid for difference in differences if options["replace"]]
        with show_progress(self.stderr) as progress:
            result = import_games(export=export, group=group, replace_uids=replace_uids, progress=progress)
        self.stdout.write(f"{describe_export_import(result)}\n{base.build_group_url(result.group)}")

    def _import_sheet(self, source: Source, options: dict[str, Any]) -> None:
        form = ImportOptionsForm(options)
        if not form.is_valid():
            raise ValidationError(" ".join(form.list_errors()))
        if options["no_target"] and options["target"]:
            raise ValidationError("Give either --target or --no-target.")
        choices = form.get_choices()
        games = self._read_games(source, choices, options["worksheet"])
        if options["dry_run"]:
            distinct_games = (identified.game for identified in identify_games(games))
            self._print_totals(zip(game.names, game.totals, strict=True) for game in distinct_games)
            return
        group = _find_group(options["group"]) or find_group_with_sheet(games, Group.objects.active())
        with show_progress(self.stderr) as progress:
            result = import_sheet(
                games=games,
                group=group or _get_only_group(),
                target=choices.target,
                over=options["over"],
                progress=progress,
            )
        self.stdout.write(f"{describe_sheet_import(result)}\n{base.build_group_url(result.group)}")

    def _read_games(self, source: Source, choices: Choices, worksheet_name: str) -> Sequence[SheetGame]:
        analysis = analyze_sheet(source, choices, worksheet_name)
        names = list_player_names(analysis)
        if source.legacy_encoding and names:
            self._print_remark(
                f"Read as {source.legacy_encoding}, the names are: {', '.join(names)}. If they are garbled, "
                "remove this import with --undo, and repeat it with --encoding."
            )
        if unknown_references := list_unknown_references(analysis, choices):
            raise ValidationError(
                f"The sheet has no such column, heading or row: {', '.join(unknown_references)}."
            )
        if analysis.result is None or analysis.questions:
            lines = [
                *map(describe_question, analysis.questions[:MAX_LISTED_QUESTIONS]),
                get_certain_error(analysis),
            ]
            raise ValidationError("\n".join(filter(None, lines)))
        for remark in list_remarks(analysis.result, choices):
            self._print_remark(remark)
        return analysis.result.games

    def _undo_latest_import(self, link: str | None, *, force: bool) -> None:
        group = _find_group(link) or _get_only_group()
        if group is None:
            raise ValidationError("Name the group with --group LINK. `scorekeeper groups` lists them.")
        imports = list_recent_imports(group)
        if not imports:
            raise ValidationError("That group has no import to undo.")
        try:
            undone = undo_import(group=group, batch_id=imports[0].batch_id, confirmed=force)
        except ConfirmationRequiredError as error:
            raise ValidationError(f"{error} Add --force to undo it anyway.") from None
        self.stdout.write(
            f"Undid the import. Games removed: {undone.game_count}. Players removed: {undone.player_count}."
        )

    def _print_totals(self, games: Iterable[Iterable[tuple[str, int]]]) -> None:
        paragraphs = ("\n".join(f"{name}: {total}" for name, total in game) for game in games)
        self.stdout.write("\n\n".join(paragraphs))

    def _print_remark(self, remark: str) -> None:
        self.stderr.write(remark, style_func=str)


def _find_group(url: str | None) -> Group | None:
    if not url:
        return None
    group = Group.objects.active().filter(link__in=re.findall(PATTERN, url)).first()
    if group is None:
        raise ValidationError("No group has that link. `scorekeeper groups` lists them.")
    return group


def _get_only_group() -> Group | None:
    groups = list(Group.objects.active()[:2])
    return groups[0] if len(groups) == 1 else None


def _get_system_time_zone() -> ZoneInfo | None:
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(settings.SYSTEM_TIME_ZONE)
    return None


def _iterate_export_totals(export: Export) -> Iterator[list[tuple[str, int]]]:
    names = {player.uid: player.name for player in export.header.players}
    for exported_game in export.games:
        game = exported_game.decode()
        sides = build_overview(game, names).totals
        yield [(names[seat.player], sides[seat.side].total) for seat in game.seats]
