"""Locates the games in an export's JSON, so that they can be read one at a time.

A large file is indexed in a child process, because msgspec holds the GIL and maps every page while it scans.
The child has the file as its standard input, and writes the index to standard output or the reason
for its failure to standard error.
"""

import mmap
import sys
from collections.abc import Iterator

import msgspec

from scorekeeper.transfer.child_processes import limit_memory


def build_index(content: bytes | mmap.mmap) -> bytes:
    """Returns the JSON object `content`, with `[offset, size]` in place of each element of `games`."""
    fields = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    if "games" in fields and memoryview(fields["games"])[0] == ord("["):
        games = msgspec.json.decode(fields["games"], type=list[msgspec.Raw])
        fields["games"] = msgspec.Raw(msgspec.json.encode(list(_find_ranges(content, games))))
    return msgspec.json.encode(fields)


def _find_ranges(content: bytes | mmap.mmap, games: list[msgspec.Raw]) -> Iterator[tuple[int, int]]:
    """`Raw` does not expose its offset. Any occurrence of the same bytes serves as well."""
    end = 0
    for game in games:
        offset = content.find(game, end)
        yield offset, len(game)
        end = offset + len(game)


def main() -> None:
    limit_memory()
    try:
        content = mmap.mmap(sys.stdin.fileno(), 0, access=mmap.ACCESS_READ)
        sys.stdout.buffer.write(build_index(content))
    except (msgspec.MsgspecError, RecursionError, MemoryError, OSError) as error:
        sys.exit(str(error) or type(error).__name__)


if __name__ == "__main__":
    main()
