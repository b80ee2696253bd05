"""Answers to plain questions about a diet plan, from what it holds."""

from collections.abc import Iterable

from planner.core.diet.plan import DietPlan, SampleMeal
from planner.core.diet.timing import suggestion
from planner.core.i18n import figure, gettext_noop, listed
from planner.core.i18n import gettext as _

_KCAL_PER_KG = 7700
_ROLES = {
    "protein": gettext_noop("Protein keeps and builds muscle, and it is filling."),
    "carbs": gettext_noop("Carbohydrate supplies the energy that protein and fat leave."),
    "fat": gettext_noop("Fat is kept to at least a fifth of your calories."),
}


def answer(plan: DietPlan, topics: Iterable[str], shows_numbers: bool) -> str:
    """On the first topic that has an answer."""
    if not shows_numbers:
        return overview(plan, shows_numbers)
    return next(filter(None, (_on(plan, topic) for topic in topics)), "")


def overview(plan: DietPlan, shows_numbers: bool) -> str:
    if not shows_numbers:
        return _(
            "Your plates are sized to your body, your day and your goal. You have chosen to hide figures."
        )
    text = _("A day has %(kcal)s kcal, with %(protein)s g of protein.")
    return text % {"kcal": figure(plan.daily_calories), "protein": round(plan.protein_g)}


def _on(plan: DietPlan, topic: str) -> str:
    match topic:
        case "calories" | "hungry" | "why":
            return " ".join([f"{_('Calories')}: {figure(plan.daily_calories)} kcal.", *plan.reasons])
        case "protein" | "carbs" | "fat":
            grams = {"protein": plan.protein_g, "carbs": plan.carbs_g, "fat": plan.fats_g}[topic]
            label = {"protein": _("Protein"), "carbs": _("Carbohydrate"), "fat": _("Fat")}[topic]
            share = round(100 * grams * (9 if topic == "fat" else 4) / plan.daily_calories)
            text = _("%(label)s: %(grams)s g a day, which is %(share)s percent of your calories.")
            said = [text % {"label": label, "grams": round(grams), "share": share}]
            said += [] if plan.keto and topic != "protein" else [_(_ROLES[topic])]
            return " ".join([*said, *(plan.reasons[-1 - plan.keto :][:1] if topic == "protein" else ())])
        case "macros":
            return " ".join(_on(plan, each) for each in _ROLES)
        case "breakfast" | "lunch" | "dinner":
            meals = [meal for meal in plan.sample_meals if meal.meal_type == topic]
            times = [suggestion(meal) for meal in plan.meal_times if meal.meal_type == topic]
            return " ".join([*times, _samples(meals)]) if meals else ""
        case "when" | "meal" | "meals" | "snacks" | "train" | "fasting":
            return " ".join(plan.meal_timing_suggestions)
        case "keto":
            return _("Keto keeps net carbohydrate low, and fat supplies the rest of your energy.")
        case "lose" | "gain" | "goal" | "how_long" | "weight" | "weekly" if plan.targets.tdee:
            kg = abs(plan.daily_calories - plan.targets.tdee) * 7 / _KCAL_PER_KG
            pace = _("That comes to about %(kg)s kg a week.") % {"kg": figure(round(kg, 1))}
            return f"{plan.reasons[0]} {pace}"
        case "cost":
            return _("The samples can be cheaper ones. A budget is set under a week of meals.")
        case "cook" | "minutes" | "meal_prep_level" if plan.sample_meals:
            times = [
                f"{meal.name}: {meal.total_minutes} min" for meal in plan.sample_meals if meal.total_minutes
            ]
            return f"{listed(times)}." if times else ""
        case "food" | "dishes" | "diet_type" | "variety":
            return _samples(plan.sample_meals)
    return ""


def _samples(meals: Iterable[SampleMeal]) -> str:
    text = _("Any food fits if the day keeps to your targets. The samples are only examples: %(names)s.")
    return text % {"names": listed([meal.name for meal in meals]) or _("None")}
