"""The diary: a day as it was planned, and what the person says was different."""

from datetime import date, timedelta
from typing import Any
from uuid import uuid4

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from planner.actions.progress import diary
from planner.actions.progress.checks import EARLIEST
from planner.core.progress.diary import MEALS, Eaten, Meal, refitted
from planner.forms.progress import SHARES, EntryForm, WholeDayForm
from planner.models import Member
from planner.queries.diary import diary_day, recent_entries
from planner.queries.members import shows_numbers, targets_of
from planner.views.base import Request, form_page, posted, refusals_on, whole_number
from planner.views.progress import adult_or_404

A_DAY = timedelta(days=1)


def _member_or_404(request: Request, member_id: int, day: date) -> Member:
    """A diary is all figures, so there is none where they are hidden."""
    member = adult_or_404(request, member_id)
    if not shows_numbers(member, request.user) or not EARLIEST <= day <= member.household.today():
        raise Http404
    return member


def day_page(request: Request, member_id: int, day: date) -> HttpResponse:
    member = _member_or_404(request, member_id, day)
    form, today = WholeDayForm(posted(request)), member.household.today()
    is_off_plan = "off_plan" in request.POST
    if is_off_plan or form.is_valid():
        eaten = Eaten(off_plan=True) if is_off_plan else Eaten(kcal=form.cleaned_data["kcal"])
        diary.record_eaten(member, [(day, eaten)])
        return redirect(request.path)
    shown, targets = diary_day(member, day), targets_of(member, today)
    context = {
        "member": member,
        "day": shown,
        "form": form,
        "earlier": day - A_DAY,
        "later": day + A_DAY if day < today else None,
        # A day that is over is held against nothing, since nobody is to make up for it.
        "targets": targets if day == today else None,
        "can_refit": day == today and targets and refitted(shown, targets),
    }
    return form_page(request, "progress/diary.html", context)


def meal_page(request: Request, member_id: int, day: date, meal_type: Meal) -> HttpResponse:
    member = _member_or_404(request, member_id, day)
    if meal_type not in MEALS:
        raise Http404
    form = EntryForm(posted(request), member.household)
    if form.is_valid():
        with refusals_on(form):
            eaten = _eaten(member, meal_type, form.cleaned_data)
            diary.record_eaten(member, [(day, eaten)], form.cleaned_data["uid"])
            return redirect("diary", member.pk, day)
    meal = diary_day(member, day).meal(meal_type)
    context = {
        "member": member,
        "date": day,
        "meal": meal,
        "form": form,
        "shares": [(f"{share:g}", label) for share, label in SHARES if meal.planned.kcal or not share],
        "uid": uuid4(),
        "recent": recent_entries(member),
    }
    return form_page(request, "progress/meal.html", context)


def _eaten(member: Member, meal_type: Meal, given: dict[str, Any]) -> Eaten:
    if given["share"] is not None:
        return Eaten(meal_type=meal_type, share=given["share"])
    if given["again"]:
        earlier = get_object_or_404(member.diary_entries, pk=given["again"]).eaten
        return Eaten(meal_type=meal_type, kcal=earlier.kcal or 0, text=earlier.text, foods=earlier.foods)
    if given["dish"]:
        return diary.eaten_from_library(member.household, given["dish"], given["servings"] or 1, meal_type)
    if given["kcal"] is not None:
        return Eaten(meal_type=meal_type, kcal=given["kcal"], text=given["text"])
    return diary.eaten_from_text(member.household, given["text"], meal_type)


@require_POST
def change_day(request: Request, member_id: int, day: date) -> HttpResponse:
    member = _member_or_404(request, member_id, day)
    if entry_id := whole_number(request.POST.get("remove")):
        diary.delete_entry(member, entry_id)
    elif day == member.household.today():
        diary.refit_today(member)
    return redirect("diary", member.pk, day)


urlpatterns = [
    path("members/<int:member_id>/diary/<date:day>/", day_page, name="diary"),
    path("members/<int:member_id>/diary/<date:day>/change/", change_day, name="change-diary"),
    path("members/<int:member_id>/diary/<date:day>/<meal_type>/", meal_page, name="diary-meal"),
]
