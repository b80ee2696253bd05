"""Each request as a plain sentence, for a button. The built-in reader reads every one of them back."""

from typing import assert_never

from planner.core.diet import requests as asks
from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop, listed, with_local_decimals
from planner.core.vocabulary import DIETS
from planner.core.workout.requests import SetGoal
from planner.core.workout.sentences import goal_sentence

_STEPS = {
    ("calories", "more"): gettext_noop("More calories"),
    ("calories", "less"): gettext_noop("Fewer calories"),
    ("protein", "more"): gettext_noop("More protein"),
    ("protein", "less"): gettext_noop("Less protein"),
    ("carbs", "more"): gettext_noop("More carbs"),
    ("carbs", "less"): gettext_noop("Fewer carbs"),
    ("fat", "more"): gettext_noop("Eat more fat"),
    ("fat", "less"): gettext_noop("Eat less fat"),
}
_AMOUNTS = {
    "calories": gettext_noop("%(amount)s calories"),
    "protein": gettext_noop("%(amount)s g of protein"),
    "carbs": gettext_noop("%(amount)s g of carbs"),
    "fat": gettext_noop("%(amount)s g of fat"),
}
_COOKING = {
    "low": gettext_noop("Quick and easy meals"),
    "medium": gettext_noop("Some cooking"),
    "high": gettext_noop("Any recipe"),
}
_WORKOUT_TIMES = {
    "morning": gettext_noop("I train in the morning"),
    "midday": gettext_noop("I train at midday"),
    "evening": gettext_noop("I train in the evening"),
}


def sentence(request: asks.DietRequest) -> str:
    match request:
        case asks.ChangeFigure():
            return _figure(request)
        case asks.UsualFigures():
            return _("The usual targets")
        case asks.SetMeals():
            return _("Meals a day: %(count)s") % {"count": request.count}
        case asks.SetDiet():
            return _("Diet: %(diet)s") % {"diet": _(DIETS[request.diet]).lower()}
        case asks.SetKeto():
            return _("Keto") if request.on else _("No keto")
        case asks.ChangeDislikes():
            text = _("I dislike %(foods)s") if request.disliked else _("I like %(foods)s")
            return text % {"foods": listed(request.foods)}
        case asks.SetCooking():
            return _(_COOKING[request.level])
        case asks.SetCookingTime():
            return _("Meals in %(count)s minutes at most") % {"count": request.minutes}
        case asks.SetLowCost():
            return _("Cheaper meals") if request.on else _("Meals at any price")
        case asks.SetWorkoutTime():
            return _(_WORKOUT_TIMES[request.time])
        case asks.OtherSamples():
            return _("Other sample meals")
        case SetGoal():
            return goal_sentence(request.goal)
        case asks.SetWeight():
            text = _("I weigh %(kg)s kg") if request.which == "now" else _("My target weight is %(kg)s kg")
            return text % {"kg": with_local_decimals(f"{round(request.kg, 1):g}")}
    assert_never(request)


def _figure(request: asks.ChangeFigure) -> str:
    if request.amount is None:
        return _(_STEPS.get((request.nutrient, request.how), gettext_noop("The usual targets")))
    amount = _(_AMOUNTS[request.nutrient]) % {"amount": round(request.amount)}
    text = {"set": "%(amount)s", "more": _("%(amount)s more"), "less": _("%(amount)s less")}[request.how]
    return text % {"amount": amount}
