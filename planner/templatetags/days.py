"""Days of recipes on other pages."""

from datetime import date
from typing import Any

from django import template

from planner.actions import model_calls
from planner.models import Account
from planner.queries.days import current_days, day_of, day_title, days_ahead, problems_of_day

register = template.Library()
register.simple_tag(model_calls.model_is_on)


@register.simple_tag
def todays_days(account: Account, today: date) -> list[dict[str, Any]]:
    """The approved days that this account may see."""
    sessions = [s for s in current_days(account) if s.is_approved and s.starts_on == today]
    return [
        {"session": session, "day": (day := day_of(session)), "problems": problems_of_day(session, day)}
        for session in sessions
    ]


@register.inclusion_tag("day/ahead.html")
def later_days(account: Account, today: date) -> dict[str, Any]:
    return {
        "days": [
            (session, day_title(session), session.is_approved and problems_of_day(session, day_of(session)))
            for session in days_ahead(account, today)
        ]
    }
