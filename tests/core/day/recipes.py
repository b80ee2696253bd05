"""Recipes as a model might write them."""

from functools import cache

from planner.core.day.library import draft_of
from planner.core.day.plan import Ingredient, RecipeDraft
from planner.core.dishes import Dish, Recipe
from planner.core.foods.book import STANDARD_BOOK
from planner.core.starters import starter_meals
from tests.core.builders import analysed

BOWL = {"chicken breast, raw": 150, "brown rice, dry": 70, "broccoli": 120, "olive oil": 10, "salt": 1}
STEW = {"lentils, cooked": 250, "carrot": 100, "potato": 150, "olive oil": 12}


def reply(foods=BOWL, times=1, **fields):
    return {
        "title": "A warm bowl",
        "description": "Simple and filling, in one pan.",
        "ingredients": [{"name": name, "grams": grams * times} for name, grams in foods.items()],
        "preparation": ["Cook everything for 20 minutes."],
        "alternative": None,
    } | fields


def draft(foods=BOWL, times=1, **fields):
    written = reply(foods, times)
    ingredients = tuple(Ingredient(**each) for each in written["ingredients"])
    return RecipeDraft(**written | {"ingredients": ingredients, "steps": written["preparation"]} | fields)


@cache
def starters():
    found = []
    for number, starter in enumerate(starter_meals()):
        lines, made_of = analysed(starter)
        shared = {"id": number, "name": starter.name}
        facts = {"meal_type": starter.meal_type, "effort": starter.effort, "red_meat": made_of.red_meat}
        found.append(
            (Dish(**shared, **facts, composition=made_of), Recipe(**shared, lines=lines, steps=starter.steps))
        )
    return found


@cache
def _starter_drafts(meal_type):
    return [(d, r, draft_of(d, r, STANDARD_BOOK)) for d, r in starters() if d.meal_type == meal_type]


def missized(budget, chance):
    """A starter recipe for this meal, at 0.2 to 6 times the right size."""
    _dish, recipe, right = chance.choice(_starter_drafts(budget.meal_type))
    times = 0.2 * 30 ** chance.random() * budget.nutrients.kcal / sum(line.kcal or 0 for line in recipe.lines)
    ingredients = tuple(each.replace(grams=round(each.grams * times, 1)) for each in right.ingredients)
    return right.replace(ingredients=ingredients, source="model")
