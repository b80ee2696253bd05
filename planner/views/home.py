"""The home page answers one question: what is for dinner?"""

from datetime import date, timedelta

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from planner.actions.planning.kinds import KINDS
from planner.core.pregnancy import is_past_due
from planner.core.week.serving_sizes import without_days
from planner.forms.living import WhoIsInForm
from planner.models import PlanSession
from planner.queries.lived import last_change, out_of_date
from planner.queries.meals import photo_digests
from planner.queries.members import is_keto, members_of, shows_numbers
from planner.queries.plans import current_personal_plans
from planner.queries.reminders import reminders_in
from planner.queries.request_cache import cached_reads
from planner.queries.today import todays_menu
from planner.queries.unsafe import marks_in
from planner.queries.weeks import (
    SIX_DAYS,
    coming_weeks,
    dates_context,
    eating_apart,
    next_week_start,
    open_weeks,
    problems_of,
    week_of,
)
from planner.views.base import Request
from planner.views.plan_page import Context

MOST_AWAITING = 6
MOST_CHECKED = 2
"""This week and the next. A later one says on its own page that it is out of date."""
PLANS_AHEAD = timedelta(days=3)
"""Until the next week is so near, planning it is not what Today is for."""


@cached_reads()
def home(request: Request) -> HttpResponse:
    account, household = request.user, request.user.household
    today, members = household.today(), members_of(household)
    me = next((member for member in members if member.account_id == account.pk), None)
    approved = [(session, week_of(session)) for session in coming_weeks(household, 4 * SIX_DAYS)]
    problems = {session: problems_of(session, week) for session, week in approved}
    context: Context = {
        "today": today,
        "me": me,
        "members": members,
        "is_new": not approved and not household.planned_dates.exists(),
        "awaiting": _titled(_awaiting(request)),
        "ahead": _titled([session for session, _week in approved if session.starts_on > today]),
        "troubled": [
            (each, KINDS[each.kind].title(each), found) for each, found in problems.items() if found
        ],
        "outdated_weeks": [
            (session, KINDS[session.kind].title(session), notices)
            for session, week in approved[:MOST_CHECKED]
            if not problems[session] and (notices := out_of_date(session, week))
        ],
        "changes": [
            (session, change)
            for session, week in approved[:MOST_CHECKED]
            if (change := last_change(session, week))
        ],
        "next_start": next_week_start(household),
        "numbers": me and shows_numbers(me, account),
        "keto": me and is_keto(me, today),
        "main_meal": household.rules.main_meal,
        "past_due": [m for m in members if m.is_open_to(account) and is_past_due(m.health.profile, today)],
    }
    context["next_is_proposed"] = any(
        s.member_id is None and not s.replaces_id for s, _t in context["awaiting"]
    )
    context["next_is_due"] = context["next_start"] - today <= PLANS_AHEAD
    context["sooner"] = _sooner(today, [session for session, _week in approved], context["next_start"])
    apart = eating_apart(household)
    context["reminders"] = [
        reminder
        for session, week in approved
        for reminder in reminders_in(session, without_days(week, apart), today)
    ]
    if approved and approved[0][0].starts_on <= today:
        session, week = approved[0]
        unsafe = marks_in(session, week, problems[session])
        if menu := todays_menu(week, dates_context(session), today, members, me, apart, unsafe):
            meals = [(meal, WhoIsInForm(None, meal.cell.slot, members)) for meal in menu.meals]
            context |= {"session": session, "menu": menu, "mine": menu.mine, "meals": meals}
            context["photos"] = photo_digests(household, [m.cell.slot.meal_id or 0 for m in menu.meals])
            context["has_lesser_meals"] = any(
                m.cell.slot.meal_type != context["main_meal"] for m in menu.meals
            )
    return render(request, "home/home.html", context)


def _sooner(today: date, approved: list[PlanSession], usual: date) -> date | None:
    """A start that leaves no days unplanned: today, or the day after the last approved week."""
    first_free = approved[-1].starts_on + timedelta(weeks=1) if approved else today
    return first_free if first_free < usual else None


def _awaiting(request: Request) -> list[PlanSession]:
    personal = [session for session in current_personal_plans(request.user) if session.is_proposed]
    newest = sorted(personal, key=lambda session: session.created_at, reverse=True)
    return [*open_weeks(request.user.household), *newest[:MOST_AWAITING]]


def _titled(sessions: list[PlanSession]) -> list[tuple[PlanSession, str]]:
    return [(session, KINDS[session.kind].title(session)) for session in sessions]


def more(request: Request) -> HttpResponse:
    return render(request, "more.html", {"has_mail": bool(settings.EMAIL_URL)})


urlpatterns = [path("", home, name="home"), path("more/", more, name="more")]
