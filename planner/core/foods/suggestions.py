"""The foods that a line could plausibly mean, for the person who fixes it."""

from collections.abc import Iterable

from planner.core.foods.book import FoodBook
from planner.core.foods.fallback import usda_food
from planner.core.foods.food import Food
from planner.core.foods.kinds import are_alike
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.line import Line
from planner.core.foods.names import ANY_PLAIN, name_of, respelt
from planner.core.foods.reading import read


def suggestions(line: Line, book: FoodBook) -> list[Food]:
    """Foods with all of the line's words in a name, then those that it was read as, and their like.

    One shared word is not enough: "zorblax paste" is no reason to offer every paste.
    """
    words = tuple(word if word in ANY_PLAIN else respelt(word) for word in name_of(line.name))
    telling = set(words) - ANY_PLAIN
    keys = (line.food_key, *line.other_food_keys)
    read_as = [food for key in keys if key and (food := book.food(key))]
    fuller = _named_with(set(words), book) if telling and not book.named(words) else []
    alike = [food for food in _named_with(telling, book) if not read_as or are_alike(food, read_as[0])]
    found = [*fuller, *read_as, *([] if fuller else alike)]
    # The allergens of a bare USDA row are not known, so it cannot be chosen.
    choosable = (f for f in found if f.key in kitchen_foods() or not usda_food(f.key))
    return list({food.key: food for food in choosable}.values())


def foods_called(names: Iterable[str], line: Line, book: FoodBook) -> list[Food]:
    """The foods that someone else's names for a line surely mean, if they keep the allergens read in it."""
    readings = (read(name, book) for name in names)
    foods = {each.foods[0].key: each.foods[0] for each in readings if each.foods and each.line.identified}
    known = filter(None, map(book.food, foods))
    return [food for food in known if (food.allergens | food.may_contain).issuperset(line.allergens)]


def _named_with(words: set[str], book: FoodBook) -> list[Food]:
    """The household's own foods first, then the shortest names."""
    return [
        index.names["en"].meanings[name]
        for index in book.indexes
        for bag, name in sorted(index.by_word.get(min(words, default=""), ()), key=lambda n: len(n[1]))
        if words <= bag
    ]
