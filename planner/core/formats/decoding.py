"""Bytes as text, in whichever encoding a spreadsheet or an editor saved them."""

import codecs
import io
import re
from typing import IO

_CHUNK = 64 * 1024
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = ("cp1252", "mac_roman", "cp850")
# Detectors go wrong on a list with three accents, so the western encodings compete on what kitchens write.
_LIKELY = re.compile(r"[áéíóúñüäößçèêîûàâ]|\b[ÁÉÍÓÚÑÄÖÜ]|[¿¡½¼¾°º]|’(?=s\b)|(?<= )[–—](?= )|(?<=\d)–(?=\d)")
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19]")


def marked_encoding(head: bytes) -> str | None:
    """From a byte order mark, or from the zeros that UTF-16 puts beside every plain letter."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    for encoding, zeros, letters in (
        ("utf-16-le", head[1::2], head[::2]),
        ("utf-16-be", head[::2], head[1::2]),
    ):
        if zeros.count(0) > 0.8 * len(zeros) and not _BINARY.search(letters[:40]):
            return encoding
    return None


def is_text(head: bytes) -> bool:
    if head.startswith(b"%PDF"):
        return False
    return bool(marked_encoding(head)) or len(_BINARY.findall(head)) <= len(head) // 100


def text_of(file: IO[bytes]) -> io.TextIOWrapper:
    """Closing the text closes the file."""
    file.seek(0)
    encoding = marked_encoding(file.read(512)) or _unmarked_encoding(file)
    file.seek(0)
    return io.TextIOWrapper(file, encoding, errors="replace")


def _unmarked_encoding(file: IO[bytes]) -> str:
    file.seek(0)
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    sound, broken, sample = 0, 0, b""
    while chunk := file.read(_CHUNK):
        text = decoder.decode(chunk)
        faults = text.count("\ufffd")
        sound += len(text) - len(text.encode("ascii", "ignore")) - faults
        broken += faults
        if not chunk.isascii() and len(sample) < _CHUNK:
            sample += chunk
    broken += len(decoder.decode(b"", final=True))
    return "utf-8" if broken <= sound / 2 else _legacy_encoding(sample)


def _legacy_encoding(sample: bytes) -> str:
    if len(re.findall(rb"[\x80-\xff]{4}", sample)) > 3:  # Whole words of another alphabet
        from charset_normalizer import from_bytes

        if guess := from_bytes(sample).best():
            return guess.encoding
    return max(_WESTERN, key=lambda encoding: len(_LIKELY.findall(sample.decode(encoding, "replace"))))
