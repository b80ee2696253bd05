"""Starter recipes, and the dishes and recipes that are made from them, as a household reads them."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from planner.core.dishes import Dish, Recipe
from planner.core.foods.analysis import read_line
from planner.core.foods.line import Line
from planner.core.formats.found import FoundRecipe
from planner.core.starters import Starter, starter_meals
from planner.core.translations.american import americanised
from planner.core.translations.lines import translated_line
from planner.core.translations.locales import ORIGINAL, TRANSLATED, Locale, table

_BOTH_SCALES = re.compile(r"(\d+)°C \((\d+)°F\)")
_CELSIUS = re.compile(r"(\d+) °C")


@cache
def _by_key() -> dict[str, Starter]:
    return {starter.key: starter for starter in starter_meals()}


@cache
def _by_name() -> dict[str, Starter]:
    return {starter.name: starter for starter in starter_meals()}


@cache
def _by_text() -> dict[tuple[tuple[str, ...], ...], Starter]:
    return {(starter.ingredients, starter.steps): starter for starter in starter_meals()}


def starter_of(key: str) -> Starter | None:
    return _by_key().get(key)


@cache
def translated(key: str, locale: Locale) -> Starter:
    """The starter with its name, ingredients, steps and pieces in that version."""
    starter = _by_key()[key]
    if locale == ORIGINAL:
        return starter
    ingredients = tuple(translated_line(text, locale) for text in starter.ingredients)
    in_language = _in_spanish if locale.language == "es" else _in_american
    return in_language(starter, locale.imperial).replace(ingredients=ingredients)


def _in_spanish(starter: Starter, imperial: bool) -> Starter:
    written = table("es")[starter.key]
    steps = written["steps"]
    if imperial:
        fahrenheit = dict(_BOTH_SCALES.findall(" ".join(starter.steps)))
        steps = [_CELSIUS.sub(lambda found: f"{fahrenheit[found[1]]} °F", step) for step in steps]
    piece_name = written.get("piece_name") or table("es-lines")["pieces"].get(starter.piece_name, "")
    return starter.replace(name=written["name"], steps=tuple(steps), piece_name=piece_name)


def _in_american(starter: Starter, imperial: bool) -> Starter:
    steps = (_BOTH_SCALES.sub(r"\2°F" if imperial else r"\1°C", step) for step in starter.steps)
    return starter.replace(
        name=table("en-US")["names"].get(starter.key) or americanised(starter.name, "lines"),
        steps=tuple(americanised(step, "steps") for step in steps),
        piece_name=table("en-US")["pieces"].get(starter.piece_name, starter.piece_name),
    )


def title_in(locale: Locale, name: str) -> str:
    """`name` is the original title. Any other is left as it is."""
    starter = None if locale == ORIGINAL else _by_name().get(name)
    return translated(starter.key, locale).name if starter else name


def translation_of(ingredients: Sequence[str], steps: Sequence[str], locale: Locale) -> Starter | None:
    """Only for a text that is, word for word, a starter of this release."""
    starter = None if locale == ORIGINAL else _by_text().get((tuple(ingredients), tuple(steps)))
    return translated(starter.key, locale) if starter else None


@lru_cache(maxsize=2048)
def _read(text: str) -> Line:
    return read_line(text)


def reworded(line: Line, text: str) -> Line:
    """Its food, weight and flags stay those of the original."""
    said = _read(text)
    return line.replace(text=text, quantity=said.quantity, unit=said.unit, name=said.name)


def localised_recipe(recipe: Recipe, locale: Locale) -> Recipe:
    """Of a starter dish, as it is stored."""
    if locale == ORIGINAL:
        return recipe
    shown = recipe.replace(name=title_in(locale, recipe.name), original=recipe)
    if found := translation_of([line.text for line in recipe.lines], recipe.steps, locale):
        return shown.replace(lines=tuple(map(reworded, recipe.lines, found.ingredients)), steps=found.steps)
    return shown


def localised_dish(dish: Dish, locale: Locale) -> Dish:
    """From whichever version it was planned in."""
    if dish.own or (locale == ORIGINAL and not dish.original_names):
        return dish
    original = name, piece_name = dish.original_names or (dish.name, dish.piece_name)
    if locale != ORIGINAL and (starter := _by_name().get(name)):
        found = translated(starter.key, locale)
        name, piece_name = found.name, found.piece_name if piece_name == starter.piece_name else piece_name
    is_changed = (name, piece_name) != original
    return dish.replace(name=name, piece_name=piece_name, original_names=original if is_changed else None)


def localised_export(recipe: FoundRecipe, locale: Locale) -> FoundRecipe:
    """A starter dish from one of our exports, in whichever version, as this household would export it."""
    extras = recipe.extras
    if not (extras and starter_of(extras.starter_key)):
        return recipe
    ours = translated(extras.starter_key, locale)
    for other in (locale, ORIGINAL, *TRANSLATED):
        theirs = translated(extras.starter_key, other)
        if (recipe.ingredients, recipe.steps) != (theirs.ingredients, theirs.steps):
            continue
        side_names = {translated(key, other).name: translated(key, locale).name for key in ours.sides}
        extras = extras.replace(
            piece_name=ours.piece_name if extras.piece_name == theirs.piece_name else extras.piece_name,
            sides=tuple(side.replace(name=side_names.get(side.name, side.name)) for side in extras.sides),
        )
        name = ours.name if recipe.name == theirs.name else recipe.name
        return recipe.replace(name=name, ingredients=ours.ingredients, steps=ours.steps, extras=extras)
    return recipe
