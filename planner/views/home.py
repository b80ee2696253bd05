"""The home page answers one question: what is for dinner?"""

from datetime import date, timedelta

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from planner.actions.planning.kinds import KINDS
from planner.core.week.plan import Week
from planner.models import PlanSession
from planner.queries.members import members_of, shows_numbers
from planner.queries.memory import reading
from planner.queries.plans import current_personal_plans
from planner.queries.week_grid import grid_day
from planner.queries.weeks import SIX_DAYS, coming_weeks, next_week_start, open_weeks, problems_of, week_of
from planner.views.base import Request
from planner.views.plan_page import Context

MOST_AWAITING = 6


@reading()
def home(request: Request) -> HttpResponse:
    account, household = request.user, request.user.household
    today, members = household.today(), members_of(household)
    me = next((member for member in members if member.account_id == account.pk), None)
    approved = [(session, week_of(session)) for session in coming_weeks(household, 4 * SIX_DAYS)]
    context: Context = {
        "today": today,
        "me": me,
        "members": members,
        "is_new": not approved and not household.planned_dates.exists(),
        "awaiting": _titled(_awaiting(request)),
        "ahead": _titled([session for session, _week in approved if session.starts_on > today]),
        "troubled": _titled([session for session, week in approved if problems_of(session, week)]),
        "next_start": next_week_start(household),
        "numbers": me and shows_numbers(me, account),
        "weight_is_due": me and not me.hide_numbers and me.health.weight_is_due(today),
    }
    context["next_is_proposed"] = any(
        s.member_id is None and not s.replaces_id for s, _t in context["awaiting"]
    )
    context["sooner"] = _sooner(today, [session for session, _week in approved], context["next_start"])
    context["to_start_tonight"] = _slow_breakfast(today + timedelta(days=1), approved)
    if approved and approved[0][0].starts_on <= today:
        session, week = approved[0]
        menu, mine = grid_day(week, today.weekday(), members), grid_day(week, today.weekday(), members, me)
        meals = list(zip(menu.cells, mine.cells, strict=True))
        context |= {"session": session, "menu": menu, "mine": mine, "meals": meals}
    return render(request, "home/home.html", context)


def _sooner(today: date, approved: list[PlanSession], usual: date) -> date | None:
    """A start that leaves no days unplanned: today, or the day after the last approved week."""
    first_free = approved[-1].starts_on + timedelta(weeks=1) if approved else today
    return first_free if first_free < usual else None


def _slow_breakfast(tomorrow: date, approved: list[tuple[PlanSession, Week]]) -> Context | None:
    for session, week in approved:
        if week.week_start <= tomorrow <= week.week_start + SIX_DAYS:
            slot = week.slot((tomorrow.weekday(), "breakfast"))
            if (dish := week.dishes.get(slot.meal_id or 0)) and dish.is_slow:
                return {"session": session, "slot": slot, "dish": dish}
    return None


def _awaiting(request: Request) -> list[PlanSession]:
    personal = [session for session in current_personal_plans(request.user) if session.is_proposed]
    newest = sorted(personal, key=lambda session: session.created_at, reverse=True)
    return [*open_weeks(request.user.household), *newest[:MOST_AWAITING]]


def _titled(sessions: list[PlanSession]) -> list[tuple[PlanSession, str]]:
    return [(session, KINDS[session.kind].title(session)) for session in sessions]


def more(request: Request) -> HttpResponse:
    return render(request, "more.html")


urlpatterns = [path("", home, name="home"), path("more/", more, name="more")]
