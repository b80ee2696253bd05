"""What a recipe's page says of its past, and the meals that it could be planned for."""

from dataclasses import dataclass
from datetime import date

from planner.core.dishes import Dish
from planner.core.vocabulary import MainMeal
from planner.core.week.plan import Slot
from planner.models import Household, Meal, PlanSession
from planner.queries.week_outline import week_title
from planner.queries.weeks import coming_weeks, dates_context, open_weeks, week_of


@dataclass(frozen=True)
class History:
    eaten: list[date]
    """The latest first. A planned meal counts as eaten once its day has passed."""
    coming: list[date]


@dataclass(frozen=True)
class OpenSlot:
    slot: Slot
    date: date
    dish: Dish | None


@dataclass(frozen=True)
class OpenWeek:
    session: PlanSession
    title: str
    slots: list[OpenSlot]


def history_of(meal: Meal) -> History:
    today = meal.household.today()
    dates = {*meal.plannings.values_list("planned_date__date", flat=True), meal.given_last_planned}
    known = sorted(day for day in dates if day)
    return History([day for day in reversed(known) if day < today], [day for day in known if day >= today])


def open_slots(household: Household, meal_type: MainMeal) -> list[OpenWeek]:
    """Of the proposed and approved weeks, this meal on each day that can still change."""
    weeks = []
    for session in sorted(
        [*coming_weeks(household), *open_weeks(household)], key=lambda each: each.starts_on
    ):
        week, dates = week_of(session), dates_context(session)
        slots = [
            OpenSlot(slot, week.date_of(day), week.dishes.get(slot.meal_id or 0))
            for day in week.day_order
            if not dates.is_settled(slot := week.slot((day, meal_type)))
        ]
        if slots:
            weeks.append(OpenWeek(session, week_title(session), slots))
    return weeks
