"""What each request does to a diet plan's preferences, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, assert_never

from planner.core.diet import requests as asks
from planner.core.diet.comparison import FIGURES, differences
from planner.core.diet.plan import COOKING_MINUTES_RANGE, MEALS_RANGE, DietPlan, DietPreferences
from planner.core.diet.sentences import sentence
from planner.core.facts import Fact
from planner.core.i18n import gettext as _
from planner.core.outcomes import Declined, Outcome
from planner.core.workout.requests import SetGoal
from planner.core.workout.vocabulary import Goal

WEIGHT_RANGE = (30, 300)
_KCAL_STEP = 200
_MACRO_STEP = 0.15
_REMEMBERED_SAMPLES = 60
_NO_WISHES = {"daily_calories": None, "protein_g": None, "fats_g": None}


@dataclass
class DietChange:
    preferences: DietPreferences
    facts: dict[str, Any] = field(default_factory=dict)
    """Fields of the profile, which the plan is built on and its approval saves."""
    goal: Goal | None = None
    declined: list[Declined] = field(default_factory=list)


def with_requests(plan: DietPlan, requests: Sequence[asks.DietRequest]) -> DietChange:
    """Figures are wishes, which `build_diet_plan` holds to the limits."""
    change = DietChange(plan.preferences)
    for request in requests:
        try:
            fields = _fields(request, change, plan)
            change.preferences = DietPreferences(**change.preferences.model_dump() | fields)
        except Declined as reason:
            change.declined.append(reason)
    figures = _figures([each for each in requests if isinstance(each, asks.ChangeFigure)], plan)
    change.preferences = change.preferences.replace(**figures)
    return change


def _fields(request: asks.DietRequest, change: DietChange, plan: DietPlan) -> dict[str, Any]:
    now = change.preferences
    match request:
        case asks.ChangeFigure():
            return {}  # They depend on each other, so they are settled together.
        case asks.UsualFigures():
            change.facts |= dict.fromkeys(("own_kcal", "own_protein_g", "own_carbs_g", "own_fat_g"))
            return _NO_WISHES
        case asks.SetMeals():
            if not MEALS_RANGE[0] <= request.count <= MEALS_RANGE[1]:
                offers = (sentence(asks.SetMeals(count=count)) for count in (3, MEALS_RANGE[1]))
                raise Declined(_("A plan has 1 to 6 meals a day. How many would you like?"), *offers)
            return {"meal_frequency": request.count}
        case asks.SetDiet():
            return {"diet_type": request.diet}
        case asks.SetKeto():
            return {} if request.on == now.keto else {"keto": request.on, "fats_g": None}
        case asks.ChangeDislikes():
            if request.disliked:
                new = [food for food in request.foods if not _is_among(food, now.dislikes)]
                return {"dislikes": (*now.dislikes, *dict.fromkeys(new))}
            return {"dislikes": [food for food in now.dislikes if not _is_among(food, request.foods)]}
        case asks.SetCooking():
            return {"meal_prep_level": request.level, "most_minutes": None}
        case asks.SetCookingTime():
            least, most = COOKING_MINUTES_RANGE
            return {"most_minutes": min(max(request.minutes, least), most)}
        case asks.SetLowCost():
            return {"low_cost": request.on}
        case asks.SetWorkoutTime():
            return {"workout_time": request.time}
        case asks.OtherSamples():
            shown = [meal.meal_id for meal in plan.sample_meals]
            earlier = [dish_id for dish_id in now.passed_over if dish_id not in shown]
            return {"passed_over": (*earlier, *shown)[-_REMEMBERED_SAMPLES:]}
        case SetGoal():
            change.goal = request.goal
            return {}
        case asks.SetWeight():
            if not WEIGHT_RANGE[0] <= request.kg <= WEIGHT_RANGE[1]:
                limits = {"low": "30 kg", "high": "300 kg"}
                raise Declined(_("I can work with a weight from %(low)s to %(high)s.") % limits)
            change.facts["weight_kg" if request.which == "now" else "target_weight_kg"] = round(request.kg, 1)
            return {}
    assert_never(request)


def without_figures(preferences: DietPreferences) -> DietPreferences:
    return preferences.replace(**_NO_WISHES)


def _is_among(food: str, foods: Sequence[str]) -> bool:
    return any(Fact(kind="allergy", value=food).is_same(Fact(kind="allergy", value=each)) for each in foods)


def _figures(requests: Sequence[asks.ChangeFigure], plan: DietPlan) -> dict[str, float | None]:
    """New calories take the macros with them. A new macro leaves the calories as they are."""
    asked: dict[str, asks.ChangeFigure] = {request.nutrient: request for request in requests}
    wishes: dict[str, float | None] = {}
    kcal = max(_moved(asked.get("calories"), plan.daily_calories, _KCAL_STEP), 1)
    scale = kcal / plan.daily_calories
    # An earlier wish may have been past a limit, so a later one starts from what is shown.
    if kcal != plan.daily_calories or (asked and plan.preferences.daily_calories):
        fat_g = None if plan.keto else plan.fats_g * scale
        wishes = {"daily_calories": kcal, "protein_g": plan.protein_g * scale, "fats_g": fat_g}
    protein_g, carbs_g, fat_g = (
        _moved(asked.get(name), grams * scale, grams * scale * _MACRO_STEP)
        for name, grams in (("protein", plan.protein_g), ("carbs", plan.carbs_g), ("fat", plan.fats_g))
    )
    if "protein" in asked:
        wishes["protein_g"] = max(protein_g, 0)
    if asked.keys() & {"carbs", "fat"} and not plan.keto:
        wishes["fats_g"] = max(fat_g if "fat" in asked else (kcal - 4 * protein_g - 4 * carbs_g) / 9, 0)
    return wishes


def _moved(request: asks.ChangeFigure | None, now: float, step: float) -> float:
    if request is None or request.how == "set":
        return now if request is None or request.amount is None else request.amount
    return now + (1 if request.how == "more" else -1) * abs(request.amount or step)


def report(before: DietPlan, after: DietPlan, change: DietChange, shows_numbers: bool) -> Outcome:
    """Read from the plan that came of the change, and never from what was asked."""
    found = differences(before, after)
    said = [
        f"{each.label}: {each.after or _('None')}."
        for each in found
        if not each.key.startswith("meal:") and (shows_numbers or each.key not in FIGURES)
    ]
    if not shows_numbers and any(each.key in FIGURES for each in found):
        said.append(_("Your targets have changed."))
    if any(each.key.startswith("meal:") and not each.before for each in found):
        said.append(_("There are new sample meals."))
    if not said and not change.declined:
        said.append(
            _("I have noted that, and the plan comes out the same. Its notes say where a limit applies.")
        )
    if shows_numbers:
        said += [note.message for note in after.notes if note not in before.notes]
    said += [reason.message for reason in change.declined]
    offers = tuple(offer for reason in change.declined for offer in reason.offers)
    return Outcome(after != before, tuple(said), offers)
