"""A picture of a dish that has no photo, put together from its kind, its name and its main foods."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from math import cos, radians, sin
from typing import Literal, NamedTuple
from zlib import crc32

from pydantic import ConfigDict

from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.usda import DATA
from planner.core.text import stems
from planner.core.values import Value

EMOJI = "emoji:"
_GLAZES = ("#2f7f86", "#c8553d", "#35608f", "#5c8a58")
_UNSEEN_AISLES = ("condiments", "spices", "baking", "drinks", "bakery", "grains")
_MAIN_FOODS = 3
_SAUCE_G = 25
# For a dish whose foods are not known, so that its plate is not bare.
_USUAL_FOODS = {"savoury": ("tomato", "leafy-green"), "sweet": ("strawberry", "blueberry")}


class Form(Value):
    """A row of [forms] in data/illustrations.toml, which explains the fields."""

    model_config = ConfigDict(extra="forbid")

    kinds: tuple[str, ...] = ()
    words: str = ""
    needs: tuple[str, ...] = ()
    shows: tuple[str, ...] = ()
    shapes: tuple[str, ...]
    pieces: Literal["over", "heaped", "middle", "beside", "inside", ""] = ""
    colour: str = ""
    fixed: bool = False
    sweet: bool = False


class Look(Value):
    """A row of [foods]."""

    model_config = ConfigDict(extra="forbid")

    also: tuple[str, ...] = ()
    piece: str = ""
    colour: str = ""
    sauce: str = ""
    emoji: str = ""
    weight: float = 1
    least_g: float = 8


class Shape(NamedTuple):
    name: str
    colour: str = ""
    x: int = 0
    y: int = 0
    turn: int = 0
    scale: float = 1


class Illustration(NamedTuple):
    glaze: str
    dish: tuple[Shape, ...]
    """From the bottom up, within 50 of 0,0."""
    around: tuple[Shape, ...]
    """Its raw ingredients, to the left and right, where there is room."""


def _ring(radius: int, count: int, start: int = 0) -> list[tuple[int, int]]:
    angles = (radians(start + 360 * place / count) for place in range(count))
    return [(round(radius * cos(angle)), round(radius * sin(angle))) for angle in angles]


# Where pieces lie, and how large they are. The foods take the places in turn.
_PLACES = {
    "over": ([(0, 0), *_ring(24, 8, 10)], 1.12),
    "heaped": ([*_ring(23, 7, 10), (0, 0)], 1.35),
    "inside": ([(-19, -17), (13, -15), (19, -17), (-13, -15)], 0.75),
    "middle": (_ring(14, 5, 20), 0.95),
    "beside": ([(25, 13), (9, 25), (-12, 26)], 1.2),
    "": ([], 1),
}
_AROUND = ((-60, 30, -15, 1.2), (61, -29, 15, 1.1), (60, 35, -10, 0.8))


@cache
def _table() -> dict[str, dict[str, object]]:
    return tomllib.loads((DATA / "illustrations.toml").read_text(encoding="utf-8"))


@cache
def forms() -> tuple[Form, ...]:
    return tuple(map(Form.model_validate, _table()["forms"].values()))


@cache
def looks() -> dict[str, Look]:
    return {name: Look.model_validate(row) for name, row in _table()["foods"].items()}


@cache
def _look_names() -> dict[str, str]:
    """By a food's key. A stock or a seasoning is not seen in the dish, so its families do not count."""
    names = {}
    for key, food in kitchen_foods().items():
        is_unseen = food.liquid or food.aisle in _UNSEEN_AISLES or "stock" in key
        keys = {key} if is_unseen else {key, *food.families}
        if name := next((name for name, look in looks().items() if keys & {name, *look.also}), None):
            names[key] = name
    return names


@cache
def _phrases(words: str) -> list[str]:
    return [f" {' '.join(stems(phrase))} " for phrase in words.split(",")]


def illustrate(kind: str, name: str, foods: Mapping[str, float]) -> Illustration:
    """`foods` are the grams in a serving. The same dish always gets the same picture."""
    grams = _grams_by_look(foods)
    main = sorted(grams, key=lambda each: -grams[each] * looks()[each].weight)
    form = _form_for(kind, name, main)
    sauces = (looks()[each].sauce for each in main if grams[each] * looks()[each].weight >= _SAUCE_G)
    colour = form.colour if form.fixed else next(filter(None, sauces), form.colour)
    shapes = [Shape(shape, colour, scale=2.5 if shape.startswith(EMOJI) else 1) for shape in form.shapes]
    shapes += _pieces(form, main if foods else list(_USUAL_FOODS["sweet" if form.sweet else "savoury"]))
    if form.pieces not in ("", "inside") and not form.sweet:
        shapes.append(Shape("herbs"))
    emoji = dict.fromkeys(filter(None, (looks()[each].emoji for each in main)))
    around = (Shape(EMOJI + each, "", *place) for each, place in zip(emoji, _AROUND, strict=False))
    return Illustration(_GLAZES[crc32(name.encode()) % len(_GLAZES)], tuple(shapes), tuple(around))


def _grams_by_look(foods: Mapping[str, float]) -> dict[str, float]:
    grams: dict[str, float] = defaultdict(float)
    for key, amount in foods.items():
        if name := _look_names().get(key):
            grams[name] += amount
    return {name: amount for name, amount in grams.items() if amount >= looks()[name].least_g}


def _form_for(kind: str, name: str, main: list[str]) -> Form:
    said = f" {' '.join(stems(name))} "
    return next(
        form
        for form in forms()
        if (not form.kinds or kind in form.kinds)
        and (not form.words or any(phrase in said for phrase in _phrases(form.words)))
        and (not form.needs or any(each in form.needs for each in main[:2]))
    )


def _pieces(form: Form, main: list[str]) -> Iterator[Shape]:
    drawn = [looks()[each] for each in main if looks()[each].piece and each not in form.shows][:_MAIN_FOODS]
    if form.pieces == "beside" and not form.sweet and len(drawn) < 2:
        drawn.append(looks()["herb"])
    places, scale = _PLACES[form.pieces]
    for number, (x, y) in enumerate(places if drawn else ()):
        look = drawn[number % len(drawn)]
        yield Shape(look.piece, look.colour, x, y, number * 67 % 360, scale)
