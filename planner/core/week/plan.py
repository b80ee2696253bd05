"""The document of a week, as each revision stores it."""

from datetime import date, timedelta
from typing import Literal

from pydantic import Field

from planner.core.dishes import Dish
from planner.core.nutrients import Nutrients
from planner.core.values import Notice, Value
from planner.core.vocabulary import Diet, MainMeal, Weekday

SlotKey = tuple[int, MainMeal]
"""A weekday (0 is Monday, whichever day the week starts on) and a meal."""


class Plate(Value):
    member_id: int
    meal_id: int
    servings: float
    role: Literal["main", "side"] = "main"
    """A member has at most one main plate in a slot: the shared dish or their own."""


class Slot(Value):
    day_index: Weekday
    meal_type: MainMeal
    meal_id: int | None = None
    eating_out: bool = False
    locked: bool = False
    empty_because: str = ""
    """Set where no dish could be found, as opposed to a slot that a person cleared."""
    side_id: int | None = None
    """A side for everyone."""
    leftovers: bool = False
    """This lunch is the dinner of the day before."""
    absent: tuple[int, ...] = ()
    """Members who miss it this once."""
    joining: tuple[int, ...] = ()
    """Members who eat it this once, though they usually have that meal elsewhere."""
    guests: int = Field(0, ge=0, le=50)
    plates: tuple[Plate, ...] = ()
    bent_for: int | None = None
    """The dish for which the solver bent a rule here, as opposed to one that a person asked for."""

    @property
    def day_before(self) -> int:
        return (self.day_index - 1) % 7

    @property
    def key(self) -> SlotKey:
        return self.day_index, self.meal_type


class Extra(Value):
    day_index: Weekday
    member_id: int
    meal_id: int
    servings: float


class PersonDay(Value):
    """One for each day and each member who has targets."""

    day_index: Weekday
    member_id: int
    target: Nutrients
    planned: Nutrients
    """Plates, extras and `reserved` together."""
    reserved: Nutrients = Nutrients()
    """The estimated share of meals that are eaten elsewhere or whose nutrition is unknown."""
    on_target: bool
    advice: str = ""
    """For a day off target: by how much, and what would help."""


class Leanings(Value):
    """Wishes about the portions that hold for this week."""

    more_protein: tuple[Weekday, ...] = ()
    lighter: tuple[Weekday, ...] = ()
    no_protein_powder: bool = False
    without_words: tuple[str, ...] = ()
    """What was asked out of the whole week, with `diet`. Extras and people's own dishes leave it out too."""
    diet: Diet | None = None


class Week(Value):
    schema_version: Literal[1] = 1
    week_start: date
    seed: int
    slots: tuple[Slot, ...] = Field(min_length=21, max_length=21)
    """In the order of their dates, then breakfast, lunch and dinner."""
    extras: tuple[Extra, ...] = ()
    days: tuple[PersonDay, ...] = ()
    dishes: dict[int, Dish] = {}
    """Those that the slots, plates and extras name, and no others."""
    leanings: Leanings = Leanings()
    notices: tuple[Notice, ...] = ()

    @property
    def day_order(self) -> list[int]:
        return [(self.week_start.weekday() + offset) % 7 for offset in range(7)]

    def date_of(self, day_index: int) -> date:
        return self.week_start + timedelta(days=(day_index - self.week_start.weekday()) % 7)

    def slot(self, key: SlotKey) -> Slot:
        return next(slot for slot in self.slots if slot.key == key)
