"""Amounts of stock, as people give and read them."""

from collections.abc import Sequence

from planner.core.foods.food import Food
from planner.core.foods.shop import Offer, Shop, piece_g
from planner.core.foods.units import CUP_ML, UNITS
from planner.core.i18n import gettext as _
from planner.core.kitchen.lots import Lot
from planner.core.kitchen.stock import is_frozen
from planner.core.shopping.measures import counted, exactly, in_packs

_MEASURES = {
    ("metric", False): ("g", "kg"),
    ("metric", True): ("ml", "l"),
    ("imperial", False): ("oz", "lb"),
    ("imperial", True): ("fl oz", "cup"),
}


def measures_of(food: Food, offer: Offer | None, units: str) -> dict[str, tuple[str, float]]:
    """By key, the most usual first: how one of the measure is said, and its edible grams."""
    measures = {}
    if food.sold_by:
        one = counted(1, food.sold_by) if food.sold_by != "piece" else _("1 piece")
        measures["piece"] = one, piece_g(food)
    if offer and offer.listing.sold != "loose":
        measures["pack"] = in_packs(1, offer.listing, units), offer.pack_g
    for key in _MEASURES[units, food.liquid]:
        measures[key] = counted(1, key), (UNITS[key].g or UNITS[key].ml) * _edible_g(food)
    return measures


def say_lots(food: Food, lots: Sequence[Lot], shop: Shop, units: str, grams: float | None = None) -> str:
    """All of them, or so many grams of them."""
    amount = _rounded(food, grams or sum(lot.grams for lot in lots), units)
    if any(is_frozen(lot, shop.offer(food.key)) for lot in lots):
        return _("%(amount)s in the freezer") % {"amount": amount}
    return amount


def _rounded(food: Food, grams: float, units: str) -> str:
    """It is an estimate, so it is said in halves or to two figures."""
    if food.sold_by:
        count = grams / piece_g(food)
        return counted(round(count) if count >= 2 else max(0.25, round(2 * count) / 2), food.sold_by)
    return exactly(float(f"{grams / _edible_g(food):.2g}"), units, food.liquid)


def _edible_g(food: Food) -> float:
    """In a millilitre, or in a gram with its peel, bones or brine."""
    return (food.cup_g or CUP_ML) / CUP_ML if food.liquid else food.edible_share * (food.drained_share or 1)
