"""What the conversation knows of a person, and which question comes next."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self, get_args

from pydantic import Field

from planner.core.diet.plan import MealFrequency, PrepLevel
from planner.core.language.readers.profile import Known
from planner.core.people import Activity, Condition
from planner.core.vocabulary import Diet, Weekday
from planner.core.workout.preferences import Duration, Frequency
from planner.core.workout.vocabulary import Equipment, Goal, Level, Limitation, Location, Split

Stage = Literal["profile", "fitness_assessment", "goal_setting", "workout_planning", "diet_planning", "done"]
STAGES: tuple[Stage, ...] = get_args(Stage)

FIELDS: dict[Stage, tuple[str, ...]] = {
    "profile": ("age", "gender", "height_cm", "weight_kg", "activity_level"),
    "fitness_assessment": (
        "fitness_level", "experience_years", "limitations", "other_limitations", "conditions", "cleared",
    ),
    "goal_setting": ("primary_goal", "secondary_goal", "target_weight_kg"),
    "workout_planning": (
        "location", "equipment", "missing_equipment", "frequency", "duration_minutes", "split", "weekdays",
        "days_off",
    ),
    "diet_planning": ("diet_type", "keto", "allergies", "dislikes", "meal_frequency", "meal_prep_level"),
}  # fmt: skip
LISTS = ("limitations", "other_limitations", "conditions", "equipment", "allergies", "dislikes")
"""A later message adds to these."""


class Question(NamedTuple):
    stage: Stage
    fields: tuple[str, ...]


QUESTIONS = (
    Question("profile", ("age", "gender")),
    Question("profile", ("height_cm", "weight_kg")),
    Question("profile", ("activity_level",)),
    Question("fitness_assessment", ("fitness_level",)),
    Question("fitness_assessment", ("limitations",)),
    Question("goal_setting", ("primary_goal",)),
    Question("workout_planning", ("cleared",)),
    Question("workout_planning", ("location",)),
    Question("workout_planning", ("equipment",)),
    Question("workout_planning", ("frequency", "duration_minutes")),
    Question("diet_planning", ("diet_type",)),
    Question("diet_planning", ("allergies", "dislikes")),
    Question("diet_planning", ("meal_frequency", "meal_prep_level")),
)


class Answers(Known):
    """None is not yet known. An empty list is the answer "none"."""

    activity_level: Activity | None = None
    fitness_level: Level | None = None
    experience_years: float | None = Field(None, ge=0)
    limitations: tuple[Limitation, ...] | None = None
    other_limitations: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    health_unasked: bool = False
    """Something about health came up in passing, which is no answer to the question about it."""
    cleared: bool | None = None
    secondary_goal: Goal | None = None
    location: Location | None = None
    equipment: tuple[Equipment, ...] | None = None
    missing_equipment: tuple[Equipment, ...] = ()
    frequency: Frequency | None = None
    duration_minutes: Duration | None = None
    split: Split | None = None
    weekdays: tuple[Weekday, ...] = ()
    days_off: tuple[Weekday, ...] = ()
    diet_type: Diet | None = None
    keto: bool = False
    allergies: tuple[str, ...] | None = None
    dislikes: tuple[str, ...] | None = None
    meal_frequency: MealFrequency | None = None
    meal_prep_level: PrepLevel | None = None

    @property
    def concerns(self) -> set[str]:
        """What a clinician must have cleared."""
        return {*self.other_limitations, *({"heart"} & set(self.limitations or ()))}

    def applies(self, field: str) -> bool:
        if field == "fitness_level" or field in ("cleared", *FIELDS["workout_planning"]):
            only_if = {"cleared": bool(self.concerns), "equipment": self.location != "gym"}
            return self.wants_workout and only_if.get(field, True)
        return True

    def lacks(self, field: str) -> bool:
        if field == "limitations" and self.health_unasked:
            return True
        return self.applies(field) and (
            not self.cleared if field == "cleared" else getattr(self, field) is None
        )

    def next_question(self, stage: Stage) -> Question | None:
        """Only the part of it that is still open."""
        for question in QUESTIONS:
            if question.stage == stage and (fields := tuple(filter(self.lacks, question.fields))):
                return Question(stage, fields)
        return None

    def replaced(self, facts: Mapping[str, Any]) -> Self:
        """With these facts in place of the old ones, and without what they make untrue."""
        new = self.model_validate(self.model_dump() | dict(facts))
        if new.cleared and not facts.get("cleared") and not new.concerns <= self.concerns:
            new = new.replace(cleared=None)
        if "weekdays" in facts:
            new = new.replace(days_off=tuple(day for day in new.days_off if day not in new.weekdays))
        if len(new.days_off) + (new.frequency or 0) > 7:
            new = new.replace(days_off=()) if "frequency" in facts else new.replace(frequency=None)
        if len(set(new.weekdays) - set(new.days_off)) != new.frequency:
            new = new.replace(weekdays=())
        is_new_goal = self.primary_goal not in (None, new.primary_goal)
        if is_new_goal and new.target_weight_kg and new.target_weight_kg == self.target_weight_kg:
            is_above = new.target_weight_kg > (new.weight_kg or 0)
            if new.primary_goal != ("muscle_gain" if is_above else "fat_loss"):
                new = new.replace(target_weight_kg=None)
        if new.secondary_goal == new.primary_goal:
            new = new.replace(secondary_goal=None)
        if self.location not in (None, new.location) and "missing_equipment" not in facts:
            new = new.replace(missing_equipment=())
        kept = new.equipment and tuple(piece for piece in new.equipment if piece not in new.missing_equipment)
        return new.replace(equipment=kept)

    def told(self, facts: Mapping[str, Any]) -> Self:
        """As `replaced`, but lists grow: a second allergy never pushes the first one out."""
        grown = {
            name: tuple(dict.fromkeys((*(getattr(self, name) or ()), *facts[name])))
            for name in LISTS
            if name in facts and (facts[name] or name != "equipment")
        }
        if facts.get("equipment") and self.missing_equipment:
            lacking = (*self.missing_equipment, *facts.get("missing_equipment", ()))
            grown["missing_equipment"] = tuple(each for each in lacking if each not in facts["equipment"])
        return self.replaced({**facts, **grown})
