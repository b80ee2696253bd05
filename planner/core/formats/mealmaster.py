"""Meal-Master's text export, whose ingredients stand in fixed columns."""

import re
from collections.abc import Iterable, Iterator

from planner.core.foods.plurals import inflected
from planner.core.formats import markdown, strays, tidy
from planner.core.formats.facts import recipe_from
from planner.core.formats.found import FoundRecipe, Unreadable
from planner.core.i18n import gettext as _

START = re.compile(r"^[ \t]*(?:MMMMM|-----).{0,80}meal-?master", re.IGNORECASE | re.MULTILINE)
_END = re.compile(r"\s*(?:MMMMM|-----)\s*")
_HEADING = re.compile(r"\s*(?:MMMMM|-----)-*([^-].*)")
_FACT = re.compile(r"\s*(Title|Categories|Yield|Servings):(.*)", re.IGNORECASE)
_UNITS = {
    "": "", "x": "", "ea": "", "sm": "small", "md": "medium", "lg": "large", "cn": "can", "pk": "package",
    "pn": "pinch", "dr": "drop", "ds": "dash", "ct": "carton", "bn": "bunch", "sl": "slice", "t": "tsp",
    "ts": "tsp", "T": "tbsp", "tb": "tbsp", "fl": "fl oz", "c": "cup", "pt": "pint", "qt": "quart",
    "ga": "gallon", "oz": "oz", "lb": "lb", "ml": "ml", "cb": "ml", "cl": "cl", "dl": "dl", "l": "l",
    "mg": "mg", "cg": "cg", "dg": "dg", "g": "g", "kg": "kg",
}  # fmt: skip
_COUNTED = ("can", "package", "pinch", "drop", "dash", "carton", "bunch", "slice", "cup", "pint", "quart")
_INGREDIENT = re.compile(r"([\d ./-]{7}) ([A-Za-z ]{2}) {1,3}(\S.*)")
_SECOND_COLUMN = 41


def read_mealmaster(text: Iterable[str]) -> Iterator[FoundRecipe | Unreadable]:
    recipe: list[str] | None = None
    for line in text:
        starts = START.match(line)
        if recipe is not None and (starts or _END.fullmatch(line)):
            yield _recipe(recipe)
            recipe = None
        if starts:
            recipe = []
        elif recipe is not None:
            recipe.append(line.expandtabs().rstrip())
    if recipe:
        yield _recipe(recipe)


def _recipe(written: list[str]) -> FoundRecipe | Unreadable:
    fields: dict[str, str] = {}
    columns: tuple[list[str], list[str]] = [], []
    lines: list[str] = []
    paragraphs, in_list = [""], True
    for line in written:
        if not (lines or columns[0]) and (fact := _FACT.fullmatch(line)):
            fields[fact[1]] = tidy.one_line(fact[2])
        elif heading := _HEADING.fullmatch(line):
            lines += [*_joined(columns), f"# {heading[1].strip('- ').capitalize()}"]
            in_list = True
        elif in_list and (cells := _cells(line)):
            for column, cell in zip(columns, cells, strict=False):
                column.append(cell)
        elif line.strip():
            in_list = False
            is_own_line = strays.is_numbered(line.strip()) or _cells(line)
            paragraphs[-1:] = [paragraphs[-1], line] if is_own_line else [f"{paragraphs[-1]} {line}"]
        else:
            paragraphs.append("")
    lines += _joined(columns)
    while lines and lines[-1].startswith("# "):  # A heading of the steps
        lines.pop()
    facts = markdown.facts_among(fields)
    if "name" not in facts:
        return Unreadable("Meal-Master", _("It has no name."))
    if facts["name"].isupper():
        facts["name"] = facts["name"].capitalize()
    steps = tidy.lines_of("\n".join(paragraphs))
    if steps and (credit := strays.credit_in(steps[-1])) and not strays.food_keys([credit]):
        facts["source"], steps = credit, steps[:-1]
    return recipe_from(facts, strays.recipe_texts(lines, steps, ()))


def _cells(line: str) -> list[str]:
    """The one or two ingredients of a line."""
    left, right = line[:_SECOND_COLUMN], line[_SECOND_COLUMN:]
    second = _ingredient(right) if left.endswith(" ") else ""
    first = _ingredient(left if second else line)
    return list(filter(None, [first, second])) if first or not left.strip() else []


def _ingredient(text: str) -> str:
    if not (found := _INGREDIENT.fullmatch(text)):
        return ""
    unit = _UNITS.get(found[2].strip(), _UNITS.get(found[2].strip().lower()))
    if unit in _COUNTED and found[1].strip() not in ("", "1") and "/" not in found[1].split()[0]:
        unit = inflected(unit, True, "en")
    return "" if unit is None else tidy.one_line(f"{found[1]} {unit} {found[3].replace(';', ',')}")


def _joined(columns: tuple[list[str], list[str]]) -> list[str]:
    """Empty the columns, the left one first. A line that starts with a dash continues the one above."""
    lines: list[str] = []
    for column in columns:
        for cell in column:
            if cell.startswith("-") and lines:
                lines[-1] += f" {cell.lstrip('- ')}"
            else:
                lines.append(cell)
        column.clear()
    return lines
