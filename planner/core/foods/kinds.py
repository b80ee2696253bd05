"""Words that only say what kind of thing a food is: the "cheese" of "Comté cheese"."""

from collections import defaultdict
from functools import cache

from planner.core.foods.food import Food
from planner.core.foods.kitchen import families
from planner.core.foods.names import name_of
from planner.core.foods.wording import KINDS


def is_kind_of(word: str, food: Food) -> bool:
    return not food.families.isdisjoint(_families_by_word().get(word, ()))


def narrowest_families(food: Food) -> frozenset[str]:
    known = families()
    return food.families.difference(*(known[key].within for key in food.families if key in known))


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
