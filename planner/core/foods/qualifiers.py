"""Everyday words that make a dish of some foods: "white onion" is an onion, but "ajo blanco" is a soup."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from planner.core.foods.food import Food
from planner.core.foods.kinds import are_alike, is_kind_of
from planner.core.foods.names import ANY_PLAIN, SHARED_WORDS, name_of, plain_group
from planner.core.foods.tokens import root
from planner.core.foods.wording import table

_Kinds = tuple[frozenset[str], ...]
COUNTED_TAG = "counted"


class Licence(NamedTuple):
    """The foods beside which a word is harmless. Each kind is a set of tags that a food must all have."""

    harmless: _Kinds
    but: _Kinds

    def covers(self, food: Food, is_counted: bool = False) -> bool:
        tags = food.families | {food.key, food.aisle, *[COUNTED_TAG] * is_counted}
        return any(map(tags.issuperset, self.harmless)) and not any(map(tags.issuperset, self.but))


def _kinds(text: str) -> _Kinds:
    return tuple(frozenset(kind.split("+")) for kind in text.split())


def _licence(entry: Mapping[str, Any]) -> Licence:
    return Licence(_kinds(entry["harmless"]), _kinds(entry.get("but", "")))


def _words(entry: Mapping[str, Any]) -> set[str]:
    listed, less = (set(map(root, entry.get(key, "").split())) for key in ("words", "less"))
    return listed.union(*map(plain_group, entry.get("groups", ()))) - less


def _licences(entries: Mapping[str, Any]) -> dict[str, list[Licence]]:
    found = defaultdict(list)
    for entry in entries.values():
        licence = _licence(entry)
        for word in _words(entry):
            found[word].append(licence)
    return dict(found)


_TABLE = table("qualifiers")
_TWO_MEANINGS = {frozenset(name_of(name)) for name in _TABLE.pop("two_meanings")}
_PRODUCTS = [
    (frozenset(map(root, entry["words"].split())), _licence(entry), entry["food"])
    for entry in _TABLE.pop("products")
]
PRODUCT_WORDS = frozenset(word for words, _kinds, _key in _PRODUCTS for word in words)
ANYWHERE = _words(_TABLE.pop("anywhere"))
ANY_MAKE = frozenset(_TABLE.pop("any_make").split())
STAPLES, _PAIRS, _SEASONINGS, _GROWN, _FLAVOURS = (
    _licence(_TABLE.pop(key)) for key in ("any-other-word", "pairs", "seasonings", "grown", "flavourings")
)
_FLAVOURED = _licence(_TABLE["flavoured"])
LICENCES = _licences(_TABLE)
_UNLISTED = ANY_PLAIN - ANYWHERE - SHARED_WORDS - LICENCES.keys()
QUALIFIERS = _UNLISTED.union(LICENCES)


def may_make_dish(word: str, food: Food, in_name: bool, is_counted: bool) -> bool:
    """A word without a table counts only in the name itself: "farmer chicken", not "chicken (see note)"."""
    if word in LICENCES:
        return not any(licence.covers(food, is_counted) for licence in LICENCES[word])
    if not in_name or word not in _UNLISTED:
        return False
    return not (STAPLES.covers(food) or is_kind_of(word, food) or (is_counted and takes_any_variety(food)))


def product_of(food: Food, word: str) -> str | None:
    """The key of what a word after the food makes of it: "peach nectar", "fish seasoning"."""
    return next((key for words, licence, key in _PRODUCTS if word in words and licence.covers(food)), None)


def takes_any_variety(food: Food) -> bool:
    return _GROWN.covers(food)


def is_sold_flavoured(food: Food, flavour: Food) -> bool:
    """Garlic croutons are croutons and garlic."""
    return _FLAVOURED.covers(food) and _FLAVOURS.covers(flavour)


def is_also_a_dish(name: frozenset[str]) -> bool:
    return name in _TWO_MEANINGS


def make_dish_together(food: Food, other: Food) -> bool:
    """Peas and carrots are two vegetables. Rice and beans is a recipe."""
    if are_alike(food, other) or other.key == "water":
        return False
    if food.aisle == "canned" and "legume" not in food.families and _SEASONINGS.covers(other):
        return False  # What it is packed in.
    are_akin = food.aisle == other.aisle or _SEASONINGS.covers(food) or _SEASONINGS.covers(other)
    return not (are_akin and _PAIRS.covers(food) and _PAIRS.covers(other))
