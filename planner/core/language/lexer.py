"""Vocabulary tables, and the scanner that turns a message into tokens and then into their terms.

A file in `planner/data/words/` lists phrases, separated by commas or line breaks, under what they mean:

    away = "away, out of town, de viaje"            # kind "away", with no value

    [meal]
    dinner = "dinner/supper, evening meal, la? cena"  # kind "meal", value "dinner"

Within a phrase, `a/b` is either word and `a?` or `a/b?` may be left out. Case, accents and apostrophes do
not count. The longest phrase wins; between equal ones, the later file and the later line. A phrase under
`[several]` says several things at once: `"in_days:0 meal:dinner" = "tonight"`.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from itertools import pairwise, product
from typing import Any, NamedTuple

from planner.core.language.kinds import Kind
from planner.core.language.typos import Speller
from planner.core.text import fold

Meaning = tuple[str, str]
"""A kind and a value."""
_RUN_TOGETHER = {("want", "to"): "wanna", ("going", "to"): "gonna", ("give", "me"): "gimme"}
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


class Term(NamedTuple):
    """A phrase of the vocabulary, or else one token with the token's kind: "word" is an unknown word."""

    kind: str
    value: str
    """From the table. For a number, its digits with a decimal point; for other tokens, their folded text."""
    start: int
    end: int
    """`text[start:end]` is what was typed."""


class Phrases:
    def __init__(self, meanings: Mapping[tuple[str, ...], Meaning]) -> None:
        self._meanings = meanings
        self._openings = {phrase[:size] for phrase in meanings for size in range(1, len(phrase) + 1)}
        self.words = frozenset(word for phrase in meanings for word in phrase)
        # A number is never guessed: "there" is no slip for "three".
        numbers = [phrase[0] for phrase, (kind, _) in meanings.items() if kind == "number"]
        senses = {phrase[0]: meaning for phrase, meaning in meanings.items() if len(phrase) == 1}
        self._speller = Speller(self.words, exact=numbers, senses=senses)

    def scan(
        self, text: str, *, typos: bool = True, spare: Callable[[str], bool] | None = None
    ) -> list[Term]:
        """Every token of the text, in terms. `spare` knows real words that are no typos, such as foods."""
        return self.match(tokenise(text), typos=typos, spare=spare)

    def match(
        self, tokens: Sequence[Token], *, typos: bool = True, spare: Callable[[str], bool] | None = None
    ) -> list[Term]:
        spelt = [
            self._speller.mend(token.text, spare) if typos and token.kind == "word" else token.text
            for token in tokens
        ]
        terms: list[Term] = []
        at = 0
        while at < len(tokens):
            size, meaning = self._longest(spelt, at) or (1, _plain(tokens[at]))
            terms += (Term(*each, tokens[at].start, tokens[at + size - 1].end) for each in _parts(meaning))
            at += size
        return terms

    def _longest(self, spelt: list[str], at: int) -> tuple[int, Meaning] | None:
        found, end = None, at + 1
        while end <= len(spelt) and (phrase := tuple(spelt[at:end])) in self._openings:
            if phrase in self._meanings:
                found = end - at, self._meanings[phrase]
            end += 1
        return found


def _parts(meaning: Meaning) -> list[Meaning]:
    if meaning[0] != "several":
        return [meaning]
    return [(kind, value) for kind, _, value in (part.partition(":") for part in meaning[1].split())]


def _plain(token: Token) -> Meaning:
    if token.kind != "number":
        return token.kind, token.text
    # "2,000" is two thousand and "1,5" is one and a half. "2.000" could be either, and is read as the first.
    thousands = re.fullmatch(r"[1-9]\d?[.,]\d{3}", token.text)
    return "number", re.sub("[.,]", "" if thousands else ".", token.text)


@cache
def load_phrases(*names: str, kinds: type[StrEnum] | None = None) -> Phrases:
    """The vocabulary of these files together, named without ".toml". `kinds` are the reader's own."""
    meanings = {
        phrase: meaning
        for name in names
        for meaning, listing in _listings(load_table(name))
        for phrase in expand(listing)
    }
    used = {kind for meaning in set(meanings.values()) for kind, _ in _parts(meaning)}
    if kinds and (strange := used - {*Kind, *kinds}):
        raise ValueError(f"{', '.join(names)} use kinds of term that no reader knows: {sorted(strange)}")
    return Phrases({_as_spoken(phrase): meaning for phrase, meaning in meanings.items()} | meanings)


def _as_spoken(phrase: tuple[str, ...]) -> tuple[str, ...]:
    """Whatever is listed with "want to" is also heard with "wanna"."""
    for at, pair in enumerate(pairwise(phrase)):
        if pair in _RUN_TOGETHER:
            return (*phrase[:at], _RUN_TOGETHER[pair], *phrase[at + 2 :])
    return phrase


@cache
def load_table(name: str) -> dict[str, Any]:
    return tomllib.loads((files("planner") / "data" / "words" / f"{name}.toml").read_text(encoding="utf-8"))


def _listings(table: Mapping[str, Any]) -> Iterator[tuple[Meaning, str]]:
    for kind, entry in table.items():
        for value, listing in ({"": entry} if isinstance(entry, str) else entry).items():
            yield (kind, value), listing


def expand(listing: str) -> Iterator[tuple[str, ...]]:
    """Every phrase that a listing stands for, as folded words."""
    for pattern in re.split("[,\n]", listing):
        for parts in product(*map(_choices, pattern.split())):
            if phrase := tuple(word for part in parts for word in part):
                yield phrase


def _choices(part: str) -> list[list[str]]:
    spellings = [part] if part == "/" else part.removesuffix("?").split("/")
    choices = [[token.text for token in tokenise(spelling)] for spelling in spellings]
    return [*choices, []] if part.endswith("?") else choices


def values(terms: Iterable[Term], kind: str) -> list[str]:
    """The values of the terms of one kind, in order."""
    return [term.value for term in terms if term.kind == kind]
