"""What can be cooked from what is in."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from planner.core.dishes import Dish
from planner.core.foods.shop import FROM_THE_TAP
from planner.core.kitchen.stock import is_enough
from planner.core.week.checks import why_not_offered
from planner.core.week.context import WeekContext
from planner.core.week.dislikes import shunned
from planner.core.week.solver.scoring import appeal

A_FOOD = 0.15
"""What each missing food counts, besides its share of the dish's weight. So chicken outweighs a herb."""


class Cookable(NamedTuple):
    dish: Dish
    has: list[str]
    """Keys of its foods that are in, besides staples."""
    missing: list[str]
    """Keys of foods, or the words of a line that is not identified."""


def cookable(
    meal_type: str,
    at_home: Mapping[str, float],
    servings: float,
    context: WeekContext,
    skipped: Mapping[int, float] | None = None,
) -> list[Cookable]:
    """The dishes that are safe for the shared table, with the least missing first and slow ones last.

    `at_home` is in grams. A `skipped` dish leads its equals, and needs no more servings than were planned.
    """
    always, skipped = {*context.staples, *FROM_THE_TAP}, skipped or {}
    found = [
        _against(dish, at_home, always, min(servings, skipped.get(dish.id, servings)), context)
        for dish in context.dishes.values()
        if dish.meal_type == meal_type
        and dish.composition.foods
        and context.shared.allows(dish.composition)
        and not (why_not_offered(dish, context) or shunned(dish, context))
        and not (dish.id in context.tastes and context.tastes[dish.id].not_again)
    ]
    return sorted(
        found,
        key=lambda each: (
            each.dish.is_slow,
            _lack(each),
            each.dish.id not in skipped,
            -len(each.has),
            appeal(each.dish, context),
        ),
    )


def _against(
    dish: Dish, at_home: Mapping[str, float], always: Container[str], servings: float, context: WeekContext
) -> Cookable:
    made_of, has, missing = dish.composition, list[str](), list[str]()
    grams = dict.fromkeys(made_of.unweighed, 0.0) | made_of.foods
    for key in sorted((key for key in grams if key not in always), key=lambda key: -grams[key]):
        need = grams[key] * servings
        is_in = key in at_home and is_enough(need - at_home[key], need, context.shop.offer(key))
        (has if is_in else missing).append(key)
    return Cookable(dish, has, missing)


def _lack(each: Cookable) -> float:
    foods = each.dish.composition.foods
    weight = sum(grams for key, grams in foods.items() if key not in FROM_THE_TAP) or 1
    return sum(A_FOOD + foods.get(key, 0) / weight for key in each.missing)
