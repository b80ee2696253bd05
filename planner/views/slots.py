"""One meal of a week: its buttons, the page for choosing its dish, and the page for making extra."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _

from planner.actions.week import living, weeks
from planner.core.errors import Refused
from planner.core.vocabulary import slot_name
from planner.core.week.edits.operations import EditResult, Operation
from planner.core.week.edits.own_dishes import own_dish_in
from planner.core.week.lived.events import Event
from planner.core.week.plan import MOST_FROZEN, Slot, Week
from planner.forms.browsing import BrowseForm
from planner.forms.living import WhoIsInForm
from planner.forms.weeks import ExtraForm
from planner.models import PlanSession
from planner.queries.browsing import Filters
from planner.queries.choosing import candidates_for
from planner.queries.kitchen_pages import freezer_choices
from planner.queries.meals import photo_digests
from planner.queries.members import members_of
from planner.queries.request_cache import cached_reads
from planner.queries.weeks import week_of
from planner.views.base import Request, page, whole_number
from planner.views.plan_page import kept_tab, plan_action, plan_or_404

PAGE_SIZE = 24
_BUTTONS = {"fill", "set", "empty", "eat_out", "lock", "unlock", "side", "present"}


def slot_or_404(week: Week, day_index: int | None, meal_type: str) -> Slot:
    for slot in week.slots:
        if slot.key == (day_index, meal_type):
            return slot
    raise Http404


def report(request: Request, outcome: EditResult) -> None:
    messages.add_message(request, messages.ERROR if outcome.errors else messages.SUCCESS, outcome.explanation)


def _eats_apart(request: Request, slot: Slot) -> int | None:
    """The member whose tab is open, if they have a dish of their own at this meal."""
    member_id = whole_number(request.GET.get("for"))
    return member_id if own_dish_in(slot, member_id) else None


@plan_action(PlanSession.Kind.WEEK)
def edit(request: Request, session: PlanSession, seen: int | None) -> None:
    report(request, weeks.edit_week(session, [pressed_operation(request, session)], seen))


def pressed_operation(request: Request, session: PlanSession) -> Operation:
    """A button's value is "ACTION DAY MEAL", and for a choice the dish's id."""
    action, day, meal_type, meal_id = [*request.POST.get("do", "").split(), "", "", "", ""][:4]
    if action not in _BUTTONS:
        raise Refused(_("That button is not known. Load the page again."))
    slot = slot_or_404(week_of(session), whole_number(day), meal_type)
    if action == "present":
        form = WhoIsInForm(request.POST, slot, members_of(session.household))
        if not form.is_valid():
            raise Refused(_("Tick who is in, and give 0 to 50 guests."))
        return form.operation()
    fields: dict[str, Any] = {"meal_id": whole_number(meal_id), "asked": action in ("set", "side")}
    if action in ("fill", "set"):
        fields["member_id"] = _eats_apart(request, slot)
    if action == "set" and "from_freezer" in request.POST:
        fields |= {"from_freezer": True, "member_id": None}
    return Operation.model_validate(
        {"action": action, "day_index": slot.day_index, "meal_type": slot.meal_type, **fields}
    )


@plan_action(PlanSession.Kind.WEEK)
def make_extra(request: Request, session: PlanSession, seen: int | None) -> None:
    week = week_of(session)
    pot = slot_or_404(week, whole_number(request.POST.get("day_index")), request.POST.get("meal_type", ""))
    form = ExtraForm(request.POST, week, pot)
    if not form.is_valid():
        raise Refused(_("Tick later meals, and give 0 to %(most)s servings.") % {"most": MOST_FROZEN})
    meals, frozen = form.cleaned_data["meals"], form.cleaned_data["frozen"] or 0
    if "approved" in request.POST:
        operations = weeks.extra_operations(week, pot.key, meals, frozen)
        event = Event(kind="edited", day_index=pot.day_index, meal_type=pot.meal_type, operations=operations)
        living.record_event(session, event, seen)
    else:
        report(request, weeks.make_extra(session, pot.key, meals, frozen, seen))


@cached_reads()
def choose(request: Request, session_id: UUID, day_index: int, meal_type: str) -> HttpResponse:
    session = plan_or_404(request, session_id, PlanSession.Kind.WEEK)
    week = week_of(session)
    slot = slot_or_404(week, day_index, meal_type)
    finder = BrowseForm(request.GET, session.household, for_a_slot=True)
    context, eater, found, is_all = candidates_for(
        session, week, slot, _eats_apart(request, slot), finder.filters
    )
    present = own_dish_in(slot, eater.id) if eater else slot.meal_id
    shown = Paginator(found, PAGE_SIZE).get_page(request.GET.get("p"))
    sides = [
        d
        for d in context.dishes.values()
        if d.meal_type == "side" and not d.hidden and context.shared.allows(d.composition)
    ]
    contents = {
        "session": session,
        "slot": slot,
        "name": slot_name(*slot.key),
        "edit_route": "week-event" if session.is_approved else "week-edit",
        "eater": eater,
        "keep": kept_tab(request),
        "dish": week.dishes.get(present or 0),
        "finder": finder,
        "is_filtered": finder.filters != Filters(),
        "person": whole_number(request.GET.get("for")),
        "frozen": freezer_choices(week, slot, context),
        "shown": shown,
        "is_cut_short": not is_all,
        "photos": photo_digests(session.household, [dish.id for dish, _breaches in shown]),
        "sides": sorted(sides, key=lambda side: side.name),
        "who_is_in": WhoIsInForm(None, slot, members_of(session.household)),
    }
    return page(request, "week/slot.html", contents, "found")


def extra(request: Request, session_id: UUID, day_index: int, meal_type: str) -> HttpResponse:
    """More of a meal of leftovers is more in the pot that it comes from."""
    session = plan_or_404(request, session_id, PlanSession.Kind.WEEK)
    week = week_of(session)
    slot = slot_or_404(week, day_index, meal_type)
    pot = week.slot(slot.source or slot.key)
    contents = {
        "session": session,
        "slot": pot,
        "name": slot_name(*pot.key),
        "keep": kept_tab(request),
        "dish": week.dishes.get(pot.meal_id or 0),
        "form": ExtraForm(None, week, pot),
    }
    return render(request, "week/extra.html", contents)


urlpatterns = [
    path("weeks/<uuid:session_id>/edit/", edit, name="week-edit"),
    path("weeks/<uuid:session_id>/extra/", make_extra, name="week-make-extra"),
    path("weeks/<uuid:session_id>/slots/<int:day_index>/<slug:meal_type>/", choose, name="week-slot"),
    path("weeks/<uuid:session_id>/slots/<int:day_index>/<slug:meal_type>/extra/", extra, name="week-extra"),
]
