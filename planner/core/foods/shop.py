"""What a region's shops sell: packs, prices, shelf lives and seasons, estimated in data/shop.csv."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import ceil
from types import MappingProxyType
from typing import Literal, NamedTuple

from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.foods.food import Food
from planner.core.foods.units import CUP_ML, UNITS
from planner.core.foods.usda import DATA
from planner.core.i18n import figure, language, with_local_decimals
from planner.core.nutrients import Nutrients
from planner.core.vocabulary import CURRENCIES, Region

FROM_THE_TAP = ("water", "pasta-water")
KEEPS_FOR_WEEKS_DAYS = 14
LEAST_PACK = 0.1
MOST_ON_A_LABEL = 100_000
SIGNS = {"US": "$", "GB": "£", "ES": "€"}

Sold = Literal[
    "loose", "pack", "bag", "box", "bottle", "bunch", "can", "carton", "jar", "loaf", "tray", "tub"
]

FLESH_AISLES = ("meat", "fish")
_FRESH_AISLES = ("produce", "bakery", "meat", "fish", "dairy")
_UNKNOWN = Food("", "", Nutrients())
_SIZE = re.compile(r"([\d.]+)([a-z]+)")
_UNIT_KEYS = {"floz": "fl oz"}
_SAME_SIZE = 0.15
_RAW_FLESH_DAYS = 4
# A cook makes do with this much less than the need, but never lacks over a quarter of a pack or piece.
_GIVE = 0.08
# What has a longer season, as tomatoes do, is on the shelves all year at much the same price.
_SHORT_SEASON_MONTHS = 5
_MOST_GIVE = 0.25


class Listing(NamedTuple):
    """What a shelf label says."""

    sold: str
    """The container, or "loose". A "tray" also comes in halves."""
    amount: float
    unit: str
    """One of "g", "ml" and "piece"."""
    price: float


@dataclass(frozen=True, slots=True)
class Offer:
    pack_g: float
    """The usual pack, or one piece of what is sold loose, in edible grams."""
    price: float
    """Of that pack, in the region's currency."""
    keeps_days: int
    """From the shop until it spoils, as a household stores it, once opened."""
    months: frozenset[int]
    """When fresh produce is in season; empty for all year."""
    fresh: bool
    """It spoils unopened too, which a can does not."""
    step_g: float
    """One buys multiples of this: a pack, a piece, half a tray or a round weight."""
    give_g: float
    """The most that a cook would go without, rather than buy another."""
    listing: Listing
    is_flesh: bool = False
    """Fresh meat or fish."""

    @property
    def perishable(self) -> bool:
        return self.keeps_days < KEEPS_FOR_WEEKS_DAYS

    @property
    def is_raw_flesh(self) -> bool:
        """Ham and bacon keep for longer."""
        return self.is_flesh and self.keeps_days <= _RAW_FLESH_DAYS

    def is_scarce(self, month: int) -> bool:
        """Out of a short season, as cherries are in December."""
        return 0 < len(self.months) <= _SHORT_SEASON_MONTHS and month not in self.months

    def tolerance(self, grams: float) -> float:
        """How much of this need a cook goes without."""
        return min(grams * _GIVE, self.give_g)

    def steps(self, grams: float) -> int:
        """How many times `step_g` one buys for this need."""
        return max(1, ceil((grams - self.tolerance(grams)) / self.step_g))

    def covers(self, steps: int) -> float:
        """The largest need for which so many are bought."""
        bought = steps * self.step_g
        return min(bought / (1 - _GIVE), bought + self.give_g)


