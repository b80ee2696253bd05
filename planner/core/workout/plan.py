"""A workout programme as it is stored and shown."""

import re
from datetime import date, timedelta
from typing import Literal, Self

from pydantic import Field, model_validator

from planner.core.values import Notice, Value
from planner.core.vocabulary import Weekday
from planner.core.workout.preferences import Duration, Frequency, WorkoutPreferences
from planner.core.workout.vocabulary import Equipment, ExerciseType, Location, Muscle, Pattern, Split


class PlannedExercise(Value):
    key: str
    name: str = Field(min_length=1)
    type: ExerciseType
    pattern: Pattern
    muscles: tuple[Muscle, ...]
    equipment: tuple[Equipment, ...]
    sets: int = Field(ge=1, le=10)
    reps: str = Field(min_length=1)
    """ "8-12", "8-12 each side", "30 seconds" or "15 minutes"."""
    rest_seconds: int = Field(ge=0, le=300)
    reps_in_reserve: int | None = Field(ge=0, le=5)
    """None for what is timed: holds, carries, cardio and stretches."""
    seconds: int = Field(gt=0)
    """Work, rest and the changeover."""
    notes: str
    substitute: str
    """Empty only where nothing else is open to the person."""
    substitute_key: str
    in_circuit: bool = False
    """Its sets are rounds: one set of each such exercise of the day, in turn."""
    warm_up_sets: int = Field(0, ge=0, le=3)
    """Lighter sets that lead up to the load."""
    next_load_kg: float | None = None
    """From the log, when the programme is shown. It is never stored."""

    @property
    def is_lift(self) -> bool:
        return self.type in ("compound", "isolation")

    @property
    def is_timed(self) -> bool:
        return self.reps_in_reserve is None

    @property
    def rep_range(self) -> tuple[int, int]:
        """For what is timed, the time."""
        numbers = [int(digits) for digits in re.findall(r"\d{1,4}", self.reps)] or [1]
        return numbers[0], numbers[-1]

    @property
    def amount(self) -> str:
        return self.reps if self.sets == 1 else f"{self.sets} × {self.reps}"


class WorkoutDay(Value):
    day_name: str = Field(min_length=1)
    weekday: Weekday
    recovery: bool = False
    warm_up: str = Field(min_length=1)
    warm_up_minutes: int = Field(ge=1, le=15)
    exercises: tuple[PlannedExercise, ...] = Field(min_length=1)
    total_duration_minutes: int

    @property
    def circuit_rounds(self) -> int:
        return max((each.sets for each in self.exercises if each.in_circuit), default=0)

    @model_validator(mode="after")
    def _time_adds_up(self) -> Self:
        if self.total_duration_minutes != minutes_of(self.warm_up_minutes, self.exercises):
            raise ValueError("A day's time is that of its warm-up and exercises.")
        return self


class ProgressionWeek(Value):
    week: int = Field(ge=1)
    starts_on: date
    phase: str
    instruction: str
    load_percent: int = Field(ge=50, le=150)
    """Of the load in the first week."""
    sets_percent: int = Field(ge=25, le=100)
    reps_in_reserve: int = Field(ge=0, le=5)
    deload: bool = False


class WorkoutPlan(Value):
    schema_version: Literal[1] = 1
    preferences: WorkoutPreferences
    seed: int
    start: date
    frequency: Frequency
    duration_minutes: Duration
    location: Location
    equipment: tuple[Equipment, ...]
    split: Split
    training_split: str
    """The name of `split`, as people read it."""
    progression_strategy: str = Field(min_length=1)
    progression: tuple[ProgressionWeek, ...] = Field(min_length=1)
    workout_days: tuple[WorkoutDay, ...]
    sets_per_muscle: dict[Muscle, float]
    """In a week. A set counts once for its main muscle, and half for the others."""
    reasons: tuple[str, ...]
    notes: tuple[Notice, ...]
    guidance: tuple[str, ...]

    @model_validator(mode="after")
    def _days_can_be_done(self) -> Self:
        days = self.workout_days
        if not len({day.weekday for day in days}) == len(days) == self.frequency:
            raise ValueError("A programme has one workout on each training day.")
        if any(day.total_duration_minutes > self.duration_minutes for day in days):
            raise ValueError("A workout is longer than the session.")
        if any(set(exercise.equipment) - set(self.equipment) for exercise in self.exercises):
            raise ValueError("An exercise needs equipment that the person lacks.")
        return self

    @property
    def exercises(self) -> list[PlannedExercise]:
        return [exercise for day in self.workout_days for exercise in day.exercises]

    @property
    def ends_on(self) -> date:
        return self.start + timedelta(weeks=len(self.progression), days=-1)

    def day_on(self, day: date) -> WorkoutDay | None:
        if day < self.start:
            return None
        return next((workout for workout in self.workout_days if workout.weekday == day.weekday()), None)

    def week_on(self, day: date) -> ProgressionWeek:
        """After its last week, the table starts again."""
        return self.progression[max(0, (day - self.start).days) // 7 % len(self.progression)]


def minutes_of(warm_up_minutes: int, exercises: tuple[PlannedExercise, ...]) -> int:
    return warm_up_minutes + -(-sum(exercise.seconds for exercise in exercises) // 60)
