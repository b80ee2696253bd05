"""A day of recipes: asking for one, and reviewing it. Also one new dish for a week."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from planner.actions.day import days, feedback
from planner.actions.model_calls import model_is_on
from planner.actions.planning.conversation import invent_for
from planner.core.day.balance import energy_split, notices
from planner.core.day.plan import Day
from planner.forms.days import DayForm
from planner.models import PlanSession
from planner.queries.day_cards import cards_of
from planner.queries.days import problems_of_day, shown_day
from planner.queries.members import members_open_to, shows_numbers, targets_of
from planner.queries.plans import document_of, member_of, state_of, undoes_to
from planner.queries.shopping import list_for_day
from planner.queries.weeks import week_of
from planner.views.base import Request, form_page, posted, refusals_on, whole_number
from planner.views.plan_page import Context, plan_action
from planner.views.slots import slot_or_404

DAY = PlanSession.Kind.DAY


def new_day(request: Request) -> HttpResponse:
    account, today = request.user, request.user.household.today()
    members = sorted(members_open_to(account), key=lambda member: member.account_id != account.pk)
    ready = {member.pk: member for member in members if targets_of(member, today)}
    form = DayForm(posted(request), list(ready.values()), initial={"date": today})
    if form.is_valid():
        with refusals_on(form):
            asked = form.cleaned_data
            session, reply = feedback.wish_for_day(ready[asked["member"]], asked["date"], asked["wish"])
            messages.info(request, reply)
            return redirect(session)
    lacking = [member for member in members if member.pk not in ready and not member.health.is_child(today)]
    context = {"form": form, "ready": ready, "lacking": lacking, "model_is_on": model_is_on()}
    return form_page(request, "day/new.html", context)


def day_page(request: Request, session: PlanSession) -> Context:
    day, waiting = shown_day(session, state_of(session))
    member, earlier = member_of(session), undoes_to(session) if session.is_proposed and not waiting else None
    numbers = shows_numbers(member, request.user)
    return {
        "day": day,
        "member": member,
        "waiting": waiting,
        "cards": cards_of(day, member, waiting, document_of(session, Day, earlier) if earlier else None),
        "numbers": numbers,
        "split": energy_split(day.totals),
        "notices": notices(day) if numbers else [],
        "problems": [] if waiting else problems_of_day(session, day),
        "shopping": None if waiting else list_for_day(session, day),
        "typed_for": request.POST.get("meal_time"),
    }


@plan_action(DAY)
def change(request: Request, session: PlanSession, seen: int | None) -> None:
    meal_time, message = request.POST.get("meal_time", ""), request.POST.get("message", "")
    messages.info(request, feedback.give_feedback(session, meal_time, message, seen))


@plan_action(DAY)
def save(request: Request, session: PlanSession, seen: int | None) -> None:
    meal = days.save_to_library(session, request.POST.get("meal_time", ""), seen)
    messages.success(request, _("%(dish)s is in your library.") % {"dish": meal.name})


@plan_action(PlanSession.Kind.WEEK)
def invent(request: Request, session: PlanSession, seen: int | None) -> None:
    day_index, meal_type = whole_number(request.POST.get("day_index")), request.POST.get("meal_type", "")
    slot = slot_or_404(week_of(session), day_index, meal_type)
    messages.info(request, invent_for(session, request.user, slot.key, request.POST.get("message", ""), seen))


urlpatterns = [
    path("days/new/", new_day, name="new-day"),
    path("days/<uuid:session_id>/change/", change, name="day-change"),
    path("days/<uuid:session_id>/save/", save, name="day-save"),
    path("weeks/<uuid:session_id>/invent/", invent, name="week-invent"),
]
