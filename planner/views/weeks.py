"""The week's page, and what is done to the week as a whole."""

from datetime import timedelta
from statistics import median_high
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from planner.actions.week import weeks
from planner.core.errors import Refused
from planner.core.foods.shop import money
from planner.core.i18n import listed
from planner.core.values import Notice
from planner.core.week.kept_requests import held_wishes
from planner.core.week.micronutrients import SOURCE, daily_intake
from planner.core.week.notices import budget_notices
from planner.core.week.pots import cooking_days
from planner.forms.weeks import StartForm
from planner.models import PlanSession
from planner.queries.foods import shop_of
from planner.queries.lived import changed_in_proposal, last_change, out_of_date, standing_notices
from planner.queries.members import is_keto, members_of, shows_numbers
from planner.queries.pregnancy import shortfalls
from planner.queries.request_cache import cached_reads
from planner.queries.shopping import SHOPS_AHEAD
from planner.queries.start import must_be_asked
from planner.queries.unsafe import marks_in
from planner.queries.week_grid import grid_of
from planner.queries.week_links import approved_week_on, neighbours_of, overlap, overlap_of
from planner.queries.weeks import (
    SIX_DAYS,
    coming_weeks,
    dates_context,
    next_week_start,
    open_weeks,
    problems_of,
    summary_in,
    week_of,
)
from planner.views.base import Request, form_page, posted, refusals_on, whole_number
from planner.views.kitchen import apply_glance
from planner.views.members import member_or_404
from planner.views.plan_page import Context, plan_action, plan_or_404
from planner.views.slots import report

WEEK = PlanSession.Kind.WEEK
NOTABLE_COVERAGE_GAP = 0.1


def week_page(request: Request, session: PlanSession) -> Context:
    household, week = session.household, week_of(session)
    members, today = members_of(household), household.today()
    person = next((m for m in members if m.pk == whole_number(request.GET.get("for"))), None)
    person = members[0] if len(members) == 1 else person
    numbers = person and shows_numbers(person, request.user)
    keto = person and is_keto(person, today)
    change, dates = last_change(session, week), dates_context(session)
    changed = change.changed if change else changed_in_proposal(session, week)
    is_in_use = session.is_proposed or session.is_approved
    problems, summary = problems_of(session, week), summary_in(household, week)
    region = shop_of(household).region
    days = grid_of(week, members, person, changed, marks_in(session, week, problems))
    changeable = [cell for day in days for cell in day.cells if is_in_use and not dates.is_settled(cell.slot)]
    # Midweek the page opens at today. A week that is over shows whole.
    earlier = [day for day in days if day.date < dates.settled_before <= days[-1].date]
    return {
        "week": week,
        "last_day": week.week_start + SIX_DAYS,
        "today": today,
        "neighbours": neighbours_of(session),
        "present": session.state == PlanSession.State.DISCARDED
        and approved_week_on(household, week.week_start),
        "overlap": overlap_of(session),
        "earlier": earlier,
        "days": days[len(earlier) :],
        "members": members,
        "person": person,
        "numbers": numbers,
        "keto": keto,
        "problems": problems,
        "outdated": out_of_date(session, week),
        "change": change,
        "changeable": {cell.place for cell in changeable},
        "movable": {cell.place for cell in changeable if session.is_approved or not cell.slot.locked},
        "summary": summary,
        "cost": money(summary.cost, region),
        "wishes": held_wishes(week, household.rules, region) if session.is_proposed else [],
        "cooking_days": list(cooking_days(week)),
        "notices": [
            *budget_notices(summary.cost, household.weekly_budget, region),
            *filter(_stands_above_the_menu, standing_notices(session, week)),
            *shortfalls(week, request.user),
        ],
        "allergic": listed([member.name for member in members if member.allergies]),
        "offer_simple": not (household.rules.breakfast.rotation or week.leanings.simple),
        "is_first": session.is_proposed and not household.planned_dates.exists(),
    }


def _stands_above_the_menu(notice: Notice) -> bool:
    """The bill is judged anew for each page, and a bent rule is a mark on its meal."""
    return notice.code != "over_budget" and not notice.code.endswith("_relaxed")


def intake(request: Request, session_id: UUID, member_id: int) -> HttpResponse:
    session, member = plan_or_404(request, session_id, WEEK), member_or_404(request, member_id)
    if not shows_numbers(member, request.user):
        raise Http404
    profile = member.health.profile_on(request.user.household.today())
    rows = daily_intake(week_of(session), member.pk, profile)
    usual = median_high(row.coverage for row in rows)
    context = {
        "session": session,
        "member": member,
        "rows": [(row, abs(row.coverage - usual) >= NOTABLE_COVERAGE_GAP) for row in rows],
        "usual_coverage": usual,
        "source": _(SOURCE),
    }
    return render(request, "week/intake.html", context)


@cached_reads()
def current_week(request: Request) -> HttpResponse:
    """The week that a person most likely wants: a proposal, unless it can wait and this week is approved."""
    household = request.user.household
    proposals, lived = open_weeks(household), coming_weeks(household, timedelta(0))
    pressing = [each for each in proposals if each.starts_on <= household.today() + SHOPS_AHEAD]
    reopened = [each for each in proposals if each.replaces_id]
    sessions = pressing or reopened or lived or proposals or coming_weeks(household, 2 * SIX_DAYS)
    return redirect(sessions[0] if sessions else "new-week")


def new_week(request: Request) -> HttpResponse:
    household = request.user.household
    if must_be_asked(household):
        return redirect(reverse("start", query={"week_start": request.POST.get("week_start", "")}))
    form = StartForm(posted(request), initial={"week_start": next_week_start(household)})
    if form.is_valid():
        with refusals_on(form):
            start = form.cleaned_data["week_start"]
            if start and (taken := overlap(household, start)):
                raise Refused(taken.message, taken.code)
            apply_glance(request)
            return redirect(weeks.propose_week(household, start))
    return form_page(request, "week/new.html", {"form": form, "start": form.initial["week_start"]})


@plan_action(WEEK)
def again(request: Request, session: PlanSession, seen: int | None) -> None:
    weeks.propose_again(session, seen)
    messages.success(request, _("Here is another week. What you locked or chose has stayed."))


@plan_action(WEEK)
def keep_it_simple(request: Request, session: PlanSession, seen: int | None) -> None:
    weeks.keep_it_simple(session, "leftovers" in request.POST, seen)
    messages.success(request, _("Done. If you approve this week, later weeks stay simple too."))


@plan_action(WEEK)
def cheaper(request: Request, session: PlanSession, seen: int | None) -> None:
    saved = money(weeks.make_cheaper(session, seen), shop_of(session.household).region)
    message = _("This week is about %(saved)s cheaper. What you locked or chose has stayed.")
    messages.success(request, message % {"saved": saved})


@plan_action(WEEK)
def withdraw_wish(request: Request, session: PlanSession, seen: int | None) -> None:
    report(request, weeks.withdraw_wish(session, request.POST.get("wish", ""), seen))


urlpatterns = [
    path("week/", current_week, name="week"),
    path("weeks/new/", new_week, name="new-week"),
    path("weeks/<uuid:session_id>/intake/<int:member_id>/", intake, name="week-intake"),
    path("weeks/<uuid:session_id>/again/", again, name="week-again"),
    path("weeks/<uuid:session_id>/simple/", keep_it_simple, name="week-simple"),
    path("weeks/<uuid:session_id>/cheaper/", cheaper, name="week-cheaper"),
    path("weeks/<uuid:session_id>/withdraw/", withdraw_wish, name="week-withdraw"),
]
