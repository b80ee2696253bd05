"""What to put in the pot for a planned meal, and who gets how much of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner.core.dishes import Dish, Recipe
from planner.core.foods.scaling import scaled_text
from planner.core.safety import Conflict, Restrictions
from planner.core.week.plan import Slot, Week
from planner.core.week.serving import servings_to_cook
from planner.models import Household, PlanSession
from planner.queries.foods import safe_products_of
from planner.queries.members import eaters_of
from planner.queries.week_grid import Helping, helpings_in
from planner.queries.weeks import recipes_in


@dataclass(frozen=True)
class Ingredient:
    text: str
    is_heading: bool
    safe_product: bool
    """The household has said that it buys a safe brand of this."""


@dataclass(frozen=True)
class Pot:
    dish: Dish
    recipe: Recipe | None
    servings: float
    ingredients: list[Ingredient]
    helpings: Sequence[Helping]
    conflicts: list[Conflict]
    """With today's allergies."""
    in_library: bool
    """An approved week outlives a meal that is deleted."""
    photo: str | None
    for_tomorrow: bool = False


def pots_of(session: PlanSession, week: Week, slot: Slot) -> list[Pot]:
    """The shared dish first, then sides and people's own dishes."""
    amounts, recipes = servings_to_cook(week, slot.key), recipes_in(session, week)
    helpings = helpings_in(week, slot, list(session.household.members.all()))
    pots = [
        pot_of(
            session.household,
            week.dishes[meal_id],
            recipes.get(meal_id),
            amounts.get(meal_id, 0),
            [helping for helping in helpings if helping.dish.id == meal_id],
        )
        for meal_id in dict.fromkeys([slot.meal_id, *amounts])
        if meal_id
    ]
    tomorrow = week.slot(((slot.day_index + 1) % 7, "lunch"))
    if pots and slot.meal_type == "dinner" and tomorrow.leftovers:
        pots[0] = replace(pots[0], for_tomorrow=True)
    return pots


def pot_of(
    household: Household, dish: Dish, recipe: Recipe | None, servings: float, helpings: Sequence[Helping] = ()
) -> Pot:
    safe_products = safe_products_of(household)
    safe_foods = {food_key for food_key, _doubt in safe_products}
    factor = servings / recipe.servings if recipe and servings else 1
    ingredients = [
        Ingredient(scaled_text(line, factor), line.status == "heading", line.food_key in safe_foods)
        for line in (recipe.lines if recipe else ())
        if line.text.strip()
    ]
    allergies = tuple(avoid for eater in eaters_of(household) for avoid in eater.allergies)
    conflicts = Restrictions(allergies, safe_products=safe_products).conflicts(dish.composition)
    photos = list(household.meals.filter(pk=dish.id).values_list("photo__digest", flat=True))
    return Pot(
        dish, recipe, servings, ingredients, helpings, conflicts, bool(photos), next(iter(photos), None)
    )
