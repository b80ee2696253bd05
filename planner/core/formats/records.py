"""One recipe in JSON, as schema.org, Nextcloud Cookbook, Mealie, Paprika or Tandoor write it.

They differ mostly in what they call things, so one reader tries each one's names.
"""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from planner.core.errors import Refused
from planner.core.foods.amounts import as_fraction, read_number
from planner.core.foods.links import link_to
from planner.core.foods.mentions import foods_mentioned
from planner.core.formats import crouton, exports, strays, tidy
from planner.core.formats.found import FoundRecipe, Unreadable
from planner.core.formats.wording import key_of, meaning_of
from planner.core.formats.yields import yield_of
from planner.core.i18n import gettext as _

_INGREDIENTS = ("recipeingredient", "recipeingredients", "ingredients")
_STEPS = ("recipeinstructions", "directions", "instructions", "steps", "method")
_GROUPS = (*_INGREDIENTS, "itemlistelement", "items", "list", "lines")
_FOODS = ("food", "name", "ingredient", "item")
_EMBEDDED = ("referencedrecipe", "steprecipedata")
# The keys of a row that say nothing of what its food is.
_BOOKKEEPING = ("id", "type", "title", "quantity", "amount", "value", "unit", "unittext", "at", "position")
_STEP_TEXTS = ("text", "instruction", "description", "step")
_BASE64 = re.compile(r"data:image/[\w+]+;base64,|/9j/|iVBOR|UklGR|R0lGOD|[A-Za-z0-9+/]{200}")
_TEMPLATE = re.compile(r"\{\{ ?(?:ingredients\[(\d{1,3})\](?:\.(\w+))?|scale\(([\d.]{1,12})\)) ?\}\}")
_DEEPEST = 8
_MOST_EMBEDDED = 30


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
        record = Record(crouton.as_record(value)) if crouton.is_crouton(value) else record
        return _recipe(name, record).replace(linked=tuple(_embedded(value)))
    except Refused as refusal:
        return Unreadable(name or place, refusal.message)
    except RecursionError:
        return Unreadable(name or place, _("Its lists are nested too deeply."))


def _recipe(name: str, record: Record) -> FoundRecipe:
    effort = meaning_of(record.text("difficulty"), "sheets", "effort")
    links = map(record.get, ("orgurl", "sourceurl", "weblink", "link", "url", "source", "sourcename"))
    rating = record.first("rating") or Record(record.get("aggregaterating")).get("ratingvalue")
    return FoundRecipe(
        name=name,
        effort=int(effort) if effort else None,
        description=tidy.paragraphs_of(record.first("description", "text")),
        cuisine=", ".join(_labels(record.first("recipecuisine", "cuisine"))),
        rating=tidy.stars_of(rating),
        favourite=record.first("onfavorites", "favorite", "favourite", "isfavorite") in (True, 1),
        categories=_labels(record.first("recipecategory", "categories", "category", "course", "mealtype")),
        tags=_labels(record.first("tags", "keywords")),
        **yield_of(_yields(record)),
        **tidy.origin_of(*links, _name(record.get("author"))),
        **_photo(record),
        **tidy.times_of(
            _time(record, "preptime", "workingtime"),
            _time(record, "performtime", "cooktime", "waitingtime"),
            _time(record, "totaltime"),
        ),
    ).replace(**strays.recipe_texts(_ingredients(record), _steps(record.first(*_STEPS)), _notes(record)))


def _yields(record: Record) -> list[Any]:
    """Mealie and Tandoor keep a yield's number apart from its words."""
    servings = [record.first("recipeservings", "servings", "serves")]
    if (count := record.text("servings")) and (unit := record.text("servingstext")):
        servings.append(f"{count} {unit}")
    if count := record.text("recipeyieldquantity"):
        return [*servings, f"{count} {record.text('recipeyield')}"]
    return [*servings, record.first("recipeyield", "yield")]


def _time(record: Record, *keys: str) -> Any:
    seconds = record.text(*(f"{key}seconds" for key in keys))
    return record.first(*keys) or (read_number(seconds[:14]) or 0) / 60


