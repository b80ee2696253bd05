"""Workout programmes: built from preferences, and changed by typed requests."""

from planner.core.workout.comparison import differences
from planner.core.workout.energy import training_kcal_per_day
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.programme import build_programme

__all__ = ["WorkoutPlan", "WorkoutPreferences", "build_programme", "differences", "training_kcal_per_day"]
