"""A workout's page for the gym. Phones keep a copy of it, and static/js/gym.js queues its forms."""

from contextlib import suppress
from datetime import date
from uuid import uuid4

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from planner.actions.training import log
from planner.actions.training.schedule import move_workout
from planner.core.errors import Refused
from planner.core.workout.log import FIRST_DAY, MOST_KG, NAME_CHARACTERS, NamedSet, from_kg
from planner.core.workout.schedule import MOVES_WITHIN_DAYS
from planner.forms.gym import MoveForm, NoteForm, SetForm, UndoForm
from planner.models import Member
from planner.queries.gym import gym_of, heard_of
from planner.queries.request_cache import cached_reads
from planner.queries.training import approved_workout, schedule_of
from planner.queries.training_log import exercise_names, exercises_of, unit_of
from planner.views.base import Request
from planner.views.members import member_or_404

_MOST_DAYS_AHEAD = 31


@require_http_methods(["GET", "HEAD", "POST"])
def gym(request: Request, member_id: int, day: date) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    today = member.household.today()
    if day < FIRST_DAY or (day - today).days > _MOST_DAYS_AHEAD:
        raise Http404
    if day > today and _has_moved(member, day, today):
        day = today  # A workout that is begun early moves, while its page stays open.
    if request.method != "POST":
        return _show(request, member, day)
    if "undo" in request.POST and (undo := UndoForm(request.POST)).is_valid():
        log.remove_set(member, undo.cleaned_data["undo"])
    elif "note" in request.POST and (note := NoteForm(request.POST)).is_valid():
        log.set_note(member, day, note.cleaned_data["note"])
    else:
        day = _log(member, day, SetForm(request.POST))
    if request.htmx:
        return HttpResponse(status=204)
    response = redirect("gym", member.pk, day)
    if (station := request.POST.get("station", "")).isascii() and station.isdecimal():
        response["Location"] += f"#station-{station[:2]}"
    return response


def _has_moved(member: Member, day: date, to: date) -> bool:
    schedule = schedule_of(member)
    return schedule is not None and schedule.moved_to(day) == to and not schedule.on(day)


def _log(member: Member, day: date, form: SetForm) -> date:
    """Returns the set's date. A workout that is done early moves to the day on which it is done."""
    name = form.cleaned_data["exercise"] if form.is_valid() else ""
    is_key = any(each.key == name for each in exercises_of(member).values())
    if not name or (len(name) > NAME_CHARACTERS and not is_key):
        raise Refused(_("A set needs an exercise and its reps, with a load of at most 1,000 kg."), "invalid")
    if (done_on := member.household.date_at(form.made_at)) < day:
        with suppress(Refused):
            move_workout(member, day, done_on)
        day = done_on
    log.log_sets(member, [NamedSet(day, name, form.figures())], [form.cleaned_data["id"]])
    return day


@cached_reads()
def _show(request: Request, member: Member, day: date) -> HttpResponse:
    today, schedule, unit = member.household.today(), schedule_of(member), unit_of(member)
    workout, found = schedule.on(day) if schedule else None, gym_of(member, day)
    is_begun = found.others or any(each.is_begun for each in found.stations)
    can_move = workout and not is_begun and (today - day).days <= MOVES_WITHIN_DAYS
    context = {
        "member": member,
        "day": day,
        "today": today,
        "session": approved_workout(member),
        "workout": workout,
        "week": schedule.plan.week_on(day) if schedule else None,
        "moved_to": schedule.moved_to(day) if schedule and not workout else None,
        "gym": found,
        "afterwards": [each for each in workout.exercises if not each.is_lift] if workout else [],
        "free_days": schedule.free_days(today) if schedule and can_move else [],
        "note": member.training_days.filter(date=day).values_list("note", flat=True).first() or "",
        "heard_of": heard_of(member, day),
        "names": exercise_names(member),
        "new_id": uuid4(),
        "unit": unit,
        "most_weight": int(from_kg(MOST_KG, unit)),
    }
    return render(request, "workout/gym.html", context)


@require_POST
def move(request: Request, member_id: int, day: date) -> HttpResponse:
    member, form = member_or_404(request, member_id, private=True), MoveForm(request.POST)
    if not form.is_valid():
        raise Refused(_("A workout can move to a free day in the week ahead."), "not_free")
    move_workout(member, day, form.cleaned_data["to"])
    return redirect("gym", member.pk, form.cleaned_data["to"])


urlpatterns = [
    path("members/<int:member_id>/gym/<date:day>/", gym, name="gym"),
    path("members/<int:member_id>/gym/<date:day>/move/", move, name="move-workout"),
]
