"""A household's rules for a week. The defaults are the style "Something new every meal"."""

import calendar
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from planner.core.i18n import gettext as _
from planner.core.references import MealId
from planner.core.values import Value
from planner.core.vocabulary import MAIN_MEALS, MainMeal, Precision, Weekday

Effort = Annotated[int, Field(ge=1, le=10)]
Minutes = Annotated[int, Field(ge=1, le=600)]


class MealRules(Value):
    model_config = ConfigDict(extra="forbid")

    planned: bool = True
    """Otherwise this meal is neither shown nor bought."""
    effort: tuple[tuple[Effort, Effort], ...] = Field(((1, 2),) * 7, min_length=7, max_length=7)
    """The least and the most, from Monday to Sunday."""
    recency_weeks: int = Field(3, ge=0, le=12)
    """Nothing planned this many weeks before the week starts, or approved as many after it ends."""
    max_repeats: int = Field(1, ge=1, le=7)
    """How often one dish may appear in the week."""
    rotation: int | None = Field(None, ge=1, le=7)
    """Use just this many dishes, in turn. It overrides `max_repeats`."""
    hands_on_minutes: Minutes | None = None
    """The most work that one dish may take."""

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
    meal_id: MealId | None = None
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
    main_meal: Literal["lunch", "dinner"] = "dinner"
    """Where it is lunch, the two change places: lunch has the dinners, and all the rules for them."""
    cooked_dinners: int | None = Field(None, ge=1, le=7)
    """Past this many, dinners are leftovers."""
    weeknight_minutes: Minutes | None = None
    """The most that a dinner may take from start to table, Monday to Thursday."""
    cooking_days: tuple[Annotated[int, Field(ge=-1, le=6)], ...] = Field((), max_length=4)
    """Meals are made ahead on these days, counted from the week's first, so -1 is the day before it."""
    loved_recency_weeks: int | None = Field(None, ge=0, le=12)
    """Own recipes and favourites may come back after so many weeks, if that is sooner."""
    shared_dislikes: bool = True
    """One person's dislike keeps a dish off everyone's plate."""
    prefer: Literal["variety", "ease"] = "variety"
    """Between dishes that keep the rules. Ease means familiar, quick and cheap, with little to buy."""
    precision: Precision = "exact"
    """For members who have not chosen their own."""

    @model_validator(mode="after")
    def _plans_something(self) -> Self:
        if not self.meals:
            raise ValueError(_("At least one meal must be planned."))
        return self

    @property
    def meals(self) -> tuple[MainMeal, ...]:
        return tuple(meal for meal in MAIN_MEALS if self.of(meal).planned)

    def course(self, meal_type: MainMeal) -> MainMeal:
        """What the library and these rules call the meal that is eaten at this time of day."""
        if self.main_meal == "dinner" or meal_type == "breakfast":
            return meal_type
        return "dinner" if meal_type == "lunch" else "lunch"

    def meal_for(self, dish_type: str) -> MainMeal:
        """When a dish of this type is eaten, unless someone says otherwise."""
        return next((meal for meal in self.meals if self.course(meal) == dish_type), self.main_meal)

    def of(self, meal_type: MainMeal) -> MealRules:
        rules: MealRules = getattr(self, self.course(meal_type))
        return rules

    def filed_under(self, meal_type: MainMeal) -> tuple[MainMeal, ...]:
        """The types of dish that this meal draws on. A box that is made ahead may hold a dinner."""
        course = self.course(meal_type)
        return ("lunch", "dinner") if course == "lunch" and self.cooking_days else (course,)

    def minutes_allowed(self, day_index: int, meal_type: MainMeal) -> int | None:
        """From start to table. What is made ahead holds nobody up."""
        is_bound = day_index < calendar.FRIDAY and meal_type in ("dinner", self.main_meal)
        return self.weeknight_minutes if is_bound and not self.cooking_days else None

    def planning(self, meals: tuple[MainMeal, ...]) -> Self:
        return self.replace(
            **{str(self.course(m)): self.of(m).replace(planned=m in meals) for m in MAIN_MEALS}
        )

    def kept_simple(self, leftovers: bool) -> Self:
        """Three breakfasts in rotation, and lunches that may repeat."""
        return self.replace(
            breakfast=self.breakfast.replace(rotation=3, recency_weeks=0),
            lunch=self.lunch.replace(max_repeats=3, recency_weeks=0),
            leftovers=leftovers,
        )
