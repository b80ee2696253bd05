"""A diet plan as it is stored and shown, and what a person asks of one."""

from datetime import time
from typing import Annotated, Literal, Self

from pydantic import Field, WithJsonSchema, model_validator

from planner.core.nutrients import Nutrients
from planner.core.people import Targets
from planner.core.references import MealId
from planner.core.targets import KCAL_RANGE
from planner.core.values import Notice, Value
from planner.core.vocabulary import Diet, MealType

MEALS_RANGE = (1, 6)
COOKING_MINUTES_RANGE = (5, 240)
MOST_SAMPLES = 5
# Grams are shown to one decimal.
_ROUNDING_KCAL = 2

PrepLevel = Literal["low", "medium", "high"]
WorkoutTime = Literal["morning", "midday", "evening"]
MealFrequency = Annotated[int, Field(ge=MEALS_RANGE[0], le=MEALS_RANGE[1])]


class DietPreferences(Value):
    schema_version: Literal[1] = 1
    diet_type: Diet = "omnivore"
    keto: bool = False
    allergies: tuple[str, ...] = ()
    dislikes: tuple[str, ...] = ()
    meal_frequency: MealFrequency = 3
    meal_prep_level: PrepLevel = "medium"
    most_minutes: int | None = Field(None, ge=COOKING_MINUTES_RANGE[0], le=COOKING_MINUTES_RANGE[1])
    """For a sample meal, in place of the limit of `meal_prep_level`."""
    low_cost: bool = False
    workout_time: WorkoutTime = "evening"
    daily_calories: float | None = Field(None, gt=0)
    """This and the two below are wishes in place of the targets, and are held to their limits."""
    protein_g: float | None = Field(None, ge=0)
    fats_g: float | None = Field(None, ge=0)
    passed_over: tuple[MealId, ...] = ()
    """Dishes that were shown before other samples were asked for, the latest last."""
    in_pounds: bool | None = None
    """Whether the person gave their weight in pounds. None leaves it to the household's units."""


class SampleMeal(Value):
    meal_id: MealId
    name: str
    meal_type: MealType
    servings: float = Field(ge=0.5, le=3)
    nutrients: Nutrients
    """Of those servings."""
    effort: int
    total_minutes: int | None


class MealTime(Value):
    name: str
    meal_type: MealType
    at: Annotated[time, WithJsonSchema({"type": "string", "pattern": r"^\d\d:\d\d:\d\d$"})]
    """On the household's clock. JSON Schema's own format for a time demands an offset."""
    kcal: int = Field(gt=0)
    advice: str = ""
    """For training days."""


class DietPlan(Value):
    schema_version: Literal[1] = 1
    preferences: DietPreferences
    seed: int
    diet_type: Diet
    keto: bool
    """Whether keto is in force; a health condition rules it out."""
    allergies: tuple[str, ...]
    dislikes: tuple[str, ...]
    meal_frequency: MealFrequency
    meal_prep_level: PrepLevel
    daily_calories: int = Field(ge=KCAL_RANGE[0], le=KCAL_RANGE[1])
    protein_g: float = Field(ge=0)
    carbs_g: float = Field(ge=0)
    fats_g: float = Field(ge=0)
    targets: Targets
    """With each step of the arithmetic."""
    weight_kg: float | None
    training_kcal_per_day: float = Field(ge=0)
    overrides: dict[str, float | None]
    """The `own_…` fields to set on the profile at approval. Empty unless a figure was changed."""
    sample_meals: tuple[SampleMeal, ...] = Field(max_length=MOST_SAMPLES)
    """Fewer than three only where the library has no more that suit, which a note says."""
    meal_times: tuple[MealTime, ...]
    meal_timing_suggestions: tuple[str, ...]
    """`meal_times` as sentences."""
    reasons: tuple[str, ...]
    notes: tuple[Notice, ...]

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if (
            abs(4 * self.protein_g + 4 * self.carbs_g + 9 * self.fats_g - self.daily_calories)
            > _ROUNDING_KCAL
        ):
            raise ValueError("The macros do not add up to the calories.")
        if not len(self.meal_times) == len(self.meal_timing_suggestions) == self.meal_frequency:
            raise ValueError("A diet plan has one time for each meal.")
        return self
