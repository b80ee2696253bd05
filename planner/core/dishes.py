"""A meal of the library as planning sees it, and as a cook reads it."""

from typing import Any, Literal

from pydantic import Field

from planner.core.foods.line import Composition, Line
from planner.core.references import MealId
from planner.core.values import Value
from planner.core.vocabulary import MealType, Region

SLOW_MINUTES = 90
UNATTENDED_MINUTES = 240
MINUTES_AN_EFFORT = 5


class Dish(Value):
    id: MealId
    name: str
    meal_type: MealType
    effort: int
    composition: Composition = Composition()
    red_meat: bool = False
    kind: str = "plate"
    """One of `DISH_KINDS`."""
    active_minutes: int | None = None
    total_minutes: int | None = None
    own: bool = False
    """The household's own recipe, not a starter dish."""
    favourite: bool = False
    every_week: bool = False
    """Exempt from the recency rule."""
    hidden: bool = False
    """Never planned unasked: "never again", or a hidden starter dish."""
    keeps: bool = False
    """Good for three days in the fridge."""
    freezes: bool = False
    kid_friendly: bool = False
    regions: tuple[Region, ...] = ()
    """Where it is everyday home cooking."""
    sides: tuple[MealId, ...] = ()
    """What it is usually served with."""
    effort_guessed: bool = False
    pieces: float | None = None
    """Pieces in a serving, for a dish that is served by the piece."""
    piece_name: str = ""
    """Singular and plural: "pancake/pancakes"."""
    original_names: tuple[str, str] | None = None
    """`name` and `piece_name` before they were translated."""

    @property
    def is_slow(self) -> bool:
        """It must be started well before the meal, however little work it is."""
        return (self.total_minutes or 0) > SLOW_MINUTES

    @property
    def is_unattended(self) -> bool:
        """It is left for hours, in a slow cooker or to soak, so someone must remember to start it."""
        return (self.total_minutes or 0) >= UNATTENDED_MINUTES

    @property
    def hands_on_minutes(self) -> int:
        if self.active_minutes is not None:
            return self.active_minutes
        return min(MINUTES_AN_EFFORT * self.effort, self.total_minutes or SLOW_MINUTES)

    @property
    def unattended_minutes(self) -> int:
        return max(0, (self.total_minutes or 0) - self.hands_on_minutes)

    @property
    def minutes_to_table(self) -> int:
        """How long it holds up the meal."""
        return self.hands_on_minutes if self.is_unattended else self.total_minutes or self.hands_on_minutes

    @property
    def is_loved(self) -> bool:
        return self.own or self.favourite


class Recipe(Value):
    """Approval freezes these, so that a later edit never rewrites history."""

    schema_version: Literal[1] = 1
    id: MealId
    name: str
    servings: float = 1
    lines: tuple[Line, ...] = ()
    steps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    url: str = ""
    active_minutes: int | None = None
    total_minutes: int | None = None
    original: "Recipe | None" = Field(None, exclude=True)
    """What it was translated from. That is what is frozen, so that it can be read in any language."""

    def frozen(self) -> dict[str, Any]:
        """As it is stored: without the defaults, of which a week would hold thousands."""
        fields = (self.original or self).model_dump(mode="json", exclude_defaults=True)
        return {"schema_version": self.schema_version} | fields
