"""One ingredient line, taken through all the stages."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from planner.core.errors import TooLarge
from planner.core.foods.book import FoodBook
from planner.core.foods.clauses import JOINTS, Word, is_heading, read_words
from planner.core.foods.english import is_all_talk, is_english
from planner.core.foods.food import Food
from planner.core.foods.line import Line
from planner.core.foods.links import LINK, linked_name
from planner.core.foods.matching import Match, match
from planner.core.foods.measures import Amount, read_amount
from planner.core.foods.mentions import foods_mentioned
from planner.core.foods.names import ANY_PLAIN
from planner.core.foods.slips import with_units_respelt
from planner.core.foods.states import in_state
from planner.core.foods.tokens import Token, root, tokenise
from planner.core.foods.uneaten import DEEP_FRYING_G, is_oil, loses_fat, part_eaten
from planner.core.foods.units import SPELLINGS, UNITS
from planner.core.foods.weights import Scales, Weight
from planner.core.foods.wording import CUES, ROLES, SIZES, STATES
from planner.core.i18n import figure
from planner.core.i18n import gettext as _
from planner.core.limits import LINE_CHARACTERS
from planner.core.vocabulary import ALLERGENS, Diet, suits

IMPLAUSIBLE_G = 10_000
_SIDE_AISLES = ("grains", "bakery", "frozen", "canned", "meat", "fish")
_SPOON_OF_OIL_G = 14
_SHORTEST_REMARK = 7
_YARDSTICK = f"(?:{'|'.join(sorted(ROLES['yardsticks'])).replace('_', '[ -]')})"
# A flour's grade is no amount, and the walnut of "a walnut-sized piece" is no food.
_INERT = re.compile(
    rf"\b(?:(?:t[iy]p[eo]? ?|t)[1-9][0-9]{{1,3}}(?! ?(?:g|gr|ml|oz|grams?)\b)|{_YARDSTICK}-sized?"
    rf"|(?:fist|golf ball) sized?|the size of an? (?:large |small )?{_YARDSTICK})\b",
    re.IGNORECASE,
)
_MAY_BE_INERT = re.compile("size|t[iy]p|t[1-9]")
_SIZED_PAN = re.compile(r"[0-9] ?[x×] ?[0-9]+\W+pan\b", re.IGNORECASE)
_FRAMED = re.compile(r"\[[^][]+\]|[-=~]{2,}[^-=~]+[-=~]{2,}")
_OF_HEADINGS = ANY_PLAIN | frozenset(map(root, ROLES["purposes"]))
_BEFORE_NAME = JOINTS | ROLES["times"] | ROLES["approximately"] | {"size", "sized"}
# A correction of "rice" must not reach "rice, cooked".
_NAMING_STATES = frozenset({"cooked", "dry", "canned", "ground", "juice", "zest"})


@dataclass(frozen=True, slots=True)
class LineReading:
    line: Line
    foods: tuple[Food, ...] = ()
    """The food that is counted, then the others, with the flags that the line's claims leave."""


@dataclass(frozen=True, slots=True)
class Parts:
    tokens: list[Token]
    amount: Amount
    cues: frozenset[str]

    def scales(self, food: Food) -> Scales:
        return Scales(food, [token.text for token in self.tokens], self.cues)


def take_apart(text: str) -> Parts:
    if len(text) > LINE_CHARACTERS:
        raise TooLarge(
            _("An ingredient line can have at most %(limit)s characters.")
            % {"limit": figure(LINE_CHARACTERS)}
        )
    tokens = with_units_respelt(tokenise(_without_inert(text)))
    amount = read_amount(tokens)
    for measure in amount.measures:
        if (
            measure.unit is UNITS["tsp"]
            and text[tokens[measure.unit_at].start : tokens[measure.unit_at].end] == "T"
        ):
            measure.unit = UNITS["tbsp"]
    texts = [token.text for token in tokens]
    cues = {cue for found, _first, _last in CUES.within(texts) for cue in found}
    if any(unit.pack for unit, _first, _last in SPELLINGS.within(texts)):
        cues.add("pack")
    if _SIZED_PAN.search(text):
        cues.add("supplies")
    return Parts(tokens, amount, frozenset(cues))


def _without_inert(text: str) -> str:
    return _INERT.sub(lambda found: " " * len(found[0]), text) if _MAY_BE_INERT.search(text.lower()) else text


