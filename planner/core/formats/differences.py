"""A file's recipe beside the library's version of it."""

from collections.abc import Sequence
from typing import Any

from rapidfuzz import fuzz

from planner.core.formats.found import FoundRecipe
from planner.core.tags import tidy_tags

_FLAGS = ("kid_friendly", "favourite", "every_week", "never_again")
_VALUES = (
    "name", "ingredients", "steps", "servings", "meal_type", "effort", "description", "notes", "tags",
    "cuisine", "source", "rating", "url", "active_minutes", "total_minutes", "given_red_meat", "keeps",
    "freezes", "last_planned",
)  # fmt: skip


def changes(ours: FoundRecipe, theirs: FoundRecipe) -> dict[str, Any]:
    """The fields that updating ours would change. What the file leaves empty stays as it is."""
    stated = {name: value for name in _VALUES if (value := getattr(theirs, name)) not in (None, "", ())}
    # Only our own exports can say that something is not so.
    stated |= {name: value for name in _FLAGS if (value := getattr(theirs, name)) or theirs.extras}
    if not theirs.extras:
        stated["tags"] = tuple(tidy_tags([*ours.tags, *theirs.tags]))
    if theirs.name.casefold() == ours.name.casefold():
        del stated["name"]
    if theirs.last_planned and ours.last_planned and theirs.last_planned < ours.last_planned:
        del stated["last_planned"]
    return {name: value for name, value in stated.items() if value != getattr(ours, name)}


def likeness(recipe: FoundRecipe, meal_type: str, ingredients: Sequence[str]) -> tuple[float, bool]:
    """Higher for the one of several meals of a name that a recipe is most likely to be."""
    return fuzz.ratio("\n".join(recipe.ingredients), "\n".join(ingredients)), recipe.meal_type == meal_type
