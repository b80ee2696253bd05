"""How much of an exercise: sets, reps, rest, effort and the time that they take."""

from dataclasses import dataclass
from typing import NamedTuple

from planner.core.i18n import gettext as _
from planner.core.workout.exercises import Exercise
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.vocabulary import MAIN_LIFTS

SECONDS_PER_REP = 3
CHANGEOVER_SECONDS = 45
STRETCH_SECONDS = 30
CIRCUIT_REST_SECONDS = 30
LEAST_SETS = 2
LEAST_CARDIO_MINUTES = 4
# Time for four big lifts, or for three if more cardio was asked for.
_LEAST_LIFTING_MINUTES = (13, 10)


class Volume(NamedTuple):
    """The most that is wise."""

    lifts_a_day: int
    sets_a_day: int
    sets_a_compound: int
    sets_an_isolation: int
    sets_a_muscle: int
    """In a week, as the main muscle."""


VOLUME = {
    "beginner": Volume(7, 20, 3, 3, 16),
    "intermediate": Volume(8, 24, 4, 3, 20),
    "advanced": Volume(8, 28, 4, 4, 24),
}
# For compound and one-sided lifts, then for the rest.
_REPS = {
    "muscle_gain": ((8, 12), (8, 12)),
    "fat_loss": ((10, 12), (12, 15)),
    "general_fitness": ((8, 12), (10, 15)),
    "strength": ((8, 12), (8, 12)),
}
# With the goal of strength: the main lifts by level, and the other loaded compounds.
_STRENGTH_REPS = {"beginner": (5, 5), "intermediate": (4, 6), "advanced": (3, 5)}
_ASSISTANCE_REPS = (6, 10)
_RAMP_SECONDS = 60
_HOLD_SECONDS = {"beginner": 20, "intermediate": 30, "advanced": 45}
_RESERVE = {"beginner": 3, "intermediate": 2, "advanced": 2}
_GENTLE_RESERVE = 4
# The share of a session, and the most minutes.
_CARDIO = {
    "muscle_gain": (0.0, 15),
    "general_fitness": (0.18, 25),
    "fat_loss": (0.27, 30),
    "strength": (0.0, 10),
}
_CARDIO_STEP = (0.15, 10)
_WARM_UP_MINUTES_UP_TO = ((25, 3), (50, 5), (75, 8), (180, 10))
# With fewer minutes of lifting than these, four big lifts need shorter rests, and then fewer sets.
_FULL_RESTS_FROM, _THREE_SETS_FROM = 28, 20
_LONG_RESTS_FROM, _LONGEST_RESTS_FROM = 38, 50


@dataclass
class Entry:
    exercise: Exercise
    sets: int
    work_seconds: int
    """Of one set, on one side."""
    rest_seconds: int = 0
    reps: tuple[int, int] | None = None
    is_chosen: bool = False
    """The person asked for this exercise."""
    has_scheme: bool = False
    has_own_sets: bool = False
    has_own_reps: bool = False
    in_circuit: bool = False
    warm_up_sets: int = 0
    ramp_seconds: int = 0
    """For warm-up sets, beyond the changeover."""

    @property
    def set_seconds(self) -> int:
        """What one more set takes."""
        return self.work_seconds * (1 + self.exercise.each_side) + self.rest_seconds

    @property
    def seconds(self) -> int:
        changeover = CHANGEOVER_SECONDS if self.exercise.type != "flexibility" else CHANGEOVER_SECONDS // 3
        return self.sets * self.set_seconds - self.rest_seconds + changeover + self.ramp_seconds

    @property
    def reps_text(self) -> str:
        time = self.work_seconds // 60 if self.exercise.type == "cardio" else self.work_seconds
        return amount_text(self.exercise, self.reps or (time, time), is_timed=not self.reps)


def amount_text(exercise: Exercise, span: tuple[int, int], is_timed: bool) -> str:
    """Cardio is timed in minutes, and the rest in seconds."""
    amount = "-".join(map(str, dict.fromkeys(span)))
    if is_timed:
        unit = _("%(count)s minutes") if exercise.type == "cardio" else _("%(count)s seconds")
        amount = unit % {"count": amount}
    return _("%(amount)s each side") % {"amount": amount} if exercise.each_side else amount


