"""Starting loads in a message: "Bench 225", "I squat 100 kg for 5"."""

import re
from collections.abc import Collection
from typing import NamedTuple

from planner.core.formats.wording import meaning_of
from planner.core.text import fold
from planner.core.workout.log import ExerciseDetails, Unit
from planner.core.workout.names import identify

# A part ends at punctuation that is not within a number, or at "and".
_PARTS = re.compile(r"(?:[.,](?=\d)(?<=\d[.,])|(?!\s(?:and|y)\s)[^.,;!\n])+", re.IGNORECASE)
_LOAD = r"(?P<load>\d{1,4}(?:[.,]\d{1,2})?) ?(?P<unit>kgs?|kilos?|lbs?|pounds?|libras?)?"
_REPS = r"(?: ?(?:x|×|for|por) ?(?P<reps>\d{1,2})(?: reps?| repeticiones| veces)?)?"
_MAX = r"(?:max|1 ?rm|one rep max|pr|maximo|rm)"
_LEAD = (
    r"(?:(?:and|y|i|im|can|do|now|currently|usually|my|start|set|the|yo|ahora|hago|levanto|muevo|mi|en|el|de"
    rf"|(?P<max>{_MAX})) )*"
)
_LINK = r"(?::| (?:is|at|with|of|to|about|around|es|con|en|de|unos))*"
_FORMS = (
    re.compile(rf"{_LEAD}(?P<name>\D+?)(?P<max_after> {_MAX})?{_LINK} {_LOAD}{_REPS}(?: now| ahora)?"),
    re.compile(rf"{_LEAD}{_LOAD}{_REPS} (?:on|on the|en|de) (?P<name>\D+)"),
)
_SHORT_NAMES = {
    "benching": "bench",
    "squatting": "squat",
    "deadlifting": "deadlift",
    "press": "ohp",
    "sentadilla": "squat",
    "sentadillas": "squat",
}
# A smaller number without a unit may be sets or reps.
_LEAST_BARE_LOAD = 20


class Start(NamedTuple):
    exercise: ExerciseDetails
    load: float
    unit: Unit | None
    reps: int
    """Zero where it is simply the load that they work with."""


def read_starts(text: str, logged: Collection[ExerciseDetails] = ()) -> tuple[list[Start], str]:
    """The starts, and the rest of the message. Only a part that says nothing else is one."""
    starts, rest = [], text
    for part in _PARTS.finditer(text):
        if start := _start(" ".join(fold(part[0]).split()), logged):
            starts.append(start)
            rest = rest.replace(part[0], "", 1)
    if not starts:
        return [], text
    return starts, re.sub(r"^(?:[\s.,;!]|and\b|y\b)+", "", rest).strip()


def _start(part: str, logged: Collection[ExerciseDetails]) -> Start | None:
    for found in filter(None, (form.fullmatch(part) for form in _FORMS)):
        exercise = identify(_SHORT_NAMES.get(found["name"], found["name"]), logged)
        load, unit = (
            float(found["load"].replace(",", ".")),
            meaning_of(found["unit"] or "", "history", "units"),
        )
        takes_load = exercise.known.is_loaded if exercise.known else exercise in logged
        if takes_load and load and (unit or load >= _LEAST_BARE_LOAD):
            is_max = bool(found["max"] or found.groupdict().get("max_after"))
            return Start(exercise, load, unit, int(found["reps"] or is_max))  # type: ignore[arg-type]
    return None
