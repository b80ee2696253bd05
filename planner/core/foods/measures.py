"""The second stage: every number with its unit, and which of them say how much."""

import re
from dataclasses import dataclass, field

from planner.core.foods.tokens import Token
from planner.core.foods.units import SPELLINGS, UNITS, Unit
from planner.core.foods.wording import MULTIPLIERS, NUMBERS, ROLES, SIZES, STATES

# Nobody weighs to a thousandth of a gram, so "1.250 g" is Spanish for 1,250 g.
_DOTTED_THOUSANDS = re.compile(r"[1-9]\.(?!000)[0-9]{3}")
# Nor does anybody cook a tonne, so "1,250 kg" is 1.25 kg.
_COMMA_DECIMALS = re.compile(r"[1-9][0-9]?,[0-9]{3}")
_ARTICLES = frozenset({"a", "an", "un", "una", "unos", "unas"})
_BEFORE_UNIT = ROLES["filler"] | SIZES.keys()
_OPENING = frozenset(
    {*NUMBERS, *MULTIPLIERS, *_BEFORE_UNIT, "-", *(words[0] for words in SPELLINGS.meanings)}
)
# A number word counts only where an amount can stand, so "five spice" and "half and half" stay names.
_BEFORE_NUMBER_WORD = ROLES["link"] | ROLES["approximately"] | {"from", "plus", "(", ":", "-", ","}
_NO_AMOUNT_AFTER = frozenset(
    {"note", "notes", "step", "page", "nota", "paso", "number", "size", "into", "in", "en"}
)
_NOT_A_NUMBER = frozenset(
    {("half", "and"), ("a", "little"), ("a", "bit"), ("un", "poco"), ("un", "poquito"), ("media", "crema")}
    | {("five", "spice"), ("seven", "spice"), ("cuartos", "traseros"), ("cinco", "especias")}
)


@dataclass(slots=True)
class Measure:
    low: float
    high: float
    first: int
    """Its tokens run from `first` to before `last`, and its number ends before `number_end`."""
    number_end: int
    last: int
    unit: Unit | None = None
    unit_at: int = 0
    size: str = ""
    half_at: int = 0
    """Where "and a half" starts, if it follows the unit."""

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def written(self) -> bool:
        """False for "pinch of salt"."""
        return self.number_end > self.first

    @property
    def exact(self) -> bool:
        return self.unit is not None and self.unit.exact


@dataclass(slots=True)
class Amount:
    main: Measure | None = None
    added: list[tuple[int, Measure]] = field(default_factory=list)
    """With their signs: "1 cup plus 2 tbsp", "1 lb 2 oz"."""
    each: Measure | None = None
    """The size of one: "2 (15 oz) cans"."""
    same: list[Measure] = field(default_factory=list)
    """The amount said again: "1 cup (120 g)"."""
    length: Measure | None = None
    measures: list[Measure] = field(default_factory=list)
    """All that were found."""


def read_amount(tokens: list[Token]) -> Amount:
    words = [token.text for token in tokens] + ["", "", ""]
    amount = Amount(measures=_find_measures(tokens, words))
    amount.length = next((m for m in amount.measures if m.unit and m.unit.inches), None)
    usable = [m for m in amount.measures if _says_how_much(m, words)]
    if not usable:
        return amount
    amount.main = previous = usable[0]
    for measure in usable[1:]:
        if _is_of_an_alternative(measure, usable[0], words):
            break
        _relate(amount, previous, measure, words)
        previous = measure
    _take_later_unit(amount, words)
    return amount


def _find_measures(tokens: list[Token], words: list[str]) -> list[Measure]:
    measures: list[Measure] = []
    place = 0
    while place < len(tokens):
        if tokens[place].kind != "number" and words[place] not in _OPENING:
            place += 1
            continue
        follows = bool(measures) and measures[-1].last == place and measures[-1].unit is None
        measure = _measure_at(tokens, words, place, follows)
        if measure:
            measures.append(measure)
        place = measure.last if measure else place + 1
    return measures


