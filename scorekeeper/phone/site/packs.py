"""Packs: the large files that a phone downloads, compressed with xz and cut into pieces."""

import hashlib
import lzma
from typing import NamedTuple

from scorekeeper.phone.site.contents import Files

_PIECE = 256 * 1024
# Nothing here is aligned to words, which is what `pb` is for.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}]


class Pack(NamedTuple):
    # Of the content, before it was compressed.
    digest: str
    compressed: bytes

    @property
    def pieces(self) -> Files:
        starts = range(0, len(self.compressed), _PIECE)
        cut = (self.compressed[start : start + _PIECE] for start in starts)
        return {f"pieces/{digest(piece)}.bin": piece for piece in cut}


def pack(content: bytes) -> Pack:
    return Pack(digest(content), lzma.compress(content, check=lzma.CHECK_CRC32, filters=_FILTERS))


def digest(*contents: bytes) -> str:
    digests = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(digests).hexdigest()[:16]
