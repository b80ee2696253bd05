"""Answers to plain questions about a day, from what the day holds."""

from planner.core.day.needs import USUAL_EFFORT
from planner.core.day.plan import Day, DayMeal
from planner.core.day.requests import AskMeal
from planner.core.formats.timing import estimate_times
from planner.core.i18n import gettext as _
from planner.core.i18n import listed


def answer(ask: AskMeal, day: Day) -> str:
    lines = [
        _("%(slot)s: %(reason)s") % {"slot": budget.label, "reason": _about(meal, ask.topic)}
        for budget, meal in day.served
        if not ask.meal_times or budget.meal_time in ask.meal_times
    ]
    return "\n".join(lines) or _("Nothing is planned.")


def _about(meal: DayMeal, topic: str) -> str:
    draft = meal.draft
    if topic == "ingredients":
        foods = listed([ingredient.name for ingredient in draft.ingredients])
        return _("%(dish)s is made with %(foods)s.") % {"dish": draft.title, "foods": foods}
    if topic == "time":
        hands_on, total = estimate_times(draft.steps, len(draft.ingredients), draft.effort or USUAL_EFFORT)
        values = {"dish": draft.title, "hands_on": hands_on, "total": total}
        return _("%(dish)s takes about %(total)s minutes, %(hands_on)s of them hands-on.") % values
    if topic == "why":
        return _("%(dish)s could be sized to this meal’s share of your targets.") % {"dish": draft.title}
    return f"{draft.title}."
