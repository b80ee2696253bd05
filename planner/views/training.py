"""The pages of workout programmes and diet plans."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from planner.actions.facts.recording import record_facts, record_limitations
from planner.actions.training import diets, workouts
from planner.core.diet import DietPreferences
from planner.core.facts import facts_from
from planner.core.vocabulary import MEAL_TYPES, WEEKDAYS
from planner.core.workout.own import lifts_with_own
from planner.core.workout.vocabulary import MUSCLES
from planner.forms.training import DietForm, WorkoutForm
from planner.models import PlanSession
from planner.queries.diets import (
    advice_on_samples,
    current_preferences,
    is_behind_a_condition,
    is_outdated,
    shown_diet,
    usual_preferences,
)
from planner.queries.gym import with_loads
from planner.queries.members import required_member, shows_numbers, targets_of
from planner.queries.plans import member_of
from planner.queries.training import DIET, WORKOUT, is_held, is_outgrown, latest_plan, workout_of
from planner.queries.training_log import exercises_of, unit_of
from planner.queries.training_outline import (
    goal_notice,
    headline_differences,
    hold_message,
    latest_differences,
)
from planner.views.base import Request, form_page, locks_household, posted, refusals_on
from planner.views.members import member_or_404
from planner.views.plan_page import Context, plan_action

_FIRST_WISHES = {"frequency": 3, "duration_minutes": 45, "primary_goal": "general_fitness"}


def workout_page(request: Request, session: PlanSession) -> Context:
    member, today = member_of(session), request.user.household.today()
    plan = with_loads(member, workout_of(session))
    own = exercises_of(member).values()
    changed = {(each.key, each.weekday) for each in latest_differences(session)}
    days = [
        {
            "workout": day,
            "weekday": _(WEEKDAYS[day.weekday]),
            "own": [each for each in lifts_with_own(day, own, plan.preferences) if each not in day.exercises],
            "changed": ("day_name", day.weekday) in changed,
            "has_changes": any(weekday == day.weekday for _key, weekday in changed),
            "exercises": [(exercise, (exercise.key, day.weekday) in changed) for exercise in day.exercises],
        }
        for day in plan.workout_days
    ]
    return {
        "plan": plan,
        "days": days,
        "hold": hold_message() if is_held(session) else "",
        "outdated": (session.is_proposed or session.is_approved) and is_outgrown(member, plan),
        "differences": headline_differences(session),
        "changed": {key for key, weekday in changed if weekday is None},
        "muscles": [(_(MUSCLES[key]), sets) for key, sets in plan.sets_per_muscle.items() if key in MUSCLES],
        "goal_notice": goal_notice(session),
        "unit": unit_of(member),
        "this_week": plan.week_on(today),
    }


def diet_page(request: Request, session: PlanSession) -> Context:
    plan, member = shown_diet(session), member_of(session)
    changed = {each.key for each in latest_differences(session)}
    advice = advice_on_samples(plan, member)
    targets = targets_of(member, request.user.household.today())
    return {
        "plan": plan,
        "numbers": shows_numbers(member, request.user),
        "outdated": (session.is_proposed and is_outdated(session)) or is_behind_a_condition(session),
        "moved_on": session.is_approved
        and (not targets or round(targets.nutrients.kcal) != plan.daily_calories),
        "differences": headline_differences(session),
        "changed": changed,
        "samples": [
            (meal, _(MEAL_TYPES[meal.meal_type]), f"meal:{meal.meal_id}" in changed, advice.get(meal.meal_id))
            for meal in plan.sample_meals
        ],
    }


def latest(request: Request, kind: str, member_id: int | None = None) -> HttpResponse:
    member = member_or_404(request, member_id, private=True) if member_id else required_member(request.user)
    session = latest_plan(member, kind)
    return redirect(session) if session else redirect(f"{kind}-form", member.pk)


@locks_household
def workout_form(request: Request, member_id: int) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    session = latest_plan(member, WORKOUT)
    shown = workout_of(session).preferences if session else None
    before = shown.stored() if shown else _FIRST_WISHES
    # The tick is never ticked for the person: it would cover whatever they add.
    form = WorkoutForm(posted(request), initial=before)
    if form.is_valid():
        with refusals_on(form):
            wanted, cleared = form.preferences(before), form.cleaned_data["cleared"]
            health = form.health()
            record_limitations(member, wanted, shown, health["conditions"], health["allergies"])
            if session and session.is_proposed:
                workouts.revise_workout(session, wanted, None, cleared)
                return redirect(session)
            return redirect(workouts.propose_workout(member, wanted, cleared))
    context = {"form": form, "member": member, "session": session, "title": _("Workout preferences")}
    return form_page(request, "workout/preferences.html", context)


@locks_household
def diet_form(request: Request, member_id: int) -> HttpResponse:
    member = member_or_404(request, member_id, private=True)
    session = latest_plan(member, DIET)
    is_open = session is not None and session.is_proposed
    wanted = (
        current_preferences(session) if session and is_open else DietPreferences(**usual_preferences(member))
    )
    form = DietForm(posted(request), initial=wanted.replace(allergies=()).stored())
    if form.is_valid():
        with refusals_on(form):
            wanted = form.preferences(wanted.stored())
            record_facts(member, facts_from(wanted.allergies))
            if session and is_open:
                diets.revise_diet(session, wanted)
                return redirect(session)
            return redirect(diets.propose_diet(member, wanted))
    context = {"form": form, "member": member, "session": session, "title": _("Diet preferences")}
    return form_page(request, "workout/preferences.html", context | {"is_diet": True})


@plan_action(WORKOUT)
def confirm_clearance(_request: Request, session: PlanSession, seen: int | None) -> None:
    workouts.revise_workout(session, seen=seen, cleared=True)


urlpatterns = [
    path("workout/", latest, {"kind": WORKOUT}, name="workout"),
    path("diet/", latest, {"kind": DIET}, name="diet"),
    path("members/<int:member_id>/workout/", latest, {"kind": WORKOUT}, name="member-workout"),
    path("members/<int:member_id>/diet/", latest, {"kind": DIET}, name="member-diet"),
    path("members/<int:member_id>/workout/preferences/", workout_form, name="workout-form"),
    path("members/<int:member_id>/diet/preferences/", diet_form, name="diet-form"),
    path("plans/<uuid:session_id>/clearance/", confirm_clearance, name="confirm-clearance"),
]
