"""When to eat, and how much of the day at each meal."""

from datetime import time
from typing import cast

from planner.core.day.plan import MEAL_TIMES
from planner.core.day.plan import MealTime as TimeOfDay
from planner.core.diet.plan import DietPreferences, MealTime
from planner.core.i18n import gettext as _
from planner.core.i18n import language
from planner.core.vocabulary import MealType

# By the number of meals: each one's type, hour, minute and share of the calories.
DAYS: dict[int, tuple[tuple[MealType, int, int, float], ...]] = {
    1: (("dinner", 19, 0, 1.0),),
    2: (("lunch", 12, 30, 0.45), ("dinner", 19, 0, 0.55)),
    3: (("breakfast", 8, 0, 0.28), ("lunch", 13, 0, 0.35), ("dinner", 19, 0, 0.37)),
    4: (("breakfast", 8, 0, 0.25), ("lunch", 13, 0, 0.3), ("snack", 16, 0, 0.12), ("dinner", 19, 30, 0.33)),
    5: (
        ("breakfast", 8, 0, 0.22),
        ("snack", 10, 30, 0.1),
        ("lunch", 13, 0, 0.28),
        ("snack", 16, 0, 0.1),
        ("dinner", 19, 30, 0.3),
    ),
    6: (
        ("breakfast", 8, 0, 0.2),
        ("snack", 10, 30, 0.09),
        ("lunch", 13, 0, 0.26),
        ("snack", 16, 0, 0.09),
        ("dinner", 19, 0, 0.28),
        ("snack", 21, 30, 0.08),
    ),
}
_SNACK_AFTER: dict[str, TimeOfDay] = {
    "breakfast": "mid_morning",
    "lunch": "afternoon_snack",
    "dinner": "evening_snack",
}
# Those who read Spanish keep later hours for every meal but breakfast.
_MINUTES_LATER = {"es": {"lunch": 60, "snack": 60, "dinner": 90}}
_WORKOUT_STARTS = {"morning": time(7), "midday": time(12), "evening": time(17, 30)}


def times_of_day(meals: int) -> list[TimeOfDay]:
    """A snack is named after the meal before it."""
    types = [meal_type for meal_type, *_rest in DAYS[meals]]
    times = [_SNACK_AFTER[types[at - 1]] if each == "snack" else each for at, each in enumerate(types)]
    return cast("list[TimeOfDay]", times)


def meal_times(preferences: DietPreferences, kcal: int, trains: bool) -> tuple[MealTime, ...]:
    day = DAYS[preferences.meal_frequency]
    sizes = [round(kcal * share / 10) * 10 for *_meal, share in day]
    sizes[-1] += kcal - sum(sizes)
    advice = {}
    if trains:
        after = sum(
            time(hour, minute) < _WORKOUT_STARTS[preferences.workout_time]
            for _type, hour, minute, _share in day
        )
        advice[after - 1] = _("On training days, have it one to three hours before your workout.")
        advice[after] = _("On training days, have it within two hours after your workout.")
    names, later = times_of_day(preferences.meal_frequency), _MINUTES_LATER.get(language(), {})
    return tuple(
        MealTime(
            name=_(MEAL_TIMES[names[index]]),
            meal_type=meal_type,
            at=time(*divmod(60 * hour + minute + later.get(meal_type, 0), 60)),
            kcal=sizes[index],
            advice=advice.get(index, ""),
        )
        for index, (meal_type, hour, minute, _share) in enumerate(day)
    )


def suggestion(meal: MealTime) -> str:
    parts = {"meal": meal.name, "time": meal.at.strftime("%H:%M"), "kcal": meal.kcal}
    return " ".join(filter(None, [_("%(meal)s at about %(time)s: %(kcal)s kcal.") % parts, meal.advice]))
