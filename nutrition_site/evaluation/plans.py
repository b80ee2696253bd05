"""One fixed plan of each kind, made without a database, and the critique of a message about it."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import Any

from planner.core.day.model_critique import DayCritique
from planner.core.day.plan import Day, DayMeal, Ingredient, RecipeDraft
from planner.core.day.split import empty_day
from planner.core.diet import DietPlan, DietPreferences, build_diet_plan
from planner.core.diet.model_critique import DietCritique
from planner.core.dishes import Dish
from planner.core.foods.analysis import analyse
from planner.core.language.readers.diet import read_diet
from planner.core.language.readers.dish import read_feedback
from planner.core.language.readers.week import read_week
from planner.core.language.readers.workout import read_workout
from planner.core.model_critique import Critique, Turn
from planner.core.people import Eater, Profile
from planner.core.starters import starter_meals
from planner.core.targets import compute_targets
from planner.core.week.context import WeekContext
from planner.core.week.model_critique import WeekCritique
from planner.core.week.plan import Week
from planner.core.week.solver.propose import propose
from planner.core.workout import WorkoutPlan, WorkoutPreferences, build_programme
from planner.core.workout.model_critique import WorkoutCritique

_MONDAY = date(2027, 3, 8)
_EATERS = (Eater(1, "Ana"), Eater(2, "Tom"), Eater(3, "Zoe", is_child=True))
_PROFILE = Profile(age=35, gender="female", height_cm=170, weight_kg=70, activity_level="lightly_active")
_RECIPES = {
    "Porridge with banana": {"rolled oats": 70, "whole milk": 250, "banana": 120},
    "Tuna and rice salad": {"tuna": 120, "white rice": 80, "tomato": 100, "olive oil": 10},
    "Chicken with potatoes": {"chicken breast": 170, "potatoes": 300, "broccoli": 150, "olive oil": 10},
}


def critique_of(kind: str, text: str, earlier: Sequence[Turn]) -> Critique[Any]:
    common: dict[str, Any] = {"text": text, "earlier": earlier}
    if kind == "workout":
        return WorkoutCritique(plan=_programme(), own=read_workout(text, _programme()), **common)
    if kind == "diet":
        return DietCritique(plan=_diet(), own=read_diet(text, _diet()), **common)
    if kind == "day":
        return DayCritique(day=_day(), meal_time="lunch", own=read_feedback(text, _day(), "lunch"), **common)
    week, context = _week()
    before = next((turn.text for turn in reversed(earlier) if turn.role == "user"), "")
    return WeekCritique(week=week, context=context, own=read_week(text, week, context, before), **common)


@cache
def _library() -> dict[int, Dish]:
    dishes, ids = {}, {starter.key: number for number, starter in enumerate(starter_meals(), 1)}
    for number, starter in enumerate(starter_meals(), 1):
        made_of = analyse(starter.ingredients, starter.servings, name=starter.name).composition
        facts = {"id": number, "composition": made_of, "red_meat": made_of.red_meat}
        dishes[number] = Dish.model_validate(dict(starter) | facts | {"sides": map(ids.get, starter.sides)})
    return dishes


@cache
def _week() -> tuple[Week, WeekContext]:
    context = WeekContext(_MONDAY, _library(), _EATERS, speaker_id=1, today=_MONDAY)
    return propose(context, 1), context


@cache
def _day() -> Day:
    targets = compute_targets(_PROFILE)
    assert targets is not None
    day = empty_day(targets, len(_RECIPES), seed=1)
    for budget, (title, grams) in zip(day.budgets, _RECIPES.items(), strict=True):
        foods = tuple(Ingredient(name=name, grams=weight) for name, weight in grams.items())
        draft = RecipeDraft(title=title, description="", ingredients=foods, steps=("Cook for 20 minutes.",))
        day = day.with_meal(budget.meal_time, DayMeal(draft=draft, lines=(), nutrients=budget.nutrients))
    return day


@cache
def _programme() -> WorkoutPlan:
    wanted = WorkoutPreferences(
        fitness_level="intermediate",
        primary_goal="muscle_gain",
        frequency=4,
        location="gym",
        duration_minutes=60,
    )
    return build_programme(wanted, _MONDAY, 1)


@cache
def _diet() -> DietPlan:
    return build_diet_plan(DietPreferences(), _PROFILE, _library(), on=_MONDAY)
