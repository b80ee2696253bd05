"""Each household's own copy of the starter library, kept in step with releases."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from planner.actions.library.meals import DERIVED_FIELDS, derive, derive_again
from planner.core import foods, labels, starters, text
from planner.core.foods.book import STANDARD_BOOK
from planner.models import Household, Meal

RECIPE_FIELDS = [
    "name", "meal_type", "kind", "effort", "active_minutes", "total_minutes", "servings", "keeps", "pieces",
    "piece_name", "ingredients", "steps",
]  # fmt: skip


@cache
def data_version() -> str:
    """A digest of all that derived fields depend on: the recipes, the food data and the parser."""
    data = starters.FOLDER.parent
    parser = [*Path(foods.__file__).parent.rglob("*.py"), Path(text.__file__), Path(labels.__file__)]
    files = [*data.rglob("*.toml"), *data.glob("*.gz"), *parser]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:16]


def _digest(meal: Meal) -> str:
    recipe = {name: getattr(meal, name) for name in RECIPE_FIELDS} | {"servings": float(meal.servings)}
    return hashlib.sha256(json.dumps(recipe).encode()).hexdigest()[:16]


@cache
def _copies() -> dict[str, dict[str, Any]]:
    """The fields of a fresh copy of each starter dish, worked out once."""
    copies = {}
    for starter in starters.starter_meals():
        meal = Meal(**starter.model_dump(mode="json", include=set(RECIPE_FIELDS)))
        derive(meal, STANDARD_BOOK)
        fields = {name: getattr(meal, name) for name in RECIPE_FIELDS + DERIVED_FIELDS}
        copies[starter.key] = fields | {"starter_key": starter.key, "starter_digest": _digest(meal)}
    return copies


def copy_starters(household: Household) -> None:
    Meal.objects.bulk_create(Meal(household=household, **fields) for fields in _copies().values())
    household.data_version = data_version()
    household.save(update_fields=["data_version"])


def refresh_library(household: Household) -> None:
    """Derive every meal again, after updating the starter copies that nobody has edited."""
    derive_again(household, list(household.meals.values_list("pk", flat=True)), _renew)
    household.data_version = data_version()
    household.save(update_fields=["data_version"])


def _renew(meal: Meal) -> list[str]:
    copy = _copies().get(meal.starter_key) if meal.starter_key else None
    if not (copy and _digest(meal) == meal.starter_digest != copy["starter_digest"]):
        return []
    for name in (renewed := [*RECIPE_FIELDS, "starter_digest"]):
        setattr(meal, name, copy[name])
    meal.version += 1
    return [*renewed, "version"]
