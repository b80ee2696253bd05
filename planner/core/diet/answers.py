"""Answers to plain questions about a diet plan, from what it holds."""

from collections.abc import Iterable

from planner.core.diet.plan import DietPlan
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
        return _(
            "Your plates are sized to your body, your day and your goal. You have chosen to hide figures."
        )
    answers = (_on(plan, topic) for topic in topics)
    return next(filter(None, answers), _on(plan, "calories"))


def _on(plan: DietPlan, topic: str) -> str:
    match topic:
        case "calories":
            return " ".join([f"{_('Calories')}: {figure(plan.daily_calories)} kcal.", *plan.reasons])
        case "protein" | "carbs" | "fat":
            grams = {"protein": plan.protein_g, "carbs": plan.carbs_g, "fat": plan.fats_g}[topic]
            label = {"protein": _("Protein"), "carbs": _("Carbohydrate"), "fat": _("Fat")}[topic]
            share = round(100 * grams * (9 if topic == "fat" else 4) / plan.daily_calories)
            text = _("%(label)s: %(grams)s g a day, which is %(share)s percent of your calories.")
            said = [text % {"label": label, "grams": round(grams), "share": share}]
            said += [] if plan.keto and topic != "protein" else [_(_ROLES[topic])]
            return " ".join([*said, *(plan.reasons[-1 - plan.keto :][:1] if topic == "protein" else ())])
        case "when" | "meal" | "meals" | "snacks" | "train" | "fasting":
            return " ".join(plan.meal_timing_suggestions)
        case "keto":
            return _("Keto keeps net carbohydrate low, and fat supplies the rest of your energy.")
        case "lose" | "gain" | "goal" | "how_long" | "weight" | "weekly" if plan.targets.tdee:
            kg = abs(plan.daily_calories - plan.targets.tdee) * 7 / _KCAL_PER_KG
            pace = _("That comes to about %(kg)s kg a week.") % {"kg": figure(round(kg, 1))}
            return f"{plan.reasons[0]} {pace}"
        case "cost":
            return _("A diet plan only sets amounts. Under a week of meals, say “cheaper” or give a budget.")
        case "food":
            text = _(
                "Any food fits if the day keeps to your targets. The samples are only examples: %(names)s."
            )
            return text % {"names": listed([meal.name for meal in plan.sample_meals]) or _("None")}
    return ""
