"""The document of a week, as each revision stores it."""

from datetime import date, timedelta
from typing import Any, ClassVar, Literal

from pydantic import Field, model_validator

from planner.core.dishes import Dish
from planner.core.nutrients import Nutrients
from planner.core.references import MealId, MemberId
from planner.core.values import Notice, Value
from planner.core.vocabulary import MAIN_MEALS, Diet, MainMeal, Weekday
from planner.core.week.upgrade import from_version_1

FRIDGE_DAYS = 3
MOST_FROZEN = 24

SlotKey = tuple[Weekday, MainMeal]
"""A weekday (0 is Monday, whichever day the week starts on) and a meal."""

Status = Literal["planned", "cooked", "skipped"]


class Plate(Value):
    member_id: MemberId
    meal_id: MealId
    servings: float
    role: Literal["main", "side"] = "main"
    """A member has at most one main plate in a slot: the shared dish or their own."""
    source: SlotKey | None = None
    """The earlier meal whose pot it comes from."""
    without: tuple[str, ...] = ()
    """Dislikes that are left off it."""
    from_freezer: bool = False
    """It was cooked before this week, so no cook of the week feeds it."""


class OwnDish(Value):
    member_id: MemberId
    meal_id: MealId


class Slot(Value):
    OF_THE_TABLE: ClassVar = ("day_index", "meal_type", "absent", "joining", "guests")
    """The fields that stay when its dish goes."""

    day_index: Weekday
    meal_type: MainMeal
    meal_id: MealId | None = None
    eating_out: bool = False
    locked: bool = False
    empty_because: str = ""
    """Set where no dish could be found, as opposed to a slot that a person cleared."""
    asked: bool = False
    """A person said what this meal is to be, so another proposal keeps it."""
    sides: tuple[MealId, ...] = ()
    own_dishes: tuple[OwnDish, ...] = ()
    """Those that were chosen by hand, in place of the shared dish."""
    source: SlotKey | None = None
    """The earlier meal with which its dish is cooked."""
    made_on: date | None = None
    """Set where its dish is made ahead, on a cooking day."""
    from_freezer: bool = False
    """Its dish is thawed, and only its sides are cooked."""
    freeze: float = Field(0, ge=0, le=MOST_FROZEN)
    """Servings of its dish that are made for the freezer."""
    absent: tuple[MemberId, ...] = ()
    """Members who miss it this once."""
    joining: tuple[MemberId, ...] = ()
    """Members who eat it this once, though they usually have that meal elsewhere."""
    guests: int = Field(0, ge=0, le=50)
    plates: tuple[Plate, ...] = ()
    bent_for: MealId | None = None
    """The dish for which the solver bent a rule here, as opposed to one that a person asked for."""
    marks: tuple[Notice, ...] = ()
    """The rules that were bent for it."""
    status: Status = "planned"
    """What someone has said of it. A skipped meal has no dish."""
    instead_of: str = ""
    """The name of the dish that a skipped meal was to be."""
    carried: bool = False
    """Its dish was bought for an earlier week."""

    def cleared(self) -> "Slot":
        return Slot(**{name: getattr(self, name) for name in self.OF_THE_TABLE})

    @property
    def leftovers(self) -> bool:
        return self.source is not None

    @property
    def meal_ids(self) -> list[int]:
        """Every dish that it names."""
        shared = [] if self.meal_id is None else [self.meal_id]
        personal = [own.meal_id for own in self.own_dishes] + [plate.meal_id for plate in self.plates]
        return [*shared, *self.sides, *personal]

    @property
    def key(self) -> SlotKey:
        return self.day_index, self.meal_type


class Cook(Value):
    """One recipe, made once. It is what costs time, and what is shopped for."""

    meal_id: MealId
    slot: SlotKey
    """The first meal that it feeds."""
    date: date
    role: Literal["main", "side", "own"]
    servings: float
    """To make: what is eaten, what is made for the freezer, and what is spare."""
    eaten: float
    frozen: float = 0

    @property
    def spare(self) -> float:
        """What whole cans and birds leave over."""
        return round(self.servings - self.eaten - self.frozen, 2)


class Carried(Value):
    """A dish that was postponed out of its week. Its food is bought, so the next proposal has it."""

    meal_id: MealId
    meal_type: MainMeal
    name: str


class Extra(Value):
    day_index: Weekday
    member_id: MemberId
    meal_id: MealId
    servings: float


