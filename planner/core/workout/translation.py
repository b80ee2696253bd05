"""A stored programme in its reader's language."""

from contextlib import suppress

from planner.core.errors import Refused
from planner.core.i18n import gettext as _
from planner.core.workout.dose import amount_text
from planner.core.workout.exercises import exercise_library
from planner.core.workout.plan import PlannedExercise, WorkoutPlan
from planner.core.workout.programme import build_programme
from planner.core.workout.vocabulary import SPLITS


def in_readers_language(plan: WorkoutPlan) -> WorkoutPlan:
    """Only words change. The prose is that of the same programme, built again.

    An older release may have chosen other exercises, and then the reasons and notes about them stay.
    """
    if not any(map(_is_foreign, plan.exercises)):
        return plan
    days = [day.replace(exercises=tuple(map(_translated, day.exercises))) for day in plan.workout_days]
    plan = plan.replace(workout_days=tuple(days), training_split=_(SPLITS[plan.split]))
    with suppress(Refused):
        return _with_prose_of(build_programme(plan.preferences, plan.start, plan.seed), plan)
    return plan


def _is_foreign(planned: PlannedExercise) -> bool:
    known = exercise_library().get(planned.key)
    return known is not None and planned.name in {known.name.en, known.name.es} - {str(known.name)}


def _translated(planned: PlannedExercise) -> PlannedExercise:
    if not (known := exercise_library().get(planned.key)):
        return planned
    other = exercise_library().get(planned.substitute_key)
    return planned.replace(
        name=str(known.name),
        notes=str(known.cue),
        substitute=str(other.name) if other else planned.substitute,
        reps=amount_text(known, planned.rep_range, planned.is_timed),
    )


def _with_prose_of(built: WorkoutPlan, plan: WorkoutPlan) -> WorkoutPlan:
    if built.exercises == plan.exercises:
        plan = plan.replace(reasons=built.reasons, notes=built.notes)
    if _outline(built) != _outline(plan):
        return plan
    days = zip(plan.workout_days, built.workout_days, strict=True)
    weeks = zip(plan.progression, built.progression, strict=True)
    return plan.replace(
        workout_days=tuple(day.replace(day_name=new.day_name, warm_up=new.warm_up) for day, new in days),
        progression=tuple(week.replace(phase=new.phase, instruction=new.instruction) for week, new in weeks),
        progression_strategy=built.progression_strategy,
        guidance=built.guidance,
    )


def _outline(plan: WorkoutPlan) -> tuple[object, ...]:
    days = [(day.weekday, day.recovery, day.warm_up_minutes) for day in plan.workout_days]
    return plan.split, days, [week.deload for week in plan.progression]
