"""Moving a meal to another day: from its menu, or by dragging it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from planner.actions.week.moving import move_meal
from planner.core.vocabulary import slot_name
from planner.core.week.plan import Slot, Week
from planner.models import PlanSession
from planner.queries.request_cache import cached_reads
from planner.queries.week_outline import slot_text
from planner.queries.weeks import dates_context, week_of
from planner.views.base import Request, whole_number
from planner.views.plan_page import kept_tab, plan_action, plan_or_404
from planner.views.slots import report, slot_or_404


def _slot_named(week: Week, value: str) -> Slot:
    day, _space, meal_type = value.partition(" ")
    return slot_or_404(week, whole_number(day), meal_type)


@plan_action(PlanSession.Kind.WEEK)
def move(request: Request, session: PlanSession, seen: int | None) -> None:
    """`meal` and `to` are each "DAY MEAL"."""
    week = week_of(session)
    meal, to = (_slot_named(week, request.POST.get(name, "")) for name in ("meal", "to"))
    report(request, move_meal(session, meal.key, to.key, seen))


@cached_reads()
def choose_day(request: Request, session_id: UUID, day_index: int, meal_type: str) -> HttpResponse:
    session = plan_or_404(request, session_id, PlanSession.Kind.WEEK)
    week, dates = week_of(session), dates_context(session)
    slot = slot_or_404(week, day_index, meal_type)
    others = [
        (other, week.date_of(other.day_index), slot_text(week, other))
        for other in week.slots
        if other.meal_type == meal_type and other != slot and not dates.is_settled(other)
        if session.is_approved or not other.locked
    ]
    context = {
        "session": session,
        "slot": slot,
        "name": slot_name(*slot.key),
        "dish": week.dishes.get(slot.meal_id or 0),
        "others": others,
        "keep": kept_tab(request),
    }
    return render(request, "week/move.html", context)


urlpatterns = [
    path("weeks/<uuid:session_id>/move/", move, name="week-move"),
    path(
        "weeks/<uuid:session_id>/slots/<int:day_index>/<slug:meal_type>/move/",
        choose_day,
        name="week-slot-move",
    ),
]
