"""A starter's ingredient line in another language, from its amount, its food and its note.

Starter lines keep to one pattern, such as "1 medium onion (110 g), diced", so this needs no parser.
"""

import re
from fractions import Fraction
from functools import cache
from math import isclose
from typing import NamedTuple

from planner.core.foods.amounts import as_fraction
from planner.core.foods.units import UNITS
from planner.core.translations.american import americanised
from planner.core.translations.locales import Locale, table

_LINE = re.compile(
    r"(?P<number>[\d/ ]*\d)(?: (?P<unit>g|oz|lb|tsp|tbsp|cups?(?: \+ \d tbsp)?))? (?P<rest>.+)"
)
_BRACKET = re.compile(r" ?\((?P<number>[\d/. ]+) (?P<unit>g|ml|l|oz|lb)(?: each)?\)")
_PACK = re.compile(r"(can|block)s? ")
_POURED = re.compile(r"(?<!coconut )(milk|juice|cream)$(?<!sour cream)")
_CUP_ML = 240
_TOLERANCE = 0.03


class _Measure(NamedTuple):
    number: str
    unit: str

    @property
    def value(self) -> float:
        return float(sum(map(Fraction, self.number.split())))


class _Parts(NamedTuple):
    amount: _Measure
    aside: _Measure | None
    """The same amount in the other system, or the size of one pack."""
    food: str
    note: str

    @property
    def is_packed(self) -> bool:
        return bool(_PACK.match(self.food))


def translated_line(text: str, locale: Locale) -> str:
    parts = _in_units(_taken_apart(text), locale.imperial)
    return _in_spanish(parts) if locale.language == "es" else _in_american(parts)


def _taken_apart(text: str) -> _Parts:
    line, bracket = _LINE.fullmatch(_BRACKET.sub("", text)), _BRACKET.search(text)
    assert line, f"not the pattern of a starter line: {text}"
    food, _comma, note = line["rest"].partition(", ")
    aside = _Measure(bracket["number"], bracket["unit"]) if bracket else None
    return _Parts(_Measure(line["number"], line["unit"] or ""), aside, food, note)


def _in_units(parts: _Parts, imperial: bool) -> _Parts:
    """Cups and pounds keep their grams beside them."""
    amount, aside = parts.amount, parts.aside
    if aside is None:
        return parts
    if parts.is_packed:
        return parts._replace(aside=_pack_size(aside, imperial))
    if imperial:
        if amount.unit != "g":
            return parts
        # "500 g (1 lb)" is a tenth out, and would be planned and bought as 500 g all the same.
        is_near = isclose(aside.value * UNITS[aside.unit].g, amount.value, rel_tol=_TOLERANCE)
        return parts._replace(amount=aside if is_near else _in_ounces(amount), aside=amount)
    if amount.unit in ("", "tsp", "tbsp"):
        return parts
    metric = amount if amount.unit == "g" else aside
    if metric.unit == "g" and amount.unit.startswith("cup") and _POURED.search(parts.food):
        metric = _Measure(f"{amount.value * _CUP_ML:.0f}", "ml")
    return parts._replace(amount=_tidied(metric), aside=None)


def _tidied(metric: _Measure) -> _Measure:
    """The weight of a cupful, such as 168 g, is not a figure that a cook would write."""
    if metric.value >= 1000:
        return _Measure(f"{round(metric.value / 50) / 20:g}", "kg" if metric.unit == "g" else "l")
    near = 5 * round(metric.value / 5)
    return _Measure(str(near), metric.unit) if isclose(near, metric.value, rel_tol=_TOLERANCE) else metric


def _pack_size(size: _Measure, imperial: bool) -> _Measure:
    if imperial == (size.unit == "oz"):
        return size
    return _in_ounces(size) if imperial else _Measure(str(round(size.value * UNITS["oz"].g)), "g")


def _in_ounces(metric: _Measure) -> _Measure:
    """The roundest number that is near enough."""
    unit = UNITS["oz" if metric.unit == "g" else "fl oz"]
    exact = metric.value / (unit.g or unit.ml)
    for step in (1, 0.5, 0.25):
        if isclose(ounces := round(exact / step) * step, exact, rel_tol=_TOLERANCE):
            break
    return _Measure(as_fraction(ounces), unit.key)


def _bracket(parts: _Parts, each: str) -> str:
    if parts.aside is None:
        return ""
    is_each = parts.is_packed and parts.amount.value > 1
    return f" ({' '.join(parts.aside)}{f' {each}' if is_each else ''})"


def _in_american(parts: _Parts) -> str:
    amount, bracket = " ".join(parts.amount).strip(), _bracket(parts, "each")
    food, note = americanised(parts.food, "lines"), americanised(parts.note, "lines")
    if parts.is_packed:
        text = f"{amount} {food.replace(' ', f'{bracket} ', 1)}"
    else:
        text = f"{amount}{bracket} {food}" if parts.amount.unit else f"{amount} {food}{bracket}"
    return f"{text}, {note}" if note else text


def _in_spanish(parts: _Parts) -> str:
    words, (number, unit) = table("es-lines"), parts.amount
    food, ending = _spanish_foods()[parts.food]
    if unit:
        one, _slash, many = words["units"].get(unit, unit).partition("/")
        food = f"{(parts.amount.value > 1 and many) or one} de {food}"
    each = "cada uno" if parts.food.startswith("block") else "cada una"
    text = f"{number} {food}{_bracket(parts, each)}".replace(".", ",")
    return f"{text}, {_spanish_note(parts).replace('@', ending)}" if parts.note else text


def _spanish_note(parts: _Parts) -> str:
    words = table("es-lines")
    cut, comma, rest = parts.note.partition(", ")
    by_food = words["cuts"].get(cut, {})
    if own := next(filter(None, map(by_food.get, parts.food.lower().split())), None):
        return f"{own}, {words['notes'][rest]}" if comma else own
    return str(words["notes"][parts.note])


@cache
def _spanish_foods() -> dict[str, tuple[str, str]]:
    """Each with the ending that makes an adjective agree with it."""
    by_ending = table("es-lines")["foods"]
    return {food: (name, ending) for ending, foods in by_ending.items() for food, name in foods.items()}