def _measure_at(tokens: list[Token], words: list[str], place: int, follows: bool) -> Measure | None:
    may_be_word = place == 0 or follows or words[place - 1] in _BEFORE_NUMBER_WORD
    number = _number_at(tokens, words, place, may_be_word)
    if number is None:
        return _bare_unit(tokens, words, place) if may_be_word and not follows else None
    low, end = number
    high, end = _range_end(tokens, words, low, end)
    measure = _with_unit(Measure(low, high, place, end, end), tokens, words)
    _add_half(measure, words)
    if measure.unit and measure.unit.key in ("g", "ml") and _DOTTED_THOUSANDS.fullmatch(words[place]):
        measure.low = measure.high = round(low * 1000)
    if measure.unit and measure.unit.key in ("kg", "l", "lb") and _COMMA_DECIMALS.fullmatch(words[place]):
        measure.low = measure.high = low / 1000
    if tokens[place].kind == "word" and not measure.unit and place and words[place - 1] in ("(", ",", "-"):
        return None
    return measure


def _number_at(
    tokens: list[Token], words: list[str], place: int, may_be_word: bool
) -> tuple[float, int] | None:
    word = words[place]
    if place < len(tokens) and tokens[place].kind == "number" and word not in ("00", "000"):
        value = tokens[place].value
    elif may_be_word and (word in NUMBERS or word in MULTIPLIERS):
        if (word, words[place + 1]) in _NOT_A_NUMBER:
            return None
        value = NUMBERS.get(word) or MULTIPLIERS[word]
    else:
        return None
    end = place + 1
    if word in _ARTICLES and words[end] in NUMBERS:
        value, end = NUMBERS[words[end]], end + 1
    if half := _and_a_half(words, end):
        return value + 0.5, half
    if words[end] in _ARTICLES and value < 1:
        end += 1
    factor = MULTIPLIERS.get(words[end])
    if factor and (factor > 1 or word in NUMBERS) and (words[end], words[end + 1]) not in _NOT_A_NUMBER:
        return value * factor, end + 1
    return value, end


def _and_a_half(words: list[str], place: int) -> int | None:
    if words[place] not in ("and", "y"):
        return None
    place += 2 if words[place + 1] in ("a", "one") else 1
    return place + 1 if MULTIPLIERS.get(words[place]) == 0.5 else None


def _add_half(measure: Measure, words: list[str]) -> bool:
    """As in "a cup and a half" and "kilo y medio"."""
    end = _and_a_half(words, measure.last) if measure.exact else None
    if end:
        measure.low, measure.high = measure.low + 0.5, measure.high + 0.5
        measure.half_at, measure.last = measure.last, end
    return end is not None


def _range_end(tokens: list[Token], words: list[str], low: float, end: int) -> tuple[float, int]:
    place = end + (words[end] == "-" and words[end + 1] in ROLES["range"])
    if words[place] in ("-", "~") or words[place] in ROLES["range"]:
        place += 1 + (words[place + 1] == "-")
        high = _number_at(tokens, words, place, words[place] not in _ARTICLES)
        # "1-15 oz can" is one can, not a range.
        if high and low < high[0] <= max(4 * low, low + 4) and not _sizes_packs(words, high[1]):
            return high
    return low, end


def _sizes_packs(words: list[str], place: int) -> bool:
    """The 8 of "2-8 oz packages" is the size of each."""
    unit = SPELLINGS.at(words, place)
    if unit is None or not unit[0].exact:
        return False
    after = unit[1] + (words[unit[1]] == ".")
    pack = SPELLINGS.at(words, after)
    return pack is not None and pack[0].pack and words[after].endswith("s")


def _with_unit(measure: Measure, tokens: list[Token], words: list[str]) -> Measure:
    place = measure.last + (words[measure.last] == "-")
    for ahead in range(place, min(place + 4, len(tokens))):
        if found := SPELLINGS.at(words, ahead):
            unit, end = found
            if words[ahead] == "t" and words[end] == "bone":
                break
            if words[ahead] == "c" and unit.key == "cup" and measure.low > 30:
                unit = UNITS["other"]  # Degrees Celsius.
            measure.unit, measure.unit_at, measure.last = unit, ahead, end + (words[end] == ".")
            break
        if words[ahead] not in _BEFORE_UNIT:
            break
        measure.size = measure.size or SIZES.get(words[ahead], "")
    return measure


