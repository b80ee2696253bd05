"""Questions about the families of foods."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from planner.core.foods.food import Food
from planner.core.foods.kitchen import families, kitchen_foods
from planner.core.foods.names import name_of
from planner.core.foods.wording import KINDS


def is_kind_of(word: str, food: Food) -> bool:
    """Whether the word only says what kind of thing the food is: the "cheese" of "Comté cheese"."""
    return not food.families.isdisjoint(_families_by_word().get(word, ()))


def narrowest_families(food: Food) -> frozenset[str]:
    known = families()
    return food.families.difference(*(known[key].within for key in food.families if key in known))


def with_wider(keys: set[str]) -> set[str]:
    return keys.union(*(families()[key].within for key in keys & families().keys()))


def families_with(allergens: Collection[str]) -> set[str]:
    """The families that these allergens could stand for: something with tree nuts may have almonds."""
    return {key for key, shared in _allergens_by_family().items() if not shared.isdisjoint(allergens)}


@cache
def _allergens_by_family() -> dict[str, frozenset[str]]:
    """What all the foods of a family have."""
    shared: dict[str, frozenset[str]] = {}
    for food in kitchen_foods().values():
        for key in food.families:
            shared[key] = shared.get(key, food.allergens) & food.allergens
    return shared


def are_alike(one: Food, other: Food) -> bool:
    """Two names for much the same thing, as in "Yukon Gold new potatoes"."""
    shared = narrowest_families(one) & narrowest_families(other)
    return one.key == other.key or (
        bool(shared) and one.aisle == other.aisle and one.allergens == other.allergens
    )


@cache
def _families_by_word() -> dict[str, set[str]]:
    found = defaultdict(set)
    for key, family in families().items():
        for name in map(name_of, (key, *family.names, *family.names_es)):
            if len(name) == 1:
                found[name[0]].add(key)
    for key, words in KINDS.items():
        for word in name_of(words):
            found[word].add(key)
    return dict(found)
