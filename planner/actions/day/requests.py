"""The one function that carries out what was asked of a day in words, whoever read them."""

from typing import Any

from django.utils.translation import gettext as _

from planner.actions.day.days import change_meals, proposed_day
from planner.actions.planning import plans
from planner.core.day.answers import answer
from planner.core.day.needs import Needs
from planner.core.day.plan import Day, MealTime
from planner.core.day.requests import AskMeal, ChangeMeal, DayRequest
from planner.core.language.reading import Reading
from planner.core.week.dish_filter import meets, only_excludes
from planner.models import Message, PlanSession
from planner.queries.days import needs_of
from planner.queries.plans import member_of


def apply_day_requests(
    session: PlanSession,
    reading: Reading[DayRequest],
    meal_time: str,
    source: str = Message.Source.BUILT_IN,
    and_unsuitable: bool = False,
    **details: Any,
) -> str:
    """Inside `plans.changing`. `meal_time` is the meal under which it was said, and where the reply shows.

    The reply, which is returned, claims no change: each card shows what became of its meal.
    """
    day = proposed_day(session)
    changes: dict[str, ChangeMeal] = {}
    for request in reading.requests:
        if isinstance(request, ChangeMeal):
            for time in _to_change(request, day, needs_of(member_of(session))):
                earlier = changes.get(time, ChangeMeal())
                changes[time] = request.replace(wish=earlier.wish.joined(request.wish))
    for request in reading.requests:
        if isinstance(request, ChangeMeal) and only_excludes(request.wish):
            # A meal that changes for another reason must not bring the food in.
            for time in set(request.meal_times).intersection(changes):
                changes[time] = changes[time].replace(wish=request.wish.joined(changes[time].wish))
    if changes or and_unsuitable:
        change_meals(session, changes, and_unsuitable)
    answers = [answer(each, day) for each in reading.requests if isinstance(each, AskMeal)]
    if not (changes or answers) and reading.requests:
        answers = [_("The day is like that already.")]
    reply = " ".join(filter(None, [*answers, reading.remark, reading.question]))
    plans.answer(session, reply, source, reading.choices, meal_time=meal_time, **details)
    return reply


def _to_change(request: ChangeMeal, day: Day, needs: Needs) -> list[MealTime]:
    """What is left out of several meals changes only those that have it."""
    times = list(request.meal_times or [budget.meal_time for budget in day.budgets])
    if len(times) == 1 or not only_excludes(request.wish):
        return times
    return [t for t in times if t not in day.meals or not meets(needs.dish(day.meals[t]), request.wish, None)]
