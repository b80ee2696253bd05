"""An item in the amounts that one buys: whole leeks, cans, round weights."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from planner.core.foods.amounts import as_fraction
from planner.core.foods.food import Food
from planner.core.foods.line import Line
from planner.core.foods.measurable import SPECK_G
from planner.core.foods.plurals import inflected
from planner.core.foods.scaling import scaled_text
from planner.core.foods.units import CUP_ML
from planner.core.i18n import gettext as _
from planner.core.i18n import language
from planner.core.shopping.measures import Rounded, counted, exactly, in_spoons, rounded_up, whole
from planner.core.shopping.summing import Item, Use

_SPOONED_AISLES = ("spices", "condiments", "baking")
# Where recipes count a food in one of these, so does the list.
_KEPT_UNITS = ("piece", "slice", "fillet", "sheet", "cube", "can", "jar", "bottle", "pack", "block")
_SAME_SIZE = 0.15
_JOINTS = ("on", "of", "de", "para")


@dataclass(frozen=True, slots=True)
class Purchase:
    name: str
    amount: str
    """What to buy, beside the name: "5", "2 cans" or "130 g"."""
    quantity: str
    """The same, to be read alone: "5 eggs"."""
    need: str
    """The exact need, or the recipes' own words for what is not identified. Empty if it is `amount`."""
    covers: float
    """The largest `Item.size` for which this purchase is enough."""

    def __str__(self) -> str:
        return self.quantity if self.quantity != self.amount else f"{self.name}: {self.amount}"


def purchase(item: Item, units: str = "metric") -> Purchase:
    """`units` is "metric" or "imperial"."""
    food, weighed = item.food, [use for use in item.uses if use.weighed]
    apart = _as_written([use for use in item.uses if not use.weighed])
    if food is None or not weighed:
        amount = " + ".join(apart) or _("as needed")
        return Purchase(item.name, amount, amount, "" if food else _in_own_words(item), item.size)
    grams = sum(use.size for use in weighed)
    need = _exactly(food, grams, units)
    unit, count = _in_pieces(food, weighed)
    bought = (
        Rounded(counted(whole(count), unit), whole(count) / count) if unit else _measured(food, grams, units)
    )
    covers = item.size + grams * max(0, bought.growth - 1)
    if unit == "piece" and not apart and _has_plain_name(food, units):
        name = _numbered(item.name, whole(count))
        return Purchase(name[0].upper() + name[1:], str(whole(count)), f"{whole(count)} {name}", need, covers)
    amount = " + ".join([bought.text, *apart])
    # Beside "1/4 tsp", a hundredth of an ounce tells nobody anything.
    is_speck = units == "imperial" and not unit and grams < SPECK_G
    return Purchase(item.name, amount, amount, "" if apart or is_speck or need == amount else need, covers)


def said(use: Use, food: Food | None, units: str) -> str:
    """What one meal needs. The recipe's own words stand wherever they say more than an amount and a food."""
    line = use.line
    if not (food and use.weighed and use.count) or line.other_food_keys or line.optional:
        return scaled_text(line, use.factor, units)
    if line.unit is None and food.sold_by == "piece" and _has_plain_name(food, units):
        return f"{as_fraction(use.count)} {_numbered(food.label_for(units), whole(use.count))}"
    return f"{_exactly(food, use.size, units)} {line.name}"


def _exactly(food: Food, grams: float, units: str) -> str:
    return exactly(_ml(food, grams) if food.liquid else grams, units, food.liquid)


def _in_pieces(food: Food, uses: Sequence[Use]) -> tuple[str, float]:
    """The unit in which it is bought whole, and how many are needed; no unit for what is bought loose."""
    packs = [key for key in ("can", "jar") if food.drained_share and key in food.pieces_g]
    unit = food.sold_by or next(iter(packs), "") or _shared_unit(food, uses)
    if not unit:
        return "", 0
    count = sum(_pieces(use, unit, food.pieces_g[unit]) for use in uses)
    if unit == "slice" and food.aisle == "bakery":
        return "bread slice", count
    return "fillet" if unit == "piece" and "fillet" in food.pieces_g else unit, count


def _shared_unit(food: Food, uses: Sequence[Use]) -> str:
    unit, *others = {(use.line.unit or "piece") if use.count else "" for use in uses}
    return unit if not others and unit in _KEPT_UNITS and unit in food.pieces_g else ""


def _pieces(use: Use, unit: str, usual_g: float) -> float:
    """Three large eggs are three eggs, and a can of about the usual size is a can."""
    by_weight = use.size / usual_g
    if not use.count or (use.line.unit or "piece") != unit:
        return by_weight
    return use.count if unit == "piece" or abs(by_weight / use.count - 1) < _SAME_SIZE else by_weight


def _measured(food: Food, grams: float, units: str) -> Rounded:
    if food.aisle in _SPOONED_AISLES and food.cup_g and (spoons := in_spoons(_ml(food, grams))):
        return spoons
    if food.liquid:
        return rounded_up(_ml(food, grams), units, liquid=True)
    return rounded_up(grams / food.edible_share / (food.drained_share or 1), units, liquid=False)


def _ml(food: Food, grams: float) -> float:
    return grams * CUP_ML / (food.cup_g or CUP_ML)


def _as_written(uses: Sequence[Use]) -> list[str]:
    """Amounts that have no sure weight, added up unit by unit."""
    counts: dict[str, float] = defaultdict(float)
    for use in uses:
        if use.count:
            counts[use.line.unit or "piece"] += use.count
    return [counted(whole(count) if unit in _KEPT_UNITS else count, unit) for unit, count in counts.items()]


def _in_own_words(item: Item) -> str:
    factors: dict[Line, float] = defaultdict(float)
    for use in item.uses:
        factors[use.line] += use.factor
    words = "; ".join(scaled_text(line, factor).strip() for line, factor in factors.items())
    return "" if words == item.name else words


def _has_plain_name(food: Food, units: str) -> bool:
    """Not "Olives, green", nor a name that someone typed in a language of their own."""
    return bool(food.name_es) and set(",(").isdisjoint(food.label_for(units))


def _numbered(name: str, count: int) -> str:
    """In English the last word before any "on" or "of" agrees, and in Spanish every word before a "de"."""
    words, spanish = (name[0].lower() + name[1:]).split(), language() == "es"
    places = range(len(list(takewhile(lambda word: word not in _JOINTS, words))))
    for place in places if spanish else places[-1:]:
        words[place] = inflected(words[place], count > 1, "es" if spanish else "en")
    return " ".join(words)
