from typing import cast

from planner.core.foods.book import STANDARD_BOOK, Correction, FoodBook
from planner.core.foods.food import Food
from planner.core.foods.line import Line
from planner.core.foods.shop import Listing, Shop, standard_shop
from planner.core.foods.units import UNITS
from planner.core.labels import allergens_in, families_in
from planner.core.nutrients import Nutrients
from planner.core.safety import SafeProducts
from planner.core.vocabulary import Region
from planner.models import Household, OwnFood
from planner.queries.request_cache import read_once


@read_once
def book_of(household: Household) -> FoodBook:
    """The kitchen foods with the household's own foods and corrections."""
    own = _own_foods(household)
    corrections = [
        Correction(row.name, row.food_key or None, row.unit or None, row.grams)
        for row in household.food_corrections.order_by("id")
    ]
    return FoodBook(own, corrections) if own or corrections else STANDARD_BOOK


@read_once
def _own_foods(household: Household) -> list[Food]:
    return [food_of(row) for row in household.own_foods.order_by("id")]


@read_once
def shop_of(household: Household) -> Shop:
    own = household.own_prices.filter(region=household.region).order_by("food_key")
    corrections = {row.food_key: Listing(row.sold, row.amount, row.unit, row.price) for row in own}
    region, foods = cast("Region", household.region), _own_foods(household)
    return Shop(region, corrections, FoodBook(foods)) if corrections or foods else standard_shop(region)


def food_of(own: OwnFood) -> Food:
    allergens = allergens_in(own.contains)
    return Food(
        key=own.key,
        name=own.name,
        per_100g=Nutrients(own.per_100g),
        allergens=allergens,
        may_contain=allergens_in(own.may_contain) - allergens,
        diet=own.diet,  # type: ignore[arg-type]
        red_meat=own.red_meat,
        families=families_in(own.contains),
        cup_g=own.cup_g,
        pieces_g={"piece": own.piece_g} if own.piece_g else {},
        aisle=own.aisle,
    )


def takes_weight(line: Line) -> bool:
    """Whether a person can say what its unit weighs. A gram weighs a gram."""
    return bool(line.food_key) and not (line.unit in UNITS and UNITS[line.unit].g)


@read_once
def safe_products_of(household: Household) -> SafeProducts:
    return frozenset(household.safe_products.values_list("food_key", "doubt"))
