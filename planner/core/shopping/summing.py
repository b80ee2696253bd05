"""The exact sum of what is cooked, one item a food."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple

from planner.core.dishes import Recipe
from planner.core.foods.book import STANDARD_BOOK, FoodBook
from planner.core.foods.food import Food
from planner.core.foods.line import Line
from planner.core.foods.units import UNITS
from planner.core.foods.wholes import comes_whole, whole_factor
from planner.core.text import fold, stems
from planner.core.vocabulary import AISLES
from planner.core.week.plan import Week
from planner.core.week.serving_sizes import servings_needed

_WALK = {aisle: place for place, aisle in enumerate(AISLES)}


class Batch(NamedTuple):
    """So many servings of a recipe."""

    recipe: Recipe
    servings: float
    date: datetime.date | None = None
    meal: str = ""
    """A meal type, or "extra"."""


@dataclass(frozen=True, slots=True)
class Use:
    """What one line of one batch needs."""

    batch: Batch
    line: Line
    factor: float
    """By which the line is scaled."""
    grams: float | None = None
    """Edible grams of the food as it is bought, from the top of a range."""
    count: float | None = None
    """Of the line's own unit, where it is written and the food is bought in that form."""
    weighed: bool = False
    """The grams are more than a guess."""
    rounding: float = 1
    """What the cook takes, over the exact amount: two eggs for one and a half."""

    @property
    def size(self) -> float:
        """One number by which two needs of the same item compare."""
        return (self.grams or self.count or 0) * self.rounding


@dataclass(frozen=True, slots=True)
class Item:
    key: str
    """The food's key, or a digest of an unidentified ingredient's words."""
    name: str
    food: Food | None
    uses: tuple[Use, ...]

    @property
    def aisle(self) -> str:
        return self.food.aisle if self.food else "other"

    @property
    def grams(self) -> float | None:
        """The exact need; None where no line has a weight."""
        known = [use.grams for use in self.uses if use.grams is not None]
        return sum(known) if known else None

    @property
    def size(self) -> float:
        return sum(use.size for use in self.uses)

    def times(self, share: float) -> "Item":
        uses = (
            replace(
                u,
                factor=u.factor * share,
                grams=u.grams and u.grams * share,
                count=u.count and u.count * share,
            )
            for u in self.uses
        )
        return replace(self, uses=tuple(uses))


class Sums(NamedTuple):
    items: list[Item]
    """In the order of a walk through a shop."""
    without_ingredients: list[Batch]


def batches_of(
    week: Week, recipes: Mapping[int, Recipe], dates: Collection[datetime.date] | None = None
) -> list[Batch]:
    """Every plate, guest and extra. Leftovers count on the day on which they are cooked."""
    return [
        Batch(
            recipes.get(need.meal_id) or Recipe(id=need.meal_id, name=week.dishes[need.meal_id].name),
            need.servings,
            need.date,
            need.meal_type,
        )
        for need in servings_needed(week, dates)
    ]


def summed(batches: Iterable[Batch], book: FoodBook = STANDARD_BOOK, units: str = "metric") -> Sums:
    foods: dict[str, Food | None] = {}
    uses: dict[str, list[Use]] = defaultdict(list)
    bare = []
    for batch in batches:
        lines = [line for line in batch.recipe.lines if line.status != "heading"]
        if not lines:
            bare.append(batch)
        for line in lines:
            for food, use in _uses(batch, line, book):
                key = food.key if food else _text_key(line)
                foods[key] = food
                uses[key].append(use)
    items = [
        Item(key, food.label_for(units) if food else _own_words(uses[key][0].line), food, _rounded(uses[key]))
        for key, food in foods.items()
    ]
    return Sums(sorted(items, key=lambda item: (_WALK[item.aisle], fold(item.name))), bare)


def _rounded(uses: Sequence[Use]) -> tuple[Use, ...]:
    """Enough for what the cooking pages say. Only a can or a bird that is stretched is less than the sum."""
    taken = [
        replace(use, rounding=whole_factor(use.line, use.factor) / use.factor) if use.count else use
        for use in uses
    ]
    is_enough = sum(use.size for use in taken) >= sum(use.size for use in uses)
    return tuple(
        new if is_enough or comes_whole(old.line) else old for new, old in zip(taken, uses, strict=True)
    )


def as_bought(food: Food, book: FoodBook) -> tuple[Food, float]:
    """The food that a shop sells for this one, and its grams for each gram of this one."""
    key, share = food.bought_as or (food.key, 1)
    return book.food(key) or food, share


def _uses(batch: Batch, line: Line, book: FoodBook) -> Iterator[tuple[Food | None, Use]]:
    factor = batch.servings / batch.recipe.servings
    grams = line.shop_grams or line.grams
    written = line.quantity_high or line.quantity
    count = written and written * factor
    # A guess at the food could put butter on the list of someone who wrote "vegan butter".
    food = book.food(line.food_key) if line.food_key and line.identified else None
    if food is None:
        yield None, Use(batch, line, factor, grams and grams * factor, count)
        return
    bought, share = as_bought(food, book)
    same = bought.key == food.key
    weighed = bool(grams) and not (count and same and _weight_is_guessed(line, food))
    yield bought, Use(batch, line, factor, grams and grams * factor * share, count if same else None, weighed)
    if line.doubt == "several":
        for other in filter(None, map(book.food, line.other_food_keys)):
            yield as_bought(other, book)[0], Use(batch, line, factor)


def _weight_is_guessed(line: Line, food: Food) -> bool:
    if line.unit in UNITS and UNITS[line.unit].g:
        return False
    return line.doubt == "weight" or (line.status == "guessed" and line.unit is None and not food.pieces_g)


def _own_words(line: Line) -> str:
    return line.name or line.text.strip()


def _text_key(line: Line) -> str:
    """Amounts in different units cannot be added without knowing the food, so each unit has its own item."""
    words = " ".join([line.unit or "", *stems(_own_words(line))])
    return f"text:{sha256(words.encode()).hexdigest()[:16]}"
