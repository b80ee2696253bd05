"""Random households, and weeks in a row, on the starter library."""

import random
from dataclasses import replace
from datetime import timedelta
from functools import cache
from pathlib import Path

from planner.core.dishes import Dish
from planner.core.foods.analysis import analyse
from planner.core.foods.avoid import read_avoid
from planner.core.foods.shop import Shop
from planner.core.formats import inference
from planner.core.formats.pasted import read_text
from planner.core.formats.timing import estimate_times
from planner.core.hazards import hazards_for
from planner.core.people import Eater, Profile
from planner.core.symbols import kind_by_name
from planner.core.targets import (
    ACTIVITY_FACTORS,
    CALORIE_CHANGE,
    compute_targets,
    suggested_portion,
    weight_at_bmi,
)
from planner.core.week.solver.propose import propose
from planner.core.week.styles import rules_of
from tests.core.builders import context, library, profile, starter_dishes

DIETS = ("vegan", "vegetarian", "pescatarian")
ALLERGIES = ("gluten", "milk", "eggs", "peanuts", "tree_nuts", "soy", "fish", "crustaceans", "sesame")


def adult(id, chance, diet=None, keto=False):
    """Aged 18 to 75, with a BMI of 20 to 34. One in five has a diet, and one in seven an allergy."""
    gender = chance.choice(["male", "female"])
    height_cm = chance.uniform(165, 195) if gender == "male" else chance.uniform(150, 180)
    profile = Profile(
        age=chance.randint(18, 75),
        gender=gender,
        height_cm=round(height_cm),
        weight_kg=round(weight_at_bmi(chance.uniform(20, 34), height_cm), 1),
        activity_level=chance.choice(list(ACTIVITY_FACTORS)),
        objective=chance.choice(list(CALORIE_CHANGE)),
        keto=keto,
    )
    diet = diet or (chance.choice(DIETS) if chance.random() < 1 / 5 else "omnivore")
    allergies = (read_avoid(chance.choice(ALLERGIES)),) if chance.random() < 1 / 7 else ()
    return Eater(id, f"Adult {id}", compute_targets(profile), diet=diet, keto=keto, allergies=allergies)


def household(seed, size=None, **first_member):
    chance = random.Random(seed)
    size = size or chance.randint(1, 4)
    eaters = [adult(1, chance, **first_member), *(adult(id, chance) for id in range(2, size + 1))]
    return context(starter_dishes(), eaters)


def child(id, age, **fields):
    facts = {"portion": suggested_portion(age), "hazards": hazards_for(age, False), "is_child": True}
    return Eater(id, f"Child {id}", **facts | fields)


def with_children(home, seed):
    """Half of the households have one or two, aged 3 to 15."""
    chance = random.Random(f"children {seed}")
    children = [child(10 + number, chance.randint(3, 15)) for number in range(chance.choice([0, 0, 1, 2]))]
    return replace(home, eaters=(*home.eaters, *children))


def _person(id, **facts):
    return Eater(id, f"Adult {id}", compute_targets(profile(**{"activity_level": "lightly_active"} | facts)))


def family():
    """A man who maintains, a woman who cuts, and children of 4 and 9."""
    man = _person(1, age=41, weight_kg=84, height_cm=180)
    woman = _person(2, age=39, gender="female", weight_kg=72, height_cm=166, objective="fat_loss")
    return context(starter_dishes(), [man, woman, child(3, 4), child(4, 9)])


def lifter():
    facts = {"age": 27, "height_cm": 180, "activity_level": "moderately_active", "objective": "muscle_gain"}
    return context(starter_dishes(), [_person(1, **facts)])


def couple():
    woman = _person(2, age=33, gender="female", weight_kg=61, height_cm=164)
    return context(starter_dishes(), [_person(1, weight_kg=78, height_cm=176), woman])


def in_style(home, style, region="GB"):
    return replace(home, rules=rules_of(style, region), shop=Shop(region))


@cache
def family_dinners(file="family_dinners.txt"):
    """Twelve recipes as a family types them, with all that the importer has to guess."""
    dishes, texts = [], Path(__file__).with_name(file).read_text().split("---\n")
    for id, (recipe,) in enumerate(map(read_text, texts), 5001):
        made_of = analyse(
            recipe.ingredients, recipe.servings, name=recipe.name, steps=recipe.steps
        ).composition
        meal_type = inference.guess_type(recipe, made_of)
        effort = inference.guess_effort(recipe, meal_type)
        guessed = {"meal_type": meal_type, "effort": effort, "kind": kind_by_name(recipe.name) or "plate"}
        guessed["keeps"], guessed["freezes"] = inference.guess_storage(recipe, meal_type)
        times = estimate_times(recipe.steps, len(recipe.ingredients), effort)
        guessed["active_minutes"], guessed["total_minutes"] = times
        known = {"id": id, "name": recipe.name, "composition": made_of, "red_meat": made_of.red_meat}
        dishes.append(Dish(own=True, effort_guessed=True, **known, **guessed))
    return tuple(dishes)


def with_own_dinners(home):
    return replace(home, dishes=home.dishes | {dish.id: dish for dish in family_dinners()})


def with_dinners_that_they_eat(home):
    """A household with a diet has no meat among its own recipes."""
    file = "family_dinners.txt" if home.shared.diet == "omnivore" else "meatless_dinners.txt"
    return replace(home, dishes=home.dishes | {dish.id: dish for dish in family_dinners(file)})


def after_approving(week, before):
    """The context of the week that follows."""
    planned_on = {meal_id: list(dates) for meal_id, dates in before.planned_on.items()}
    for slot in week.slots:
        if slot.meal_id is not None:
            planned_on.setdefault(slot.meal_id, []).append(week.date_of(slot.day_index))
    return replace(before, week_start=before.week_start + timedelta(days=7), planned_on=planned_on)


def fourth_week(home, seed):
    for earlier in range(1, 4):
        home = after_approving(propose(home, seed + 1000 * earlier), home)
    return home


def with_dinners(dinners, eaters=None, **fields):
    return context([d for d in library(7) if d.meal_type != "dinner"] + dinners, eaters, **fields)


def codes(week):
    return {notice.code for notice in week.notices}


def changed(week, key, **fields):
    return week.replace(
        slots=tuple(slot.replace(**fields) if slot.key == key else slot for slot in week.slots)
    )
