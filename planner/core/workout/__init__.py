"""Workout programmes: built from preferences, and changed in plain words."""

from planner.core.workout.comparison import differences
from planner.core.workout.energy import training_kcal_per_day
from planner.core.workout.needs import read_equipment, read_limitations
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.programme import build_programme
from planner.core.workout.requests import read_workout_change

__all__ = [
    "WorkoutPlan",
    "WorkoutPreferences",
    "build_programme",
    "differences",
    "read_equipment",
    "read_limitations",
    "read_workout_change",
    "training_kcal_per_day",
]
