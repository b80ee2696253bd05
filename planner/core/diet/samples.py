"""A few dishes of the library that show what the plan is like to eat."""

import random
from collections.abc import Iterable, Sequence
from math import ceil

from planner.core.diet.plan import MOST_SAMPLES, DietPreferences, MealTime, SampleMeal
from planner.core.dishes import Dish
from planner.core.foods.avoid import read_avoid
from planner.core.foods.shop import Shop
from planner.core.nutrients import KCAL_PER_G, Nutrients
from planner.core.people import Targets
from planner.core.safety import Restrictions, SafeProducts, disliked
from planner.core.shopping.costs import price_of
from planner.core.vocabulary import MAIN_MEALS
from planner.core.week.traits import cross_reacts

LEAST_SAMPLES = 3
# The most effort, and the most minutes from start to table.
PREP_LIMITS = {"low": (3, 30), "medium": (5, 60), "high": (10, float("inf"))}
_CHANCE = 0.25
_CHEAP_SHARE = 0.25


def sample_meals(
    preferences: DietPreferences,
    targets: Targets,
    times: Sequence[MealTime],
    dishes: Iterable[Dish],
    seed: int,
    safe_products: SafeProducts,
    hazards: frozenset[str],
    shop: Shop,
) -> tuple[SampleMeal, ...]:
    """One for each meal of the day. Nothing is relaxed to make up the number."""
    left = _suitable(preferences, dishes, safe_products, hazards)
    chance = random.Random(seed)
    luck = {dish.id: chance.random() * _CHANCE for dish in left}
    shown = {dish_id: order for order, dish_id in enumerate(preferences.passed_over, 1)}
    samples: list[SampleMeal] = []

    def add(meal: MealTime, types: Sequence[str]) -> None:
        portions = [(dish, _servings(dish, meal)) for dish in left if dish.meal_type in types]
        if targets.keto:
            limit_g = targets.nutrients.carbs_g * meal.kcal / targets.nutrients.kcal
            portions = [
                (dish, count) for dish, count in portions if _serving(dish).net_carbs_g * count <= limit_g
            ]
        if preferences.low_cost:
            portions = _cheapest(portions, shop)
        if portions:
            dish, servings = min(
                portions,
                key=lambda each: (
                    shown.get(each[0].id, 0),
                    _misfit(each[0], each[1], meal, targets) + luck[each[0].id],
                ),
            )
            left.remove(dish)
            samples.append(_sample(dish, servings))

    for meal in times[:MOST_SAMPLES]:
        add(meal, [meal.meal_type])
    mains = [meal for meal in times if meal.meal_type in MAIN_MEALS]
    for types in (("lunch", "dinner"), ("breakfast", "other"), ("snack", "side")):
        for meal in mains * LEAST_SAMPLES:
            if len(samples) < LEAST_SAMPLES:
                add(meal, types)
    return tuple(samples)


def _suitable(
    preferences: DietPreferences, dishes: Iterable[Dish], safe_products: SafeProducts, hazards: frozenset[str]
) -> list[Dish]:
    restrictions = Restrictions(
        tuple(map(read_avoid, preferences.allergies)), preferences.diet_type, safe_products, hazards
    )
    dislikes = [read_avoid(word) for word in preferences.dislikes]
    most_effort, most_minutes = PREP_LIMITS[preferences.meal_prep_level]
    return [
        dish
        for dish in sorted(dishes, key=lambda dish: dish.id)
        if not dish.hidden
        and dish.composition.complete
        and _serving(dish).kcal > 0
        and dish.effort <= most_effort
        and (dish.total_minutes or 0) <= (preferences.most_minutes or most_minutes)
        and restrictions.allows(dish.composition)
        and not cross_reacts(dish, restrictions.allergies)
        and not disliked(dish.composition, dislikes)
    ]


def _cheapest(portions: Sequence[tuple[Dish, float]], shop: Shop) -> list[tuple[Dish, float]]:
    """By the price of a calorie, so that a small dish does not pass for a cheap one."""
    ranked = sorted(
        portions, key=lambda each: price_of(each[0].composition.foods, shop) / _serving(each[0]).kcal
    )
    return ranked[: ceil(len(ranked) * _CHEAP_SHARE)]


def _serving(dish: Dish) -> Nutrients:
    return dish.composition.per_serving or Nutrients()


def _servings(dish: Dish, meal: MealTime) -> float:
    return min(max(round(4 * meal.kcal / _serving(dish).kcal) / 4, 0.5), 3)


def _misfit(dish: Dish, servings: float, meal: MealTime, targets: Targets) -> float:
    """How far it is from the meal's size and the day's split of macros. Odd helpings count a little."""
    serving, day = _serving(dish), targets.nutrients
    split = sum(
        kcal * abs(serving.get(macro, 0) / serving.kcal - day[macro] / day.kcal)
        for macro, kcal in KCAL_PER_G.items()
    )
    return split + abs(serving.kcal * servings / meal.kcal - 1) + 0.1 * abs(servings - 1)


def _sample(dish: Dish, servings: float) -> SampleMeal:
    return SampleMeal(
        meal_id=dish.id,
        name=dish.name,
        meal_type=dish.meal_type,
        servings=servings,
        nutrients=(_serving(dish) * servings).rounded(1),
        effort=dish.effort,
        total_minutes=dish.total_minutes,
    )
