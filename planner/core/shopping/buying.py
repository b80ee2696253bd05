"""An item in the amounts that one buys: packs, whole leeks, round weights."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import inf, isclose
from typing import NamedTuple

from planner.core.foods.amounts import as_fraction
from planner.core.foods.food import Food
from planner.core.foods.line import Line
from planner.core.foods.measurable import SPECK_G
from planner.core.foods.plurals import inflected
from planner.core.foods.scaling import scaled_text
from planner.core.foods.shop import Offer, Shop, piece_g
from planner.core.foods.units import CUP_ML
from planner.core.i18n import capitalised, language, uncapitalised
from planner.core.i18n import gettext as _
from planner.core.shopping.measures import (
    Rounded,
    counted,
    exactly,
    in_packs,
    in_spoons,
    label_size,
    rounded_up,
    whole,
)
from planner.core.shopping.summing import Item, Use

_SPOONED_AISLES = ("spices", "condiments", "baking")
# Where recipes count a food in one of these, so does the list.
_KEPT_UNITS = ("piece", "slice", "fillet", "sheet", "cube", "can", "jar", "bottle", "pack", "block")
_SAME_PIECE = 0.6
_SAME_PACK = 0.15
# Nobody is told of less than this to spare, or lacking.
_LEAST_SPARE = 0.005
_LEAST_LACK = 0.02
# More than a dozen of what is priced by weight are weighed.
_MOST_COUNTED = 12
_JOINTS = ("on", "of", "de", "para")


@dataclass(frozen=True, slots=True)
class ToBuy:
    name: str
    amount: str
    """What to buy, beside the name: "5", "2 cans of 400 g" or "130 g"."""
    quantity: str
    """The same, to be read alone: "5 leeks"."""
    need: str
    """What the recipes use of it, or their own words for what is not identified. Empty if it is `amount`."""
    covers: float
    """The largest `Item.size` for which this purchase is enough."""
    packs: int | None = None
    short: bool = False
    """It is a little less than the need, which is better than a second pack."""
    brief: str = ""
    """Packs in less room than `amount` takes: "2 × 400 g"."""

    def __str__(self) -> str:
        if self.quantity != self.amount:
            return self.quantity
        need = _("need %(amount)s") % {"amount": self.need} if self.packs and self.need else ""
        return f"{self.name}: {self.amount}" + (need and f" ({need})")


class _Bought(NamedTuple):
    text: str
    need: str
    over: float
    """What is bought, over what is needed."""
    growth: float
    """What it is enough for, over what is needed."""
    packs: int | None = None
    brief: str = ""
    pieces: int = 0
    """How many, where the food's name can be counted: "3 leeks"."""


def purchase(item: Item, units: str = "metric", shop: Shop | None = None) -> ToBuy:
    """`units` is "metric" or "imperial". Without a shop there are no packs, as for a staple to check."""
    food, weighed = item.food, [use for use in item.uses if use.weighed]
    apart = _as_written([use for use in item.uses if not use.weighed])
    if food is None or not weighed:
        amount = " + ".join(apart) or _("as needed")
        return ToBuy(item.name, amount, amount, "" if food else _in_own_words(item), item.size)
    grams, (unit, count) = sum(use.size for use in weighed), _in_pieces(food, weighed)
    offer = shop.offer(food.key) if shop and shop.knows(food.key) else None
    if offer and offer.listing.sold != "loose" and not (offer.listing.sold == "tray" and unit):
        bought = _packed(food, grams, unit, count, offer, units)
    elif offer and unit == "piece" and count > _MOST_COUNTED and offer.listing.unit == "g":
        text, growth = rounded_up(grams / food.edible_share, units, liquid=False)
        bought = _Bought(text, counted(whole(count), unit), inf, growth)
    else:
        bought = _loose(food, grams, unit, count, units)
    covers = item.size + grams * max(0, bought.growth - 1)
    # Nobody should read "350 g, need 351 g".
    need = bought.need if bought.over > 1 + _LEAST_SPARE and not apart and bought.need != bought.text else ""
    if bought.pieces and not apart and _has_plain_name(food, item.name):
        name = _numbered(item.name, bought.pieces)
        return ToBuy(capitalised(name), str(bought.pieces), f"{bought.pieces} {name}", need, covers)
    name, amount = item.name, " + ".join([bought.text, *apart])
    quantity, is_short = amount, bought.over < 1 - _LEAST_LACK
    if unit == "piece" and not apart and _has_plain_name(food, item.name):
        name = _numbered(item.name, whole(count))
        name, quantity = capitalised(name), f"{whole(count)} {name} ({amount})"
    return ToBuy(name, amount, quantity, need, covers, bought.packs, is_short, "" if apart else bought.brief)


def said(use: Use, item: Item, units: str) -> str:
    """What one meal needs. The recipe's own words stand wherever they say more than an amount and a food."""
    line, food = use.line, item.food
    if not (food and use.weighed and use.count) or line.other_food_keys or line.optional:
        return scaled_text(line, use.factor, units)
    if line.unit is None and food.sold_by == "piece" and _has_plain_name(food, item.name):
        count = use.count * use.rounding
        return f"{as_fraction(count)} {_numbered(item.name, whole(count))}"
    return f"{_exactly(food, use.size, units)} {line.name}"


