"""The recipes of a planned meal or a cooking day, scaled to the amount to cook."""

from datetime import date
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _

from planner.core.vocabulary import slot_name
from planner.core.week.serving_sizes import without_days
from planner.models import PlanSession
from planner.queries.cooking import extra_pot, pots_of
from planner.queries.prep import prep_sheet
from planner.queries.request_cache import cached_reads
from planner.queries.week_links import WeekLink, approved_week_on
from planner.queries.weeks import eating_apart, week_of
from planner.views.base import Request
from planner.views.plan_page import plan_or_404
from planner.views.slots import slot_or_404


def _replacement(request: Request, session: PlanSession, day: date) -> WeekLink | None:
    """Calendars and mail keep links to a week that has been replaced, and nobody should cook from it."""
    is_outdated = session.state == PlanSession.State.DISCARDED
    if present := approved_week_on(session.household, day) if is_outdated else None:
        messages.info(request, _("That week has been changed. This is what is planned now."))
    return present


@cached_reads()
def cook(request: Request, session_id: UUID, day_index: int, meal_type: str) -> HttpResponse:
    session = plan_or_404(request, session_id, PlanSession.Kind.WEEK)
    week = without_days(week_of(session), eating_apart(request.user.household))
    slot = slot_or_404(week, day_index, meal_type)
    if present := _replacement(request, session, week.date_of(day_index)):
        return redirect("cook", present.pk, day_index, meal_type)
    context = {
        "session": session,
        "slot": slot,
        "when": slot_name(*slot.key),
        "pots": pots_of(session, week, slot),
    }
    return render(request, "week/cook.html", context)


@cached_reads()
def extra(request: Request, session_id: UUID, meal_id: int, quarters: int) -> HttpResponse:
    session = plan_or_404(request, session_id, PlanSession.Kind.WEEK)
    week = week_of(session)
    if meal_id not in week.dishes or not 0 < quarters <= 400:
        raise Http404
    pot = extra_pot(session, week, meal_id, quarters / 4)
    return render(request, "week/cook.html", {"session": session, "pots": [pot]})


@cached_reads()
def prep(request: Request, session_id: UUID, day: str) -> HttpResponse:
    session = plan_or_404(request, session_id, PlanSession.Kind.WEEK)
    try:
        on = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    if present := _replacement(request, session, max(on, session.starts_on)):
        return redirect("week-prep", present.pk, day)
    week = without_days(week_of(session), eating_apart(request.user.household))
    return render(
        request, "week/prep.html", {"session": session, "on": on, "sheet": prep_sheet(session, week, on)}
    )


urlpatterns = [
    path("weeks/<uuid:session_id>/prep/<slug:day>/", prep, name="week-prep"),
    path("weeks/<uuid:session_id>/recipes/<int:day_index>/<slug:meal_type>/", cook, name="cook"),
    path("weeks/<uuid:session_id>/extras/<int:meal_id>/<int:quarters>/", extra, name="cook-extra"),
]
