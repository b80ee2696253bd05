"""Rating a meal, and the note for next time."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions import ratings
from planner.models import PlanSession
from planner.queries.tastes import rating_card
from planner.queries.weeks import week_of
from planner.views.base import Request, page, whole_number
from planner.views.plan_page import plan_or_404
from planner.views.slots import slot_or_404


def rate(request: Request, session_id: UUID, day_index: int, meal_type: str) -> HttpResponse:
    """A rating's button has the value "MEMBER MEAL VERDICT". The note's form names its dish."""
    session = plan_or_404(request, session_id, PlanSession.Kind.WEEK)
    week = week_of(session)
    slot = slot_or_404(week, day_index, meal_type)
    if "note" in request.POST:
        ratings.set_note(session.household, whole_number(request.POST.get("meal")), request.POST["note"])
        messages.success(request, _("The note is saved."))
    elif request.method == "POST":
        member_id, meal_id, verdict = [*request.POST.get("rate", "").split(), "", "", ""][:3]
        ratings.rate(session, slot.key, whole_number(member_id), whole_number(meal_id), verdict)
    if request.method == "POST" and not request.htmx:
        return redirect("rate", session.pk, day_index, meal_type)
    return page(request, "kitchen/rate.html", rating_card(session, week, slot) | {"is_open": True}, "card")


@require_POST
def forget(request: Request, meal_id: int) -> HttpResponse:
    meal = get_object_or_404(request.user.household.meals.only("pk"), pk=meal_id)
    if "note" in request.POST:
        ratings.set_note(request.user.household, meal.pk, "")
    else:
        ratings.forget_ratings(request.user.household, meal.pk)
    return redirect(meal)


urlpatterns = [
    path("weeks/<uuid:session_id>/slots/<int:day_index>/<slug:meal_type>/rate/", rate, name="rate"),
    path("meals/<int:meal_id>/ratings/forget/", forget, name="forget-ratings"),
]