def read(text: str, book: FoodBook, is_last: bool = False, uses: frozenset[str] = frozenset()) -> LineReading:
    """`uses` are the cues that its heading or the steps give it."""
    parts = take_apart(text)
    parts = replace(parts, cues=parts.cues | uses) if uses else parts
    if link := LINK.search(text):
        return _linked(text, link, parts, book)
    if _is_heading(text, parts, is_last):
        return LineReading(Line(text=text, status="heading", identified=True))
    words = read_words(parts.tokens, parts.amount)
    found = match(words, parts.amount.main, book)
    name = _name(text, words, found.qualifiers)
    if chosen := book.corrected_food(name):
        found = Match([chosen, *found.besides])
    fields = {"text": text, "name": name, "optional": "optional" in parts.cues, **_as_written(parts.amount)}
    if not chosen and (_is_equipment(words, parts, book) or _is_remark(words, found, parts, book)):
        return LineReading(Line(text=text, status="heading", identified=True))
    if not found.foods:
        return LineReading(Line(status="unmatched", doubt="unknown_food", **fields))
    if "fat_drained" in parts.cues and loses_fat(found.foods[0]):
        found.foods[0] = in_state(found.foods[0], ["drained"], book)
    return _weighed(found, parts, book, fields)


def _weighed(found: Match, parts: Parts, book: FoodBook, fields: dict[str, Any]) -> LineReading:
    food = found.foods[0]
    corrected = book.corrected_grams(fields["name"], fields.get("unit"))
    grams, shop_grams, weight_doubt = _grams(food, parts, corrected)
    doubt = found.doubt or weight_doubt or found.caveat
    line = Line(
        status="guessed" if doubt else "matched",
        food_key=food.key,
        food=food.label,
        grams=None if grams is None else round(grams, 2),
        shop_grams=round(shop_grams, 2) if shop_grams and shop_grams > (grams or 0) else None,
        kcal=None if grams is None else round(grams * food.per_100g.kcal / 100, 1),
        doubt=doubt,
        **fields,
        **_flags(found),
    )
    return LineReading(line, tuple(found.foods))


def _linked(text: str, link: re.Match[str], parts: Parts, book: FoodBook) -> LineReading:
    """A recipe that is not here may hold anything. Its name tells only some of what it has."""
    name = f"recipe:{linked_name(link)}"
    named = foods_mentioned(LINK.sub(linked_name, text), book)
    if chosen := book.corrected_food(name):
        found = Match([chosen, *foods_mentioned(LINK.sub("", text), book)])
        return _weighed(found, parts, book, {"text": text, "name": name, **_as_written(parts.amount)})
    flags = _flags(Match(named, "linked_recipe")) if named else {}
    flags["other_food_keys"] = tuple(food.key for food in named)
    line = Line(
        text=text, name=name, status="unmatched", doubt="linked_recipe", **_as_written(parts.amount), **flags
    )
    return LineReading(line, tuple(named))


def _is_heading(text: str, parts: Parts, is_last: bool) -> bool:
    words = [token.text for token in parts.tokens if token.kind != "mark"]
    if not words:
        return True
    bare, main = text.strip(" \t\r\n*_"), parts.amount.main
    if main and main.written:
        if not bare.endswith(":"):
            return False
        is_numbered = main.first > 0 and main.unit is None  # "Layer 2:".
        is_lead_in = "lead_in" in parts.cues and all(
            word in ANY_PLAIN or word[:1].isnumeric() or is_english(word) for word in map(root, words)
        )
        return (is_numbered or is_lead_in) and not foods_mentioned(text)
    if bare.endswith(":") or bare.startswith("#"):
        return True
    if _FRAMED.fullmatch(bare):
        return not is_last and (is_heading(words) or _names_only_a_part(text, words))
    # With nothing below it, "Dressing" is an ingredient.
    return not is_last and len(words) == len(parts.tokens) and is_heading(words)


def _names_only_a_part(text: str, words: list[str]) -> bool:
    return all(root(word) in _OF_HEADINGS for word in words) and not foods_mentioned(text)


def _is_remark(words: list[Word], found: Match, parts: Parts, book: FoodBook) -> bool:
    """As in "All of these amounts can be doubled for a party" and "Oven temperature: high"."""
    main = parts.amount.main
    if found.foods or "edible" in parts.cues or (main and main.first == 0):
        return False
    label = {token.text for token in takewhile(lambda token: token.text != ":", parts.tokens)}
    is_setting = ":" in (token.text for token in parts.tokens) and not label.isdisjoint(ROLES["settings"])
    is_talk = len(words) >= _SHORTEST_REMARK and "talking" in parts.cues
    return (is_setting or is_talk) and is_all_talk(words, book)


