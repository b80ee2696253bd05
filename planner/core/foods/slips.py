"""Slips of the finger that can be put right without guessing at a food."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from planner.core.foods.clauses import Word
from planner.core.foods.english import is_english
from planner.core.foods.names import PLAIN, kitchen_index, plain_group
from planner.core.foods.tokens import Token, root
from planner.core.foods.units import SPELLINGS

_SHORTEST_UNIT = 5
_SHORTEST_PLAIN = 7
_SHORTEST_PART = 3
_DOUBLED = re.compile(r"(.)\1+")
_UNIT_WORDS = [
    words[0]
    for words, unit in SPELLINGS.meanings.items()
    if unit.exact and len(words) == 1 and len(words[0]) >= _SHORTEST_UNIT
]
_UNIT_ROOTS = frozenset(map(root, _UNIT_WORDS))


def with_units_respelt(tokens: list[Token]) -> list[Token]:
    """An unknown word after a number is the weight or volume that is one letter away: "2 tablespons"."""
    for number, token in pairwise(tokens):
        if number.kind == "number":
            token.text = _as_unit(token.text)
    return tokens


@lru_cache(maxsize=4096)
def _as_unit(word: str) -> str:
    if len(word) < _SHORTEST_UNIT or (kitchen_index().knows(root(word)) and root(word) not in _UNIT_ROOTS):
        return word
    near = process.extractOne(word, _UNIT_WORDS, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near and near[0][0] == word[0] else word


def with_names_respaced(words: list[Word], doubtful: Collection[int]) -> list[Word]:
    """Names that are right but for a space: "shortribs", "water cress"."""
    mended: list[Word] = []
    for place, word in enumerate(words):
        if mended and (place in doubtful or place - 1 in doubtful) and (one := _joined(mended[-1], word)):
            mended[-1] = one
        elif place in doubtful and (texts := _in_two(word.text)):
            mended.append(replace(word, text=texts[0], root=root(texts[0])))
            mended += [
                replace(word, text=text, root=root(text), after="", counted=False) for text in texts[1:]
            ]
        else:
            mended.append(word)
    return mended


def _joined(first: Word, second: Word) -> Word | None:
    text = first.text + second.text
    if first.clause != second.clause or second.after or first.is_unit:
        return None
    is_known = (
        root(text) in kitchen_index().by_word and min(len(first.text), len(second.text)) >= _SHORTEST_PART
    )
    is_known = is_known and root(text) not in PLAIN["en"]
    return replace(first, text=text, root=root(text), end=second.end) if is_known else None


@lru_cache(maxsize=4096)
def _in_two(word: str) -> tuple[str, ...]:
    index = kitchen_index()
    if index.knows(root(word)) or is_english(root(word)):
        return ()
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        if (root(word[:cut]), root(word[cut:])) in index.names["en"].meanings:
            return word[:cut], word[cut:]
    return ()


def is_misspelt_plain(word: str) -> bool:
    """A long English word that names no food, with a letter wrongly doubled or left single: "prefered"."""
    is_long = len(word) >= _SHORTEST_PLAIN
    return is_long and not kitchen_index().knows(word) and _DOUBLED.sub(r"\1", word) in _undoubled()


@cache
def _undoubled() -> frozenset[str]:
    """Only words of talk. One that describes a food has to be checked against `qualifiers`."""
    return frozenset(_DOUBLED.sub(r"\1", word) for word in plain_group("remarks") & PLAIN["en"])
