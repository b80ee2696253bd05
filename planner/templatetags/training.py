"""Today's workout, for the home page."""

from datetime import date
from typing import Any

from django import template

from planner.models import Member
from planner.queries.plans import member_of
from planner.queries.training import WORKOUT, approved_workout, is_held, latest_plan, workout_of

register = template.Library()


@register.inclusion_tag("workout/today.html")
def todays_workout(member: Member | None, today: date) -> dict[str, Any]:
    if (session := approved_workout(member) if member else None) is None:
        return {}
    if (change := latest_plan(member_of(session), WORKOUT)) and is_held(change):
        return {"session": change, "is_held": True}
    plan = workout_of(session)
    return {"session": session, "workout": plan.day_on(today), "week": plan.week_on(today)}
