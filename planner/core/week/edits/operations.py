"""The changes that can be asked of a week: by a button, the built-in reader or a model."""

from datetime import date
from typing import Literal

from planner.core.dishes import Dish
from planner.core.values import Notice, Value
from planner.core.week.dish_filter import Wish, meets
from planner.core.week.plan import Leanings, SlotKey, Week

Action = Literal[
    "set",
    "fill",
    "empty",
    "eat_out",
    "lock",
    "unlock",
    "side",
    "attendance",
    "leftovers",
    "freeze",
    "release",
]


class Operation(Value):
    """Its slot and meal are not validated here: applying it reports a bad one."""

    action: Action
    day_index: int
    meal_type: str
    meal_id: int | None = None
    """For `set`, and for `side`, where None takes the sides away."""
    instead_of: tuple[str, ...] = ()
    """For `side`: foods of the sides that give way."""
    wish: Wish = Wish()
    asked: bool = False
    """The person asked for exactly this, so it may break a rule of taste, with a notice."""
    from_freezer: bool = False
    """For `set`: it is thawed, not cooked."""
    again: bool = False
    """The person wants it on several days, so it may repeat."""
    made_on: date | None = None
    """For `set`: the earlier day on which it is cooked."""
    absent: tuple[int, ...] | None = None
    """For `attendance`, with `guests`. None leaves it as it is."""
    guests: int | None = None
    joining: tuple[int, ...] = ()
    """For `attendance`: members who are in for a meal that they usually eat elsewhere."""
    member_id: int | None = None
    """`set` gives this member a dish of their own, and `fill` changes the one that they have."""
    source: SlotKey | None = None
    """For `leftovers`: the earlier meal that is cooked larger for this one."""
    servings: float = 0
    """For `freeze`: how many more to make."""

    @property
    def ban(self) -> Wish:
        """The part of its wish that binds the whole table: the sides and people's own dishes too."""
        wish = self.wish
        return Wish(without_words=wish.without_words, diet=wish.diet, no_red_meat=wish.no_red_meat)

    def bans(self, dish: Dish) -> bool:
        return not meets(dish, self.ban, None)


class Changes(Value):
    """What a critique was understood to ask."""

    operations: tuple[Operation, ...] = ()
    leanings: Leanings | None = None
    remark: str = ""
    """What is to be said besides the changes: examples, or that only the button approves."""
    understood: bool = True


class EditResult(Value):
    week: Week
    applied: tuple[Operation, ...] = ()
    """With `meal_id` set to the dish that a `fill` found."""
    errors: tuple[Notice, ...] = ()
    """One for each operation that was skipped, with the reason."""
    explanation: str = ""
    """What changed, in plain words."""
