"""Everyday words that make a dish of some foods: "white onion" is an onion, but "ajo blanco" is a soup."""

from collections import defaultdict
from typing import NamedTuple

from planner.core.foods.food import Food
from planner.core.foods.names import plain_group
from planner.core.foods.tokens import root
from planner.core.foods.wording import table

_Kinds = tuple[frozenset[str], ...]


class Licence(NamedTuple):
    """The foods beside which a word is harmless. Each kind is a set of tags that a food must all have."""

    harmless: _Kinds
    but: _Kinds

    def covers(self, food: Food) -> bool:
        tags = food.families | {food.key, food.aisle}
        return any(kind <= tags for kind in self.harmless) and not any(kind <= tags for kind in self.but)


def _kinds(text: str) -> _Kinds:
    return tuple(frozenset(kind.split("+")) for kind in text.split())


def _licences() -> dict[str, list[Licence]]:
    found = defaultdict(list)
    for entry in table("qualifiers").values():
        licence = Licence(_kinds(entry["harmless"]), _kinds(entry.get("but", "")))
        for word in set(map(root, entry["words"].split())).union(*map(plain_group, entry.get("groups", ()))):
            found[word].append(licence)
    return dict(found)


LICENCES = _licences()


def may_make_dish(word: str, food: Food) -> bool:
    return word in LICENCES and not any(licence.covers(food) for licence in LICENCES[word])
