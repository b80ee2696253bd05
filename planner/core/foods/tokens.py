"""The first stage: a line as numbers, words and marks, each with its place in the text."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from planner.core.foods.amounts import ENTITY, NUMBER, value_of
from planner.core.foods.wording import SHORTHAND, SLIPS
from planner.core.text import fold, stem

_LETTERS = r"(?:[^\W\d_¼-¾⅐-⅞¹²³⁰-₉ºª]++|[\u0300-\u036f])++"
_TOKEN = re.compile(
    # Spaces and simple words are most of a line, and need not be tried against the rest.
    r"(?=\S)(?:(?P<simple>[a-zA-Z]{3,}+(?=[ ,)]|$))"
    r"|(?P<noise>https?://\S+|\bu00[0-9a-f]{2}|</?[a-z]{1,8} ?/?>"
    rf"|(?!{ENTITY})&#?\w{{2,6}};"
    r"|[$£€] ?[0-9][0-9.,]*|\(e?s\)|[®™])"
    r"|(?P<shorthand>(?i:\b(?:s ?[&+] ?p|[ei]\.[eg]|w/o)\b\.?|\bw/))"
    r"|(?P<share>[0-9]{1,3}(?:[.,][0-9])?(?: ?%|[ -]percent)|[5-9][0-9]/[1-3][05](?![0-9])"
    r"|9[0-9]/[1-9](?![0-9]))"
    rf"|(?![a-zA-Z])(?P<number>{NUMBER})"
    rf"|(?P<word>{_LETTERS}(?:['’`´]{_LETTERS})?)"
    r"|(?P<mark>[-‐-―−~,;:()\[\]{}/|+&×\"”″°º=]|(?<![fF][lL])(?<!\b[DM]r)(?<!\bSt)(?<!\bMrs)\.(?=\s))"
    r"|(?P<picture>[\U0001f32d-\U0001f37f\U0001f950-\U0001f96f\U0001f980\U0001f990-\U0001f99f]))"
)
_MARKS = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("[{", "("),
    **dict.fromkeys("]}", ")"),
    **dict.fromkeys("”″", '"'),
    **{";": ",", "|": "/", "º": "°"},
}
_MARK_WORDS = {"&": "and", "+": "plus", "×": "x"}
# Plurals that `stem` cannot know, and words that it would confuse: a pasty is no pastis, nor maní many.
_IRREGULAR = {"leaves": "leaf", "loaves": "loaf", "halves": "half", "nueces": "nuez", "pastes": "paste"}
_IRREGULAR |= {f"{word}es": word for word in ("aji", "box", "col", "gel", "mix", "pan", "rol", "ron", "sal")}
_IRREGULAR |= {word: word for word in ("macis", "many", "paste", "pastis", "patis")}
_SHORT_WITH_E = re.compile("([a-z]{2}[^aeiou]e)s?")


@dataclass(slots=True)
class Token:
    kind: Literal["number", "word", "mark"]
    text: str
    """Without case or accents."""
    start: int
    end: int
    value: float = 0
    capital: bool = False


def tokenise(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        kind, written, (start, end) = found.lastgroup, found[0], found.span()
        if written == "in" and text[max(0, start - 2) : start].rstrip("-")[-1:].isnumeric():
            tokens.append(Token("word", "inch", start, end))
        elif kind in ("simple", "word", "picture"):
            for part in _spelt_out(written):
                tokens.append(Token("word", part, start, end, 0, written[0].isupper()))
        elif kind == "shorthand":
            short = re.sub("[ .]", "", written.lower())
            tokens += [Token("word", word, start, end) for word in SHORTHAND.get(short, short).split()]
        elif kind == "number":
            value = value_of(written)
            tokens.append(Token("word" if value is None else "number", written, start, end, value or 0))
        elif kind == "share":
            tokens += [Token("word", part, start, end) for part in re.findall("[0-9]+", written)]
        elif written in _MARK_WORDS:
            tokens.append(Token("word", _MARK_WORDS[written], start, end))
        elif kind == "mark" and not _joins_words(text, start):
            tokens.append(Token("mark", _MARKS.get(written, written), start, end))
    return tokens


@lru_cache(maxsize=16384)
def _spelt_out(written: str) -> tuple[str, ...]:
    word = fold(written)
    return tuple(SLIPS.get(word, word).split("_"))


def _joins_words(text: str, place: int) -> bool:
    """The hyphen of "all-purpose" or "15-ounce", which is as good as a space."""
    return (
        _MARKS.get(text[place], text[place]) == "-"
        and text[place + 1 : place + 2].isalpha()
        and text[place - 1 : place].isalnum()
    )


@lru_cache(maxsize=16384)
def root(word: str) -> str:
    """The form in which a folded word is looked up."""
    # Without its e it is another word: mace, pine, pâté.
    short = _SHORT_WITH_E.fullmatch(word) if len(word) <= 5 else None
    return _IRREGULAR.get(word) or (short[1] if short else stem(word))
