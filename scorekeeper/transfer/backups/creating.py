"""Creates a backup, unless that would destroy the only copy of some games."""

from pathlib import Path

from scorekeeper.config.data_directory import RESERVED_FILES, is_data_directory
from scorekeeper.db.schema import describe_database_location, get_sqlite_path
from scorekeeper.errors import ValidationError
from scorekeeper.models import Group
from scorekeeper.transfer.backups.files import GroupIdentity, inspect_backup, write_backup

SQLITE_MAGIC = b"SQLite format 3\0"
WRITE_VERSION_OFFSET = 18  # in the file's header
WAL_WRITE_VERSION = b"\x02"


def create_backup(target: Path) -> None:
    """Raises `ValidationError` unless `target` is new, empty or an earlier backup of this database."""
    rows = Group.objects.filter(staging_area=None).values_list("pk", "created_at")
    groups = {GroupIdentity(*row) for row in rows}
    if not groups:
        raise ValidationError(
            f"There are no games in {describe_database_location()}, so nothing was written to {target}. "
            "Check SCOREKEEPER_DATA and DATABASE_URL."
        )
    _validate_target(target, groups)
    write_backup(target.resolve())  # a symbolic link keeps pointing at the backup


def _validate_target(target: Path, groups: set[GroupIdentity]) -> None:
    path = target.resolve()
    if path.name in RESERVED_FILES and is_data_directory(path.parent):
        raise ValidationError(
            f"{target} is a live database or one of its files, in a data directory. Choose another file."
        )
    if not path.exists():
        return
    if not path.is_file():
        raise ValidationError(f"{target} is not a regular file. Give the name of a file.")
    if _is_live_database(path):
        raise ValidationError(f"{target} is a live database, not a backup. Choose another file.")
    if not path.stat().st_size:
        return
    contents = inspect_backup(path)
    if contents is None:
        raise ValidationError(f"{target} exists and is not a backup. Choose another file.")
    if contents.has_games and contents.groups.isdisjoint(groups):
        raise ValidationError(
            f"{target} holds games, and shares no group with {describe_database_location()}. "
            "Choose another file, or check SCOREKEEPER_DATA and DATABASE_URL."
        )


def _is_live_database(path: Path) -> bool:
    """A server puts its database in WAL mode, and a backup is never in it."""
    own_path = get_sqlite_path()
    if own_path and path.samefile(own_path):  # closing it below would release SQLite's POSIX locks
        return True
    with path.open("rb") as file:
        header = file.read(WRITE_VERSION_OFFSET + 1)
    return header.startswith(SQLITE_MAGIC) and header[WRITE_VERSION_OFFSET:] == WAL_WRITE_VERSION
