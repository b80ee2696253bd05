"""A workout with the exercises that the person added to it."""

from collections.abc import Iterable

from planner.core.workout.dose import Dose, reps_in_reserve
from planner.core.workout.exercises import exercise_library
from planner.core.workout.log import ExerciseDetails
from planner.core.workout.plan import PlannedExercise, WorkoutDay
from planner.core.workout.preferences import GENTLE_LEAST_REPS, WorkoutPreferences

_REST_SECONDS = 90


def lifts_with_own(
    workout: WorkoutDay, own: Iterable[ExerciseDetails], preferences: WorkoutPreferences
) -> list[PlannedExercise]:
    """An exercise that gave up its place becomes the substitute."""
    lifts = [each for each in workout.exercises if each.is_lift]
    for details in own:
        keys = [each.key for each in lifts]
        if details.key in keys or (details.known and not preferences.spared.isdisjoint(details.known.loads)):
            continue
        if details.instead_of in keys:
            old = lifts[at := keys.index(details.instead_of)]
            lifts[at] = _planned(details, preferences).replace(
                substitute=old.name, substitute_key=old.key, rest_seconds=old.rest_seconds
            )
        elif workout.weekday in details.weekdays:
            lifts.append(_planned(details, preferences))
    return lifts


def substitute_of(exercise: PlannedExercise, preferences: WorkoutPreferences) -> PlannedExercise | None:
    other = exercise_library().get(exercise.substitute_key)
    if other is None or not other.is_lift:
        return None
    entry = Dose(preferences).lift(other)
    return exercise.replace(
        key=other.key,
        name=str(other.name),
        equipment=other.equipment,
        reps=entry.reps_text,
        warm_up_sets=exercise.warm_up_sets * other.is_loaded,
        reps_in_reserve=reps_in_reserve(preferences) if entry.reps else None,
        notes=str(other.cue),
        substitute="",
        substitute_key="",
    )


def _planned(details: ExerciseDetails, preferences: WorkoutPreferences) -> PlannedExercise:
    known, least = details.known, GENTLE_LEAST_REPS if preferences.gentle else 1
    reps = "-".join(dict.fromkeys(str(max(least, count)) for count in details.reps))
    return PlannedExercise(
        key=details.key,
        name=details.label or details.key,
        type="isolation",
        pattern=known.pattern if known else "core",
        muscles=details.muscles,
        equipment=details.pieces,
        sets=details.sets,
        reps=Dose(preferences).lift(known).reps_text if known and known.timed else reps,
        rest_seconds=_REST_SECONDS,
        reps_in_reserve=None if known and known.timed else reps_in_reserve(preferences),
        seconds=details.sets * _REST_SECONDS,
        notes=str(known.cue) if known else "",
        substitute="",
        substitute_key="",
    )
