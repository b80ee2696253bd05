"""The library of exercises, from `planner/data/exercises`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import Field

from planner.core.i18n import language
from planner.core.values import Value
from planner.core.workout.vocabulary import (
    WEIGHTS,
    Equipment,
    ExerciseType,
    Level,
    Limitation,
    Muscle,
    Pattern,
)


class Wording(Value):
    en: str
    es: str

    def __str__(self) -> str:
        return self.es if language() == "es" else self.en


class Exercise(Value):
    key: str
    name: Wording
    cue: Wording
    type: ExerciseType
    pattern: Pattern
    muscles: tuple[Muscle, ...] = Field(min_length=1)
    """The main one first."""
    equipment: tuple[Equipment, ...]
    """All of it is needed. A wall, a chair, a stair and a towel are taken for granted."""
    level: Level
    loads: tuple[Limitation, ...]
    """The joints that it stresses, "impact" if it jolts, and "floor" if it is done lying or kneeling.

    "pregnancy" if it lies flat on a bench, presses on the belly or calls for straining.
    """
    choice: int = Field(ge=1, le=3)
    """1 for a first choice, 3 for one that is there for people who can do little else."""
    reps: Literal["lowest", "low", "high"] | None = None
    """Where it suits fewer or more reps than the goal's usual range."""
    easy: bool = False
    """A first step, which people outgrow."""
    on_request: bool = False
    """It can be asked for and logged, but is never proposed."""
    each_side: bool = False
    timed: bool = False
    assisted: bool = False
    """Its load helps, so progress takes load off."""

    @property
    def is_lift(self) -> bool:
        return self.type in ("compound", "isolation")

    @property
    def is_loaded(self) -> bool:
        return any(piece in WEIGHTS for piece in self.equipment)


@cache
def exercise_library() -> dict[str, Exercise]:
    folder = files("planner") / "data" / "exercises"
    return {
        key: Exercise(key=key, **fields)
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
        for key, fields in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }
