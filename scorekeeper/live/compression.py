"""gzip output from independently compressed parts, so that a response and all streams share one state."""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
LAST_BLOCK = b"\x03\0"


@lru_cache(maxsize=64)
def _deflate_part(part: bytes) -> bytes:
    """Returns deflate blocks without back-references to earlier parts, so they fit any gzip stream."""
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return compressor.compress(part) + compressor.flush(zlib.Z_SYNC_FLUSH)


class GzipEncoder:
    """Keeps only a checksum between calls. A zlib compressor for each client would take 256 kB."""

    def __init__(self) -> None:
        self._header, self._checksum, self._size = GZIP_HEADER, 0, 0

    def encode_parts(self, parts: Sequence[bytes], *, is_last: bool = False) -> bytes:
        output, self._header = [self._header], b""
        for part in parts:
            self._checksum = zlib.crc32(part, self._checksum)
            self._size += len(part)
            output.append(_deflate_part(part))
        if is_last:
            output += [LAST_BLOCK, struct.pack("<II", self._checksum, self._size % 2**32)]
        return b"".join(output)
