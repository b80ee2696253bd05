"""What can be asked of a programme. Buttons, the built-in reader and a model all produce these.

A figure out of range is valid here, so that `changes.py` can answer it in words.
"""

from typing import Annotated, Literal

from pydantic import Field

from planner.core.values import Value
from planner.core.vocabulary import Weekday
from planner.core.workout.vocabulary import Equipment, Goal, Level, Limitation, Location, Muscle, Split

Weekdays = Annotated[tuple[Weekday, ...], Field(min_length=1, max_length=7, description="Monday is 0")]
Exercises = Annotated[tuple[str, ...], Field(description="Keys of the exercise library")]


class SetDays(Value):
    """Train on this many days a week, from 2 to 7."""

    action: Literal["days"] = "days"
    count: int


class SetMinutes(Value):
    """The length of a session, from 20 to 180 minutes."""

    action: Literal["minutes"] = "minutes"
    minutes: int


class SetWeekdays(Value):
    """Train on exactly these weekdays, or on them as well; never train on them, or allow them again."""

    action: Literal["weekdays"] = "weekdays"
    how: Literal["exactly", "also", "never", "allow"]
    weekdays: Weekdays


class MoveWorkout(Value):
    """Move one weekday's workout to another. Monday is 0."""

    action: Literal["move"] = "move"
    source: Weekday
    target: Weekday


class SetSplit(Value):
    """Null for whichever suits the level and the days."""

    action: Literal["split"] = "split"
    split: Split | None


class SetLocation(Value):
    action: Literal["location"] = "location"
    location: Location


class SetLevel(Value):
    """Also for an easier or a harder programme."""

    action: Literal["level"] = "level"
    level: Level


class SetGoal(Value):
    """A new main goal. Once the plan is approved, the calorie targets follow it."""

    action: Literal["goal"] = "goal"
    goal: Goal


class SetEquipment(Value):
    """The person has these pieces, lacks them, or has only these. Only, with no pieces, is bodyweight."""

    action: Literal["equipment"] = "equipment"
    how: Literal["has", "lacks", "only"]
    equipment: tuple[Equipment, ...]


class ChangeCardio(Value):
    action: Literal["cardio"] = "cardio"
    change: Literal["more", "less", "none"]


class SetStretching(Value):
    action: Literal["stretching"] = "stretching"
    extra: bool


class SetEmphasis(Value):
    """Add work for these muscles, or take the extra work away."""

    action: Literal["emphasis"] = "emphasis"
    muscles: tuple[Muscle, ...] = Field(min_length=1)
    extra: bool = True


class SetCircuits(Value):
    """Do the lifts as a circuit, or as straight sets."""

    action: Literal["circuits"] = "circuits"
    on: bool


class DropExercises(Value):
    """Leave these out for good. Others take their places."""

    action: Literal["drop"] = "drop"
    exercises: Exercises = Field(min_length=1)


class AddExercise(Value):
    """Put in the one of these that suits best, and allow them all again."""

    action: Literal["add"] = "add"
    exercises: Exercises = Field(min_length=1)


class SwapExercise(Value):
    """Wherever one of `old` is, put the one of `new` that suits best."""

    action: Literal["swap"] = "swap"
    old: Exercises = Field(min_length=1)
    new: Exercises = Field(min_length=1)


class SetSetsAndReps(Value):
    """For one lift, given as its variants, or with none for every main lift. Null leaves it as usual."""

    action: Literal["sets_and_reps"] = "sets_and_reps"
    exercises: Exercises = ()
    sets: int | None = None
    reps: int | None = None
    most_reps: int | None = Field(None, description="The top of a range, such as 8 to 12")
    every_lift: bool = Field(False, description="With no exercises: the small lifts too")


class OtherExercises(Value):
    """Choose the exercises anew."""

    action: Literal["other_exercises"] = "other_exercises"


class ChangeLimitation(Value):
    """Allow for a sore joint; hear that it is better, which offers to lift it; or lift it when told to."""

    action: Literal["limitation"] = "limitation"
    how: Literal["add", "better", "lift"]
    limitation: Limitation


class TellConcern(Value):
    """An illness or a symptom that no limitation names, in the person's words. It holds the programme."""

    action: Literal["concern"] = "concern"
    words: str = Field(min_length=1, max_length=200)


WorkoutRequest = (
    SetDays
    | SetMinutes
    | SetWeekdays
    | MoveWorkout
    | SetSplit
    | SetLocation
    | SetLevel
    | SetGoal
    | SetEquipment
    | ChangeCardio
    | SetStretching
    | SetEmphasis
    | SetCircuits
    | DropExercises
    | AddExercise
    | SwapExercise
    | SetSetsAndReps
    | OtherExercises
    | ChangeLimitation
    | TellConcern
)
