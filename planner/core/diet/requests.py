"""What can be asked of a diet plan. Buttons, the built-in reader and a model all produce these.

Allergies and conditions are no requests: `core.facts` reads them first, wherever they are said.
"""

from typing import Annotated, Literal

from pydantic import Field

from planner.core.diet.plan import PrepLevel, WorkoutTime
from planner.core.values import Value
from planner.core.vocabulary import Diet
from planner.core.workout.requests import SetGoal

Nutrient = Literal["calories", "protein", "carbs", "fat"]


class ChangeFigure(Value):
    """Set a daily figure, or move it by an amount, in kcal or grams. With no amount it moves one step."""

    action: Literal["figure"] = "figure"
    nutrient: Nutrient
    how: Literal["set", "more", "less"]
    amount: float | None = None


class UsualFigures(Value):
    """Go back to the calories and macros that are worked out for the person."""

    action: Literal["usual_figures"] = "usual_figures"


class SetMeals(Value):
    """Meals a day, snacks included, from 1 to 6."""

    action: Literal["meals"] = "meals"
    count: int


class SetDiet(Value):
    action: Literal["diet"] = "diet"
    diet: Diet


class SetKeto(Value):
    action: Literal["keto"] = "keto"
    on: bool


class ChangeDislikes(Value):
    """Foods, as the person named them, that they dislike or that they like again."""

    action: Literal["dislikes"] = "dislikes"
    foods: tuple[Annotated[str, Field(min_length=1, max_length=100)], ...] = Field(
        min_length=1, max_length=30
    )
    disliked: bool = True


class SetCooking(Value):
    """How much cooking the sample meals may take."""

    action: Literal["cooking"] = "cooking"
    level: PrepLevel


class SetCookingTime(Value):
    """The most minutes that a sample meal may take."""

    action: Literal["cooking_time"] = "cooking_time"
    minutes: int


class SetLowCost(Value):
    """Whether the sample meals are chosen from the cheaper dishes."""

    action: Literal["low_cost"] = "low_cost"
    on: bool


class SetWorkoutTime(Value):
    action: Literal["workout_time"] = "workout_time"
    time: WorkoutTime


class OtherSamples(Value):
    """Show other sample meals."""

    action: Literal["other_samples"] = "other_samples"


class SetWeight(Value):
    """What the person weighs now, or the weight that they want to reach."""

    action: Literal["weight"] = "weight"
    which: Literal["now", "target"]
    kg: float


DietRequest = (
    ChangeFigure
    | UsualFigures
    | SetMeals
    | SetDiet
    | SetKeto
    | ChangeDislikes
    | SetCooking
    | SetCookingTime
    | SetLowCost
    | SetWorkoutTime
    | OtherSamples
    | SetGoal
    | SetWeight
)
