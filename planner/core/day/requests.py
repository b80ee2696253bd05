"""All that can be asked of a day of recipes in words. The built-in reader and a model both produce these."""

from typing import Literal

from planner.core.day.plan import MEAL_TIMES, MealTime
from planner.core.i18n import capitalised, listed
from planner.core.i18n import gettext as _
from planner.core.values import Value
from planner.core.week.dish_filter import Wish
from planner.core.week.sentences import wish_in_words


class ChangeMeal(Value):
    """Another dish for these meals."""

    kind: Literal["change_meal"] = "change_meal"
    meal_times: tuple[MealTime, ...] = ()
    """Empty means every meal."""
    wish: Wish = Wish()
    """The part that the code can check."""
    note: str = ""
    """The person's own words for it, which a model that writes the recipe is given."""


class AskMeal(Value):
    """A question, which the code answers from the day."""

    kind: Literal["ask"] = "ask"
    meal_times: tuple[MealTime, ...] = ()
    topic: Literal["menu", "time", "ingredients", "why"] = "menu"


DayRequest = ChangeMeal | AskMeal


def sentence_for(request: DayRequest, under: str | None = None) -> str:
    """What the built-in reader reads as this request, when it is typed `under` a meal."""
    meals = {"meals": listed([_(MEAL_TIMES[time]).lower() for time in request.meal_times])}
    if isinstance(request, AskMeal):
        return _("What is in %(meals)s?") % meals
    where = "" if request.meal_times == (under,) else _("for %(meals)s") % meals
    return capitalised(f"{wish_in_words(request.wish)} {where}".strip())