def _bare_unit(tokens: list[Token], words: list[str], place: int) -> Measure | None:
    """A unit with no number: "pinch of salt", "small bunch parsley"."""
    measure = _with_unit(Measure(1, 1, place, place, place), tokens, words)
    unit = measure.unit
    if unit is None or unit.ignored or unit.inches or len(words[measure.unit_at]) < 3:
        return None
    if _add_half(measure, words):
        return measure
    if place or unit.g:
        return measure if unit.vague and not words[measure.unit_at].endswith("s") else None
    plural = words[measure.unit_at].endswith("s") and not words[measure.unit_at].endswith("ss")
    return None if plural else measure


def _says_how_much(measure: Measure, words: list[str]) -> bool:
    if measure.unit and (measure.unit.ignored or measure.unit.inches):
        return False
    if measure.first and words[measure.first - 1] in _NO_AMOUNT_AFTER:
        return False
    after = words[measure.last]
    if after == "." and measure.first == 0 and words[measure.last + 1][:1].isdigit():
        return False  # The number of a list item.
    return not (measure.unit is None and measure.first and after in ("x", "by", "spice"))


def _is_of_an_alternative(measure: Measure, main: Measure, words: list[str]) -> bool:
    """As in "2 leeks or 1 onion (200 g)". The amounts of "2 leeks (or 300 g)" are of one food."""
    before = [word for word in words[main.last : measure.first] if word not in ROLES["approximately"]]
    if not (before and before[-1] in ROLES["alternative"] and any(map(str.isalpha, before[:-1]))):
        return False
    after = words[measure.last]
    return not measure.exact or (after.isalpha() and after not in ROLES["each"] | ROLES["total"])


def _relate(amount: Amount, previous: Measure, measure: Measure, words: list[str]) -> None:
    main = amount.main
    assert main is not None
    if measure.first - previous.last > 12 or not measure.written:
        return
    between = [word for word in words[previous.last : measure.first] if word not in ROLES["approximately"]]
    joint = next((word for word in reversed(between) if word not in (",", "(")), "")
    if joint in ROLES["mixing"]:
        return
    if main.unit is None and measure.exact and between == ["plus"] and previous is main:
        main.unit = measure.unit  # "1/2 + 1/3 cup".
    if not measure.exact:
        if measure.unit is None or measure.unit.pieces:
            amount.same += [measure] if joint not in ROLES["plus"] | ROLES["alternative"] else []
    elif main.exact and (joint in ROLES["plus"] or joint in ROLES["minus"]):
        is_a_part = joint == "and" and "divided" in words[main.last : measure.first]
        if not is_a_part and not any(other.exact for other in amount.same):
            amount.added.append((1 if joint in ROLES["plus"] else -1, measure))
    elif main.exact and not between and previous is main and _is_smaller_unit(measure, main):
        amount.added.append((1, measure))
    elif not main.exact and amount.each is None and _is_size_of_one(main, measure, between, words):
        amount.each = measure
    elif joint not in ROLES["plus"] and not (
        ROLES["alternative"].intersection(between[:-1]) and len(between) > 2
    ):
        amount.same.append(measure)


def _is_smaller_unit(measure: Measure, main: Measure) -> bool:
    assert measure.unit and main.unit
    return (main.unit.key, measure.unit.key) in (("lb", "oz"), ("kg", "g"), ("cup", "tbsp"), ("tbsp", "tsp"))


def _is_size_of_one(main: Measure, measure: Measure, between: list[str], words: list[str]) -> bool:
    after = words[measure.last : measure.last + 5]
    if ROLES["total"].intersection(after[:3] + between):
        return False
    if ROLES["each"].intersection(after + between[-2:]):
        return True
    return main.unit is None and all(word in ("(", "x", "-", "of") or word in SIZES for word in between)


def _take_later_unit(amount: Amount, words: list[str]) -> None:
    """The unit of "2 (15 oz) cans" stands after the size."""
    main, size = amount.main, amount.each or amount.length
    if main is None or main.unit or size is None or not 0 <= size.first - main.last <= 3:
        return
    for place in range(size.last, min(size.last + 8, len(words))):
        found = SPELLINGS.at(words, place)
        if found and found[0].pieces and words[place] not in ROLES["each"]:
            main.unit, main.unit_at = found[0], place
            return
        word = words[place]
        if word.isalpha() and not (found or word in _BEFORE_UNIT or word in STATES or word == "long"):
            return
