"""A JSON file: one recipe, a list or graph of them, or the tables of a Mealie backup."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any

from planner.core import limits
from planner.core.errors import TooLarge
from planner.core.formats.found import FoundRecipe, Unreadable
from planner.core.formats.json_events import LARGEST_VALUE, JsonEvents
from planner.core.formats.records import Record, is_recipe, read_record, recipes_within
from planner.core.i18n import figure
from planner.core.i18n import gettext as _

_COLLECTIONS = frozenset({"@graph", "recipes", "items", "results", "data", "itemListElement"})
# A backup also holds accounts. Only these columns of these tables are kept.
_BACKUP_COLUMNS = {
    "recipes": (
        "id", "name", "org_url", "recipe_servings", "recipe_yield_quantity", "recipe_yield", "prep_time",
        "perform_time", "cook_time", "total_time", "prep_time_seconds", "perform_time_seconds",
        "total_time_seconds", "description", "rating", "image",
    ),
    "recipes_ingredients": (
        "recipe_id", "position", "title", "quantity", "unit_id", "food_id", "note", "original_text",
        "referenced_recipe_id",
    ),
    "recipe_instructions": ("recipe_id", "position", "title", "text"),
    "ingredient_foods": ("id", "name", "plural_name"),
    "ingredient_units": ("id", "name", "plural_name"),
    "notes": ("recipe_id", "title", "text"),
    "tags": ("id", "name"),
    "categories": ("id", "name"),
    "recipes_to_tags": ("recipe_id", "tag_id"),
    "recipes_to_categories": ("recipe_id", "category_id"),
    "users_to_recipes": ("recipe_id", "rating", "is_favorite"),
    "users_to_favorites": ("recipe_id",),
}  # fmt: skip
_ALSO_KEYS_OF_A_RECIPE = ("recipe_instructions", "notes", "tags", "categories")
_MOST_ROWS = limits.UPLOAD_RECIPES * 50
_LONGEST_LIST = 5 * limits.RECIPE_LINES
Row = dict[str, Any]


def read_json(text: IO[str], place: str) -> Iterator[FoundRecipe | Unreadable]:
    for number, record in enumerate(_records(JsonEvents(text)), 1):
        nameless = place or _("Recipe %(number)s") % {"number": number}
        if is_recipe(record):
            yield read_record(record, nameless)
        else:
            yield Unreadable(Record(record).text("name") or nameless, _("It has no ingredients or steps."))


def _records(events: JsonEvents) -> Iterator[Row]:
    for kind, _content in events:  # Several documents may follow each other, one to a line.
        if kind == "start_array":
            yield from _among(events.items())
        elif kind == "start_map":
            yield from _of_object(events)


def _among(items: Iterable[Any]) -> Iterator[Row]:
    """The recipes of a list. In a list of recipes, an entry of another shape is a recipe gone wrong."""
    strays: list[Row] = []
    any_found = False
    for item in items:
        found = list(recipes_within(item))
        if not found and not (isinstance(item, dict) and "@type" in item) and len(strays) < _LONGEST_LIST:
            strays.append({"name": item.get("name")} if isinstance(item, dict) else {})
        any_found = any_found or bool(found)
        yield from found
    if any_found:
        yield from strays


def _of_object(events: JsonEvents) -> Iterator[Row]:
    members: Row = {}
    tables: dict[str, list[Row]] = defaultdict(list)
    started = events.characters_read
    for key, first in events.members():
        if first[0] != "start_array":
            members[key] = events.value(first)
        elif key in _BACKUP_COLUMNS:
            yield from _keep_rows(key, events.items(), tables[key])
            members[key] = tables[key]
        elif key in _COLLECTIONS:
            yield from _among(events.items())
        else:
            filled = enumerate(filter(None, events.items()))
            members[key] = [item for place, item in filled if place < _LONGEST_LIST]
        if events.characters_read - started > LARGEST_VALUE:
            members.clear()  # No single recipe is this long.
    if "recipes" in tables and "recipes_ingredients" in tables:
        yield from _joined(tables)
    else:
        yield from recipes_within(members)


def _keep_rows(table: str, items: Iterable[Any], rows: list[Row]) -> Iterator[Row]:
    """Keep a backup's rows. Other files use the same keys, for whole recipes and for their steps."""
    for item in items:
        if table == "recipes" and is_recipe(item):
            yield item
        elif table in _ALSO_KEYS_OF_A_RECIPE and not (isinstance(item, dict) and "recipe_id" in item):
            rows.append(item)
        elif isinstance(item, dict):
            rows.append({name: item[name] for name in _BACKUP_COLUMNS[table] if item.get(name)})
        if len(rows) > _MOST_ROWS:
            raise too_many_recipes()


def too_many_recipes() -> TooLarge:
    return TooLarge(
        _("A file can hold %(limit)s recipes. Split it into smaller ones.")
        % {"limit": figure(limits.UPLOAD_RECIPES)}
    )


def _joined(tables: dict[str, list[Row]]) -> Iterator[Row]:
    foods, units, recipes = (
        _by_id(tables[name]) for name in ("ingredient_foods", "ingredient_units", "recipes")
    )
    _add_labels(tables, recipes)
    lines, steps = _by_recipe(tables["recipes_ingredients"]), _by_recipe(tables["recipe_instructions"])
    for key, recipe in recipes.items():
        recipe["recipe_instructions"] = steps[key]
        recipe["recipe_ingredient"] = [
            line
            | {
                "food": foods.get(str(line.get("food_id"))),
                "unit": units.get(str(line.get("unit_id"))),
                "referenced_recipe": recipes.get(str(line.get("referenced_recipe_id"))),
            }
            for line in lines[key]
        ]
    yield from recipes.values()


def _add_labels(tables: dict[str, list[Row]], recipes: dict[str, Row]) -> None:
    """Notes, tags and categories, and what any of the accounts thought of each recipe."""
    for table, column in ("tags", "tag_id"), ("categories", "category_id"):
        labels, links = _by_id(tables[table]), _by_recipe(tables[f"recipes_to_{table}"])
        for key, recipe in recipes.items():
            recipe[table] = [labels.get(str(link.get(column))) for link in links[key]]
    notes, opinions, loved = (
        _by_recipe(tables[name]) for name in ("notes", "users_to_recipes", "users_to_favorites")
    )
    for key, recipe in recipes.items():
        recipe["notes"] = notes[key]
        recipe["favorite"] = bool(loved[key]) or any(row.get("is_favorite") for row in opinions[key])
        recipe.setdefault("rating", [row["rating"] for row in opinions[key] if "rating" in row])
        recipe["image"] = key if recipe.get("image") else ""  # It names the folder of the photo.


def _by_id(rows: list[Row]) -> dict[str, Row]:
    return {str(row.get("id")): row for row in rows if isinstance(row, dict)}


def _by_recipe(rows: list[Row]) -> dict[str, list[Row]]:
    grouped = defaultdict(list)
    for row in sorted((row for row in rows if isinstance(row, dict)), key=_position):
        grouped[str(row.get("recipe_id"))].append(row)
    return grouped


def _position(row: Row) -> int:
    position = row.get("position")
    return position if isinstance(position, int) else 0