def _loose(food: Food, grams: float, unit: str, count: float, units: str) -> _Bought:
    if unit:
        over, pieces = whole(count) / count, whole(count) if unit == "piece" else 0
        return _Bought(counted(whole(count), unit), _exactly(food, grams, units), over, over, pieces=pieces)
    text, over = _measured(food, grams, units)
    # Beside "1/4 tsp", a hundredth of an ounce tells nobody anything.
    is_speck = units == "imperial" and grams < SPECK_G
    return _Bought(text, "" if is_speck else _exactly(food, _gross(food, grams), units), over, over)


def _packed(food: Food, grams: float, unit: str, count: float, offer: Offer, units: str) -> _Bought:
    """The need is said in the terms of the label, so that the two can be compared."""
    listing = offer.listing
    if unit == listing.sold or (listing.unit == "piece" and unit == (food.sold_by or "piece")):
        grams = count * food.pieces_g.get(unit, piece_g(food))  # Three large eggs are three of the box.
    if unit == listing.sold and food.aisle == "spices":
        grams = count * offer.pack_g  # A sachet seasons one dish, whatever this brand weighs.
    steps = offer.steps(grams)
    packs = steps * offer.step_g / offer.pack_g
    if unit == "piece":
        need = str(whole(count))
    elif unit == listing.sold and food.drained_share:
        # Recipes give these drained, and the label does not.
        cans = whole(4 * grams / offer.pack_g) / 4
        need = counted(cans, unit) if cans < packs else ""
    elif unit and unit != listing.sold:
        need = counted(whole(count), unit)
    elif spoons := _spooned(food, grams):
        need = spoons.text
    else:
        is_liquid = food.liquid if listing.unit == "piece" else listing.unit == "ml"
        need = exactly(_ml(food, grams) if is_liquid else _gross(food, grams), units, is_liquid)
    over, growth = steps * offer.step_g / grams, offer.covers(steps) / grams
    if isclose(packs, round(packs)):
        brief = "" if listing.unit == "piece" else f"{round(packs)} × {counted(*label_size(listing, units))}"
        return _Bought(in_packs(round(packs), listing, units), need, over, growth, round(packs), brief)
    return _Bought(
        counted(*label_size(listing._replace(amount=listing.amount * packs), units)), need, over, growth
    )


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
    """Three large eggs are three eggs, and a can of about the usual size is one. A piece of a loaf is not."""
    by_weight = use.size / usual_g
    if not use.count or (use.line.unit or "piece") != unit:
        return by_weight
    count = use.count * use.rounding
    if unit == "piece":
        return by_weight if use.line.unit == "piece" and by_weight < count * _SAME_PIECE else count
    return count if abs(by_weight / count - 1) < _SAME_PACK else by_weight


def _measured(food: Food, grams: float, units: str) -> Rounded:
    if spoons := _spooned(food, grams):
        return spoons
    if food.liquid:
        return rounded_up(_ml(food, grams), units, liquid=True)
    return rounded_up(_gross(food, grams), units, liquid=False)


def _spooned(food: Food, grams: float) -> Rounded | None:
    return in_spoons(_ml(food, grams)) if food.aisle in _SPOONED_AISLES and food.cup_g else None


def _gross(food: Food, grams: float) -> float:
    """With its peel, bones or brine."""
    return grams / food.edible_share / (food.drained_share or 1)


def _ml(food: Food, grams: float) -> float:
    return grams * CUP_ML / (food.cup_g or CUP_ML)


def _as_written(uses: Sequence[Use]) -> list[str]:
    """Amounts that have no sure weight, added up unit by unit."""
    counts: dict[str, float] = defaultdict(float)
    for use in uses:
        if use.count:
            counts[use.line.unit or "piece"] += use.count * use.rounding
    return [counted(whole(count) if unit in _KEPT_UNITS else count, unit) for unit, count in counts.items()]


def _in_own_words(item: Item) -> str:
    factors: dict[Line, float] = defaultdict(float)
    for use in item.uses:
        factors[use.line] += use.factor
    words = "; ".join(scaled_text(line, factor).strip() for line, factor in factors.items())
    return "" if words == item.name else words


def _has_plain_name(food: Food, name: str) -> bool:
    """Not "Olives, green", nor a name that someone typed in a language of their own."""
    return bool(food.name_es) and set(",(").isdisjoint(name)


def _numbered(name: str, count: int) -> str:
    """In English the last word before any "on" or "of" agrees, and in Spanish every word before a "de"."""
    words, spanish = uncapitalised(name).split(), language() == "es"
    places = range(len(list(takewhile(lambda word: word not in _JOINTS, words))))
    for place in places if spanish else places[-1:]:
        words[place] = inflected(words[place], count > 1, "es" if spanish else "en")
    return " ".join(words)
