"""Synthetic dishes, people and households for tests of the core."""

import itertools
import random
from datetime import date
from functools import cache

from planner.core.dishes import Dish, Recipe
from planner.core.foods.analysis import analyse
from planner.core.foods.line import Composition
from planner.core.nutrients import Nutrients
from planner.core.people import Eater, Profile
from planner.core.safety import Avoid
from planner.core.shopping import Batch
from planner.core.starters import starter_meals
from planner.core.targets import compute_targets
from planner.core.text import stems
from planner.core.vocabulary import ALLERGENS, MAIN_MEALS
from planner.core.week.context import WeekContext
from planner.core.week.plan import Slot, Week

MONDAY = date(2027, 3, 8)
_ids = itertools.count(100_000)


def dish(name=None, meal_type="dinner", effort=None, *, id=None, macros=(30, 60, 18), **fields):
    """`macros` are grams of protein, carbohydrate and fat, or None for a meal that is just a name.

    Further fields go to the dish or to its composition, whichever has them.
    """
    id = next(_ids) if id is None else id
    name = name or f"{meal_type.capitalize()} {id}"
    made_of = {key: fields.pop(key) for key in list(fields) if key in Composition.model_fields}
    if macros:
        protein, carbs, fat = macros
        kcal = 4 * protein + 4 * carbs + 9 * fat
        nutrients = Nutrients(kcal=kcal, protein_g=protein, carbs_g=carbs, fat_g=fat, fiber_g=carbs / 10)
        usual = {"per_serving": nutrients, "known": True, "complete": True, "serving_g": 0.8 * kcal}
        made_of = usual | made_of
    words = " ".join(stems(" ".join([name, *made_of.get("families", ())])))
    composition = Composition(**{"stems": f" {words} "} | made_of)
    effort = effort or (4 if meal_type == "dinner" else 1)
    fields |= {"composition": composition, "red_meat": composition.red_meat}
    return Dish(id=id, name=name, meal_type=meal_type, effort=effort, **fields)


def avoid(word):
    return Avoid(word, **{"allergens" if word in ALLERGENS else "families": frozenset({word})})


def profile(**facts):
    usual = {"age": 35, "gender": "male", "weight_kg": 80, "height_cm": 190, "activity_level": "sedentary"}
    return Profile(**usual | facts)


def eater(name="Sam", *, id=None, kcal=None, allergies=(), dislikes=(), **fields):
    """With `kcal` they have targets. Allergies and dislikes may be allergen keys or families."""
    if kcal:
        fields["targets"] = compute_targets(Profile(own_kcal=kcal, keto=fields.get("keto", False)))
    for field, words in (("allergies", allergies), ("dislikes", dislikes)):
        fields[field] = tuple(avoid(word) if isinstance(word, str) else word for word in words)
    return Eater(id=next(_ids) if id is None else id, name=name, **fields)


def library(each=12, seed=0):
    """Vegan dishes of varied macros: so many for each meal, and as many snacks."""
    chance = random.Random(seed)
    sizes = {"breakfast": 0.8, "lunch": 1, "dinner": 1.2, "snack": 0.3}
    ranges = ((10, 45), (30, 85), (6, 26))
    return [
        dish(None, meal_type, macros=[size * chance.uniform(*span) for span in ranges], diet="vegan")
        for meal_type, size in sizes.items()
        for _ in range(each)
    ]


@cache
def analysed(starter):
    return analyse(starter.ingredients, starter.servings, name=starter.name, steps=starter.steps)


@cache
def starter_dishes():
    """The real library, with ids from 1."""
    dishes, ids = [], {meal.key: id for id, meal in enumerate(starter_meals(), 1)}
    for id, meal in enumerate(starter_meals(), 1):
        made_of = analysed(meal).composition
        shared = meal.model_dump(include=set(Dish.model_fields)) | {"sides": [ids[k] for k in meal.sides]}
        dishes.append(Dish(id=id, composition=made_of, red_meat=made_of.red_meat, **shared))
    return tuple(dishes)


def context(dishes=None, eaters=None, week_start=MONDAY, **fields):
    dishes = library() if dishes is None else dishes
    eaters = [eater()] if eaters is None else eaters
    return WeekContext(week_start, {each.id: each for each in dishes}, tuple(eaters), **fields)


def week(held=None, week_start=MONDAY):
    """A week without plates that holds these dishes, by slot key, and is otherwise empty."""
    held = held or {}
    keys = [((week_start.weekday() + offset) % 7, meal) for offset in range(7) for meal in MAIN_MEALS]
    ids = {key: each.id for key, each in held.items()}
    slots = [Slot(day_index=day, meal_type=meal, meal_id=ids.get((day, meal))) for day, meal in keys]
    return Week(week_start=week_start, seed=0, slots=slots, dishes={each.id: each for each in held.values()})


def batch(*texts, makes=1, servings=1):
    return Batch(Recipe(id=1, name="Dish", servings=makes, lines=analyse(texts, makes).lines), servings)
