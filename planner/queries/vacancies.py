"""A meal of today that has lost its dish, and what may take its place."""

from dataclasses import dataclass

from planner.core.dishes import Dish
from planner.core.week.plan import Slot
from planner.models import Household, PlanSession
from planner.queries.kitchen_pages import freezer_choices
from planner.queries.weeks import coming_weeks, planning_context, week_of


@dataclass(frozen=True)
class Vacancy:
    session: PlanSession
    slot: Slot
    frozen: list[tuple[Dish, float]]
    """What the freezer has enough of, with the servings that no other week counts on."""
    planned: set[int | None]
    """Dishes of the week's other meals, which are not cooked twice."""


def todays_vacancy(household: Household, meal_type: str) -> Vacancy | None:
    today = household.today()
    for session in coming_weeks(household)[:1]:
        week = week_of(session)
        for slot in week.slots:
            is_asked_for = (week.date_of(slot.day_index), slot.meal_type) == (today, meal_type)
            if is_asked_for and meal_type in week.meals and slot.meal_id is None and not slot.locked:
                frozen = freezer_choices(week, slot, planning_context(session))
                return Vacancy(session, slot, frozen, {each.meal_id for each in week.slots})
    return None
