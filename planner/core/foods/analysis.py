"""Grams, nutrients and allergens of ingredient lines, one by one and as a dish."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from math import isfinite
from typing import Any, NamedTuple

from planner.core.errors import Refused, TooLarge
from planner.core.foods.avoid import read_avoid
from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.foods.cooked import cooked_grams
from planner.core.foods.coverage import uncovered
from planner.core.foods.food import Food
from planner.core.foods.hazards import find_hazards
from planner.core.foods.kinds import families_with, with_wider
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.line import Composition, Contents, Line, Settlement, Unlisted
from planner.core.foods.mentions import foods_mentioned
from planner.core.foods.names import Name
from planner.core.foods.plausibility import with_absurd_flagged
from planner.core.foods.products import products_of
from planner.core.foods.reading import LineReading, read
from planner.core.foods.sentences import in_force, sentences_of, unsettled
from planner.core.foods.uneaten import drains_fat, loses_fat, uses_under
from planner.core.foods.wholes import is_used_at_once, whole_servings
from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.limits import RECIPE_LINES
from planner.core.nutrients import USDA_NUMBERS, Nutrients
from planner.core.text import stems
from planner.core.vocabulary import ALLERGENS, DIET_ORDER, Diet, suits

DOUBTS = {
    "unknown_food": gettext_noop("This food is not known. Pick one, or add your own."),
    "unknown_words": gettext_noop("Some words were not understood, and they could name another food."),
    "linked_recipe": gettext_noop(
        "This is another recipe, which could not be read in. Put its ingredients in place of this line."
    ),
    "spelling": gettext_noop("The food was guessed from a similar spelling."),
    "compound": gettext_noop("This looks like a product that may have more in it than its name says."),
    "substitute": gettext_noop(
        "The figures are those of the usual food. A substitute is made of other things."
    ),
    "usda": gettext_noop("The figures are from a similar USDA entry, whose allergens are not known."),
    "form": gettext_noop("The figures are for this food in another state, such as fresh instead of dried."),
    "several": gettext_noop("Only the first food of this line is counted. Give each its own line."),
    "weight": gettext_noop("The weight is a guess."),
    "no_amount": gettext_noop("There is no amount, so it is not counted."),
    "frying_oil": gettext_noop("Only the oil that the food absorbs is counted, and that is a guess."),
    "poured_away": gettext_noop("Most of this is poured away, so only a little is counted. That is a guess."),
    "left_over": gettext_noop("Only what clings to the food is counted, and that is a guess."),
    "implausible": gettext_noop("This is a very large amount. Check the number and the unit."),
}
_SEASONING_SODIUM_MG = 1000
_PLANTS = frozenset({"vegetable", "legume", "fruit"})


class Analysis(NamedTuple):
    lines: tuple[Line, ...]
    composition: Composition


def read_line(text: str, book: FoodBook = STANDARD_BOOK) -> Line:
    return read(text, book).line


def analyse(
    texts: Iterable[str],
    servings: float,
    book: FoodBook = STANDARD_BOOK,
    name: str = "",
    steps: Sequence[str] = (),
    settled: Sequence[Settlement] = (),
) -> Analysis:
    texts = list(texts)
    if len(texts) > RECIPE_LINES:
        raise TooLarge(_("A recipe can have at most %(limit)s ingredient lines.") % {"limit": RECIPE_LINES})
    if not (isfinite(servings) and servings >= 0.01):
        raise Refused(_("The number of servings must be more than zero."))
    readings = with_absurd_flagged(_read_all(texts, steps, book), servings)
    lines = tuple(reading.line for reading in readings)
    ingredients = [reading for reading in readings if reading.line.status != "heading"]
    if not ingredients:
        return Analysis(lines, with_prose(Composition(stems=_stems([name])), (), name, steps, book, settled))
    composition = Composition(
        complete=all(reading.line.grams is not None or reading.line.optional for reading in ingredients),
        known=True,
        unidentified=tuple(reading.line.text for reading in ingredients if not reading.line.identified),
        unweighed=tuple(_unweighed(reading.line, book) for reading in ingredients if not reading.line.grams),
        stems=_stems([name, *texts]),
        **_nutrition(ingredients, servings, book),
        **_contents([food for reading in ingredients for food in reading.foods] + _unread(lines, book)),
    )
    return Analysis(lines, with_prose(composition, lines, name, steps, book, settled))


def _read_all(texts: Sequence[str], steps: Sequence[str], book: FoodBook) -> list[LineReading]:
    written = [place for place, text in enumerate(texts) if text.strip()]
    readings = [read(text, book, is_last=[place] == written[-1:]) for place, text in enumerate(texts)]
    headings = [place for place in written if readings[place].line.status == "heading"]
    # A lone heading does not say where its part ends.
    for start, end in pairwise([*headings, len(texts)] if len(headings) > 1 else ()):
        if uses := uses_under(texts[start], steps):
            for place in range(start + 1, end):
                readings[place] = read(texts[place], book, [place] == written[-1:], uses)
    fatty = [place for place in written if any(map(loses_fat, readings[place].foods[:1]))]
    # With two such meats, a step does not tell which is drained.
    if len(fatty) == 1 and drains_fat(steps):
        readings[fatty[0]] = read(texts[fatty[0]], book, uses=frozenset({"fat_drained"}))
    return readings


def declared(
    name: str,
    contains: Iterable[str] = (),
    diet: Diet = "omnivore",
    red_meat: bool = False,
    book: FoodBook = STANDARD_BOOK,
    steps: Sequence[str] = (),
    settled: Sequence[Settlement] = (),
) -> Composition:
    """A meal without ingredients, from what someone has ticked and what its name and steps state."""
    ticked = [read_avoid(word) for word in contains]
    ticked_allergens = {key for avoid in ticked for key in avoid.allergens}
    allergens = ticked_allergens | ({"gluten"} if "wheat" in ticked_allergens else set())
    kinds = {key for avoid in ticked for key in avoid.families}
    composition = Composition(
        known=True,
        allergens=tuple(key for key in ALLERGENS if key in allergens),
        families=tuple(sorted(with_wider(kinds).union(families_with(ticked_allergens)))),
        diet="omnivore" if red_meat else diet,
        red_meat=red_meat,
        stems=_stems([name, *(avoid.word for avoid in ticked)]),
    )
    return with_prose(composition, (), name, steps, book, settled)


def with_prose(
    composition: Composition,
    lines: Sequence[Line],
    name: str,
    steps: Sequence[str],
    book: FoodBook,
    settled: Sequence[Settlement] = (),
) -> Composition:
    """Count the foods that the title, headings and steps name and no line covers, in place of any earlier."""
    listed, sentences = composition.by_lines, sentences_of(name, lines, steps)
    unlisted: dict[Name, Unlisted] = {}
    foods = []
    for mention, sentence in uncovered(sentences, lines, book, settled):
        unlisted.setdefault(mention.name, Unlisted(word=mention.written, food_key=mention.food.key))
        # Whoever ticked the contents of a meal had its name before them, and has answered for the brands.
        foods.append(_of_any_brand(mention.food) if sentence.is_title and not lines else mention.food)
    found = find_hazards(name, lines, steps, book, foods, unsettled(sentences, settled))
    if not composition.known:
        # Every allergy and diet withholds it already, but a hazard counts only where it is named.
        return composition.replace(
            hazards=found.hazards, precautions=found.precautions, settled=tuple(settled)
        )
    listed = listed.replace(hazards=found.in_lines, precautions=found.precautions)
    whole = _adding(listed, foods).replace(hazards=found.hazards)
    if settled:
        whole = whole.replace(
            stems=whole.stems.replace(_stems([name]), _stems(unsettled(sentences[:1], settled)), 1)
        )
    told = set(stems(" ".join(unsettled([each for each in sentences if not each.is_title], settled))))
    return whole.replace(
        step_stems=" ".join(sorted(told.difference(whole.stems.split()))),
        products=products_of(lines, {food.key for food in foods}),
        unlisted=tuple(unlisted.values()),
        listed=None if whole == listed else Contents.model_validate(listed, from_attributes=True),
        settled=tuple(settled),
        left_out=tuple(each.word for each in in_force(settled, sentences) if each.verdict == "left_out"),
    )


def composition_of(foods: Sequence[Food]) -> Composition:
    """For judging some foods apart from any recipe."""
    return Composition(known=True, **_contents(foods))


def _of_any_brand(food: Food) -> Food:
    return replace(food, may_contain=frozenset(), may_families=frozenset(), worst_diet=None)


def _adding(composition: Composition, foods: Sequence[Food]) -> Composition:
    if not foods:
        return composition
    added = composition_of(foods)
    return composition.replace(
        allergens=tuple(key for key in ALLERGENS if key in composition.allergens + added.allergens),
        families=tuple(sorted({*composition.families, *added.families})),
        diet=max(composition.diet, added.diet, key=DIET_ORDER.index),
        brand_doubts=_merged(composition.brand_doubts, added.brand_doubts),
    )


def _merged(*tables: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    keys = dict.fromkeys(key for table in tables for key in table)
    return {key: tuple(sorted({each for table in tables for each in table.get(key, ())})) for key in keys}


def _unread(lines: Sequence[Line], book: FoodBook) -> list[Food]:
    """The foods that an unidentified line names, and those of a heading with nothing under it: "Peanuts:"."""
    written = [line for line in lines if line.text.strip()]
    return [
        food
        for line, below in zip_longest(written, written[1:])
        if not line.identified or (line.status == "heading" and (below is None or below.status == "heading"))
        for food in foods_mentioned(line.text, book)
    ]


def _unweighed(line: Line, book: FoodBook) -> str:
    food = book.food(line.food_key) if line.food_key and line.identified else None
    return (food.bought_as or (food.key, 1))[0] if food else line.name or line.text


def _stems(texts: Iterable[str]) -> str:
    return f" {' '.join(stem for text in texts for stem in stems(text))} "


def _nutrition(readings: Sequence[LineReading], servings: float, book: FoodBook) -> dict[str, Any]:
    portions = [
        (r.foods[0], r.line.grams / servings) for r in readings if r.foods and r.line.grams is not None
    ]
    if not portions:
        return {}
    lines, weight = [r.line for r in readings], sum(grams for _food, grams in portions)
    total = sum((food.per_100g * (grams / 100) for food, grams in portions), Nutrients())
    lacking: dict[str, float] = defaultdict(float)
    bought: dict[str, float] = defaultdict(float)
    for food, grams in portions:
        if grams:
            key, share = food.bought_as or (food.key, 1)
            bought[key] += grams * share
            for nutrient in USDA_NUMBERS.keys() - food.per_100g.keys():
                lacking[nutrient] += grams
    return {
        "per_serving": total.rounded(3),
        "coverage": {key: round(max(0, 1 - lacking[key] / weight), 3) for key in sorted(lacking)},
        "serving_g": round(weight, 1),
        "cooked_g": round(cooked_grams(portions, book), 1),
        "whole_servings": whole_servings(lines, servings),
        "undivided_servings": whole_servings(filter(is_used_at_once, lines), servings),
        "vegetable_g": round(sum(grams for food, grams in portions if _is_plant_portion(food)), 1),
        "foods": {key: round(grams, 2) for key, grams in bought.items()},
        "perishables": tuple(key for key in bought if (item := book.food(key)) and item.perishable),
    }


def _is_plant_portion(food: Food) -> bool:
    """Families also list what a product is made with, so ketchup, stock and sorbet must be kept out."""
    return (
        not _PLANTS.isdisjoint(food.families)
        and food.families.isdisjoint({"potato", "sugar", "wheat"})
        and food.aisle in ("produce", "frozen", "canned")
        and food.diet == "vegan"
        and not food.liquid
        and food.per_100g.get("sodium_mg", 0) < _SEASONING_SODIUM_MG
    )


def _with_families(food: Food) -> Food:
    """A food from a label has no families but those that its name and its allergens give away."""
    named = (key for part in foods_mentioned(food.name) for key in (part.key, *part.families))
    return replace(food, families=food.families.union(named, families_with(food.allergens)))


def _contents(foods: Sequence[Food]) -> dict[str, Any]:
    foods = [food if food.key in kitchen_foods() else _with_families(food) for food in foods]
    allergens = {key for food in foods for key in food.allergens}
    doubts: dict[str, set[str]] = defaultdict(set)
    for food in foods:
        diets = [d for d in DIET_ORDER if suits(food.diet, d) and not suits(food.worst_diet or food.diet, d)]
        doubts[food.key].update(food.may_contain, food.may_families, diets)
    return {
        "allergens": tuple(key for key in ALLERGENS if key in allergens),
        "families": tuple(sorted({key for food in foods for key in (food.key, *food.families)})),
        "diet": max((food.diet for food in foods), key=DIET_ORDER.index, default="vegan"),
        "brand_doubts": {key: tuple(sorted(found)) for key, found in doubts.items() if found},
        "red_meat": any(food.red_meat for food in foods),
    }
