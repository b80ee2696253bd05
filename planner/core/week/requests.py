"""All that can be asked of a week in words. The built-in reader and a model both produce these."""

from typing import Annotated, Literal

from pydantic import Field

from planner.core.values import Value
from planner.core.vocabulary import MAIN_MEALS, Diet, MainMeal, Weekday
from planner.core.week.dish_filter import Wish
from planner.core.week.plan import MOST_FROZEN, SlotKey, Week
from planner.core.week.rules import Minutes

LONGEST_DISH_NAME = 80
Money = Annotated[float, Field(gt=0, le=100_000)]


class OneMeal(Value):
    day: Weekday
    meal: MainMeal

    @property
    def key(self) -> SlotKey:
        return self.day, self.meal


class Meals(Value):
    """These meals on each of these days."""

    days: tuple[Weekday, ...] = ()
    """Empty means every day."""
    meals: tuple[MainMeal, ...] = ()
    """Empty means the main meal in a request for a dish, a side or guests, and otherwise all of them."""

    def keys(self, week: Week, usual: tuple[MainMeal, ...] = MAIN_MEALS) -> list[SlotKey]:
        days, meals = self.days or week.day_order, self.meals or usual
        return [slot.key for slot in week.slots if slot.day_index in days and slot.meal_type in meals]


class SetDish(Meals):
    """A dish of the library."""

    kind: Literal["set_dish"] = "set_dish"
    meal_id: int
    member_id: int | None = None
    """For this person alone."""


class ChangeDish(Meals):
    """Another dish, which the code picks by the wish."""

    kind: Literal["change_dish"] = "change_dish"
    wish: Wish = Wish()
    member_id: int | None = None
    times: int | None = Field(None, ge=1, le=7)
    """Only so many more of these meals, wherever the rules have room: "more fish"."""


class Restrict(Meals):
    """Meals that break this get another dish. Said of the whole week, it holds until it is taken off."""

    kind: Literal["restrict"] = "restrict"
    without_words: tuple[str, ...] = ()
    diet: Diet | None = None
    no_red_meat: bool = False
    low_carb: bool = False
    kid_friendly: bool = False
    most_minutes: Minutes | None = None
    fewer: bool = False
    """Only every other meal that breaks it changes: "less meat"."""

    @property
    def wish(self) -> Wish:
        return Wish(**self.model_dump(include=set(Wish.model_fields)))


class Mark(Meals):
    """Leave meals without a dish, or keep them from changing."""

    kind: Literal["mark"] = "mark"
    mark: Literal["empty", "eat_out", "lock", "unlock"]


class Exchange(Value):
    """Two meals change places. Moving a dish is an exchange too, so that nothing is lost."""

    kind: Literal["exchange"] = "exchange"
    first: OneMeal
    second: OneMeal


class Shift(Meals):
    """Each of these dishes moves on to the next of these days, and the last one leaves the week."""

    kind: Literal["shift"] = "shift"
    earlier: bool = False


class Attend(Meals):
    """Who is at the table."""

    kind: Literal["attend"] = "attend"
    away: tuple[int, ...] = ()
    home: tuple[int, ...] = ()
    guests: int | None = None


class SetSide(Meals):
    kind: Literal["set_side"] = "set_side"
    meal_id: int | None = None
    """None takes the sides away."""
    instead_of: tuple[str, ...] = ()
    """Foods of the sides that give way. Otherwise it is the one of its own sort."""


class Batch(Meals):
    """One cook that also feeds these meals. Cooked after the first of them, it is made the week before."""

    kind: Literal["batch"] = "batch"
    cooked: OneMeal
    meal_id: int | None = None
    """None keeps the dish that is there."""
    freeze: float = Field(0, ge=0, le=MOST_FROZEN)
    """Further servings, for the freezer."""


class Portions(Value):
    kind: Literal["portions"] = "portions"
    change: Literal["smaller", "larger", "more_protein", "no_protein_powder", "protein_powder"]
    days: tuple[Weekday, ...] = ()
    member_id: int | None = None
    """For `smaller` and `larger`. None is everyone."""


class Budget(Value):
    """Other dishes, so that the shopping costs less."""

    kind: Literal["budget"] = "budget"
    most: Money | None = None
    """None is just cheaper."""


class PlanOnly(Value):
    """Plan these meals of the day and no others."""

    kind: Literal["plan_only"] = "plan_only"
    meals: tuple[MainMeal, ...] = Field(min_length=1)


class Simplify(Value):
    """Fewer different dishes, and less to buy."""

    kind: Literal["simplify"] = "simplify"
    leftovers: bool = False
    """Dinners also fill the next day's lunch."""


class Happened(OneMeal):
    """What became of a meal of an approved week."""

    kind: Literal["happened"] = "happened"
    event: Literal["cooked", "skipped", "postponed"]


class Ask(Meals):
    """A question, which the code answers from the week."""

    kind: Literal["ask"] = "ask"
    topic: Literal["menu", "time", "ingredients", "why", "who", "cost", "nutrition"] = "menu"
    words: str = ""
    """A food or a dish: only the meals that have it."""


class Undo(Value):
    kind: Literal["undo"] = "undo"


class SaveDiet(Value):
    kind: Literal["save_diet"] = "save_diet"
    member_id: int
    diet: Diet
    own_dish: bool = True
    """They get a dish of their own where the shared one does not suit. Otherwise it binds the menu."""


class SaveDislike(Value):
    kind: Literal["save_dislike"] = "save_dislike"
    member_id: int
    foods: tuple[str, ...] = Field(min_length=1)


class SaveRule(Value):
    """A rule for every week. Give one of its fields."""

    kind: Literal["save_rule"] = "save_rule"
    weeknight_minutes: Minutes | None = None
    weekly_budget: Money | None = None
    planned_meals: tuple[MainMeal, ...] = ()


class SaveStanding(OneMeal):
    """The same thing at this meal every week."""

    kind: Literal["save_standing"] = "save_standing"
    meal_id: int | None = None
    """None is eating out."""


class AddDish(Meals):
    """A dish that the library lacks, added by its name alone and planned for these meals."""

    kind: Literal["add_dish"] = "add_dish"
    name: str = Field(min_length=1, max_length=LONGEST_DISH_NAME)


Edit = SetDish | ChangeDish | Restrict | Mark | Exchange | Shift | Attend | SetSide | Batch | Portions
Lasting = SaveDiet | SaveDislike | SaveRule | SaveStanding | AddDish
"""These outlive the week, so they are only offered. Pressing the offer saves them."""
WeekRequest = Edit | Budget | PlanOnly | Simplify | Happened | Ask | Undo | Lasting
