"""A line as a cook would write it for another amount."""

import re

from planner.core.foods.amounts import as_decimal, as_fraction
from planner.core.foods.book import STANDARD_BOOK
from planner.core.foods.line import Line
from planner.core.foods.measures import Measure
from planner.core.foods.reading import Parts, take_apart

_METRIC = frozenset({"mg", "g", "kg", "ml", "cl", "dl", "l", "cm"})


def scaled_text(line: Line, factor: float) -> str:
    """Every measure of the amount is scaled. The size of a can or a piece is not."""
    if line.status == "heading" or abs(factor - 1) < 1e-9:
        return line.text
    parts, text = take_apart(line.text), line.text
    for measure in sorted(_scalable(line, parts), key=lambda measure: -measure.first):
        start, end = parts.tokens[measure.first].start, parts.tokens[measure.number_end - 1].end
        text = text[:start] + _number(measure, factor, text[start:end]) + text[end:]
    return text


def _scalable(line: Line, parts: Parts) -> list[Measure]:
    amount, food = parts.amount, STANDARD_BOOK.food(line.food_key or "")
    if amount.main is None:
        return []
    same = [] if amount.each else amount.same
    same = [m for m in same if not (food and parts.scales(food).is_for_one(amount.main, m))]
    return [m for m in (amount.main, *same, *(added for _sign, added in amount.added)) if m.written]


def _number(measure: Measure, factor: float, written: str) -> str:
    write = as_decimal if measure.unit and measure.unit.key in _METRIC else as_fraction
    number = "-".join(dict.fromkeys(write(value * factor) for value in (measure.low, measure.high)))
    return number.replace(".", ",") if re.search(r"\d,\d{1,2}(?!\d)", written) else number
