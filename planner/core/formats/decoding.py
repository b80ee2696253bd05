"""Bytes as text."""

import io
from typing import IO

_SAMPLE_BYTES = 4 * 1024**2
# These codecs take the byte order mark off.
_MARKED = {"utf-8": "utf-8-sig", "utf-16": "utf-16", "utf-32": "utf-32"}


def text_of(file: IO[bytes]) -> io.TextIOWrapper:
    """Closing the text closes the file."""
    from bs4 import UnicodeDammit  # Slow to load

    file.seek(0)
    sample = file.read(_SAMPLE_BYTES)
    while len(sample) > _SAMPLE_BYTES - 64 and not sample[-2:].isascii():  # End it between characters.
        sample = sample[:-4]
    encoding = UnicodeDammit(sample, user_encodings=["utf-8", "windows-1252"]).original_encoding or "utf-8"
    file.seek(0)
    return io.TextIOWrapper(file, _MARKED.get(encoding[:6], encoding))
