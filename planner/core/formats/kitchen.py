"""The kitchen's rows in a household's archive."""

import datetime
from typing import Annotated

from pydantic import Field

from planner.core.formats.household import Amount, Key
from planner.core.kitchen.taste import LONGEST_NOTE, Verdict
from planner.core.references import MealId, MemberId
from planner.core.values import Value

# The ends of the calendar leave no room to count days from a date.
Date = Annotated[datetime.date, Field(ge=datetime.date(1900, 1, 1), le=datetime.date(9000, 1, 1))]


class StocktakeRow(Value):
    date: Date


class FreezerRow(Value):
    meal_id: MealId
    frozen_on: Date
    servings: float = Field(ge=-10_000, le=10_000)
    contents: list[str]


class StockRow(Value):
    food_key: Key
    grams: Amount
    since: Date
    good_until: Date


class RatingRow(Value):
    member_id: MemberId
    meal_id: MealId
    date: Date
    verdict: Verdict


class DishNoteRow(Value):
    meal_id: MealId
    text: str = Field(max_length=LONGEST_NOTE)


class SwapRow(Value):
    meal_id: MealId
    week_start: Date
