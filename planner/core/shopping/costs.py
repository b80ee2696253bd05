"""What a week's food costs, and how much of that is left to spoil."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from planner.core.foods.shop import FROM_THE_TAP, Shop


class Bill(NamedTuple):
    foods: int
    """Things to buy besides staples."""
    cost: float
    waste_cost: float
    """The part of `cost` that pays for perishables left over."""


def bill(
    grams_by_food: Mapping[str, float], shop: Shop, staples: Container[str], in_stock: Container[str] = ()
) -> Bill:
    """A perishable costs its whole packs. Staples and what keeps for weeks cost the share that is used.

    So a perishable that is `in_stock` was paid for by an earlier week.
    """
    foods, cost, waste_cost = 0, 0.0, 0.0
    for key, grams in grams_by_food.items():
        if grams <= 0 or key in FROM_THE_TAP:
            continue
        offer, is_staple = shop.offer(key), key in staples
        if offer.perishable and key in in_stock:
            continue
        paid_g = offer.steps(grams) * offer.step_g if offer.perishable and not is_staple else grams
        per_gram = offer.price / offer.pack_g
        foods += not is_staple and key not in in_stock
        cost += paid_g * per_gram
        waste_cost += max(0, paid_g - grams) * per_gram
    return Bill(foods, cost, waste_cost)


def at_the_till(grams_by_food: Mapping[str, float], shop: Shop, staples: Container[str]) -> float:
    """With nothing at home but the staples: whole packs of everything else."""
    bought = [
        (shop.offer(key), grams) for key, grams in grams_by_food.items() if grams and key not in staples
    ]
    return sum(offer.steps(grams) * offer.step_g * offer.price / offer.pack_g for offer, grams in bought)


def price_of(grams_by_food: Mapping[str, float], shop: Shop) -> float:
    """Of just these amounts, and not of whole packs."""
    offers = ((shop.offer(key), grams) for key, grams in grams_by_food.items() if key not in FROM_THE_TAP)
    return sum(grams * offer.price / offer.pack_g for offer, grams in offers)
