"""A prompt is our instructions and other people's text, kept apart."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

MOST_TOKENS = 4_000
"""Ollama cuts a longer prompt without saying so."""
LANGUAGE_NAMES = {"en": "English", "es": "Spanish"}
_PIECES = re.compile(r"[A-Za-z]{1,4}|[^A-Za-z ]")


@dataclass(frozen=True)
class Prompt:
    instructions: str
    """The system message. It explains the reply's fields, because some servers never show the schema."""
    data: Mapping[str, Any]
    """Sent as JSON in the user message, where no text can close its quotes and pose as an instruction."""

    @property
    def text(self) -> str:
        return json.dumps(self.data, ensure_ascii=False, separators=(",", ":"))

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.instructions) + estimate_tokens(self.text)


def estimate_tokens(text: str) -> int:
    """On the high side: four letters, a digit or a sign each count as one, and other scripts by the byte."""
    return sum(1 if piece.isascii() else len(piece.encode()) for piece in _PIECES.findall(text))


@cache
def instructions(name: str, package: str = "planner.llm") -> str:
    """The text of `prompts/NAME.txt` in a package."""
    return (files(package) / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()
