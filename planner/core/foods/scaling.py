"""A line as a cook would write it for another amount."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile
from math import isclose

from planner.core.foods.amounts import as_decimal, as_fraction
from planner.core.foods.analysis import read_line
from planner.core.foods.book import STANDARD_BOOK
from planner.core.foods.clauses import read_words
from planner.core.foods.line import Line
from planner.core.foods.measurable import (
    METRIC,
    MOST_TBSP,
    SMALLEST_PART,
    SPECK_G,
    handy_unit,
    own_unit,
    preference,
    rounded,
    size,
    stepped,
)
from planner.core.foods.measures import Measure
from planner.core.foods.phrases import Phrasing
from planner.core.foods.plurals import inflected
from planner.core.foods.reading import Parts, take_apart
from planner.core.foods.units import SPELLINGS, UNITS, Unit
from planner.core.foods.wholes import whole_factor
from planner.core.foods.wording import ROLES

_SPELT_OUT = re.compile(r"(?!tbsp|cd)(?=...).*[aeiou].+")
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?!\d)")
_PIECE_STEPS = ((4, 1), (1, 0.5), (0.18, 0.25), (0, SMALLEST_PART))
LOOSE_NUMBERS = frozenset({"a", "an", "few", "several", "couple", "unos", "unas"})
_BESIDES = ROLES["plus"] | ROLES["alternative"]
_MIXED = frozenset({"with", "con", "in", "en", ","})
_NEARLY_A_PACK = 0.65
_A_NAME = 60
_TBSP_IN_A_CUP = 16
_CHUNKY_AISLES = ("produce", "frozen", "canned", "meat", "fish")
_IN_SPANISH = {"cup": "taza", "tbsp": "cucharada", "tsp": "cucharadita"}
_SHORT_IN_SPANISH = {"tbsp": "cda", "tsp": "cdta"}
_PARTICIPLES = re.compile(r"(?:, | y )(?:bien |muy )?(\w{2,}[aií]d[oa]s?)\b")

_Edit = tuple[int, int, str]


@lru_cache(maxsize=4096)
def scaled_text(line: Line, factor: float, units: str = "") -> str:
    """Every measure of the amount is scaled. The size of one can or piece is not.

    With `units`, "metric" or "imperial", a weight or volume is said once, as that kitchen measures it.
    """
    if line.status == "heading" or (isclose(factor, 1) and not units):
        return line.text
    scaler = _Scaler(line, factor, units)
    if cuts := list(_further_amounts(line.text, scaler.parts)):
        parts = (read_line(line.text[start:end]) for start, end in pairwise([0, *cuts, None]))
        return "".join(_Scaler(part, factor, units).text() for part in parts)
    return scaler.text()


def _further_amounts(text: str, parts: Parts) -> Iterator[int]:
    """Where the amount of another food starts, as in "2 eggs + 1 yolk", but not "cut in 8 wedges"."""
    amount, tokens = parts.amount, parts.tokens
    if not (amount.main and amount.main.written):
        return
    own = [amount.each, *amount.same, *(added for _sign, added in amount.added)]
    for measure in amount.measures:
        if measure.first <= amount.main.first or measure in own or not measure.written:
            continue
        if measure.unit and (measure.unit.ignored or measure.unit.inches or measure.unit.vague):
            continue
        first, joint = tokens[measure.first], tokens[measure.first - 1].text
        is_joined = joint in _BESIDES | _MIXED and (measure.exact or first.text not in LOOSE_NUMBERS)
        is_plain = first.kind == "number" and joint in _BESIDES
        if is_plain or (is_joined and read_line(text[first.start :][:_A_NAME]).food_key):
            yield first.start


def _packs(count: float) -> float:
    """A cook uses half a can or all of it, and never three quarters."""
    if 0.5 < count < 1:
        return 1 if count >= _NEARLY_A_PACK else 0.5
    return stepped(count, _PIECE_STEPS)


def _is_bare(measure: Measure) -> bool:
    """A number and a unit with nothing between: "2 heaped tbsp" is no other amount of teaspoons."""
    return measure.written and measure.unit_at == measure.number_end


def _unit(measure: Measure) -> Unit:
    assert measure.unit
    return measure.unit


class _Scaler:
    def __init__(self, line: Line, factor: float, units: str) -> None:
        # The weight beside "2 eggs" follows the eggs.
        self.line, self.factor, self.units = line, whole_factor(line, factor), units
        self.parts: Parts = take_apart(line.text)
        self.tokens = self.parts.tokens
        self.phrasing = Phrasing(read_words(self.tokens, self.parts.amount), STANDARD_BOOK)
        # Some foods are named alike in both languages, but only Spanish has "de" after the amount.
        main = self.parts.amount.main
        has_de = main and any(token.text == "de" for token in self.tokens[main.last : main.last + 1])
        self.language = "es" if has_de else self.phrasing.language

    def text(self) -> str:
        text = self.line.text
        for start, end, new in sorted(set(self.edits()), reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def _scaled(self, value: float, measure: Measure) -> float:
        """To the nearest step that a cook would measure. Doubling and tripling stay exact."""
        if isclose(self.factor, round(self.factor)) or not value:
            return value * self.factor
        if measure is self.parts.amount.main and not measure.exact:
            # Each end of "2-3 eggs" is whole too.
            value *= whole_factor(self.line.replace(quantity=value, quantity_high=None), self.factor)
        else:
            value *= self.factor
        if measure.exact:
            return rounded(value, _unit(measure))
        return _packs(value) if measure.unit and measure.unit.pack else stepped(value, _PIECE_STEPS)

    def edits(self) -> Iterator[_Edit]:
        if summed := self._summed():
            yield summed
            return
        scaled = self._measures()
        localised = self._localised(scaled) if self.units else {}
        yield from localised.values()
        for measure in [] if isclose(self.factor, 1) else scaled:
            start = self.tokens[measure.first].start
            if self._is_pack_size(measure):
                yield start, start, f"{as_fraction(_packs(self.factor))} x "
            elif measure.first in localised:
                continue
            elif unit := self._handier_unit(measure):
                yield self._restated(measure, measure, self.factor, unit)
            else:
                yield from self._number(measure)
                yield from self._agreement(measure)

    def _summed(self) -> _Edit | None:
        """The parts of "1 lb 2 oz" are one amount, unless they can stay as they are."""
        amount = self.parts.amount
        if not amount.main or len(amount.added) != 1 or amount.same:
            return None
        main, (sign, part) = amount.main, amount.added[0]
        unit = _unit(main)
        if part.first - main.last > 1 or bool(unit.g) != bool(_unit(part).g):
            return None
        extra = sign * part.high * size(_unit(part)) / size(unit)
        whole = replace(main, low=main.low + extra, high=main.high + extra, last=part.last)
        own = own_unit(whole.high * self.factor, unit, self.units)
        if whole.low <= 0 or (own is unit and isclose(self.factor, round(self.factor))):
            return None
        own = self._handy(whole.high * self.factor * size(unit) / size(own), own)
        return self._restated(whole, whole, self.factor, own)

    def _handier_unit(self, measure: Measure) -> Unit | None:
        if not (measure.unit and _is_bare(measure)):
            return None
        value = measure.high * self.factor
        if measure.unit.key == "tbsp" and value > MOST_TBSP and self.units == "imperial":
            return self._handy(value / _TBSP_IN_A_CUP, UNITS["cup"])
        unit = self._handy(value, measure.unit)
        return None if unit is measure.unit or isclose(self.factor, round(self.factor)) else unit

    def _handy(self, value: float, unit: Unit) -> Unit:
        food = STANDARD_BOOK.food(self.line.food_key or "")
        return handy_unit(value, unit, rough=bool(food and food.aisle in _CHUNKY_AISLES and not food.liquid))

    def _localised(self, scaled: list[Measure]) -> dict[int, _Edit]:
        """The edits that leave one weight or volume, by the first token of the measure that each replaces."""
        amount = self.parts.amount
        exact = [m for m in (amount.main, amount.each, *amount.same) if m and m.exact]
        factors = {self.factor if m in scaled and not self._is_pack_size(m) else 1 for m in exact}
        if amount.added or len(factors) != 1 or not all(map(_is_bare, exact)):
            return {}
        (factor,), (first, *repeats) = factors, exact
        cuts = {m.first: cut for m in repeats if m.unit is not first.unit and (cut := self._cut(m))}
        if len(cuts) < len(repeats):
            return {}
        best = min(exact, key=lambda m: preference(m.high * factor, _unit(m), self.units))
        if self.units == "imperial" and _unit(best).g and _unit(first).g:
            best = first  # The ounces of "40 g (1 oz)" are already rounded.
        value, unit = best.high * factor, _unit(best)
        is_speck = self.units == "imperial" and unit.key == "g" and value < SPECK_G
        if is_speck and first is not amount.main and (cut := self._cut(first)):
            return cuts | {first.first: cut}
        own = own_unit(value, unit, self.units)
        if best is first and own is unit:
            return cuts
        own = self._handy(value * size(unit) / size(own), own)
        return cuts | {first.first: self._restated(first, best, factor, own)}

    def _cut(self, measure: Measure) -> _Edit | None:
        """Takes out a measure that stands alone in brackets, or after a slash."""
        texts = [token.text for token in self.tokens]
        mark = measure.first - 1 - (texts[measure.first - 1] in ROLES["approximately"])
        is_bracketed = texts[mark] == "(" and texts[measure.last : measure.last + 1] == [")"]
        if mark < 1 or not (is_bracketed or texts[mark] == "/"):
            return None
        return self.tokens[mark - 1].end, self.tokens[measure.last - 1 + is_bracketed].end, ""

    def _restated(self, place: Measure, source: Measure, factor: float, unit: Unit) -> _Edit:
        """The amount of `source` in this unit, written in the place of the other measure."""
        ratio = factor * size(_unit(source)) / size(unit)
        values = [value * ratio for value in (source.low, source.high)]
        if unit is not source.unit or not isclose(factor, round(factor)):
            values = [rounded(value, unit) for value in values]
        return self.tokens[place.first].start, self.tokens[place.last - 1].end, self._with_unit(values, unit)

    def _with_unit(self, values: list[float], unit: Unit) -> str:
        if unit.key == "tbsp" and values[0] == values[-1] > MOST_TBSP:
            quarters, rest = divmod(values[0], _TBSP_IN_A_CUP / 4)
            cups = self._with_unit([quarters / 4], UNITS["cup"])
            return f"{cups} + {self._with_unit([rest], unit)}" if rest else cups
        language = self.language
        sign = _IN_SPANISH.get(unit.key, unit.key) if language == "es" else unit.key
        if language == "es" and any(token.text.startswith("cd") for token in self.tokens):
            sign = _SHORT_IN_SPANISH.get(unit.key, sign)
        if sign == "cup" or sign in _IN_SPANISH.values():
            sign = inflected(sign, values[-1] > 1, language)
        return f"{self._written(values, unit)} {sign}"

    def _written(self, values: list[float], unit: Unit | None) -> str:
        write = as_decimal if unit and unit.key in METRIC else as_fraction
        number = "-".join(dict.fromkeys(map(write, values)))
        has_commas = _DECIMAL_COMMA.search(self.line.text) or self.language == "es"
        return number.replace(".", ",") if has_commas else number

    def _agreement(self, measure: Measure) -> Iterator[_Edit]:
        plural = self._scaled(measure.high, measure) > 1.05
        if measure.unit or plural != (measure.high > 1):
            nouns = self._nouns(measure)
            if nouns and self.language == "es" and not measure.exact:
                nouns = [*nouns, *self._participles(nouns)]
            for first, last in nouns:
                yield first, last, inflected(self.line.text[first:last], plural, self.language)

    def _participles(self, nouns: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        """Those after the comma that agree with the counted noun: "2 dientes de ajo, pelados y picados"."""
        text, end = self.line.text, nouns[-1][1]
        noun, at = text[slice(*nouns[0])], text.find(", ", end)
        ending = ("a" if noun.rstrip("s").endswith("a") else "o") + "s" * noun.endswith("s")
        # Those of "2 latas de judías, escurridas" agree with the beans.
        if at < 0 or re.search(r"\bde \w+s\b", text[end:at]):
            return
        while (found := _PARTICIPLES.match(text, at)) and found[1].endswith(ending):
            yield found.span(1)
            at = found.end()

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
        number = self._written([self._scaled(v, measure) for v in (measure.low, measure.high)], measure.unit)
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
        if self.language == "en":
            end = words[phrase.hits[-1].last - 1].end
            counted = [word for word in counted if word.end <= end or SPELLINGS.at([word.text], 0)][-1:]
        return [(word.start, word.end) for word in counted]
