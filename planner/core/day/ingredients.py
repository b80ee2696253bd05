"""From a draft's ingredients to fitted lines, whose nutrition is read from their own text."""

import re
from collections.abc import Sequence

from planner.core.day.fitting import PINCH_G, Part, fit
from planner.core.day.plan import DayMeal, Draft, Ingredient
from planner.core.foods.analysis import analyse, read_line
from planner.core.foods.book import FoodBook
from planner.core.foods.food import Food
from planner.core.foods.line import Line
from planner.core.foods.plurals import inflected
from planner.core.i18n import gettext as _
from planner.core.i18n import language
from planner.core.nutrients import Nutrients

WHOLE = frozenset({"egg", "egg-yolk", "boiled-egg", "fried-egg", "quail-egg", "duck-egg"})
LEEWAY = 0.4
LEEWAY_OF_LIGHT_FOODS = 0.2
LEEWAY_IN_BAKING = 0.1
"""A batter or a dough fails if its proportions move far."""
_RAISING = re.compile(r"baking-(powder|soda)|dried-yeast|self-raising")
_LIGHT_KCAL = 60
_PROBE_G = 50
_EGG = re.compile(r"\b(egg yolks?|yolks?|eggs?|yemas?|huevos?)\b", re.IGNORECASE)


def fitted(draft: Draft, aim: Nutrients, keto: bool, book: FoodBook) -> DayMeal | None:
    """None for a recipe that has no calories to scale."""
    probes = [probe(ingredient.name, book) for ingredient in draft.ingredients]
    is_baked = any(_RAISING.search(line.food_key or "") for line in probes)
    parts = [_part(each, line, is_baked, book) for each, line in zip(draft.ingredients, probes, strict=True)]
    if (amounts := fit(parts, aim, keto)) is None:
        return None
    texts = map(_text, draft.ingredients, parts, amounts)
    return read_again(draft, list(texts), book)


def read_again(draft: Draft, texts: Sequence[str], book: FoodBook) -> DayMeal:
    lines, composition = analyse(texts, 1, book)
    return DayMeal(draft=draft, lines=lines, nutrients=(composition.per_serving or Nutrients()).rounded())


def probe(name: str, book: FoodBook) -> Line:
    return read_line(f"{_PROBE_G} g {name}", book)


def eaten_share(probed: Line) -> float:
    """Of the weight that is written: less than all for meat on the bone."""
    return (probed.grams or 0) / _PROBE_G


def food_of(line: Line, book: FoodBook) -> Food | None:
    return book.food(line.food_key) if line.food_key else None


def _part(ingredient: Ingredient, line: Line, is_baked: bool, book: FoodBook) -> Part:
    if (food := food_of(line, book)) is None:
        return Part(ingredient.grams, Nutrients())
    per_gram = food.per_100g * (eaten_share(line) / 100)
    if food.key in WHOLE and eaten_share(line) == 1:
        return Part(ingredient.grams, per_gram, piece_g=food.pieces_g["piece"])
    if food.aisle == "spices" or _RAISING.search(food.key) or food.per_100g.kcal < 10:
        return Part(ingredient.grams, per_gram, pinchable=food.aisle == "spices")
    leeway = LEEWAY_OF_LIGHT_FOODS if food.per_100g.kcal < _LIGHT_KCAL else LEEWAY
    return Part(ingredient.grams, per_gram, LEEWAY_IN_BAKING if is_baked else leeway)


def _text(ingredient: Ingredient, part: Part, grams: float) -> str:
    name = ingredient.name
    if part.pinchable and grams == PINCH_G:
        return _("a pinch of %(food)s") % {"food": name}
    if part.piece_g and _EGG.search(name):
        count = round(grams / part.piece_g)
        name = _EGG.sub(lambda noun: inflected(noun[0], count > 1, language()), name, 1)
        return f"{count} {name} ({grams:g} g)"
    return f"{grams:g} g {name}"
