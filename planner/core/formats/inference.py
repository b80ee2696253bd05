"""A best guess at what a file does not say about a recipe. A person reviews it afterwards."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from planner.core.foods.line import Composition
from planner.core.formats.found import FoundRecipe
from planner.core.formats.wording import key_of, meanings
from planner.core.text import fold, stems
from planner.core.vocabulary import MAIN_MEALS

USUAL_SERVINGS = 4
_SERVING_KCAL = {"breakfast": 400, "lunch": 500, "dinner": 600, "snack": 200, "side": 200, "other": 300}
_USUAL_EFFORT = {"breakfast": 2, "lunch": 2, "dinner": 4, "snack": 1, "side": 2, "other": 4}
# The most hands-on minutes for an effort of 1, 2, 3…
_EFFORT_MINUTES = (7, 15, 22, 30, 40, 50, 65, 85, 120)
_SWEET_SHARE = 0.25
_LONGEST_PHRASE = 3
_SMALL_DISH_KCAL = 220
_LONGEST_WORK_MINUTES = 180
_SERVED_WITH = re.compile(r" (?:with|in|on|for|con|en|para|al|mit|met|med) ")
_BESIDE = re.compile(r"[(,:|&]| [-–—] | (?:and|y) ")


def guess_type(recipe: FoundRecipe, composition: Composition) -> str:
    filed, named = _courses(recipe.categories), _named(recipe.name)
    # Sites file cakes under snacks and sauces under sides.
    if named in filed or (named == "other" and set(filed) <= {"snack", "side"}):
        return named
    if "dinner" in filed:
        return "dinner"
    return next(filter(None, [*filed, named, *_courses(recipe.tags)]), "") or _by_contents(
        recipe, composition
    )


def _by_contents(recipe: FoundRecipe, dish: Composition) -> str:
    nutrients = dish.per_serving
    if not nutrients or dish.diet not in ("vegan", "vegetarian"):
        return "dinner"
    mostly_plants = dish.vegetable_g > dish.serving_g / 2
    if nutrients.get("sugar_g", 0) * 4 > _SWEET_SHARE * nutrients.kcal and not mostly_plants:
        return "other"
    if recipe.servings and dish.complete and nutrients.kcal < _SMALL_DISH_KCAL:
        return "side" if mostly_plants and len(recipe.ingredients) > 2 else "snack"
    return "dinner"


def guess_effort(recipe: FoundRecipe, meal_type: str) -> int:
    """From the hands-on time, as the file states it and as the length of the recipe suggests it."""
    estimates = []
    if recipe.steps:
        estimates.append(len(recipe.ingredients) * 0.8 + sum(len(step.split()) for step in recipe.steps) / 8)
    if recipe.total_minutes:
        stated = recipe.active_minutes or 0
        if stated > _LONGEST_WORK_MINUTES:  # Rising or marinating
            stated = 0
        estimates.append(min(stated + min(recipe.total_minutes - stated, 60) / 3, recipe.total_minutes))
    if not estimates:
        return _USUAL_EFFORT[meal_type]
    return bisect_left(_EFFORT_MINUTES, sum(estimates) / len(estimates)) + 1


def guess_servings(whole: Composition, meal_type: str) -> int:
    """`whole` is the recipe taken as one serving."""
    if not (whole.complete and whole.per_serving):
        return USUAL_SERVINGS
    return min(max(1, round(whole.per_serving.kcal / _SERVING_KCAL[meal_type])), 48)


def _courses(labels: Iterable[str]) -> list[str]:
    return [found for label in labels if (found := _last_phrase(label, "course"))]


def _named(name: str) -> str:
    """A name is about the last dish of its first part: "chicken soup with dumplings", "sopa de pollo"."""
    known = meanings("dishes", "name")
    dish, *sides = _SERVED_WITH.split(fold(name[:200]))
    guesses = [known.get(key_of(name))]
    for piece in _BESIDE.split(dish):
        guesses += [known.get(key_of(piece)), *(_last_phrase(part, "name") for part in piece.split(" de "))]
    # What a dish comes with can make it a dinner, but not a sauce.
    guesses += [guess for side in sides if (guess := _last_phrase(side, "name")) in MAIN_MEALS]
    return next(filter(None, guesses), "")


def _last_phrase(text: str, table: str) -> str:
    words, known = stems(text[:200]), meanings("dishes", table)
    for end in range(len(words), 0, -1):
        for start in range(max(0, end - _LONGEST_PHRASE), end):
            if meaning := known.get(" ".join(words[start:end])):
                return meaning
    return ""
