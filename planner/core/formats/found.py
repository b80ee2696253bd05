"""What reading a file yields."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from pydantic import Field

from planner.core import limits
from planner.core.foods.line import Settlement
from planner.core.values import Value
from planner.core.vocabulary import Diet, MealType, Region


class Contents(Value):
    contains: tuple[str, ...]
    diet: Diet


class Side(Value):
    id: int
    name: str


class Extras(Value):
    """What only our own exports say of a meal."""

    id: int | None = None
    kind: str = ""
    pieces: float | None = None
    piece_name: str = ""
    needs_review: bool = False
    servings_in_doubt: bool = False
    given_contents: Contents | None = None
    regions: tuple[Region, ...] = ()
    sides: tuple[Side, ...] = Field((), max_length=limits.SIDES)
    settled: tuple[Settlement, ...] = ()
    starter_key: str = ""
    starter_digest: str = ""


class FoundRecipe(Value):
    """A recipe as its file gives it. None is what the file does not say."""

    name: str
    meal_type: MealType | None = None
    effort: int | None = None
    servings: float | None = None
    makes: str = ""
    """A yield that is no number of servings, such as "750 ml"."""
    ingredients: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    description: str = ""
    cuisine: str = ""
    source: str = ""
    rating: int | None = None
    url: str = ""
    active_minutes: int | None = None
    total_minutes: int | None = None
    given_red_meat: bool | None = None
    last_planned: date | None = None
    keeps: bool | None = None
    freezes: bool | None = None
    kid_friendly: bool = False
    favourite: bool = False
    every_week: bool = False
    never_again: bool = False
    categories: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    photo: bytes = Field(b"", exclude=True, repr=False)
    photo_link: str = ""
    """Where the photo is, if it is not in the recipe: a link, or a path within the archive."""
    extras: Extras | None = None
    linked: tuple["FoundRecipe", ...] = ()
    """Recipes that came inside this one, until its links to them are read through."""

    @property
    def fingerprint(self) -> str:
        """Equal for two recipes that are one. The type counts where little else tells them apart."""
        exact = self.extras or (self.meal_type and not self.ingredients)
        serving = (self.meal_type, self.servings or 1) if exact else None
        return fingerprint(self.name, self.ingredients, self.steps, self.url, serving)

    @property
    def digest(self) -> str:
        """It changes with anything that the file says."""
        said = self.model_dump_json(exclude_defaults=True, exclude={"photo_link"}) + str(bool(self.photo))
        return hashlib.sha256(said.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Unreadable:
    name: str
    reason: str


@dataclass(frozen=True)
class ArchivePart:
    """A file of a household's archive other than its meals, by its path within the archive."""

    path: str
    content: bytes


Found = FoundRecipe | Unreadable | ArchivePart


def fingerprint(
    name: str,
    ingredients: Sequence[str],
    steps: Sequence[str],
    url: str,
    serving: tuple[str | None, float] | None = None,
) -> str:
    texts = [" ".join(" ".join(part).casefold().split()) for part in ([name], ingredients, steps)]
    details = ["" if ingredients else url, serving and [serving[0], float(serving[1])]]
    return hashlib.sha256(json.dumps([texts, details]).encode()).hexdigest()[:32]
