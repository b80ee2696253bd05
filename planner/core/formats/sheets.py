"""A table with a meal in each row: a person's own list, Plan to Eat's export, or ours."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any

from rapidfuzz import fuzz, process

from planner.core.errors import Refused
from planner.core.formats import cells, exports, strays, tidy
from planner.core.formats.found import FoundRecipe, Unreadable
from planner.core.formats.inference import is_dish_name
from planner.core.formats.unused import Unused
from planner.core.formats.wording import key_of, meaning_of, spellings
from planner.core.formats.yields import yield_of
from planner.core.i18n import gettext as _
from planner.core.text import words

ROWS_ABOVE_HEADER = 30
MOST_COLUMNS = 200
_LONGEST_NAME = 12
_NEARLY, _MISSPELT = 88, 100
_REPEATABLE = ("ingredients", "steps")
_INGREDIENT_WORD = re.compile("ingrediente?s?")
_UNNAMED_TAB = re.compile(r"(?:sheet|hoja|tabelle|feuil|table)\s?\d*", re.IGNORECASE)
_COUNTS = frozenset({"number", "no", "count", "cost", "price", "id", "numero", "coste", "precio"})
# Plan to Eat files a recipe under one food, which its ingredients list again.
_CATEGORIES = ("mainingredient", "ingredientprincipal")
_FLAGS = ("kid_friendly", "favourite", "every_week", "never_again")
Row = Sequence[str]
Columns = dict[str, list[int]]


@cache
def _headers() -> dict[str, list[tuple[int, str]]]:
    """By a header's letters: its rank and field, for each field that it could be."""
    headers: dict[str, list[tuple[int, str]]] = {}
    for field, keys in spellings("sheets", "column").items():
        for rank, key in enumerate(keys):
            headers.setdefault(key.replace(" ", ""), []).append((rank, field))
    return headers


