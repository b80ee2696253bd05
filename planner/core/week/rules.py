"""A household's rules for a week. The defaults are those of a new household."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from planner.core.i18n import gettext as _
from planner.core.values import Value
from planner.core.vocabulary import MainMeal, Weekday

Effort = Annotated[int, Field(ge=1, le=10)]


class MealRules(Value):
    model_config = ConfigDict(extra="forbid")

    effort: tuple[tuple[Effort, Effort], ...] = Field(((1, 2),) * 7, min_length=7, max_length=7)
    """The least and the most, from Monday to Sunday."""
    recency_weeks: int = Field(3, ge=0, le=12)
    """Nothing planned this many weeks before the week starts, or approved as many after it ends."""
    max_repeats: int = Field(1, ge=1, le=7)
    """How often one dish may appear in the week."""
    rotation: int | None = Field(None, ge=1, le=7)
    """Use just this many dishes, in turn. It overrides `max_repeats`."""

    @model_validator(mode="after")
    def _ranges_run_upward(self) -> Self:
        if any(least > most for least, most in self.effort):
            raise ValueError(_("The least effort cannot be above the most."))
        return self


class Standing(Value):
    """A slot that holds the same thing every week."""

    model_config = ConfigDict(extra="forbid")

    day_index: Weekday
    meal_type: MainMeal
    meal_id: int | None = None
    """None means eating out."""


class Rules(Value):
    model_config = ConfigDict(extra="forbid")

    schema_version: Literal[1] = 1
    breakfast: MealRules = MealRules()
    lunch: MealRules = MealRules()
    dinner: MealRules = MealRules(effort=((3, 5), (3, 6), (3, 6), (3, 6), (3, 6), (4, 8), (4, 10)))
    standing: tuple[Standing, ...] = Field((Standing(day_index=4, meal_type="dinner"),), max_length=21)
    red_meat_dinners: int = Field(2, ge=0, le=7)
    red_meat_consecutive: bool = False
    """Whether red-meat dinners may fall on consecutive days."""
    bend: bool = True
    leftovers: bool = False
    """A dinner that keeps is cooked larger and fills the next day's lunch."""

    def of(self, meal_type: MainMeal) -> MealRules:
        return {"breakfast": self.breakfast, "lunch": self.lunch, "dinner": self.dinner}[meal_type]

    def kept_simple(self, leftovers: bool) -> Self:
        """Three breakfasts in rotation, and lunches that may repeat."""
        return self.but(
            breakfast=self.breakfast.but(rotation=3, recency_weeks=0),
            lunch=self.lunch.but(max_repeats=3, recency_weeks=0),
            leftovers=leftovers,
        )
