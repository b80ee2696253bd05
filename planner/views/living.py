"""The buttons that change an approved week, on Today and on the week's page."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions.week import living
from planner.actions.week.allergies import add_allergy
from planner.core.errors import Refused
from planner.core.foods.avoid import describe, read_avoid
from planner.core.i18n import listed
from planner.core.week.lived.events import Event, batch_for_the_freezer
from planner.core.week.plan import Slot, Week
from planner.forms.living import NewAllergyForm
from planner.models import PlanSession
from planner.queries.plans import document_of
from planner.queries.weeks import week_of
from planner.views.base import Request, whole_number
from planner.views.members import member_or_404
from planner.views.plan_page import plan_action
from planner.views.slots import pressed_operation, slot_or_404

Act = Callable[[Request, PlanSession, int | None], None]


def approved_week_action(act: Act) -> Callable[[Request, UUID], HttpResponse]:
    """As `plan_action`. A form that sends `today` gets Today back, with any refusal on it."""

    @plan_action(PlanSession.Kind.WEEK)
    @wraps(act)
    def view(request: Request, session: PlanSession, seen: int | None) -> HttpResponse | None:
        if "today" not in request.POST:
            act(request, session, seen)
            return None
        try:
            act(request, session, seen)
        except Refused as refusal:
            messages.error(request, refusal.message)
        return redirect("home")

    return view


@approved_week_action
def event(request: Request, session: PlanSession, seen: int | None) -> None:
    """A button's value is "ACTION DAY MEAL", and for a choice the dish's id."""
    action, day, meal_type = [*request.POST.get("do", "").split(), "", "", ""][:3]
    week = week_of(session)
    slot = slot_or_404(week, whole_number(day), meal_type)
    fields: dict[str, Any] = {"kind": action, "day_index": slot.day_index, "meal_type": slot.meal_type}
    if action not in ("cooked", "skipped", "postponed"):
        operation = batch_for_the_freezer(slot) if action == "batch" else pressed_operation(request, session)
        fields |= {"kind": "edited", "operations": [operation]}
    if _is_as_seen(session, slot, seen):
        seen = session.revision
    outcome = living.record_event(session, Event.model_validate(fields), seen)
    # On the week's page, the line that says what changed is far above the meal.
    if outcome.week == week or "today" not in request.POST:
        messages.success(request, outcome.explanation)


def _is_as_seen(session: PlanSession, slot: Slot, seen: int | None) -> bool:
    """A page left open since breakfast is still right about dinner."""
    return (
        bool(seen)
        and seen in range(1, session.revision)
        and document_of(session, Week, seen).slot(slot.key) == slot
    )


@approved_week_action
def undo(request: Request, session: PlanSession, seen: int | None) -> None:
    living.undo_event(session, seen)
    messages.success(request, _("The last change is undone."))


@approved_week_action
def update(_request: Request, session: PlanSession, seen: int | None) -> None:
    living.bring_up_to_date(session, seen)


@require_POST
def new_allergy(request: Request) -> HttpResponse:
    """The answer says how the words were read, since a misspelt food protects nobody."""
    form = NewAllergyForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused(_("Choose a person, and name the food."))
        member = member_or_404(request, form.cleaned_data["member"])
        avoided = [read_avoid(food) for food in add_allergy(member, form.cleaned_data["foods"])]
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        say = messages.success if all(each.understood for each in avoided) else messages.error
        foods = listed([describe(each) for each in avoided])
        say(request, _("Kept off the menu from now on: %(foods)s.") % {"foods": foods})
    return redirect("home")


urlpatterns = [
    path("allergies/add/", new_allergy, name="add-allergy"),
    path("weeks/<uuid:session_id>/events/", event, name="week-event"),
    path("weeks/<uuid:session_id>/events/undo/", undo, name="week-undo-event"),
    path("weeks/<uuid:session_id>/up-to-date/", update, name="week-up-to-date"),
]