def _fields_named(cell: str) -> list[tuple[int, str]]:
    """Also of "hasRedMeat", "Effort (1-10)", "Ingredient 2" and "Ingrediants"."""
    bare = re.split(r"[(\[]|y/n|yes/no", cell[:80], flags=re.IGNORECASE)[0]
    letters = re.sub(r"[\d ]", "", key_of(re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", bare)))
    if letters in _headers():
        return _headers()[letters]
    if letters in _CATEGORIES:
        return []
    said = words(bare)
    if len(said) <= 4 and not _COUNTS.intersection(said) and any(map(_INGREDIENT_WORD.fullmatch, said)):
        return [(_MISSPELT, "ingredients")]  # "Sauce ingredients"
    near = process.extractOne(letters, list(_headers()), scorer=fuzz.ratio, score_cutoff=_NEARLY)
    return [(_MISSPELT + rank, field) for rank, field in _headers()[near[0]]] if near else []


def columns_of(row: Row) -> Columns:
    """The fields that a row names, if it is a header. "Meal" is the type if "Dish" is the name."""
    claims = sorted(
        (rank >= _MISSPELT, field != "name", rank, place, field)
        for place, cell in enumerate(row[:MOST_COLUMNS])
        if cell
        for rank, field in _fields_named(cell)
    )
    columns: Columns = {}
    taken = set()
    for *_order, place, field in claims:
        if place not in taken and (field not in columns or field in _REPEATABLE):
            columns.setdefault(field, []).append(place)
            taken.add(place)
    return columns if "name" in columns else {}


def find_header(rows: Iterable[Row]) -> tuple[int, Columns]:
    """The number of the row that names most fields, and its columns. A title may stand above it."""
    best: tuple[int, Columns] = (0, {})
    filled = ((number, row) for number, row in enumerate(islice(rows, 1000), 1) if any(map(str.strip, row)))
    for number, row in islice(filled, ROWS_ABOVE_HEADER):
        if len(columns := columns_of(row)) > len(best[1]):
            best = number, columns
    return best


class Sheet:
    """`rows` is read several times. `title` is the name of a workbook's tab, such as "Breakfasts"."""

    def __init__(self, rows: Iterable[Row], title: str = "") -> None:
        self._rows, self._title = rows, "" if _UNNAMED_TAB.fullmatch(title) else title
        self._header_number, self.columns = find_header(rows)
        self._others: dict[int, str] = {}
        """The titles of the columns that name no field, by place."""

    def read(self, meanings: Mapping[str, str], unused: Unused) -> Iterator[FoundRecipe | Unreadable]:
        """`meanings` are the fields that a person has chosen for columns, by title."""
        header = next(islice(self._rows, self._header_number - 1, None))
        self._sort_others(header, meanings)
        order = None
        if "last_planned" in self.columns:
            order = cells.date_order(self._cell(row, "last_planned") for row in self._rows)
        numbered = islice(enumerate(self._rows, 1), self._header_number, None)
        filled = (
            (n, row)
            for n, row in numbered
            if any(map(str.strip, row)) and not self._is_furniture(row, header)
        )
        for number, row in self._joined(filled):
            name = tidy.one_line(self._cell(row, "name"))
            try:
                self._check_shape(row, len(header))
                yield self._recipe(row, order, unused)
            except Refused as refusal:
                yield Unreadable(
                    name or _("Row %(number)s") % {"number": number},
                    _("Row %(number)s: %(cause)s") % {"number": number, "cause": refusal.message},
                )

    def _sort_others(self, header: Row, meanings: Mapping[str, str]) -> None:
        known = set(chain.from_iterable(self.columns.values()))
        for at, cell in enumerate(header[:MOST_COLUMNS]):
            title = tidy.one_line(cell)[:100]
            if at not in known and (field := meanings.get(_label(title, at))):
                earlier = self.columns.get(field, []) if field in (*_REPEATABLE, "notes", "tags") else []
                self.columns[field] = [*earlier, at]
            elif at not in known:
                self._others[at] = title

    def _joined(self, numbered: Iterable[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
        """Some lists give each ingredient a row, under a name that is written once or on every row."""
        places = [at for field in _REPEATABLE for at in self.columns.get(field, ())]
        places += self._others
        for number, group in groupby(self._with_first_rows(numbered), key=itemgetter(0)):
            rows = [each for _number, each in group]
            row = rows[0]
            if len(rows) > 1:
                row = [*max(rows, key=len)]
                row[: len(rows[0])] = rows[0]
                for at in (at for at in places if at < len(row)):
                    texts = [each[at] for each in rows if at < len(each)]
                    is_list = at in self.columns.get("ingredients", ())
                    row[at] = "\n".join(texts if is_list else dict.fromkeys(texts))
            yield number, row

    def _with_first_rows(self, numbered: Iterable[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
        """Each row, with the number of the row on which its meal starts."""
        first: tuple[int, Row] = (0, ())
        for number, row in numbered:
            if not self._continues(first[1], row):
                first = number, row
            yield first[0], row

    def _continues(self, first: Row, row: Row) -> bool:
        if not self._cell(first, "name") or "weekplate" in self.columns:
            return False
        if any(
            self._cell(row, f) not in ("", self._cell(first, f)) for f in self.columns if f not in _REPEATABLE
        ):
            return False
        lists = [_ingredients(self._cell(each, "ingredients")) for each in (first, row)]
        if self._cell(row, "name"):
            return len(lists[0]) == len(lists[1]) == 1
        return bool(lists[1] or self._cell(row, "steps"))

    def _cells(self, row: Row, field: str) -> list[str]:
        texts = (cells.unguarded(row[at].strip()) for at in self.columns.get(field, ()) if at < len(row))
        return list(filter(None, texts))

    def _cell(self, row: Row, field: str) -> str:
        return "\n".join(self._cells(row, field))

    def _is_furniture(self, row: Row, header: Row) -> bool:
        """The header again, a row of totals, a ruled line or a comment."""
        name = self._cell(row, "name")
        if self._cell(row, "weekplate").startswith("{"):
            return False
        if name.casefold() == self._cell(header, "name").casefold() and columns_of(row) == columns_of(header):
            return True
        is_total = meaning_of(name, "sheets", "footer") and not self._cell(row, "ingredients")
        return bool(is_total) or row[0].startswith("# ") or not any(map(str.isalnum, chain(*row)))

    def _check_shape(self, row: Row, width: int) -> None:
        if any(map(str.strip, row[width:])):
            raise Refused(
                _("It has more cells than the header. Put quotes around a cell with a separator in it.")
            )
        if not tidy.one_line(self._cell(row, "name")):
            raise Refused(_("It has no name."))

    def _recipe(self, row: Row, order: cells.DateOrder | None, unused: Unused) -> FoundRecipe:
        text = {field: self._cell(row, field) for field in spellings("sheets", "column")}
        text |= {field: tidy.one_line(text[field]) for field in ("effort", "servings", "last_planned")}
        fields: dict[str, Any] = {
            "meal_type": meaning_of(text["meal_type"], "dishes", "course"),
            "effort": cells.effort_in(text["effort"]),
            **_yield(text["servings"]),
            "given_red_meat": cells.answer_in(text["given_red_meat"]),
            "keeps": cells.answer_in(text["keeps"]),
            "freezes": cells.answer_in(text["freezes"]),
            "rating": tidy.stars_of(text["rating"]),
            "last_planned": cells.date_in(text["last_planned"], order),
            **{flag: bool(cells.answer_in(text[flag])) for flag in _FLAGS},
        }
        if text["weekplate"]:
            for at, cell in self._other_cells(row).items():
                unused.add_column(_label(self._others[at], at), tidy.one_line(cell))
            return exports.from_row(text, fields)
        lines = [line for cell in self._cells(row, "ingredients") for line in _ingredients(cell)]
        others = self._other_cells(row)
        ticked = self._take_ticks(others)
        if len(ticked) == 1 and not fields["meal_type"]:
            fields["meal_type"] = meaning_of(ticked[0], "dishes", "course")
        notes = _items(text["notes"]) + self._take_foods(others, lines)
        if (
            text["rating"]
            and not fields["rating"]
            and text["rating"].strip("0. ")
            and not cells.is_blank(text["rating"])
        ):
            notes.append(_("Rating: %(text)s") % {"text": tidy.one_line(text["rating"])})
        for at, cell in others.items():
            unused.add_column(_label(self._others[at], at), tidy.one_line(cell))
        return FoundRecipe(
            name=tidy.one_line(text["name"]),
            description=tidy.paragraphs_of(text["description"]),
            photo_link=tidy.one_line(text["photo"])[:2000],
            cuisine=tidy.one_line(text["cuisine"]),
            **tidy.origin_of(text["url"], text["source"]),
            categories=(*re.split("[,;/]", text["meal_type"][:200]), *ticked, self._title),
            tags=tuple(re.split("[,;\n]", tidy.plain(text["tags"][:5000]))),
            **fields,
            **tidy.times_of(text["active_minutes"], text["cook_minutes"], text["total_minutes"]),
        ).replace(**strays.recipe_texts(lines, _items(text["steps"]), notes))

    def _other_cells(self, row: Row) -> dict[int, str]:
        texts = {at: cells.unguarded(row[at].strip()) for at in self._others if at < len(row)}
        return {at: text for at, text in texts.items() if not cells.is_blank(text)}

    def _take_ticks(self, others: dict[int, str]) -> list[str]:
        """The titles of the ticked ones among columns such as Breakfast, Lunch and Dinner."""
        ticked = []
        for at in [at for at in others if meaning_of(self._others[at], "dishes", "course")]:
            with suppress(Refused):
                ticked += [self._others[at]] if cells.answer_in(others[at]) else []
                del others[at]
        return ticked

    def _take_foods(self, others: dict[int, str], lines: list[str]) -> list[str]:
        """Any other column may name more foods: with amounts they join `lines`, and without are notes."""
        notes = []
        for at, cell in list(others.items()):
            if (
                not (named := strays.food_keys([cell]))
                or tidy.link_of(cell)
                or named <= strays.food_keys(lines)
            ):
                continue
            items, title = _ingredients(cell), self._others[at]
            if any(strays.starts_with_amount(item) and strays.is_measured(item) for item in items):
                lines += [tidy.heading(title)] * bool(title and lines) + items
                del others[at]
            else:  # It stays unused, since a person may say that these are the ingredients.
                notes.append(f"{title}: {tidy.one_line(cell)}".lstrip(": "))
        return notes


def read_names(texts: Iterable[str]) -> list[FoundRecipe]:
    """A list of dishes with no header and nothing else. Empty if the texts do not look like one."""
    names = [name for text in texts if (name := tidy.unmarked(tidy.one_line(text)).strip('",; '))]
    names = [name for name in names if not name.startswith(("```", "# ", "sep="))]
    sample = names[:200]
    if any(len(name.split()) > _LONGEST_NAME or name.endswith(".") for name in sample):
        return []
    dishes = sum(is_dish_name(name) or bool(strays.food_keys([name])) for name in sample)
    has_columns = 2 * sum(bool(re.search(r"[;\t|]|,\S", name)) for name in sample) >= len(sample)
    return [FoundRecipe(name=name) for name in names] if 2 * dishes >= len(sample) and not has_columns else []


def _label(title: str, at: int) -> str:
    return title or f"#{at + 1}"


def _yield(text: str) -> dict[str, Any]:
    if re.fullmatch(r"\d{1,3}[.,]\d+", text) and (decimal := float(text.replace(",", "."))):
        return {"servings": decimal}  # Nobody cooks for "1.000".
    given = yield_of("" if text.startswith("-") or cells.is_blank(text) else text)
    if not any(given.values()) and re.search("[1-9]", text):
        raise Refused(_("“%(text)s” is not a number of servings.") % {"text": text})
    return given


def _items(text: str) -> list[str]:
    if cells.is_blank(text):
        return []
    return [line for item in cells.list_in(text) or [text] for line in tidy.lines_of(item)]


def _ingredients(text: str) -> list[str]:
    lines = _items(text)
    return strays.split_ingredients(lines[0]) if len(lines) == 1 else lines