class Shop:
    def __init__(
        self,
        region: Region = "GB",
        corrections: Mapping[str, Listing] = MappingProxyType({}),
        book: FoodBook = STANDARD_BOOK,
    ) -> None:
        self.region = region
        self.currency = CURRENCIES[region]
        self.corrections = corrections
        self._book = book
        self._offers: dict[str, Offer] = {}

    def offer(self, food_key: str) -> Offer:
        """A food without a row of its own is taken to be like others of its family or aisle."""
        if food_key not in self._offers:
            self._offers[food_key] = self._offer(food_key)
        return self._offers[food_key]

    def knows(self, food_key: str) -> bool:
        """Whether the offer is this food's own, and not that of others like it."""
        return food_key in self.corrections or food_key in shop_rows()

    def _offer(self, food_key: str) -> Offer:
        food = self._book.food(food_key) or _UNKNOWN
        row = _row_for(food)
        size, price, *season = row[self.region].split()
        listing = self.corrections.get(food_key) or Listing(row["sold"], *_size(size), float(price))
        listed_g = _edible_g(food, listing)
        by_the_piece = listing.sold == "loose" and food.sold_by
        pack_g = piece_g(food) if by_the_piece else listed_g
        step_g = pack_g if by_the_piece else listed_g * self._step(listing)
        return Offer(
            pack_g=pack_g,
            price=listing.price * pack_g / listed_g,
            keeps_days=int(row["days"]),
            months=_months(*season) if season else frozenset(),
            fresh=food.aisle in _FRESH_AISLES,
            step_g=step_g,
            give_g=_MOST_GIVE * (piece_g(food) if listing.unit == "piece" else step_g),
            listing=listing,
            is_flesh=food.aisle in FLESH_AISLES,
        )

    def _step(self, listing: Listing) -> float:
        """The share of the listed amount in which it is bought."""
        if listing.sold != "loose":
            return 0.5 if listing.sold == "tray" else 1
        if listing.unit == "piece":
            return 1 / listing.amount
        round_weight = UNITS["lb"].g / 4 if self.region == "US" else 100
        return min(0.5, round_weight / listing.amount)


def money(amount: float, region: Region, cents: bool = False) -> str:
    """As in "$84", or "84 €" in Spanish."""
    number = with_local_decimals(f"{amount:.2f}") if cents else figure(round(amount))
    return f"{number}\N{NO-BREAK SPACE}{SIGNS[region]}" if language() == "es" else SIGNS[region] + number


def piece_g(food: Food) -> float:
    """Edible grams of one piece, head or bunch. A food that has none is counted in servings of 100 g."""
    return food.pieces_g.get(food.sold_by or "piece") or 100


@cache
def shop_rows() -> Mapping[str, Mapping[str, str]]:
    lines = (DATA / "shop.csv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(line for line in lines if not line.startswith("#"))
    return {key: row for row in rows for key in row["foods"].split()}


def _row_for(food: Food) -> Mapping[str, str]:
    rows = shop_rows()
    if food.key in rows:
        return rows[food.key]
    groups = {f"{food.aisle}/{family}" for family in (*food.families, "")}
    return next((row for key, row in rows.items() if key in groups), rows["other/"])


def _size(text: str) -> tuple[float, str]:
    number, name = _SIZE.findall(text)[0]
    if name == "pc":
        return float(number), "piece"
    unit = UNITS[_UNIT_KEYS.get(name, name)]
    return float(number) * (unit.g or unit.ml), "g" if unit.g else "ml"


def _edible_g(food: Food, listing: Listing) -> float:
    if listing.unit == "piece":
        return listing.amount * piece_g(food)
    density = (food.cup_g or CUP_ML) / CUP_ML if listing.unit == "ml" else 1
    grams = listing.amount * density * food.edible_share * (food.drained_share or 1)
    # A recipe's "1 can" is one of these, though the two differ by a spoonful.
    usual = food.pieces_g.get(listing.sold, grams)
    return usual if listing.sold == "can" and abs(usual / grams - 1) < _SAME_SIZE else grams


def _months(season: str) -> frozenset[int]:
    """As in "10-3", October to March."""
    first, last = map(int, season.split("-"))
    return frozenset((first - 1 + later) % 12 + 1 for later in range((last - first) % 12 + 1))


@cache
def standard_shop(region: Region) -> Shop:
    """For households with no prices or foods of their own."""
    return Shop(region)
