"""Beside a peanut allergy, lupin is not chosen for a fresh lunch, a day of recipes or a diet plan."""

import pytest

from planner.core.day.library import candidates
from planner.core.day.needs import Needs
from planner.core.day.plan import Budget
from planner.core.diet import DietPreferences, build_diet_plan
from planner.core.foods.avoid import read_avoid
from planner.core.nutrients import Nutrients
from planner.core.people import Profile
from planner.core.safety import Restrictions
from planner.core.week.leftovers import fresh_meal
from tests.core.builders import context, dish, eater, week

LUPIN = dish("Lupin salad", "lunch", allergens=("lupin",), families=("lupin",))
pytestmark = pytest.mark.parametrize(("allergy", "is_chosen"), [("peanuts", False), ("sesame", True)])


def test_a_lunch_that_loses_its_leftovers(allergy, is_chosen):
    home, empty = context([LUPIN], [eater(allergies=(read_avoid(allergy),))]), week()
    assert (fresh_meal(empty.slot((1, "lunch")), empty.slots, 1, home).meal_id == LUPIN.id) == is_chosen


def test_a_day_of_recipes(allergy, is_chosen):
    budget = Budget(
        meal_time="lunch",
        meal_type="lunch",
        nutrients=Nutrients(kcal=600, protein_g=30, carbs_g=70, fat_g=22),
    )
    assert bool(candidates([LUPIN], budget, Needs(Restrictions((read_avoid(allergy),))), 1)) == is_chosen


def test_a_diet_plan(allergy, is_chosen):
    profile = Profile(age=35, gender="female", weight_kg=65, height_cm=168, activity_level="sedentary")
    plan = build_diet_plan(DietPreferences(allergies=(allergy,)), profile, dishes=[LUPIN])
    assert bool(plan.sample_meals) == is_chosen
