"""What can be made with the shopping that a week already has."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from planner.core.dishes import Dish
from planner.core.foods.shop import FROM_THE_TAP
from planner.core.kitchen.lots import Lot
from planner.core.kitchen.stock import Shopped, bought_for
from planner.core.week.context import WeekContext
from planner.core.week.plan import SlotKey, Week
from planner.core.week.serving_sizes import servings_needed
from planner.core.week.sides import usual_sides


def grams_needed(week: Week) -> dict[str, float]:
    grams: dict[str, float] = defaultdict(float)
    for need in servings_needed(week):
        for food, amount in week.dishes[need.meal_id].composition.foods.items():
            grams[food] += amount * need.servings
    return grams


def needs_more(before: Week, after: Week) -> bool:
    had = grams_needed(before)
    return any(round(grams - had[food]) > 0 for food, grams in grams_needed(after).items())


def from_the_list(week: Week, context: WeekContext) -> WeekContext:
    """With only the dishes that need no food which the week does not have."""
    listed = {food for dish in week.dishes.values() for food in _foods(dish)}
    dishes = {
        meal_id: dish
        for meal_id, dish in context.dishes.items()
        if meal_id in week.dishes or (dish.composition.foods and _foods(dish) <= listed)
    }
    return replace(context, dishes=dishes)


def nearly_from_the_list(week: Week, context: WeekContext) -> WeekContext:
    """With only the meals that, sides and all, need at most one food which is not at home."""
    at_home = {*context.staples, *FROM_THE_TAP, *(lot.food_key for lot in context.stock)}
    at_home.update(*map(_foods, week.dishes.values()))

    def is_near(dish: Dish) -> bool:
        foods = _foods(dish).union(*map(_foods, usual_sides(dish, context)))
        return bool(dish.composition.foods) and len(foods - at_home) <= 1

    dishes = {
        meal_id: dish
        for meal_id, dish in context.dishes.items()
        if meal_id in week.dishes or meal_id in context.freezer or dish.meal_type == "side" or is_near(dish)
    }
    return replace(context, dishes=dishes)


def from_the_packs(week: Week, context: WeekContext, servings: float) -> WeekContext:
    """With only the dishes of which the week's packs leave enough for so many servings."""
    grams = grams_needed(week)

    def is_left(food: str, amount: float) -> bool:
        offer = context.shop.offer(food)
        return food in context.staples or offer.steps(grams[food] + amount * servings) <= offer.steps(
            grams[food]
        )

    dishes = {
        meal_id: dish
        for meal_id, dish in context.dishes.items()
        if all(is_left(*each) for each in dish.composition.foods.items())
    }
    return replace(context, dishes=dishes)


def with_freed_food(week: Week, gone: Iterable[SlotKey], context: WeekContext) -> WeekContext:
    """With what was bought for these meals as stock, so that the dishes which replace them use it up."""
    dishes = (week.dishes[meal_id] for key in gone for meal_id in week.slot(key).meal_ids)
    freed = {food for dish in dishes for food in dish.composition.foods}
    bought = bought_for(context.stock, Shopped(week), context.shop, context.staples)
    start = week.week_start
    lots = (
        Lot(food, grams, start, start + timedelta(weeks=1)) for food, grams in bought.items() if food in freed
    )
    return replace(context, stock=[*context.stock, *lots])


def _foods(dish: Dish) -> set[str]:
    return {*dish.composition.foods, *dish.composition.unweighed}