def _is_equipment(words: list[Word], parts: Parts, book: FoodBook) -> bool:
    """A tea towel is no tea, and the pan of "a large pan, ovenproof" is no Spanish bread."""
    if "supplies" not in parts.cues:
        return False
    named = CUES.within([token.text for token in parts.tokens])
    spans = (parts.tokens[first:last] for cues, first, last in named if "supplies" in cues)
    starts = {token.start for span in spans for token in span}
    rest = [word for word in words if word.start not in starts]
    if any(word.text == "soaked" for word in rest):
        rest = [word for word in rest if word.text != "water"]
    if not is_all_talk(rest, book):
        return False
    return not rest or all(food.key == "white-bread" for food in match(rest, None, book).foods)


def _name(text: str, words: list[Word], qualifiers: set[str]) -> str:
    """From the first word after the amount to the last that says which food it is."""
    telling = [
        w for w in words if w.root in qualifiers or not (w.root in ANY_PLAIN or w.root[:1].isnumeric())
    ] or words
    if not telling:
        return ""
    clause = [word for word in words if word.clause == telling[0].clause]
    first = next((word for word in clause if word in telling or not _is_about_amount(word)), clause[0])
    last = telling[-1]
    for word in words[words.index(last) + 1 :]:
        if word.text in JOINTS or word.after in JOINTS or word.text in ROLES["times"]:
            break
        if word.clause != last.clause and STATES.get(word.text) not in _NAMING_STATES:
            break
        last = word
    name = text[first.start : last.end]
    return name + ")" * (name.count("(") - name.count(")"))


def _is_about_amount(word: Word) -> bool:
    is_pack = any(unit.pack or unit.key == "piece" for unit, _first, _last in SPELLINGS.within([word.text]))
    return is_pack or word.is_unit or word.text in SIZES or word.text in _BEFORE_NAME


def _as_written(amount: Amount) -> dict[str, Any]:
    main = amount.main or (amount.length if amount.length and amount.length.first == 0 else None)
    if main is None:
        return {}
    return {
        "quantity": main.low if main.written else None,
        "quantity_high": main.high if main.high > main.low else None,
        "unit": main.unit.key if main.unit else None,
    }


def _grams(food: Food, parts: Parts, corrected: float | None) -> tuple[float | None, float | None, str]:
    """The grams eaten, the grams bought and the doubt about them."""
    main = parts.amount.main
    weight = parts.scales(food).weigh(parts.amount)
    if corrected is not None:
        weight = Weight(corrected * (main.middle if main else 1))
    elif main is None and "to_taste" in parts.cues and "inch" not in food.pieces_g:
        weight = None  # The length is the tin's: "butter, to grease a 9-inch tin".
    elif is_oil(food) and main is None and parts.amount.length:
        return DEEP_FRYING_G, None, "frying_oil"  # "Oil, 2 inches deep".
    if weight is None:
        grams, doubt = _without_amount(food, parts.cues)
        return grams, None, doubt
    if weight.grams > IMPLAUSIBLE_G:
        return weight.grams, None, "implausible"
    top = weight.grams * main.high / main.middle if main and main.middle else None
    if corrected is None and (part := part_eaten(food, weight.grams, parts.cues)):
        return part[0], top or weight.grams, part[1]
    return weight.grams, top, "weight" if weight.guessed else ""


def _without_amount(food: Food, cues: frozenset[str]) -> tuple[float | None, str]:
    """A seasoning or garnish is too little to count. Oil is not, and nor is "rice, to serve"."""
    if is_oil(food) and "frying" in cues:
        return DEEP_FRYING_G if "deep" in cues else _SPOON_OF_OIL_G, "frying_oil"
    is_seasoning = food.aisle == "spices" or "herb" in food.families or food.per_100g.kcal < 5
    is_garnish = "serving" in cues and food.aisle not in _SIDE_AISLES
    if is_seasoning or is_garnish or not cues.isdisjoint({"to_taste", "never_eaten"}):
        return 0, ""
    if is_oil(food) and food.liquid:
        return _SPOON_OF_OIL_G, "weight"
    return None, "no_amount"


def _flags(found: Match) -> dict[str, Any]:
    sure = {allergen for food in found.foods for allergen in food.allergens}
    maybe = {allergen for food in found.foods for allergen in food.may_contain} - sure
    _counted, *others = dict.fromkeys(food.key for food in found.foods)
    return {
        "allergens": tuple(key for key in ALLERGENS if key in sure),
        "may_contain": tuple(key for key in ALLERGENS if key in maybe),
        "vegan": _suits(found, "vegan"),
        "vegetarian": _suits(found, "vegetarian"),
        "identified": not found.doubt,
        "other_food_keys": tuple(others),
    }


def _suits(found: Match, diet: Diet) -> bool | None:
    if not all(suits(food.diet, diet) for food in found.foods):
        return False
    sure = not found.doubt and all(suits(food.worst_diet or food.diet, diet) for food in found.foods)
    return True if sure else None
