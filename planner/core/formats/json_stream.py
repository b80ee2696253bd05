"""Walks a JSON document one value at a time, so that a long list is never in memory whole."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from planner.core.errors import Refused, TooLarge
from planner.core.i18n import gettext as _

LARGEST_VALUE = 48 * 1024**2
"""In characters. Paprika keeps a recipe's photos inside it."""
_MOST_PARTS = 500_000
_CHUNK = 64 * 1024
# Also the fences and comments of JSON copied from a chat, and the mark with which DOS ends a file.
SPACE = r"(?:[\s\ufeff\x1a]|(?:```|//|#).*\n|```$)*+"
_SPACE = re.compile(SPACE)
_DECODER = json.JSONDecoder(strict=False)


class JsonStream:
    def __init__(self, text: IO[str]) -> None:
        self._text, self._buffer, self._at, self._lines_before = text, "", 0, 0
        self.characters_read = 0

    def peek(self) -> str:
        """The next character that is not a space; nothing at the end."""
        while True:
            self._at = _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._read_more():
                return self._buffer[self._at : self._at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or len(self._buffer) - error.pos < 16
                if not (cut_short and self._read_more()):
                    raise self._fault(error.pos) from None
            except (ValueError, RecursionError):
                raise self._fault(self._at) from None
            else:
                # A number may go on in the next chunk.
                if len(self._buffer) - end > 2 or not self._read_more():
                    self._at = end
                    return value

    def items(self) -> Iterator[Any]:
        for _item in self._entries("]"):
            yield self.value()

    def keys(self) -> Iterator[str]:
        """The caller reads each key's value before asking for the next."""
        for _member in self._entries("}"):
            key = self.value()
            if not isinstance(key, str) or self.peek() != ":":
                raise self._fault(self._at)
            self._at += 1
            yield key

    def _entries(self, closing: str) -> Iterator[None]:
        self._at += 1
        while self.peek() != closing:
            yield
            if self.peek() == ",":
                self._at += 1
            elif self.peek() != closing:
                raise self._fault(self._at)
        self._at += 1

    def _read_more(self) -> bool:
        pending = self._buffer[self._at :]
        if len(pending) > LARGEST_VALUE or sum(map(pending.count, ",[{")) > _MOST_PARTS:
            raise TooLarge(_("One entry of this file is too large to be a recipe."))
        chunk = self._text.read(max(_CHUNK, min(len(pending), 4 * 1024**2)))
        if chunk:
            self._lines_before += self._buffer.count("\n", 0, self._at)
            self._buffer, self._at = pending + chunk, 0
            self.characters_read += len(chunk)
        return bool(chunk)

    def _fault(self, at: int) -> Refused:
        line = self._lines_before + self._buffer.count("\n", 0, at) + 1
        return Refused(_("The JSON is damaged or cut short at line %(line)s.") % {"line": line}, "unreadable")
