"""The calories of what someone types into their diary: "2 slices of pizza and a beer"."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from planner.core.errors import Refused
from planner.core.foods.amounts import read_number
from planner.core.foods.analysis import read_line
from planner.core.foods.book import FoodBook
from planner.core.foods.usda import usda_row
from planner.core.formats.wording import FOLDER, meaning_of
from planner.core.i18n import gettext as _
from planner.core.references import OWN_FOOD

WORDS = "helpings"
MOST_KCAL_WITHOUT_AN_AMOUNT = 400
_LEAST_PIECE_G = 15
_STATED_KCAL = re.compile(
    r"(?:^|(?<=[\s,:(~]))(\d[.,]\d{3}|\d{1,5})\s*(?:k?cals?|calories|calor[ií]as)[).\s]*$|^(\d{1,5})$",
    re.IGNORECASE,
)
_LIST = re.compile(r",(?!\d)|[;+\n]")
_JOINS = re.compile(r"(\s+(?:and|with|plus|&|y|e|con)\s+)", re.IGNORECASE)
_WEIGHED = re.compile(
    r"(?P<amount>[\d.,]+)\s*(?:gr?|grams?|gramos|(?P<ounces>oz|ounces?))\s+(?:of\s+|de\s+)?(?P<name>.+)",
    re.IGNORECASE,
)
_MEASURES = ("piece", "helping")
_OUNCE_G = 28.35
_OPENING = re.compile(r"^(?:(?:and|y|i|just|had|ate|drank|he comido|comí|tomé)\s+)+", re.IGNORECASE)


class Food(NamedTuple):
    label: str
    grams: float
    kcal: float


def stated_kcal(text: str) -> int | None:
    """A line that ends in its only figure of calories, as "a brownie, 400 kcal" does, needs no reading."""
    found = _STATED_KCAL.search(text.strip())
    if not found or re.search(r"\d\s*k?cal", text.strip()[: found.start()], re.IGNORECASE):
        return None
    return int(re.sub(r"\D", "", found[0]))


def read_eaten(text: str, book: FoodBook, american: bool = False) -> list[Food]:
    """It refuses the line if any part of it is not known, since that part would count as nothing."""
    parts = [_OPENING.sub("", part.strip(" .!")) for part in _LIST.split(text)]
    if not (foods := [food for part in parts if part for food in _read_part(part, book, american)]):
        raise _unknown(text)
    return foods


def _read_part(text: str, book: FoodBook, american: bool) -> Iterator[Food]:
    """One food for "mac and cheese", and two for "toast and a banana"."""
    pieces = _JOINS.split(text)
    while pieces:
        if len(pieces) > 2 and (pair := _as_served("".join(pieces[:3]), american)):
            yield pair
            del pieces[:4]
            continue
        if not (food := _read_food(pieces[0], book, american)):
            raise _unknown(pieces[0])
        yield food
        del pieces[:2]


def _read_food(text: str, book: FoodBook, american: bool) -> Food | None:
    line = read_line(text, book)
    served = _as_served(text, american) or _as_weighed(text, american)
    if served and not (line.food_key or "").startswith(OWN_FOOD):
        return served
    has_amount = line.quantity is not None
    line = line if has_amount else read_line(f"1 {text}", book)
    if not has_amount and text.endswith("s") and (line.grams or 0) < _LEAST_PIECE_G:  # Nobody eats one grape.
        line = read_line(f"1 handful {text}", book)
    food = book.food(line.food_key or "")
    if not (food and line.identified and line.grams and line.kcal is not None):
        return None
    is_plausible = has_amount or line.kcal <= MOST_KCAL_WITHOUT_AN_AMOUNT
    return Food(food.label, line.grams, line.kcal) if is_plausible else None


def _as_served(text: str, american: bool) -> Food | None:
    """A count, a measure and a dish of `helpings.toml`, where the first two may be left out."""
    rest, count, measured_in = text.split(), None, None
    if len(rest) > 1 and meaning_of(rest[-1], WORDS, "measures") in _MEASURES:  # "2 pizza slices"
        at = next((n for n in range(len(rest)) if meaning_of(" ".join(rest[n:-1]), WORDS, "names")), 0)
        rest.insert(at, rest.pop())
    while rest and not (key := _dish(" ".join(rest), american)):
        word = rest.pop(0)
        measure = meaning_of(word, WORDS, "measures")
        number = read_number(word) or float(meaning_of(word, WORDS, "counts") or 0)
        if number and not measured_in:
            count = number * (count or 1)
        elif not measure:
            return None
        measured_in = measured_in or (measure if measure in _MEASURES else None)
    if not rest or not key or any(read_number(word) is not None for word in rest):
        return None
    helping = _helpings()[key]
    size = measured_in or (("whole" if "whole" in helping else "piece") if count else "helping")
    return _food(" ".join(rest), key, (count or 1) * helping.get(size, helping["grams"]))


def _dish(name: str, american: bool) -> str | None:
    return (meaning_of(name, WORDS, "american") if american else None) or meaning_of(name, WORDS, "names")


def _as_weighed(text: str, american: bool) -> Food | None:
    """What is weighed on a plate is cooked, whereas a recipe's "150 g rice" is dry."""
    if not (found := _WEIGHED.fullmatch(text)) or not (key := _dish(found["name"], american)):
        return None
    amount = read_number(found["amount"])
    return _food(found["name"], key, amount * (_OUNCE_G if found["ounces"] else 1)) if amount else None


def _food(label: str, key: str, grams: float) -> Food:
    helping = _helpings()[key]
    per_100g = helping.get("kcal") or usda_row(helping["usda_id"]).per_100g.kcal
    return Food(label, grams, grams * per_100g / 100)


@cache
def _helpings() -> dict[str, dict[str, int]]:
    return dict(tomllib.loads((FOLDER / f"{WORDS}.toml").read_text(encoding="utf-8"))["helpings"])


def _unknown(text: str) -> Refused:
    message = _("The calories of “%(food)s” are not known. Give its amount, or enter the calories.")
    return Refused(message % {"food": text}, "unknown_food")