class PersonDay(Value):
    """One for each day and each member who has targets."""

    day_index: Weekday
    member_id: MemberId
    target: Nutrients
    planned: Nutrients
    """Plates, extras and `reserved` together."""
    reserved: Nutrients = Nutrients()
    """The estimated share of meals that are eaten elsewhere or whose nutrition is unknown.

    Where some meals are not planned, it is all that is left of the target.
    """
    on_target: bool
    exact: bool = True
    """Otherwise only calories and a least protein are aimed at."""
    advice: str = ""
    """For a day off target: by how much, and what would help."""


class Portion(Value):
    """One member's plates are smaller or larger than usual."""

    member_id: MemberId
    larger: bool
    days: tuple[Weekday, ...]


class Leanings(Value):
    """Wishes that hold for the whole of this week, through every edit and further proposal."""

    more_protein: tuple[Weekday, ...] = ()
    lighter: tuple[Weekday, ...] = ()
    no_protein_powder: bool = False
    without_words: tuple[str, ...] = ()
    """This and the next two are kept out of the menu, the extras and people's own dishes."""
    diet: Diet | None = None
    no_red_meat: bool = False
    simple: Literal["rotation", "leftovers"] | None = None
    """Keep it simple, which becomes the household's rules if the week is approved."""
    most_cost: float | None = None
    """Set by Cheaper, as a budget for this week alone."""
    portions: tuple[Portion, ...] = ()
    weeknight_minutes: int | None = None
    meals: tuple[MainMeal, ...] = ()
    """This and the one above stand in for the household's rules, where they are set."""

    def portion_step(self, member_id: int | None, day_index: int) -> int:
        """1 for larger plates, -1 for smaller ones, and otherwise 0."""
        theirs = (each for each in self.portions if each.member_id == member_id and day_index in each.days)
        return next((1 if each.larger else -1 for each in theirs), 0)


class Week(Value):
    schema_version: Literal[2] = 2
    week_start: date
    seed: int
    slots: tuple[Slot, ...] = Field(min_length=21, max_length=21)
    """In the order of their dates, then breakfast, lunch and dinner."""
    meals: tuple[MainMeal, ...] = MAIN_MEALS
    """Those that the household plans. The others' slots are empty unless someone fills them."""
    cooks: tuple[Cook, ...] = ()
    """What the plates add up to, in the order of their slots."""
    extras: tuple[Extra, ...] = ()
    days: tuple[PersonDay, ...] = ()
    dishes: dict[MealId, Dish] = {}
    """Those that the slots, plates, cooks and extras name, and no others."""
    leanings: Leanings = Leanings()
    notices: tuple[Notice, ...] = ()
    swapped_out: tuple[MealId, ...] = ()
    """Dishes that someone took out of it, which later proposals mind."""
    carried: tuple[Carried, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, stored: Any) -> Any:
        is_old = isinstance(stored, dict) and stored.get("schema_version") == 1
        return from_version_1(stored) if is_old else stored

    @property
    def day_order(self) -> list[int]:
        return [(self.week_start.weekday() + offset) % 7 for offset in range(7)]

    @property
    def shown_slots(self) -> list[Slot]:
        """A meal that the household does not plan appears only where someone has put a dish in it."""
        return [slot for slot in self.slots if slot.meal_type in self.meals or slot.meal_id]

    def date_of(self, day_index: int) -> date:
        return self.week_start + timedelta(days=(day_index - self.week_start.weekday()) % 7)

    def slot(self, key: SlotKey) -> Slot:
        return next(slot for slot in self.slots if slot.key == key)

    def cooks_at(self, key: SlotKey) -> list[Cook]:
        """Those whose first meal this is. A batch that has lost all its meals is at none."""
        served = self.slot(key).meal_ids
        return [cook for cook in self.cooks if cook.slot == key and (cook.eaten or cook.meal_id in served)]

    def cook_of(self, slot: Slot, plate: Plate) -> Cook | None:
        wanted = (plate.source or slot.key, plate.meal_id)
        return next((cook for cook in self.cooks if (cook.slot, cook.meal_id) == wanted), None)

    def is_frozen(self, cook: Cook, day_index: int) -> bool:
        """Whether what is eaten of it on that day waits in the freezer."""
        return (self.date_of(day_index) - cook.date).days > FRIDGE_DAYS
