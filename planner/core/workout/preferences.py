"""What a person asks of a programme."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from planner.core.i18n import gettext as _
from planner.core.values import Value
from planner.core.vocabulary import Weekday
from planner.core.workout.vocabulary import (
    GYM_EQUIPMENT,
    Equipment,
    Goal,
    Level,
    Limitation,
    Location,
    Muscle,
    Split,
)

DAYS_RANGE = (2, 7)
MINUTES_RANGE = (20, 180)
CARDIO_RANGE = (-1, 2)
SETS_RANGE = (1, 10)
REPS_RANGE = (1, 30)
GENTLE_LEAST_REPS = 8

Frequency = Annotated[int, Field(ge=DAYS_RANGE[0], le=DAYS_RANGE[1])]
Duration = Annotated[int, Field(ge=MINUTES_RANGE[0], le=MINUTES_RANGE[1])]


class Scheme(Value):
    """Sets and reps that the person chose. None leaves one of them as usual."""

    exercises: tuple[str, ...] = ()
    """Keys of exercises, or none for every compound lift."""
    sets: int | None = Field(None, ge=SETS_RANGE[0], le=SETS_RANGE[1])
    reps: tuple[int, int] | None = None
    every_lift: bool = False
    """With no exercises: the small lifts too."""


class WorkoutPreferences(Value):
    schema_version: Literal[1] = 1
    fitness_level: Level
    primary_goal: Goal
    secondary_goal: Goal | None = None
    frequency: Frequency
    location: Location
    duration_minutes: Duration
    equipment: tuple[Equipment, ...] = ()
    """The person's own. A gym has the usual equipment besides."""
    missing_equipment: tuple[Equipment, ...] = ()
    """What their gym lacks, or they will not use."""
    limitations: tuple[Limitation, ...] = ()
    other_limitations: tuple[str, ...] = ()
    """In the person's words: those that were not understood."""
    split: Split | None = None
    """None for the one that suits the level and the days."""
    weekdays: tuple[Weekday, ...] = ()
    """One for each training day, or none to have them spaced out. Monday is 0."""
    days_off: tuple[Weekday, ...] = ()
    """Those that spacing never uses, however the number of days changes."""
    extra_cardio: int = Field(0, ge=CARDIO_RANGE[0], le=CARDIO_RANGE[1])
    extra_stretching: bool = False
    emphasis: tuple[Muscle, ...] = ()
    excluded: tuple[str, ...] = ()
    """Keys of exercises."""
    included: tuple[str, ...] = ()
    swaps: dict[str, str] = {}
    """From the key of an exercise to that of the one that takes its place."""
    schemes: tuple[Scheme, ...] = ()
    circuits: bool | None = None
    """True makes a circuit of all the lifts. None ends a workout for fat loss with a short one."""
    variation: int = Field(0, ge=0)
    """Counts the requests for other exercises."""
    block: int = Field(0, ge=0)
    """Counts the blocks of twelve weeks that went before."""

    @model_validator(mode="after")
    def _has_a_weekday_for_each_day(self) -> Self:
        if self.weekdays and not len(set(self.weekdays)) == len(self.weekdays) == self.frequency:
            raise ValueError(_("Choose one weekday for each training day."))
        if self.frequency + len(set(self.days_off)) > 7 or not set(self.weekdays).isdisjoint(self.days_off):
            raise ValueError(_("The training days and the days off overlap."))
        return self

    @property
    def available_equipment(self) -> tuple[Equipment, ...]:
        pieces = (*(GYM_EQUIPMENT if self.location == "gym" else ()), *self.equipment)
        return tuple(piece for piece in dict.fromkeys(pieces) if piece not in self.missing_equipment)

    @property
    def mostly_bodyweight(self) -> bool:
        return self.location == "home" and len(self.available_equipment) < 3

    @property
    def needs_clearance(self) -> bool:
        """Hold the programme until the person confirms that a clinician has cleared them."""
        return "heart" in self.limitations or bool(self.other_limitations)

    @property
    def gentle(self) -> bool:
        return self.needs_clearance or "pregnancy" in self.limitations

    @property
    def spared(self) -> set[Limitation]:
        """What no exercise may load."""
        spared = set(self.limitations)
        if self.gentle:
            spared.add("impact")
        if "pregnancy" in spared:
            spared.add("floor")
        return spared

    @property
    def lifts_heavy(self) -> bool:
        return self.primary_goal == "strength" and not self.gentle

    def has_goal(self, goal: Goal) -> bool:
        return goal in (self.primary_goal, self.secondary_goal)
