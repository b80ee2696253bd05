"""Preferences and programmes for tests."""

from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from planner.core.language.readers.workout import read_workout
from planner.core.workout import WorkoutPreferences, build_programme
from planner.core.workout.changes import with_requests
from planner.core.workout.vocabulary import Equipment, Goal, Level, Limitation, Location
from tests.core.builders import MONDAY

seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def preferences(**fields):
    usual = {"fitness_level": "intermediate", "primary_goal": "muscle_gain", "location": "gym"}
    return WorkoutPreferences(**usual | {"frequency": 4, "duration_minutes": 90} | fields)


def programme(seed=0, **fields):
    return build_programme(preferences(**fields), MONDAY, seed)


def one_of(literal):
    return st.sampled_from(get_args(literal))


def some_of(literal, **sizes):
    return st.lists(one_of(literal), unique=True, **sizes)


def programmes(**fields):
    """Fields are strategies, or fixed values."""
    usual = {
        "seed": st.integers(0, 999),
        "fitness_level": one_of(Level),
        "primary_goal": one_of(Goal),
        "frequency": st.integers(2, 7),
        "duration_minutes": st.integers(20, 60) | st.integers(20, 180),
        "location": one_of(Location),
        "equipment": some_of(Equipment, max_size=5),
        "limitations": st.just(()) | some_of(Limitation, max_size=4),
    }
    fixed = {
        key: each if isinstance(each, st.SearchStrategy) else st.just(each) for key, each in fields.items()
    }
    return st.builds(programme, **usual | fixed)


def for_programmes(**fields):
    return lambda test: seeded(given(programmes(**fields))(test))


def codes(plan):
    return {note.code for note in plan.notes}


def asked_for(text, now):
    """The preferences after this message, or None if it changes nothing."""
    plan = build_programme(now, MONDAY, 0)
    wanted, _declined = with_requests(plan, read_workout(text, plan).requests)
    return None if wanted == now else wanted
