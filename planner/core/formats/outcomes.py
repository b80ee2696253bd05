"""The entries of an import's report, as they are stored."""

from typing import Literal

from planner.core.values import Value


class Outcome(Value):
    schema_version: Literal[1] = 1
    status: Literal["imported", "already_there", "skipped"]
    name: str
    meal_id: int | None = None
    reason: str = ""
    guessed: bool = False
    """Its type or effort awaits review."""
    doubts: tuple[str, ...] = ()
    """Lines that need a look, as they were written, and a word about its servings."""
    exported_id: int | None = None
    """The id by which the rest of a household's archive knows it."""
