"""The situation in which a message of the first conversation is said, and what is heard in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import Field

from planner.core.diet.plan import MEALS_RANGE
from planner.core.facts import FactReading, read_facts
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.readers.personal import OTHERS, wonders
from planner.core.people import Gender
from planner.core.values import Value
from planner.core.workout.preferences import DAYS_RANGE, MINUTES_RANGE
from planner.core.workout.vocabulary import Goal

RANGES: dict[str, tuple[float, float]] = {
    "age": (18, 100),
    "height_cm": (100, 250),
    "weight_kg": (30, 300),
    "target_weight_kg": (30, 300),
    "frequency": DAYS_RANGE,
    "duration_minutes": MINUTES_RANGE,
    "meal_frequency": MEALS_RANGE,
}
_WHOLE = ("frequency", "duration_minutes", "meal_frequency")


class Known(Value):
    """The earlier answers that bear on how a message is read."""

    age: float | None = Field(None, ge=0, le=100)
    gender: Gender | None = None
    height_cm: float | None = Field(None, ge=100, le=250)
    weight_kg: float | None = Field(None, ge=30, le=300)
    primary_goal: Goal | None = None
    target_weight_kg: float | None = Field(None, ge=30, le=300)
    wants_workout: bool = True


@dataclass(frozen=True)
class Situation:
    asked: tuple[str, ...] = ()
    """The fields of the question that the message answers."""
    known: Known = field(default_factory=Known)
    imperial: bool = False
    """Whether a weight without a unit is in pounds."""
    about_food: bool = False
    """The programme is behind us, so minutes are those of cooking unless they say otherwise."""
    unsure_weight: float | None = None
    """A figure whose unit was asked for."""
    names: Mapping[int, str] = field(default_factory=dict)
    """Of the household's other members, by id."""

    def facts_in(self, text: str) -> FactReading:
        reading = read_facts(text, "health" if "limitations" in self.asked else "personal", self.names)
        return reading.said_by(self.known.gender)

    def asks(self, *names: str) -> bool:
        return not set(names).isdisjoint(self.asked)


class Doubt(NamedTuple):
    """Something that gets a question and not a guess."""

    field: str
    reason: str
    """range, conflict, unit, which, or confirm, for which `said` holds the facts of each button."""
    said: tuple[Any, ...] = ()


@dataclass
class Heard:
    facts: dict[str, Any] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    intent: str = ""
    """back, keep, skip, skip_workout, want_workout, question, unsure, or empty."""
    weighs_in: str = ""
    """The unit that they gave with their own weight."""

    def doubt(self, name: str, reason: str, *said: Any) -> None:
        self.facts.pop(name, None)
        self.doubts.append(Doubt(name, reason, said))

    def offer(self, *options: dict[str, Any]) -> None:
        """For buttons to confirm."""
        if options:
            self.doubts.append(Doubt(next(iter(options[0])), "confirm", options))

    def take(self, name: str, value: Any, is_sure: bool = True) -> None:
        if isinstance(value, float):
            value = round(value) if name in _WHOLE else round(value, 1)
            low, high = RANGES.get(name, (0, 100))
            if not low <= value <= high:
                return self.doubt(name, "range", value) if is_sure and name in RANGES else None
        return self.facts.update({name: value}) if is_sure else self.offer({name: value})

    def is_open(self, name: str) -> bool:
        """Whether this message has said nothing of it so far."""
        return name not in self.facts and all(doubt.field != name for doubt in self.doubts)


def is_sure(clause: Clause, name: str, situation: Situation) -> bool:
    """The question vouches for its own answer. Any other fact needs a clause that was read whole."""
    is_whole = not (clause.unknown or clause.is_conditional or clause.has(Kind.PAST))
    is_hedged = clause.has(Kind.IF) or (name == "diet_type" and clause.has(Kind.PAST, *OTHERS))
    return (is_whole or name in situation.asked) and not (is_hedged or wonders(clause))
