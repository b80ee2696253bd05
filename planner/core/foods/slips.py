"""Slips of the finger that can be put right without guessing at a food."""

import re
from dataclasses import replace
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from planner.core.foods.names import PLAIN, kitchen_index, plain_group
from planner.core.foods.tokens import Token, root
from planner.core.foods.units import SPELLINGS

_SHORTEST_UNIT = 5
_SHORTEST_PLAIN = 7
_DOUBLED = re.compile(r"(.)\1+")
_UNIT_WORDS = [
    words[0]
    for words, unit in SPELLINGS.meanings.items()
    if unit.exact and len(words) == 1 and len(words[0]) >= _SHORTEST_UNIT
]
_UNIT_ROOTS = frozenset(map(root, _UNIT_WORDS))


def with_units_respelt(tokens: list[Token]) -> list[Token]:
    """An unknown word after a number is the weight or volume that is one letter away: "2 tablespons"."""
    return [
        replace(token, text=_as_unit(token.text)) if place and tokens[place - 1].kind == "number" else token
        for place, token in enumerate(tokens)
    ]


def _as_unit(word: str) -> str:
    if len(word) < _SHORTEST_UNIT or (kitchen_index().knows(root(word)) and root(word) not in _UNIT_ROOTS):
        return word
    near = process.extractOne(word, _UNIT_WORDS, scorer=OSA.distance, score_cutoff=1)
    return near[0] if near and near[0][0] == word[0] else word


def is_misspelt_plain(word: str) -> bool:
    """A long English word that names no food, with a letter wrongly doubled or left single: "prefered"."""
    is_long = len(word) >= _SHORTEST_PLAIN
    return is_long and not kitchen_index().knows(word) and _DOUBLED.sub(r"\1", word) in _undoubled()


@cache
def _undoubled() -> frozenset[str]:
    """Only words of talk. One that describes a food has to be checked against `qualifiers`."""
    return frozenset(_DOUBLED.sub(r"\1", word) for word in plain_group("remarks") & PLAIN["en"])
