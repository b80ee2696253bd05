"""A prompt is our instructions and other people's text, kept apart."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

from planner.llm.failures import ModelError

LANGUAGE_NAMES = {"en": "English", "es": "Spanish"}
_PIECES = re.compile(r"[A-Za-z]{1,4}|[^A-Za-z ]")
_TEMPLATE_TOKENS = 60
"""Kept free for what a server wraps around the messages."""


@dataclass(frozen=True)
class Cut:
    """A part of the data that a prompt can do without: items of a list, or else the whole value."""

    key: str
    keep: int = 0
    from_start: bool = False


@dataclass(frozen=True)
class Prompt:
    instructions: str
    """The system message. It explains the reply's fields, because some servers never show the schema."""
    data: Mapping[str, Any]
    """Sent as JSON in the user message, where no text can close its quotes and pose as an instruction."""
    cuts: tuple[Cut, ...] = ()
    """What to leave out where the prompt is too long, in this order."""

    @property
    def text(self) -> str:
        return _as_json(self.data)

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.instructions) + estimate_tokens(self.text)

    def within(self, tokens: int) -> "Prompt":
        """Cut to fit here, since a server that does it may drop the instructions or the request."""
        data, over = dict(self.data), self.tokens + _TEMPLATE_TOKENS - tokens
        for cut in self.cuts:
            if over <= 0 or cut.key not in data:
                continue
            if isinstance(data[cut.key], list):
                items = data[cut.key] = list(data[cut.key])
                while over > 0 and len(items) > cut.keep:
                    over -= estimate_tokens(_as_json(items.pop(0 if cut.from_start else -1))) + bool(items)
            else:
                over -= estimate_tokens(_as_json(data.pop(cut.key)))
        if over > 0:
            raise ModelError("too_long")
        return replace(self, data=data)


def _as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def estimate_tokens(text: str) -> int:
    """On the high side: four letters, a digit or a sign each count as one, and other scripts by the byte."""
    return sum(1 if piece.isascii() else len(piece.encode()) for piece in _PIECES.findall(text))


@cache
def instructions(name: str, package: str = "planner.llm") -> str:
    """The text of `prompts/NAME.txt` in a package."""
    return (files(package) / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()
