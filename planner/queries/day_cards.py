"""The meals of a day as its page shows them."""

from collections.abc import Collection
from dataclasses import dataclass

from planner.core.day.plan import Budget, Day, DayMeal, MealTime
from planner.core.dishes import Dish
from planner.core.safety import Restrictions
from planner.models import Member
from planner.queries.days import advice_by_meal, in_units, needs_of
from planner.queries.members import eaters_of


@dataclass(frozen=True)
class Card:
    budget: Budget
    is_waiting: bool
    error: str
    meal: DayMeal | None = None
    dish: Dish | None = None
    is_changed: bool = False
    allergens: tuple[str, ...] = ()
    safe_brands: tuple[str, ...] = ()
    """Keys of the foods of which the household buys a safe product."""
    unsafe_for: tuple[str, ...] = ()
    """Others in the household, whose allergies this day does not have to respect."""
    advice: tuple[str, ...] = ()


def cards_of(day: Day, member: Member, waiting: Collection[MealTime], before: Day | None) -> list[Card]:
    needs = needs_of(member)
    products = needs.restrictions.safe_products
    others = [eater for eater in eaters_of(member.household) if eater.allergies and eater.id != member.pk]
    changed = {time for time, meal in day.meals.items() if before and before.meals.get(time) != meal}
    advice = advice_by_meal(day, member)

    def card(budget: Budget) -> Card:
        time = budget.meal_time
        if (meal := day.meals.get(time)) is None:
            return Card(budget, time in waiting, day.errors.get(time, ""))
        dish = needs.dish(meal).replace(kind=meal.draft.kind or "plate")
        made_of = dish.composition
        return Card(
            budget,
            is_waiting=False,
            error=day.errors.get(time, ""),
            meal=in_units(meal, member.household),
            dish=dish,
            is_changed=changed == {time} and len(day.budgets) > 1,
            advice=tuple(advice.get(time, ())),
            allergens=made_of.allergens,
            safe_brands=tuple(key for key, _doubt in products),
            unsafe_for=tuple(
                other.name
                for other in others
                if not Restrictions(other.allergies, safe_products=products).allows(made_of)
            ),
        )

    return [card(budget) for budget in day.budgets]
