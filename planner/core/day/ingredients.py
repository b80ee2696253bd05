"""From a draft's ingredients to fitted lines, whose nutrition is read from their own text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from planner.core.day.fitting import PINCH_G, Part, fit, kcal_of
from planner.core.day.plan import DayMeal, Ingredient, RecipeDraft
from planner.core.day.reading import analysed, eaten_share, means_the_same, probe
from planner.core.foods.analysis import read_line
from planner.core.foods.book import FoodBook
from planner.core.foods.food import Food
from planner.core.foods.line import Line
from planner.core.foods.plurals import inflected
from planner.core.foods.wording import STATES
from planner.core.i18n import gettext as _
from planner.core.i18n import uncapitalised
from planner.core.nutrients import Nutrients
from planner.core.text import fold, words

WHOLE = frozenset({"egg", "egg-yolk", "boiled-egg", "fried-egg", "quail-egg", "duck-egg"})
LEEWAY = 0.4
LEEWAY_OF_LIGHT_FOODS = 0.2
LEEWAY_IN_BAKING = 0.1
"""A batter or a dough fails if its proportions move far."""
_RAISING = re.compile(r"baking-(powder|soda)|dried-yeast|self-raising")
_LIGHT_KCAL = 60
_SWELLS = 1.8
KCAL_TO_A_GRAM_OF_SALT = 350
"""It keeps a day of 2,100 kcal to 6 g. Pepper and chilli get the same bound."""
_SALTY_MG = 20_000
_FIERY = frozenset({"black-pepper", "white-pepper", "cayenne", "chilli-flakes"})
_HENS = ("egg", "boiled-egg")
# The edible grams of USDA's other sizes.
EGG_SIZES = {
    44: {"en": "medium", "es": "de tamaño mediano"},
    56: {"en": "extra large", "es": "de tamaño extra grande"},
    38: {"en": "small", "es": "de tamaño pequeño"},
    63: {"en": "jumbo", "es": "de tamaño muy grande"},
}
_SPANISH_EGG = re.compile(r"\b(yema|huevo)", re.IGNORECASE)
_NEAR_ENOUGH = 0.04
_SIZE = re.compile(
    r"\b(small|medium|jumbo|extra.large)\s+|,\s*(small|medium|jumbo|(extra.)?large)\b|\blarge\s+"
)
_EGG = re.compile(r"\b(egg yolks?|yolks?|eggs?|yemas?|huevos?)\b", re.IGNORECASE)


def fitted(draft: RecipeDraft, aim: Nutrients, keto: bool, book: FoodBook) -> DayMeal | None:
    """None for a recipe that has no calories to scale."""
    probes = [probe(ingredient.name, book) for ingredient in draft.ingredients]
    is_baked = any(_RAISING.search(line.food_key or "") for line in probes)
    parts = [_part(each, line, is_baked, book) for each, line in zip(draft.ingredients, probes, strict=True)]
    if (found := _with_eggs_that_fit(parts, probes, aim, keto)) is None:
        return None
    parts, amounts = found
    if draft.source == "model":
        amounts = [min(grams, _most_g(line, aim, book)) for grams, line in zip(amounts, probes, strict=True)]
    rows = zip(draft.ingredients, probes, parts, amounts, strict=True)
    return read_again(
        draft, [_text(each.name, line, part, grams, book) for each, line, part, grams in rows], book
    )


def _most_g(line: Line, aim: Nutrients, book: FoodBook) -> float:
    """A weak model gives salt and pepper the weight of a spoonful, and scaling makes it worse."""
    food = food_of(line, book)
    if not food or food.aisle != "spices":
        return inf
    is_strong = food.key in _FIERY or food.per_100g.get("sodium_mg", 0) > _SALTY_MG
    return max(1, round(2 * aim.kcal / KCAL_TO_A_GRAM_OF_SALT) / 2) if is_strong else inf


def _with_eggs_that_fit(
    parts: list[Part], probes: list[Line], aim: Nutrients, keto: bool
) -> tuple[list[Part], list[float]] | None:
    """Large eggs, unless a dish of little else can only reach its size with others."""
    eggs = [bool(part.piece_g) and line.food_key in _HENS for part, line in zip(parts, probes, strict=True)]
    tries = []
    for size in (None, *(EGG_SIZES if any(eggs) else ())):
        sized = [
            replace(p, piece_g=size) if size and is_egg else p for p, is_egg in zip(parts, eggs, strict=True)
        ]
        if (amounts := fit(sized, aim, keto)) is None:
            return None
        tries.append((abs(kcal_of(sized, amounts) / aim.kcal - 1), sized, amounts))
        if tries[-1][0] <= _NEAR_ENOUGH:
            break
    return min(tries, key=lambda each: each[0])[1:]


def read_again(draft: RecipeDraft, texts: Sequence[str], book: FoodBook) -> DayMeal:
    lines, composition = analysed(draft.title, texts, book)
    return DayMeal(draft=draft, lines=lines, nutrients=(composition.per_serving or Nutrients()).rounded())


def food_of(line: Line, book: FoodBook) -> Food | None:
    return book.food(line.food_key) if line.food_key else None


def with_its_state(name: str, book: FoodBook) -> str:
    """Grains and pulses double their weight in the pot, so the name must say which weight was counted."""
    line = probe(name, book)
    food = food_of(line, book)
    if food is None or any(word in STATES for word in words(name)):
        return name
    forms = filter(None, (book.food(food.forms[form]) for form in ("dry", "cooked") if form in food.forms))
    for other in forms:
        if food.per_100g.kcal > _SWELLS * other.per_100g.kcal:
            said = _("%(food)s, dry") % {"food": name}
        elif other.per_100g.kcal > _SWELLS * food.per_100g.kcal and food.drained_share:
            said = _("%(food)s, drained") % {"food": name}
        else:
            continue
        if means_the_same(probe(said, book), line):
            return said
    return name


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


def _text(name: str, probed: Line, part: Part, grams: float, book: FoodBook) -> str:
    if part.pinchable and grams == PINCH_G:
        return _("a pinch of %(food)s") % {"food": name}
    if part.piece_g and _EGG.search(name):
        count = round(grams / part.piece_g)
        # The recipe's language, not its reader's: a line in two languages would not be identified.
        tongue = "es" if _SPANISH_EGG.search(name) else "en"
        name = _EGG.sub(lambda noun: inflected(noun[0], count > 1, tongue), _SIZE.sub("", name), count=1)
        if probed.food_key in _HENS and part.piece_g in EGG_SIZES:
            name = f"{name}, {EGG_SIZES[int(part.piece_g)][tongue]}"
        return f"{count} {name} ({grams:g} g)"
    food = food_of(probed, book)
    # "400 g canned beans" would be read as a can with its liquid, so plainer words are tried.
    if food and food.drained_share:
        for plainer in (name, _uncanned(name), _uncanned(uncapitalised(food.label))):
            line = read_line(f"{grams:g} g {plainer}", book)
            if line.grams == grams and means_the_same(line, probed):
                return line.text
    return f"{grams:g} g {name}"


def _uncanned(name: str) -> str:
    return " ".join(word for word in name.split() if STATES.get(fold(word).strip(",")) != "canned")
