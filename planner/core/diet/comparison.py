"""What a change did to a diet plan."""

from planner.core.changes import Difference, Facts, compare
from planner.core.diet.plan import DietPlan
from planner.core.i18n import figure, gettext_noop, listed
from planner.core.i18n import gettext as _
from planner.core.vocabulary import DIETS

FIGURES = ("daily_calories", "protein_g", "carbs_g", "fats_g")
PREP_LEVELS = {
    "low": gettext_noop("Quick and easy"),
    "medium": gettext_noop("Some cooking"),
    "high": gettext_noop("Any recipe"),
}


def differences(old: DietPlan, new: DietPlan) -> tuple[Difference, ...]:
    """Keys are the plan's fields, and "meal:ID" for a sample."""
    return compare(_facts(old), _facts(new))


def _facts(plan: DietPlan) -> Facts:
    facts = {
        "daily_calories": (_("Calories"), f"{figure(plan.daily_calories)} kcal"),
        "protein_g": (_("Protein"), f"{plan.protein_g:.0f} g"),
        "carbs_g": (_("Carbohydrate"), f"{plan.carbs_g:.0f} g"),
        "fats_g": (_("Fat"), f"{plan.fats_g:.0f} g"),
        "diet_type": (_("Diet"), _(DIETS[plan.diet_type])),
        "keto": (_("Keto"), _("Yes") if plan.keto else _("No")),
        "allergies": (_("Allergies"), listed(plan.allergies)),
        "dislikes": (_("Dislikes"), listed(plan.dislikes)),
        "meal_frequency": (_("Meals a day"), str(plan.meal_frequency)),
        "meal_prep_level": (_("Cooking"), _(PREP_LEVELS[plan.meal_prep_level])),
        "most_minutes": (_("Most minutes for a meal"), str(plan.preferences.most_minutes or "")),
        "low_cost": (_("Cheaper meals"), _("Yes") if plan.preferences.low_cost else _("No")),
        "meal_times": (
            _("Meals around a workout"),
            listed([meal.name for meal in plan.meal_times if meal.advice]),
        ),
    }
    facts |= {f"meal:{meal.meal_id}": (meal.name, f"× {figure(meal.servings)}") for meal in plan.sample_meals}
    return {(key, None): fact for key, fact in facts.items()}
