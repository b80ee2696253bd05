"""The day as a whole: spreading what its meals leave over, and saying what is still off."""

from collections.abc import Collection

from planner.core.day.ingredients import fitted, read_again
from planner.core.day.judging import is_on_budget
from planner.core.day.needs import Needs
from planner.core.day.plan import Day, MealTime
from planner.core.foods.book import FoodBook
from planner.core.i18n import gettext as _
from planner.core.nutrients import MACROS, Nutrients
from planner.core.values import Notice
from planner.core.week.portions.goals import EXACT, gaps, sentences

APPROVAL_TOLERANCE = 0.05
LARGE_MEAL_KCAL = 2000
_MOST_SHIFT = 0.04
"""Of a meal's budget, which leaves room for rounding within the meal's own tolerance."""


def balanced(day: Day, movable: Collection[MealTime], book: FoodBook) -> Day:
    """Each movable meal in turn takes its share of what is left. A missing meal is not made up for."""
    moving = [(budget, meal) for budget, meal in day.served if budget.meal_time in movable]
    # The largest comes last, since it can best take up what the others could not.
    moving.sort(key=lambda pair: pair[0].nutrients.kcal)
    for at, (budget, meal) in enumerate(moving):
        wanted = sum((each.nutrients for each, _meal in day.served), Nutrients())
        eaten = _as_counted(day.totals, day.keto)
        if not gaps(eaten, wanted, EXACT, keto=False) and abs(eaten.kcal / wanted.kcal - 1) < 0.005:
            break
        kcal = budget.nutrients.kcal
        share = kcal / sum(each.nutrients.kcal for each, _meal in moving[at:])
        own = _as_counted(meal.nutrients, day.keto)
        aim = Nutrients({key: own.get(key, 0) + share * (wanted[key] - eaten.get(key, 0)) for key in MACROS})
        aim["kcal"] = min(max(aim.kcal, kcal * (1 - _MOST_SHIFT)), kcal * (1 + _MOST_SHIFT))
        again = fitted(meal.draft, aim, budget.keto, book)
        if again and is_on_budget(again, budget):
            day = day.replace(meals=day.meals | {budget.meal_time: again})
    return day


def _as_counted(nutrients: Nutrients, keto: bool) -> Nutrients:
    return Nutrients(nutrients | {"carbs_g": nutrients.net_carbs_g}) if keto else nutrients


def energy_split(nutrients: Nutrients) -> dict[str, int]:
    """Percent of the macros' energy, adding up to 100."""
    protein, fat = 4 * nutrients.protein_g, 9 * nutrients.fat_g
    whole = protein + fat + 4 * nutrients.carbs_g
    split = {"protein": round(100 * protein / (whole or 1)), "fat": round(100 * fat / (whole or 1))}
    return split | {"carbs": max(0, 100 - sum(split.values())) if whole else 0}


def notices(day: Day) -> list[Notice]:
    """They quote calories, so they are only for someone who sees numbers."""
    found = []
    if any(budget.nutrients.kcal > LARGE_MEAL_KCAL for budget in day.budgets):
        message = _("A meal of over 2,000 kcal is a lot at one sitting. More meals a day would be easier.")
        found.append(Notice(code="large_meal", message=message))
    if len(day.meals) == len(day.budgets) and (off := gaps(day.totals, day.targets, EXACT, day.keto)):
        found.append(Notice(code="off_target", message=" ".join(sentences(off))))
    return found


def unsafe_meals(day: Day, needs: Needs) -> list[Notice]:
    """By today's allergies, diet and foods."""
    return [
        Notice(
            code="unsafe",
            message=_("%(slot)s: %(dish)s %(reason)s.")
            % {"slot": budget.label, "dish": meal.draft.title, "reason": conflict.reason},
        )
        for budget, meal in day.served
        for conflict in needs.conflicts(meal)[:1]
    ]


def obstacles(day: Day, needs: Needs, target_kcal: float) -> list[Notice]:
    """What stands against approving the day today."""
    found = unsafe_meals(day, needs)
    found += [
        Notice(code="incomplete", message=_("%(meal)s has no dish yet.") % {"meal": budget.label})
        for budget in day.budgets
        if budget.meal_time not in day.meals
    ]
    now = [
        read_again(meal.draft, [line.text for line in meal.lines], needs.book) for meal in day.meals.values()
    ]
    miss = abs(sum(meal.nutrients.kcal for meal in now) / target_kcal - 1)
    if miss > APPROVAL_TOLERANCE and len(now) == len(day.budgets):
        message = _(
            "The day is more than 5 per cent from the target as it is now. Start again for a new day."
        )
        found.append(Notice(code="off_target", message=message))
    return found
