import io
import json

import pytest

from scorekeeper.errors import ValidationError
from scorekeeper.transfer.export_files import open_export_file
from scorekeeper.transfer.export_index import build_index
from scorekeeper.transfer.reading import read_export
from tests.game_driver import GameDriver
from tests.transfer.round_trip import export_document


@pytest.fixture
def text():
    document = export_document(GameDriver("Åsa", "Ben").play(85, 40).group)
    return "\r\n" + json.dumps(document, ensure_ascii=False, indent=2)


def read_names_and_scores(content, encoding="", max_part_bytes=None):
    with open_export_file(io.BytesIO(content), encoding, max_part_bytes) as export_file:
        export = read_export(export_file)
        return {player.name for player in export.header.players}, export.games[0].decode().rounds[0].scores


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_unicode_encoding_is_detected(text, encoding):
    assert read_names_and_scores(text.encode(encoding)) == ({"Åsa", "Ben"}, [85, 40])


def test_a_named_encoding_is_used(text):
    assert read_names_and_scores(text.encode("gb18030"), "gb18030") == ({"Åsa", "Ben"}, [85, 40])


@pytest.mark.parametrize(
    ("content", "encoding"), [(b"", ""), (b"Ann,Ben\n1,2", ""), (b'{"\xc5sa": 1}', ""), (b"{}", "unknown")]
)
def test_any_other_file_is_left_rewound(content, encoding):
    source = io.BytesIO(content)
    with open_export_file(source, encoding) as export_file:
        assert (export_file, source.read()) == (None, content)


def test_a_large_file_is_read_from_disk(text, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    assert read_names_and_scores(text.encode("utf-16")) == ({"Åsa", "Ben"}, [85, 40])


def test_a_large_truncated_file_is_refused_with_its_reason(text, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    with pytest.raises(ValidationError, match=r"^That export can't be read: Input data was truncated\.$"):
        read_names_and_scores(text.encode()[:-10])


def test_a_game_over_the_part_limit_is_refused(text):
    with pytest.raises(ValidationError, match="too large for this page"):
        read_names_and_scores(text.encode(), max_part_bytes=1000)


def test_the_index_locates_games_whose_bytes_also_occur_elsewhere():
    content = b'{"players": [{"a": "]"}], "games": [{"a": "]"} ,\n[{}], {}], "name": "last"}'
    index = json.loads(build_index(content))
    assert [content[offset:][:size] for offset, size in index.pop("games")] == [b'{"a": "]"}', b"[{}]", b"{}"]
    assert index == {"players": [{"a": "]"}], "name": "last"}
