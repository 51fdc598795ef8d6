import gzip
import json
import zlib

import pytest

from scorekeeper.live.compression import GzipEncoder
from tests.game_driver import GameDriver


def test_each_chunk_decompresses_at_once_and_all_form_one_gzip_file():
    encoder, decompressor = GzipEncoder(), zlib.decompressobj(16 + zlib.MAX_WBITS)
    part_lists = [[b"data: ", "♥".encode() * 50, b"\n\n"], [b"", b"data: ", b"data: "]]
    chunks = [encoder.encode_parts(parts) for parts in part_lists]
    expected = [b"".join(parts) for parts in part_lists]
    assert [decompressor.decompress(chunk) for chunk in chunks] == expected
    assert gzip.decompress(b"".join(chunks) + encoder.encode_parts([], is_last=True)) == b"".join(expected)


@pytest.mark.django_db
def test_response_to_operations_is_compressed_only_if_accepted(client):
    path, body = GameDriver().url("operations"), {"client": "host", "operations": []}
    plain, compressed = (
        client.post(path, body, "application/json", headers={"accept-encoding": encoding})
        for encoding in ("identity", "br, gzip")
    )
    assert (plain.get("Content-Encoding"), compressed["Content-Encoding"]) == (None, "gzip")
    assert json.loads(gzip.decompress(compressed.content)) == plain.json()
    assert plain.json().keys() == {"outcomes", "state"}
