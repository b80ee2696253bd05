"""A message cut into folded words, numbers and marks, each with its place in what was typed."""

import re
from typing import NamedTuple

from planner.core.text import fold

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_TOKEN = re.compile(
    rf"(?P<word>{_LETTERS}(?:['’‘`´]{_LETTERS})*)"
    r"|(?P<number>\d+(?:[.,]\d+)?)"
    r"|(?P<stop>[.!;\n…]+)|(?P<question>[?¿]+)|(?P<comma>[,()—]+)|(?P<colon>:)"
    r"|(?P<dash>[-–](?!>))|(?P<symbol>->|[^\s\"'’‘“”«»`´¡*_\ufe0f\u200b-\u200d\U0001f3fb-\U0001f3ff])"
)


class Token(NamedTuple):
    kind: str
    """word, number, stop, question, comma, colon, dash or symbol."""
    text: str
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    """ "Don't, 80kg" gives dont , 80 kg. Quotation marks and a hyphen between letters are dropped."""
    return [
        Token(match.lastgroup or "symbol", fold(match[0]), *match.span())
        for match in _TOKEN.finditer(text)
        if not (match.lastgroup == "dash" and is_hyphen(text, match.start()))
    ]


def is_hyphen(text: str, at: int) -> bool:
    return 0 < at < len(text) - 1 and text[at - 1].isalpha() and text[at + 1].isalpha()
