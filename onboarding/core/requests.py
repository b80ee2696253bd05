"""What a message can tell the first conversation, as typed requests from which a model's schema is made.

None of them approves, stands for a clinician's clearance, or says that someone has no allergy or injury.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from onboarding.core.answers import LISTS
from planner.core.diet.plan import PrepLevel
from planner.core.language.readers.profile import RANGES, Doubt, Heard
from planner.core.people import Activity, Condition, Gender
from planner.core.values import Value
from planner.core.vocabulary import Diet, Weekday
from planner.core.workout.vocabulary import Equipment, Goal, Level, Limitation, Location, Split

Words = tuple[Annotated[str, Field(min_length=1, max_length=100)], ...]
_COUNTS = ("frequency", "duration_minutes", "meal_frequency")


class TellFigure(Value):
    """A figure about the speaker, in the unit of its field. `frequency` is training days a week."""

    action: Literal["measure"] = "measure"
    field: Literal[
        "age", "height_cm", "weight_kg", "target_weight_kg", "experience_years", "frequency",
        "duration_minutes", "meal_frequency",
    ]  # fmt: skip
    value: float


class TellChoices(Value):
    """Facts that are one of a few. Null for whatever the message does not say."""

    action: Literal["choices"] = "choices"
    gender: Gender | None = None
    activity_level: Activity | None = None
    fitness_level: Level | None = None
    primary_goal: Goal | None = None
    secondary_goal: Goal | None = None
    location: Location | None = None
    split: Split | None = None
    diet_type: Diet | None = None
    keto: bool | None = None
    meal_prep_level: PrepLevel | None = None


class TellLists(Value):
    """Things to add to the speaker's lists. Foods and other limitations are in their own words."""

    action: Literal["lists"] = "lists"
    allergies: Words = ()
    dislikes: Words = ()
    limitations: tuple[Limitation, ...] = ()
    other_limitations: Words = ()
    conditions: tuple[Condition, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    missing_equipment: tuple[Equipment, ...] = ()
    weekdays: tuple[Weekday, ...] = Field((), description="The days to train on. Monday is 0")
    days_off: tuple[Weekday, ...] = ()


class Navigate(Value):
    """Go back one question, do without a workout programme, or have one after all."""

    action: Literal["navigate"] = "navigate"
    to: Literal["back", "skip_workout", "want_workout"]


ChatRequest = TellFigure | TellChoices | TellLists | Navigate


def heard_from(requests: Iterable[ChatRequest]) -> Heard:
    """As the built-in reader would hand them on. A figure out of range becomes a question."""
    heard = Heard()
    for request in requests:
        if isinstance(request, Navigate):
            heard.intent = request.to
        elif isinstance(request, TellFigure):
            low, high = RANGES.get(request.field, (0, 100))
            if low <= request.value <= high:
                heard.facts[request.field] = round(request.value, None if request.field in _COUNTS else 1)
            elif request.field in RANGES:
                heard.doubts.append(Doubt(request.field, "range", (request.value,)))
        else:
            told: dict[str, Any] = request.model_dump(exclude={"action"}, exclude_defaults=True)
            heard.facts |= {
                name: (*heard.facts.get(name, ()), *value) if name in LISTS else value
                for name, value in told.items()
            }
    return heard
