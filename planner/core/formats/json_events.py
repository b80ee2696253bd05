"""A JSON document as ijson's events, so that a long list is never in memory whole."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any

import ijson

from planner.core.errors import Refused, TooLarge
from planner.core.i18n import gettext as _

LARGEST_VALUE = 48 * 1024**2
"""In characters. Paprika keeps a recipe's photos inside it."""
_MOST_PARTS = 500_000
_DEEPEST = 100
_CHUNK = 1024**2
# The fences and comments of JSON copied from a chat
_ASIDE = re.compile(r"\s*(?:```|//|#)")
# JavaScript writes one where it cuts an emoji in two.
_HALF_CHARACTER = re.compile(r"(?<!\\)\\ud[89ab]\w\w(?!\\ud[c-f])", re.IGNORECASE)
Event = tuple[str, Any]


class JsonEvents:
    """Iterating gives the first event of each value. The caller then reads the rest of that value."""

    def __init__(self, text: IO[str]) -> None:
        self.characters_read, self._line = 0, 1
        self._events = self._parse(text)

    def __iter__(self) -> Iterator[Event]:
        for event in self._events:
            if event[0] in ("end_array", "end_map"):
                return
            yield event

    def items(self) -> Iterator[Any]:
        """Of the list that has just started."""
        return map(self.value, self)

    def members(self) -> Iterator[tuple[str, Event]]:
        """Of the object that has just started: each key, and the first event of its value."""
        for _kind, key in self:
            yield key, next(self._events)

    def value(self, first: Event) -> Any:
        builder, depth, started = ijson.ObjectBuilder(), 0, self.characters_read
        kind, content = first
        for _part in range(_MOST_PARTS):
            builder.event(kind, float(content) if isinstance(content, Decimal) else content)
            depth += kind.startswith("start") - kind.startswith("end")
            if not depth:
                return builder.value
            if depth > _DEEPEST:
                raise self._damaged()
            if self.characters_read - started > LARGEST_VALUE:
                break
            kind, content = next(self._events)
        raise _too_large()

    def _parse(self, text: IO[str]) -> Iterator[Event]:
        """A line at a time, since ijson does not say where a fault is."""
        events, pending, starts_line = ijson.sendable_list(), 0, True
        parser = ijson.basic_parse_coro(events, multiple_values=True, allow_comments=True)
        while True:
            line = text.readline(_CHUNK)
            self.characters_read += len(line)
            try:
                if not line:
                    parser.close()
                elif not (starts_line and _ASIDE.match(line)):
                    parser.send(_HALF_CHARACTER.sub("", line).strip("\ufeff\x1a").encode() or b" ")
            except (ijson.JSONError, ValueError, ArithmeticError):
                raise self._damaged() from None
            pending = 0 if events else pending + len(line.strip())
            if pending > LARGEST_VALUE:
                raise _too_large()
            yield from events
            if not line:
                return
            events.clear()
            starts_line = line.endswith("\n")
            self._line += starts_line

    def _damaged(self) -> Refused:
        message = _("The JSON is damaged or cut short at line %(line)s.") % {"line": self._line}
        return Refused(message, "unreadable")


def _too_large() -> TooLarge:
    return TooLarge(_("One entry of this file is too large to be a recipe."))
