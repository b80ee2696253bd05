"""Today's workout, for the home page, sets in words, and what an exercise's buttons say."""

from datetime import date, timedelta
from typing import Any

from django import template

from planner.core.workout.log import Unit, load_text
from planner.core.workout.plan import PlannedExercise
from planner.core.workout.records import set_text, sets_text
from planner.core.workout.requests import DropExercises, SwapExercise
from planner.core.workout.schedule import MOVES_WITHIN_DAYS, Schedule
from planner.core.workout.sentences import sentence
from planner.models import LoggedSet, Member, PlanSession
from planner.queries.plans import current_of
from planner.queries.training import WORKOUT, is_held, is_outgrown, moves_of, workout_of
from planner.queries.training_log import trained_on

register = template.Library()


@register.inclusion_tag("workout/today.html")
def todays_workout(member: Member | None, today: date) -> dict[str, Any]:
    if member is None or (session := current_of(member, WORKOUT, PlanSession.State.APPROVED)) is None:
        return {}
    proposal = current_of(member, WORKOUT, PlanSession.State.PROPOSED)
    if is_held(change := proposal or session):
        return {"session": change, "is_held": True}
    if is_outgrown(member, plan := workout_of(session)):
        return {"session": session, "is_outgrown": True}
    schedule = Schedule(plan, moves_of(member))
    workout, trained = (
        schedule.on(today),
        trained_on(member, today - timedelta(days=MOVES_WITHIN_DAYS), today),
    )
    return {
        "session": session,
        "member": member,
        "today": today,
        "workout": workout,
        "week": plan.week_on(today),
        "is_begun": today in trained,
        "missed": None if workout else schedule.last_missed(today, trained),
        "block_is_over": schedule.block_is_over(today) and not proposal,
    }


@register.filter
def load(weight_kg: float, unit: Unit) -> str:
    return load_text(weight_kg, unit)


@register.filter
def one_set(row: LoggedSet, unit: Unit) -> str:
    is_bare_start = row.figures.kind == "start" and not row.figures.reps
    return load_text(row.figures.weight_kg, unit) if is_bare_start else set_text(row.figures, unit)


@register.filter
def working_sets(rows: list[LoggedSet], unit: Unit) -> str:
    return sets_text([row.figures for row in rows if row.figures.kind == "work"], unit)


@register.filter
def swap_sentence(exercise: PlannedExercise) -> str:
    return sentence(SwapExercise(old=(exercise.key,), new=(exercise.substitute_key,)))


@register.filter
def drop_sentence(exercise: PlannedExercise) -> str:
    return sentence(DropExercises(exercises=(exercise.key,)))
