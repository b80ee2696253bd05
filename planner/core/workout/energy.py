"""The energy that a programme uses, beyond that of resting."""

from planner.core.workout.exercises import exercise_library
from planner.core.workout.plan import PlannedExercise, WorkoutDay, WorkoutPlan

# Round estimates for moderate effort. Those for lifting include the rests between sets.
METS = {"compound": 5.0, "isolation": 3.5, "cardio": 5.0, "flexibility": 2.3}
RUNNING_AND_JUMPING_MET = 7.5
EASY_MET = 3.0


def training_kcal_per_day(plan: WorkoutPlan | None, weight_kg: float | None) -> float:
    """(MET − 1) × kg × hours, spread over the week."""
    if plan is None or weight_kg is None:
        return 0.0
    met_seconds = sum(
        (EASY_MET - 1) * day.warm_up_minutes * 60
        + sum((_met(day, exercise) - 1) * exercise.seconds for exercise in day.exercises)
        for day in plan.workout_days
    )
    return round(met_seconds / 3600 * weight_kg / 7, 1)


def _met(day: WorkoutDay, exercise: PlannedExercise) -> float:
    known = exercise_library().get(exercise.key)
    if day.recovery or (known and known.choice == 3):
        return min(EASY_MET, METS[exercise.type])
    jolts = exercise.type == "cardio" and known and "impact" in known.loads
    return RUNNING_AND_JUMPING_MET if jolts else METS[exercise.type]
