"""What a person's training log holds: exercises, and the sets done of them."""

from datetime import date
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from planner.core.body_units import KG_PER_LB
from planner.core.i18n import figure
from planner.core.values import Value
from planner.core.vocabulary import Weekday
from planner.core.workout.exercises import Exercise, exercise_library
from planner.core.workout.vocabulary import Equipment, Muscle

MOST_KG = 1000
MOST_REPS = 1000
MOST_SECONDS = 24 * 3600
NAME_CHARACTERS = 100
NOTE_CHARACTERS = 2000
FIRST_DAY = date(1950, 1, 1)

Unit = Literal["kg", "lb"]
Kind = Literal["work", "warm_up", "start"]
Load = Annotated[float, Field(ge=0, le=MOST_KG)]
Reps = Annotated[int, Field(ge=0, le=MOST_REPS)]
Seconds = Annotated[int, Field(ge=0, le=MOST_SECONDS)]


def to_kg(weight: float, unit: Unit) -> float:
    """To the gram, so that pounds come back as they were typed."""
    return round(weight * KG_PER_LB if unit == "lb" else weight, 3)


def from_kg(weight_kg: float, unit: Unit) -> float:
    return round(weight_kg / KG_PER_LB if unit == "lb" else weight_kg, 2)


def load_text(weight_kg: float, unit: Unit, whole: bool = False) -> str:
    return f"{figure(round(from_kg(weight_kg, unit), 0 if whole else 2))} {unit}"


class SetFigures(Value):
    weight_kg: Load = 0
    """Zero for bodyweight. For dumbbells, the weight of one."""
    reps: Reps = 0
    seconds: Seconds = 0
    distance: str = Field("", max_length=40)
    """As another app wrote it."""
    kind: Kind = "work"
    """A start was never lifted here: it is the load that the person said they use."""
    aim: tuple[int, int] | None = None
    """The rep range that the programme asked for at the time."""
    deload: bool = False
    note: str = Field("", max_length=NOTE_CHARACTERS)


class Lift(NamedTuple):
    day: date
    figures: SetFigures


class NamedSet(NamedTuple):
    """A set on its way into the log."""

    day: date
    exercise: str
    """A name in any wording, or a key."""
    figures: SetFigures


class ExerciseDetails(Value):
    """An exercise of the library has only its key. The rest describes one of the person's own."""

    key: str = Field(min_length=1, max_length=2000)
    name: str = Field("", max_length=NAME_CHARACTERS)
    muscle: Muscle | None = None
    equipment: Equipment | None = None
    sets: int = Field(3, ge=1, le=10)
    reps: tuple[Reps, Reps] = (8, 12)
    weekdays: tuple[Weekday, ...] = ()
    """It is added to the workouts of these days."""
    instead_of: str = Field("", max_length=100)
    """The key of the programme's exercise whose place it takes."""

    @property
    def known(self) -> Exercise | None:
        return exercise_library().get(self.key)

    @property
    def label(self) -> str:
        return str(self.known.name) if self.known else self.name

    @property
    def muscles(self) -> tuple[Muscle, ...]:
        if self.known:
            return self.known.muscles if self.known.is_lift else ()
        return (self.muscle,) if self.muscle else ()

    @property
    def pieces(self) -> tuple[Equipment, ...]:
        if self.known:
            return self.known.equipment
        return (self.equipment,) if self.equipment else ()

    @property
    def is_assisted(self) -> bool:
        return bool(self.known and self.known.assisted)