class Dose:
    def __init__(self, preferences: WorkoutPreferences) -> None:
        self._preferences = preferences
        minutes = preferences.duration_minutes
        self.volume = VOLUME["beginner" if preferences.gentle else preferences.fitness_level]
        self.warm_up_minutes = next(warm_up for most, warm_up in _WARM_UP_MINUTES_UP_TO if minutes <= most)
        share, most = _cardio_allowance(preferences)
        self.most_cardio_minutes = most
        room = minutes - self.warm_up_minutes - _LEAST_LIFTING_MINUTES[preferences.extra_cardio > 0]
        self.cardio_minutes = (
            max(LEAST_CARDIO_MINUTES, min(round(share * minutes), most, room)) if share else 0
        )
        self._lifting_minutes = minutes - self.warm_up_minutes - self.cardio_minutes

    def lift(self, exercise: Exercise) -> Entry:
        sets, rest = self._sets(exercise), self._rest_seconds(exercise)
        if exercise.timed:
            return Entry(exercise, sets, _HOLD_SECONDS[self._preferences.fitness_level], rest)
        reps = _REPS[self._preferences.primary_goal][exercise.type == "isolation" and not exercise.each_side]
        ramp = 0
        if self._is_main(exercise):
            reps = _STRENGTH_REPS[self._preferences.fitness_level]
            ramp = _RAMP_SECONDS * (self._lifting_minutes >= _FULL_RESTS_FROM)
        elif self.is_for_strength(exercise):
            reps = _ASSISTANCE_REPS
        return Entry(exercise, sets, reps[1] * SECONDS_PER_REP, rest, reps, ramp_seconds=ramp)

    def is_for_strength(self, exercise: Exercise) -> bool:
        is_heavy = exercise.type == "compound" and exercise.is_loaded and exercise.reps != "high"
        return self._preferences.lifts_heavy and is_heavy

    def _is_main(self, exercise: Exercise) -> bool:
        return self._preferences.lifts_heavy and exercise.key in MAIN_LIFTS

    def most_sets(self, exercise: Exercise) -> int:
        return self.volume.sets_a_compound if exercise.type == "compound" else self.volume.sets_an_isolation

    def _sets(self, exercise: Exercise) -> int:
        beginner = self.volume is VOLUME["beginner"]
        sparing = beginner and (exercise.type == "isolation" or self._preferences.frequency > 4)
        return LEAST_SETS if sparing or self._lifting_minutes < _THREE_SETS_FROM else 3

    def _rest_seconds(self, exercise: Exercise) -> int:
        hurried = self._lifting_minutes < _FULL_RESTS_FROM
        if exercise.type == "isolation":
            return 45 if hurried else 60
        if self._is_main(exercise):
            return 90 if hurried else 180 if self._lifting_minutes >= _LONGEST_RESTS_FROM else 120
        if hurried or exercise.each_side:
            return 60
        heavy = self._preferences.primary_goal == "muscle_gain" and self._lifting_minutes >= _LONG_RESTS_FROM
        return 120 if heavy and exercise.equipment else 90


def reps_in_reserve(preferences: WorkoutPreferences) -> int:
    return _GENTLE_RESERVE if preferences.gentle else _RESERVE[preferences.fitness_level]


def _cardio_allowance(preferences: WorkoutPreferences) -> tuple[float, int]:
    share, most = _CARDIO[preferences.primary_goal]
    if preferences.secondary_goal:
        share = max(share, (share + _CARDIO[preferences.secondary_goal][0]) / 2)
    if preferences.extra_cardio < 0:
        return (share / 2, most // 3) if _CARDIO[preferences.primary_goal][0] else (0, 0)
    return share + _CARDIO_STEP[0] * preferences.extra_cardio, most + _CARDIO_STEP[
        1
    ] * preferences.extra_cardio
