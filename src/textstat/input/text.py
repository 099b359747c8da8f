"""Bytes to text."""

import io
import itertools
from collections.abc import Iterator

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]


def decode(raw: bytes) -> str:
    """Decode a file as Excel or an editor saves it, in English or in Chinese."""
    import chardet

    telling = b"".join(itertools.islice(_telling_lines(raw), 500))
    return raw.decode(chardet.detect(telling, include_encodings=ENCODINGS)["encoding"] or "utf-8")


def _telling_lines(raw: bytes) -> Iterator[bytes]:
    """Lines of plain ASCII are alike in every encoding, and would drown the few that are not."""
    file = io.BytesIO(raw)
    while block := file.read(65_536) + file.readline():
        if not block.isascii():
            yield from itertools.filterfalse(bytes.isascii, io.BytesIO(block))
