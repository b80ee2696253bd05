"""A stored diet plan in its reader's language."""

from contextlib import suppress
from datetime import date

from planner.core.diet.building import explained
from planner.core.diet.macros import figures
from planner.core.diet.plan import DietPlan
from planner.core.diet.timing import meal_times, suggestion
from planner.core.errors import Refused
from planner.core.people import Profile


def with_translated_times(plan: DietPlan) -> DietPlan:
    """The hours stay, though a plan that is made in Spanish gets later ones."""
    named = meal_times(plan.preferences, plan.daily_calories, any(meal.advice for meal in plan.meal_times))
    times = tuple(
        meal.replace(name=new.name, advice=new.advice)
        for meal, new in zip(plan.meal_times, named, strict=True)
    )
    return plan.replace(meal_times=times, meal_timing_suggestions=tuple(map(suggestion, times)))


def with_translated_prose(plan: DietPlan, profile: Profile, on: date) -> DietPlan:
    """That of the same figures, worked out again for the profile and the day on which it was made.

    An older release may have come to other figures, and then its reasons, notes and steps stay.
    """
    with suppress(Refused):
        targets, _overrides, notes = figures(plan.preferences, profile, plan.training_kcal_per_day, on)
        # The plan does not record the household's units of that day.
        for in_pounds in (False, True):
            again = explained(plan.replace(targets=targets, notes=notes), profile, in_pounds)
            if _substance(again) == _substance(plan):
                return again
    return plan


def _substance(plan: DietPlan) -> tuple[list[str], list[str]]:
    """Its digits, and what its notes are about."""
    written = plan.model_dump_json(include={"targets", "reasons", "notes"})
    return list(filter(str.isdigit, written)), [note.code for note in plan.notes]
