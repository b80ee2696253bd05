"""A line as a cook would write it for another amount."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from math import floor, inf, isclose

from planner.core.foods.amounts import as_decimal, as_fraction
from planner.core.foods.book import STANDARD_BOOK
from planner.core.foods.clauses import read_words
from planner.core.foods.line import Line
from planner.core.foods.measures import Measure
from planner.core.foods.phrases import Phrasing
from planner.core.foods.plurals import inflected
from planner.core.foods.reading import Parts, take_apart
from planner.core.foods.units import SPELLINGS, UNITS

_METRIC = frozenset({"mg", "g", "kg", "ml", "cl", "dl", "l", "cm"})
_SPELT_OUT = re.compile(r"(?!tbsp|cd)(?=...).*[aeiou].+")
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?!\d)")
# From each amount upwards, the step to which it is rounded.
_GRAM_STEPS = ((250, 10), (50, 5), (2, 1))
_OUNCE_STEPS = ((8, 1), (2, 0.5))
_STEPS = {"g": _GRAM_STEPS, "ml": _GRAM_STEPS, "oz": _OUNCE_STEPS, "fl oz": _OUNCE_STEPS, "lb": ((1, 0.25),)}
_PIECE_STEPS = ((4, 1), (1, 0.5), (0.18, 0.25))
_WHOLE_UNITS = frozenset({"clove", "leaf", "sprig", "pod", "pinch", "dash", "drop"})
_BITE_G = 12

_Edit = tuple[int, int, str]


@lru_cache(maxsize=4096)
def scaled_text(line: Line, factor: float) -> str:
    """Every measure of the amount is scaled. The size of one can or piece is not."""
    if line.status == "heading" or abs(factor - 1) < 1e-9:
        return line.text
    text = line.text
    for start, end, new in sorted(set(_Scaler(line, factor).edits()), reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _rounded(value: float, steps: Iterable[tuple[float, float]]) -> float:
    step = next((step for least, step in steps if value >= least), 0)
    is_round = isclose(value, 5 * round(value / 5))
    return floor(value / step + 0.5) * step if step and not is_round else value


class _Scaler:
    def __init__(self, line: Line, factor: float) -> None:
        self.line, self.factor = line, factor
        self.parts: Parts = take_apart(line.text)
        self.tokens = self.parts.tokens
        self.phrasing = Phrasing(read_words(self.tokens, self.parts.amount), STANDARD_BOOK)
        main = self.parts.amount.main
        if main and main.low == main.high > 0 and self._is_indivisible(main):
            # The weight beside "2 eggs" follows the eggs.
            self.factor = self._scaled(main.low, main) / main.low

    def _is_indivisible(self, measure: Measure) -> bool:
        if measure.low % 1:
            return False
        if measure.unit and measure.unit.key != "piece":
            return measure.unit.key in _WHOLE_UNITS
        food = STANDARD_BOOK.food(self.line.food_key or "")
        return food is not None and (
            "egg" in food.key.split("-") or food.pieces_g.get("piece", inf) <= _BITE_G
        )

    def _scaled(self, value: float, measure: Measure) -> float:
        """To the nearest step that a cook would measure. Doubling and tripling stay exact."""
        value *= self.factor
        if isclose(self.factor, round(self.factor)) or not value:
            return value
        if self._is_indivisible(measure):
            return max(1, floor(value + 0.5))
        steps = _STEPS.get(measure.unit.key, ()) if measure.unit and measure.exact else _PIECE_STEPS
        return _rounded(value, steps)

    def edits(self) -> Iterator[_Edit]:
        for measure in self._measures():
            start = self.tokens[measure.first].start
            if self._is_pack_size(measure):
                yield start, start, f"{as_fraction(_rounded(self.factor, _PIECE_STEPS))} x "
            elif spoons := self._in_spoons(measure):
                yield start, self.tokens[measure.last - 1].end, spoons
            else:
                yield from self._number(measure)
                yield from self._agreement(measure)

    def _in_spoons(self, measure: Measure) -> str:
        """Nobody measures 0.19 of a cup: it is 3 tablespoons."""
        cups = measure.high * self.factor
        if (
            measure.unit is not UNITS["cup"]
            or cups > 0.23
            or measure.low != measure.high
            or not measure.written
        ):
            return ""
        if measure.unit_at != measure.number_end:
            return ""
        return f"{as_fraction(cups * 16)} {'cda' if self.phrasing.language == 'es' else 'tbsp'}"

    def _agreement(self, measure: Measure) -> Iterator[_Edit]:
        plural = self._scaled(measure.high, measure) > 1.05
        if measure.unit or plural != (measure.high > 1):
            for first, last in self._nouns(measure):
                yield first, last, inflected(self.line.text[first:last], plural, self.phrasing.language)

    def _measures(self) -> list[Measure]:
        amount, food = self.parts.amount, STANDARD_BOOK.food(self.line.food_key or "")
        main = amount.main
        if main is None:
            return [amount.length] if amount.length and amount.length.first == 0 else []
        if self._is_pack_size(main):
            return [main]
        same = [m for m in amount.same if not (food and self.parts.scales(food).is_for_one(main, m))]
        measures = [main, *([] if amount.each else same), *(added for _sign, added in amount.added)]
        return [m for m in measures if m.written or not (m.unit and m.unit.vague)]

    def _is_pack_size(self, measure: Measure) -> bool:
        """As in "400 g tin tomatoes", which doubles to two tins."""
        following = SPELLINGS.at([token.text for token in self.tokens], measure.last)
        return measure.exact and measure.first == 0 and following is not None and following[0].pack

    def _number(self, measure: Measure) -> Iterator[_Edit]:
        text, start = self.line.text, self.tokens[measure.first].start
        write = as_decimal if measure.unit and measure.unit.key in _METRIC else as_fraction
        values = (self._scaled(value, measure) for value in (measure.low, measure.high))
        number = "-".join(dict.fromkeys(map(write, values)))
        if _DECIMAL_COMMA.search(text) or self.phrasing.language == "es":
            number = number.replace(".", ",")
        if "/" in number and text[start - 1 : start] == "/":
            number = f" {number}"
        if measure.written:
            yield start, self.tokens[measure.number_end - 1].end, number
        else:
            yield start, start, f"{number} "
        if measure.half_at:
            yield self.tokens[measure.half_at - 1].end, self.tokens[measure.last - 1].end, ""

    def _nouns(self, measure: Measure) -> list[tuple[int, int]]:
        """Where the words stand that agree with the number."""
        if measure.unit:
            unit = self.tokens[measure.unit_at]
            alone = SPELLINGS.meanings.get((unit.text,)) is measure.unit
            agrees = alone and not measure.unit.inches and _SPELT_OUT.fullmatch(unit.text)
            adjective = [
                t for t in self.tokens[measure.unit_at + 1 : measure.last][:1] if t.text.startswith("sopera")
            ]
            return [(token.start, token.end) for token in (unit, *adjective)] if agrees else []
        phrase, words = self.phrasing.main, self.phrasing.words
        if phrase is None or measure is not self.parts.amount.main:
            return []
        counted = [words[p] for p in phrase.places if words[p].start > self.tokens[measure.first].start]
        counted = counted[:1] + list(takewhile(lambda word: not word.after, counted[1:]))
        if self.phrasing.language == "en":
            end = words[phrase.hits[-1].last - 1].end
            counted = [word for word in counted if word.end <= end or SPELLINGS.at([word.text], 0)][-1:]
        return [(word.start, word.end) for word in counted]
