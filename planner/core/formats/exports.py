"""Our own exports, written and read. Their texts come back exactly as they left, with no tidying."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from pydantic import ValidationError

from planner.core.errors import Refused
from planner.core.formats import cells
from planner.core.formats.found import FoundRecipe
from planner.core.i18n import gettext as _
from planner.core.text import is_storable

MARK = "weekplate"
"""The key or column that holds the version and whatever the format has no place for."""
VERSION = 1
MANIFEST = "weekplate.json"
MEALS = "meals.json"

_SCHEMA_ORG = {
    "name": "name",
    "meal_type": "recipeCategory",
    "servings": "recipeYield",
    "ingredients": "recipeIngredient",
    "url": "url",
    "description": "description",
    "cuisine": "recipeCuisine",
    "tags": "keywords",
}
_DURATIONS = {"active_minutes": "prepTime", "total_minutes": "totalTime"}
_TEXTS = ("name", "url", "description", "cuisine", "source")
_COLUMNS = {
    "name": "Name",
    "meal_type": "Type",
    "effort": "Effort",
    "given_red_meat": "Red meat",
    "url": "URL",
    "last_planned": "Last planned",
    "servings": "Servings",
    "ingredients": "Ingredients",
    "steps": "Steps",
    "active_minutes": "Hands-on minutes",
    "total_minutes": "Total minutes",
    "keeps": "Keeps",
    "favourite": "Favourite",
    "every_week": "Every week",
    "never_again": "Never again",
    "freezes": "Freezes",
    "kid_friendly": "Kid-friendly",
    "description": "Description",
    "notes": "Notes",
    "tags": "Tags",
    "cuisine": "Cuisine",
    "source": "Source",
    "rating": "Rating",
}


def check_version(version: Any) -> None:
    if version != VERSION:
        raise Refused(_("This was exported by a newer Weekplate. Update this one first."), "newer_version")


def as_json(recipes: Iterable[FoundRecipe]) -> Iterator[str]:
    """A list of schema.org recipes, one to a line."""
    yield "["
    for number, recipe in enumerate(recipes):
        yield ("," if number else "") + "\n" + json.dumps(_as_schema_org(recipe), ensure_ascii=False)
    yield "\n]\n"


def _as_schema_org(recipe: FoundRecipe) -> dict[str, Any]:
    fields = recipe.model_dump(mode="json", exclude_defaults=True)
    record = {"@context": "https://schema.org", "@type": "Recipe"}
    record |= {key: fields.pop(field) for field, key in _SCHEMA_ORG.items() if field in fields}
    record |= {key: f"PT{fields.pop(field)}M" for field, key in _DURATIONS.items() if field in fields}
    steps = [{"@type": "HowToStep", "text": text} for text in fields.pop("steps", ())]
    servings = {"recipeYield": _cell(recipe.servings)}
    return record | servings | {"recipeInstructions": steps, MARK: {"version": VERSION, **fields}}


def from_schema_org(record: dict[str, Any]) -> FoundRecipe:
    try:
        check_version(record[MARK]["version"])
        fields = {field: record[key] for field, key in _SCHEMA_ORG.items() if record.get(key)}
        fields |= {field: record[key].strip("PTM") for field, key in _DURATIONS.items() if key in record}
        fields["steps"] = [step["text"] for step in record.get("recipeInstructions", ())]
        return _validated({"extras": {}} | record[MARK] | fields)
    except (AttributeError, KeyError, TypeError):
        raise _damaged(MARK) from None


def as_csv(recipes: Iterable[FoundRecipe]) -> Iterator[str]:
    yield "\ufeff"  # Without it Excel misreads accents.
    for row in chain([[*_COLUMNS.values(), MARK.title()]], map(_as_row, recipes)):
        line = io.StringIO()
        # A spreadsheet that splits at semicolons must not find a formula in the middle of a cell.
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(cells.guarded, row))
        yield line.getvalue()


def _as_row(recipe: FoundRecipe) -> list[str]:
    extras = recipe.extras.model_dump(mode="json", exclude_defaults=True) if recipe.extras else {}
    return [
        *(_cell(getattr(recipe, field)) for field in _COLUMNS),
        json.dumps({"version": VERSION, **extras}),
    ]


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        text = "\n".join(value)
        return text if _list_of(text) == list(value) else json.dumps(value)
    return "" if value is None else str(value).removesuffix(".0" if isinstance(value, float) else "")


def _list_of(text: str) -> list[str]:
    return cells.list_in(text) or [line.strip() for line in text.splitlines() if line.strip()]


def from_row(text: dict[str, str], fields: dict[str, Any]) -> FoundRecipe:
    """`text` is each column's cell, and `fields` what was read from them as from any spreadsheet."""
    try:
        extras = json.loads(text[MARK])
        check_version(extras["version"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _damaged(MARK) from None
    lists = {field: _list_of(text[field]) for field in ("ingredients", "steps", "notes", "tags")}
    given = {field: text[field] for field in (*_TEXTS, *_DURATIONS) if text[field]}
    return _validated(fields | lists | given | {"extras": extras})


def _validated(fields: dict[str, Any]) -> FoundRecipe:
    try:
        recipe = FoundRecipe.model_validate(fields)
    except ValidationError as error:
        raise _damaged(".".join(map(str, error.errors()[0]["loc"]))) from None
    extras = recipe.extras.stored().values() if recipe.extras else ()
    texts = [getattr(recipe, field) for field in _TEXTS]
    texts += [*recipe.ingredients, *recipe.steps, *recipe.notes, *recipe.tags, *map(str, extras)]
    if not all(map(is_storable, texts)):
        raise Refused(_("It holds a character that cannot be stored."))
    return recipe


def _damaged(field: str) -> Refused:
    return Refused(_("Its field “%(field)s” cannot be read.") % {"field": field}, "unreadable")
