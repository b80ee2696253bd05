"""A person's week of training, their exercises, and the history of each."""

from datetime import date, timedelta
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from planner.actions.training import exercises, log
from planner.actions.training.schedule import propose_next_block
from planner.core.workout.log import FIRST_DAY
from planner.forms.gym import ExerciseForm, UndoForm
from planner.queries.members import required_member
from planner.queries.request_cache import cached_reads
from planner.queries.training import schedule_of
from planner.queries.training_history import history_of, logged_exercises, training_week
from planner.queries.training_log import exercise_names, unit_of
from planner.views.base import Request, form_page, posted, refusals_on, whole_number
from planner.views.members import member_or_404

_WORKOUTS_A_PAGE = 15


def own_training(request: Request) -> HttpResponse:
    return redirect("training-log", required_member(request.user).pk)


@cached_reads()
def training_log(request: Request, member_id: int) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    today: date = member.household.today()
    ago = min(whole_number(request.GET.get("ago")) or 0, (today - FIRST_DAY).days // 7 - 1)
    first = today - timedelta(days=today.weekday(), weeks=ago)
    context = {"member": member, "today": today, "first": first, "ago": ago}
    context |= {"week": training_week(member, first), "exercises": logged_exercises(member)}
    return render(request, "workout/log.html", context)


def exercise_history(request: Request, member_id: int, exercise_id: UUID) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    exercise = get_object_or_404(member.exercises, uid=exercise_id)
    if (form := UndoForm(posted(request))).is_valid():
        log.remove_set(member, form.cleaned_data["undo"])
        return redirect(request.get_full_path())
    history = history_of(member, exercise.details)
    context = {"member": member, "exercise": exercise, "history": history, "unit": unit_of(member)}
    context["page"] = Paginator(history.workouts, _WORKOUTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "workout/exercise.html", context)


def exercise_form(request: Request, member_id: int, exercise_id: UUID | None = None) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    exercise = get_object_or_404(member.exercises, uid=exercise_id) if exercise_id else None
    details, schedule = exercise.details if exercise else None, schedule_of(member)
    if details and "delete" in request.POST:
        exercises.delete_exercise(member, details.key)
        return redirect("training-log", member.pk)
    form = ExerciseForm(posted(request), details, schedule.plan if schedule else None)
    if form.is_valid():
        with refusals_on(form):
            saved = exercises.save_exercise(member, details.key if details else None, **form.details())
            return redirect("exercise", member.pk, saved.uid)
    context = {"member": member, "exercise": exercise, "form": form, "names": exercise_names(member)}
    return form_page(request, "workout/exercise_form.html", context)


@require_POST
def next_block(request: Request, member_id: int) -> HttpResponse:
    return redirect(propose_next_block(member_or_404(request, member_id, private=True)))


urlpatterns = [
    path("training/", own_training, name="training"),
    path("members/<int:member_id>/training/", training_log, name="training-log"),
    path("members/<int:member_id>/training/next-block/", next_block, name="next-block"),
    path("members/<int:member_id>/exercises/add/", exercise_form, name="add-exercise"),
    path("members/<int:member_id>/exercises/<uuid:exercise_id>/", exercise_history, name="exercise"),
    path("members/<int:member_id>/exercises/<uuid:exercise_id>/edit/", exercise_form, name="edit-exercise"),
]
