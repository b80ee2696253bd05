"""A dislike is one person's: whether their plate can simply go without the food."""

from collections.abc import Sequence

from planner.core.dishes import Dish
from planner.core.foods.food import Food
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.line import Composition
from planner.core.safety import Avoid, disliked
from planner.core.text import stems
from planner.core.week.context import WeekContext

# By family or key: what goes on at the table, and what is also laid in cold where a dish is put together.
_GARNISHES = frozenset({
    "parsley", "coriander", "mint", "dill", "chive", "basil", "spring-onion", "avocado", "lettuce", "rocket",
    "watercress", "pickle", "sour-cream", "parmesan", "sesame-seeds",
})  # fmt: skip
_FILLINGS = frozenset({
    "tomato", "cucumber", "red-onion", "radish", "celery", "olive", "caper", "mayonnaise", "mustard",
    "ketchup",
})  # fmt: skip
_PUT_TOGETHER = frozenset({"sandwich", "wrap", "salad", "toast", "bowl"})
_COOKED_IN = frozenset({"canned", "spices", "frozen"})
_DISLIKED_IN_PIECES = frozenset({"onion", "bell-pepper", "celery", "carrot"})
MOST_KCAL_SHARE = 0.06
"""So little that the plate's figures still hold without it."""


def minded(made_of: Composition, dislikes: Sequence[Avoid]) -> list[Avoid]:
    """A child who picks out onions and peppers still eats stock, paprika and taco seasoning."""
    return [avoid for avoid in disliked(made_of, dislikes) if not _only_seasons(made_of, avoid)]


def left_off(dish: Dish, dislikes: Sequence[Avoid]) -> tuple[str, ...] | None:
    """The dislikes that a plate of it goes without, or None if one of them is part of the dish."""
    found = minded(dish.composition, dislikes)
    return tuple(avoid.word for avoid in found) if all(_comes_off(dish, avoid) for avoid in found) else None


def shunned(dish: Dish, context: WeekContext) -> list[Avoid]:
    """The dislikes that keep a dish off the shared menu."""
    found = disliked(dish.composition, context.dislikes) if context.dislikes else []
    if not found or context.rules.shared_dislikes:
        return found
    return found if all(left_off(dish, eater.dislikes) is None for eater in context.eaters) else []


def needs_another_dish(dish: Dish, context: WeekContext) -> bool:
    if not context.dislikes:
        return False
    return any(left_off(dish, eater.dislikes) is None for eater in context.eaters if eater.dislikes)


def _only_seasons(made_of: Composition, avoid: Avoid) -> bool:
    found = _sources(made_of, avoid) if avoid.families & _DISLIKED_IN_PIECES else []
    is_all_known = made_of.complete and not made_of.unlisted
    return bool(found) and is_all_known and all(_is_seasoning(food) for food, _ in found)


def _is_seasoning(food: Food) -> bool:
    return food.aisle == "spices" or "stock" in food.key.split("-")


def _sources(made_of: Composition, avoid: Avoid) -> list[tuple[Food, float]]:
    foods = kitchen_foods()
    return [(foods[k], g) for k, g in made_of.foods.items() if k in foods and _is(foods[k], avoid)]


def _comes_off(dish: Dish, avoid: Avoid) -> bool:
    made_of, found = dish.composition, _sources(dish.composition, avoid)
    titles = " ".join([dish.name, *(dish.original_names or ())[:1]])
    if not (found and made_of.per_serving) or set(stems(avoid.word)) <= set(stems(titles)):
        return False
    kcal = sum(food.per_100g.kcal * grams / 100 for food, grams in found)
    is_little = kcal <= MOST_KCAL_SHARE * made_of.per_serving.kcal
    return is_little and all(_is_garnish(food, dish) for food, _ in found)


def _is(food: Food, avoid: Avoid) -> bool:
    return bool(avoid.families & {food.key, *food.families} or avoid.allergens & food.allergens)


def _is_garnish(food: Food, dish: Dish) -> bool:
    # A family also takes in what is made with it, such as pesto with basil.
    names = {food.key, *food.families} if food.aisle == "produce" else {food.key.removesuffix("s")}
    names.add(food.key)
    is_filling = dish.kind in _PUT_TOGETHER and food.aisle not in _COOKED_IN and names & _FILLINGS
    return bool(names & _GARNISHES or is_filling)
