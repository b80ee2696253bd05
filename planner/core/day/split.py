"""A day's targets, shared out over its meals."""

from collections.abc import Sequence

from planner.core.day.plan import Budget, Day
from planner.core.diet.timing import DAYS, times_of_day
from planner.core.nutrients import MACROS, Nutrients
from planner.core.people import Eater, Targets
from planner.core.vocabulary import MainMeal

# The reference intake of food labels in the EU (Regulation 1169/2011, Annex XIII).
_USUAL_DAY = Nutrients(kcal=2000, protein_g=50, carbs_g=260, fat_g=70)


def empty_day(targets: Targets, meals: int, seed: int, wish: str = "") -> Day:
    whole = Nutrients({key: targets.nutrients[key] for key in MACROS})
    budgets: list[Budget] = []
    for (meal_type, _hour, _minute, share), time in zip(DAYS[meals], times_of_day(meals), strict=True):
        nutrients = (whole * share).rounded()
        budgets.append(Budget(meal_time=time, meal_type=meal_type, nutrients=nutrients, keto=targets.keto))
    return Day(seed=seed, wish=wish, targets=targets.nutrients, keto=targets.keto, budgets=tuple(budgets))


def shared_budget(meal_type: MainMeal, eaters: Sequence[Eater]) -> Budget:
    """One serving of a dish for the whole table. The week then gives each person their own portion."""
    days = [e.targets.nutrients for e in eaters if e.targets and not e.targets.keto] or [_USUAL_DAY]
    mean = Targets(nutrients=sum(days, Nutrients()) * (1 / len(days)))
    return next(budget for budget in empty_day(mean, 4, 0).budgets if budget.meal_type == meal_type)