def _photo(record: Record) -> dict[str, Any]:
    """Paprika, Crouton and Mela keep it in the recipe. Others say where it is."""
    inside = Record(next(iter(_listed(record.get("photos"))), None)).get("data")
    given = record.first("photodata") or inside or record.first("images", "image", "imageurl", "thumbnailurl")
    first = next(iter(_listed(given)), "")
    text = Record(first).first("url", "contenturl") if isinstance(first, dict) else first
    if not isinstance(text, str):
        return {}
    if _BASE64.match(text):
        with suppress(ValueError):
            return {"photo": b64decode(text.rpartition(",")[2])}
    # Mealie writes a key for its cache here, which leads nowhere.
    return {"photo_link": tidy.one_line(text[:2000]) if "." in text or len(text) >= 32 else ""}


def _notes(record: Record) -> list[str]:
    return list(_steps(record.first("notes", "note", "recipenotes")))


def _ingredients(record: Record) -> list[str]:
    """The first list that it has, and what any other adds: a step may have a list of its own."""
    steps = [Record(step) for step in _listed(record.first(*_STEPS))]
    lists = [list(_listing(record.get(key))) for key in _INGREDIENTS]
    lists.append([line for place in range(len(steps)) for line in _step_ingredients(steps, place)])
    lines, *others = [found for found in lists if any(found)] or [[]]
    for other in others:
        written, keys = set(lines), strays.food_keys(lines)
        named = ((line, strays.food_keys([line])) for line in other if line not in written)
        lines += [line for line, foods in named if not foods or foods - keys]
    return lines


def _listing(value: Any) -> Iterator[str]:
    lines = tidy.lines_of(value) if isinstance(value, str) else list(_lines(value or None))
    items = strays.split_ingredients(lines[0]) if len(lines) == 1 else []
    yield from items if sum(map(strays.starts_with_amount, items)) > 1 or len(items) > 2 else lines


def _step_ingredients(steps: list[Record], place: int) -> Iterator[str]:
    step = steps[place]
    yield from _listing(step.get("ingredients"))
    if _is_linked_step(step, alone=len(steps) == 1):
        name = _name(step.get("steprecipedata")) or step.text("name")
        yield link_to(name or _("Step %(number)s") % {"number": place + 1})


def _is_linked_step(step: Record, alone: bool) -> bool:
    """Tandoor's export leaves out the recipe that a step links to, so that only an empty step shows it."""
    if "steprecipe" in step or "steprecipedata" in step:
        return bool(step.first("steprecipe", "steprecipedata"))
    if "instruction" not in step or step.get("type") in ("TIME", "FILE"):
        return False
    is_empty = not (step.text("instruction") or step.get("ingredients"))
    return step.get("type") == "RECIPE" or (is_empty and bool(step.text("name") or not alone))


def _embedded(value: dict[str, Any]) -> Iterator[FoundRecipe]:
    """The linked recipes that came inside it, however deep. Those of a backup may form a ring."""
    found = [value]
    for outer in found:
        record = Record(outer)
        for row in (*_listed(record.first(*_INGREDIENTS)), *_listed(record.first(*_STEPS))):
            inner = Record(row).first(*_EMBEDDED)
            if is_recipe(inner) and len(found) <= _MOST_EMBEDDED and all(inner is not one for one in found):
                found.append(inner)
    recipes = (_recipe(_name(inner), Record(inner)) for inner in found[1:])
    return (recipe for recipe in recipes if recipe.ingredients)


def _listed(value: Any) -> list[Any]:
    """PHP writes a list that has lost an item as an object with numbers for keys."""
    if isinstance(value, dict) and value and all(key.isdecimal() and len(key) < 9 for key in value):
        return [value[key] for key in sorted(value, key=int)]
    return value if isinstance(value, list) else [] if value is None else [value]


def _labels(value: Any) -> tuple[str, ...]:
    labels = (label.strip() for item in _listed(value)[:50] for label in _name(item).split(",")[:50])
    return tuple(filter(None, labels))


def _name(value: Any, plural: bool = False) -> str:
    if isinstance(value, dict):
        return Record(value).text("pluralname" if plural else "name", "name", "title", "text", "label")
    if isinstance(value, list):
        return ", ".join(filter(None, map(_name, value)))
    return tidy.one_line(value)


