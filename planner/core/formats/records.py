"""One recipe in JSON, as schema.org, Nextcloud Cookbook, Mealie, Paprika or Tandoor write it.

They differ mostly in what they call things, so one reader tries each one's names.
"""

from collections.abc import Iterator
from typing import Any

from planner.core.errors import Refused
from planner.core.foods.amounts import as_fraction, read_number
from planner.core.formats import exports, tidy
from planner.core.formats.found import FoundRecipe, Unreadable
from planner.core.formats.wording import key_of, meaning_of
from planner.core.i18n import gettext as _

_INGREDIENTS = ("recipeingredient", "recipeingredients", "ingredients")
_STEPS = ("recipeinstructions", "directions", "instructions", "steps", "method")
_DEEPEST = 8


class Record(dict[str, Any]):
    """An object in which `orgURL` and `org_url` are one key."""

    def __init__(self, value: Any) -> None:
        members = value.items() if isinstance(value, dict) else ()
        super().__init__((key.rpartition(":")[2].replace("_", "").lower(), item) for key, item in members)

    def first(self, *keys: str) -> Any:
        return next((self[key] for key in keys if self.get(key)), None)

    def text(self, *keys: str) -> str:
        return tidy.one_line(self.first(*keys))


def is_recipe(value: Any) -> bool:
    record = Record(value)
    if types := record.get("@type"):
        named = any(key_of(str(name)).endswith("recip") for name in _listed(types))
        return named or "recipeingredient" in record
    return not record.keys().isdisjoint((*_INGREDIENTS, *_STEPS))


def recipes_within(value: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    """However they are wrapped: in a list, a graph, a page or an API's answer."""
    if is_recipe(value):
        yield value
    elif isinstance(value, dict | list) and depth < _DEEPEST:
        for inner in value.values() if isinstance(value, dict) else value:
            if isinstance(inner, dict | list):
                yield from recipes_within(inner, depth + 1)


def read_record(value: dict[str, Any], place: str) -> FoundRecipe | Unreadable:
    """`place` names a recipe that has no name of its own."""
    record = Record(value)
    name = record.text("name", "title", "headline")
    try:
        if exports.MARK in value:
            return exports.from_schema_org(value)
        if not name:
            raise Refused(_("It has no name."))
        return _recipe(name, record)
    except Refused as refusal:
        return Unreadable(name or place, refusal.message)
    except RecursionError:
        return Unreadable(name or place, _("Its lists are nested too deeply."))


def _recipe(name: str, record: Record) -> FoundRecipe:
    steps = record.first(*_STEPS)
    lines = record.first(*_INGREDIENTS) or [Record(step).get("ingredients") for step in _listed(steps)]
    effort = meaning_of(record.text("difficulty"), "sheets", "effort")
    return FoundRecipe(
        name=name,
        effort=int(effort) if effort else None,
        servings=tidy.servings_of(
            [
                record.get(key)
                for key in ("recipeservings", "servings", "recipeyieldquantity", "recipeyield", "yield")
            ]
        ),
        ingredients=tidy.ingredient_lines(tidy.lines_of(lines) if isinstance(lines, str) else _lines(lines)),
        steps=tidy.step_lines(_steps(steps)),
        notes=tidy.step_lines(_steps(record.get("notes"))),
        url=next(filter(None, (tidy.link_of(record.get(key)) for key in ("orgurl", "sourceurl", "url"))), ""),
        favourite=record.get("onfavorites") in (True, 1),
        categories=_labels(record.first("recipecategory", "categories", "category", "course", "mealtype")),
        tags=_labels(record.first("tags", "keywords")),
        **tidy.times_of(
            record.first("preptime", "workingtime"),
            record.first("performtime", "cooktime", "waitingtime"),
            record.get("totaltime"),
        ),
    )


def _listed(value: Any) -> list[Any]:
    """PHP writes a list that has lost an item as an object with numbers for keys."""
    if isinstance(value, dict) and value and all(key.isdecimal() and len(key) < 9 for key in value):
        return [value[key] for key in sorted(value, key=int)]
    return value if isinstance(value, list) else [] if value is None else [value]


def _labels(value: Any) -> tuple[str, ...]:
    return tuple(label.strip() for item in _listed(value)[:50] for label in _name(item).split(",")[:50])


def _name(value: Any, plural: bool = False) -> str:
    if isinstance(value, dict):
        return Record(value).text("pluralname" if plural else "name", "name")
    return tidy.one_line(value)


def _steps(value: Any) -> Iterator[str]:
    for step in _listed(value):
        if isinstance(step, list):
            yield from _steps(step)
        elif not isinstance(step, dict):
            yield from tidy.lines_of(step)
        elif inner := (record := Record(step)).first("itemlistelement", "steps"):
            yield from _steps(inner)
        else:
            if title := record.text("title", "name" if "instruction" in record else "summary"):
                yield f"## {title}"
            yield from tidy.lines_of(
                record.first("text", "instruction", "description") or _named_step(record)
            )


def _named_step(record: Record) -> Any:
    """Some sites put a step's words in its name. For Tandoor that is a heading."""
    return None if "instruction" in record else record.get("name")


def _lines(value: Any) -> Iterator[str]:
    for item in _listed(value):
        if isinstance(item, list):
            yield from _lines(item)
        elif isinstance(item, dict):
            yield from _parsed_lines(Record(item))
        elif isinstance(item, str | None):
            yield tidy.one_line(item)
        else:
            raise Refused(_("Its ingredients are not written as text."))


def _parsed_lines(item: Record) -> Iterator[str]:
    note = item.text("note")
    if item.get("isheader"):
        title = note or _name(item.get("food"))
        yield from [tidy.heading(title)] if title else []
        return
    if inner := item.first("ingredients", "itemlistelement"):
        yield from [tidy.heading(title)] if (title := item.text("title", "name")) else []
        yield from _lines(inner)
        return
    if title := item.text("title"):
        yield tidy.heading(title)
    amount = 0 if item.get("noamount") else read_number(item.text("quantity", "amount", "value")[:14]) or 0
    food = _name(item.first("food", "referencedrecipe", "name", "ingredient", "item"), plural=amount > 1)
    unit = _name(item.first("unit", "unittext"), plural=amount > 1)
    if food or (unit and amount):
        measure = f"{_written(amount)} {unit}" if amount else item.text("amount") * (not item.get("noamount"))
        yield " ".join(f"{measure} {food}{', ' if food and note else ''}{note}".split())
    elif note and amount not in (0, 1) and not note[0].isnumeric():  # Mealie's 1 is a dummy.
        yield f"{_written(amount)} {note}"
    else:
        yield note or item.text("originaltext", "display", "text")


def _written(amount: float) -> str:
    fraction = as_fraction(amount)
    exact = amount < 10 and abs((read_number(fraction) or 0) - amount) < 0.005
    return fraction if exact else f"{round(amount, 3):.10g}"