def _steps(value: Any) -> Iterator[str]:
    for step in _listed(value):
        if isinstance(step, list):
            yield from _steps(step)
        elif not isinstance(step, dict):
            yield from tidy.lines_of(step)
        elif inner := (record := Record(step)).first("itemlistelement", "steps"):
            inside = list(_steps(inner))
            yield from (line for line in tidy.lines_of(record.get("text")) if line not in " ".join(inside))
            yield from inside
        else:
            title = record.text("title", "name" if "instruction" in record else "summary")
            if title and not _is_linked_step(record, alone=False):
                yield f"## {title}"
            if record.keys().isdisjoint((*_STEP_TEXTS, "name", "title", "@type", "ingredients")) and record:
                raise Refused(_("Its steps are in a form that Weekplate does not read."))
            text = tidy.plain(record.first(*_STEP_TEXTS) or _named_step(record))
            yield from tidy.lines_of(_filled(text, record) if "instruction" in record else text)


def _filled(text: str, step: Record) -> str:
    """Tandoor's two kinds of placeholder are replaced. No template is ever run."""
    rows = [Record(row) for row in _listed(step.get("ingredients"))]

    def words_for(found: re.Match[str]) -> str:
        if found[3] or int(found[1]) >= len(rows):
            return found[3] or ""
        row = rows[int(found[1])]
        food = _name(row.get("food"))
        parts = {"amount": _written(_amount(row)), "unit": _name(row.get("unit")), "note": row.text("note")}
        return parts.get(found[2], food) if found[2] else _line(Record(row | {"note": ""}), food)

    return _TEMPLATE.sub(words_for, text)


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
    if inner := item.first(*_GROUPS):
        yield from [tidy.heading(title)] if (title := item.text("title", "name", "heading")) else []
        yield from _listing(inner)
        return
    line, title = _line(item, _food(item)), item.text("title")
    if title and "note" not in item and not item.first(*_FOODS, "text"):
        yield _line(item, title)  # Only Mealie, which always has a note, means a heading by it.
        return
    yield from [tidy.heading(title)] if title else []
    yield from [line] if line and not _has_only_amount(item) else _unknown_shape(item, line)


def _amount(item: Record) -> float:
    return 0 if item.get("noamount") else read_number(item.text("quantity", "amount", "value")[:14]) or 0


def _food(item: Record) -> str:
    if linked := item.get("referencedrecipe") or Record(item.get("food")).get("recipe"):
        return link_to(_name(linked) or "?")
    if item.get("referencedrecipeid"):
        return link_to("?")
    return _name(item.first(*_FOODS), plural=_amount(item) > 1)


def _has_only_amount(item: Record) -> bool:
    return not (_food(item) or item.text("note", "originaltext", "display", "text"))


def _line(item: Record, food: str) -> str:
    amount, note, original = _amount(item), item.text("note"), item.text("originaltext", "display", "text")
    unit = _name(item.first("unit", "unittext"), plural=amount > 1)
    if not food and original and note in original:
        return original
    if food or (unit and amount):
        as_text = item.text("amount", "quantity") if not item.get("noamount") else ""
        high = read_number(item.text("amounthigh")[:14]) or 0
        number = _written(amount) + (f"-{_written(high)}" if high > amount else "")
        measure = f"{number} {unit}" if amount else as_text * (read_number(as_text[:14]) != 0)
        return " ".join(f"{measure} {food}{', ' if food and note else ''}{note}".split())
    if note and amount not in (0, 1) and not note[0].isnumeric():  # Mealie's 1 is a dummy.
        return f"{_written(amount)} {note}"
    return note


def _unknown_shape(item: Record, measure: str) -> list[str]:
    """Whatever words it has: {"raw": "1 egg"}, {"Sauce": ["1 lime"]}, {"tahini": "3 tbsp"}."""
    lines = []
    for key, value in item.items():
        if isinstance(value, list | dict) and value and not key.endswith(_BOOKKEEPING):
            lines += [tidy.heading(key.capitalize()), *_lines(value)]
        elif (text := tidy.one_line(value)) and foods_mentioned(key[:200]):
            lines.append(f"{measure} {text} {key}".strip())
        elif any(map(str.isalpha, text)) and not key.endswith(_BOOKKEEPING):
            lines.append(f"{measure} {text}".strip())
    if not lines and (measure or item.get("foodid")):
        unnamed = _("unnamed ingredient")
        return [f"{measure} {unnamed}".strip()]
    return lines


def _written(amount: float) -> str:
    fraction = as_fraction(amount)
    exact = amount < 10 and abs((read_number(fraction) or 0) - amount) < 0.005
    return fraction if exact else f"{round(amount, 3):.10g}"
