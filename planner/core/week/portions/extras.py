"""The snacks and small sides that one person may have besides their meals, and how welcome each is."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from planner.core.dishes import Dish
from planner.core.week import traits
from planner.core.week.portions.diner import Diner
from planner.core.week.portions.optimise import Floats, Indices, Snacks, macros_of

Helpings = Sequence[tuple[Dish, float]]

SIZES = (0.5, 1.0, 1.5, 2.0)
MOST_EFFORT = 2
SNACK_KCAL = 400
"""Several servings that bring more than this are a meal, and a last resort."""
# For relaxed plates.
MOST_DAYS = 3
MOST_GRAMS = 300
RELUCTANCE = 2.8
THEIR_SNACK = -20.0
# Against the price of an extra, which is about 1.
AGAIN = 0.35
IN_THE_HOUSE = -0.45
AS_BEFORE = -0.6
NEW_FOOD = 0.4
RELAXED_NEW_FOOD = 1.5
UNFAMILIAR = 0.4
RELAXED_UNFAMILIAR = 7.0
"""For a snack of another region. It is more than a second extra costs."""
LAST_RESORT = 0.2
"""How much of that still counts where the target is missed otherwise."""


class Extras:
    def __init__(self, diner: Diner) -> None:
        self.diner = diner
        self._new_foods: tuple[Mapping[int, int], list[float]] = ({}, [])
        """The last count of new foods, and what it adds to the price of each dish."""

    def takes(self, dish: Dish) -> bool:
        """Relaxed plates come with ordinary snacks: never a bowl of rice, or egg whites in a mug."""
        diner = self.diner
        if dish.id == diner.eater.snack_id:
            return diner.has_extras and diner.may_eat(dish) and self._is_counted(dish)
        is_ordinary = dish.meal_type == "snack" and (dish.is_loved or dish.regions or traits.has_powder(dish))
        is_small = dish.meal_type in ("snack", "side") if diner.exact else bool(is_ordinary)
        is_quick = is_small and dish.effort <= MOST_EFFORT
        return diner.has_extras and is_quick and self._is_counted(dish) and diner.welcomes(dish)

    def _is_counted(self, dish: Dish) -> bool:
        return traits.nutrition(dish) is not None or not self.diner.targets

    @cached_property
    def dishes(self) -> Helpings:
        """Each with its cost, the most welcome first."""
        diner = self.diner
        theirs = diner.context.dishes.get(diner.eater.snack_id or 0)
        others = diner.draw.first(
            ("snack", "side"),
            lambda dish: dish is not theirs and self.takes(dish) and not diner.context.is_scarce(dish),
        )
        return [(theirs, 0.0), *others] if theirs and self.takes(theirs) else others

    @cached_property
    def sizes(self) -> Helpings:
        """Each with its servings, in the order of the columns of `snacks`."""
        return [(dish, size) for dish, _ in self.dishes for size in SIZES if self._is_a_helping(dish, size)]

    def _is_a_helping(self, dish: Dish, size: float) -> bool:
        """Nobody is sent to eat half an egg."""
        is_whole = not dish.pieces or size * dish.pieces % 1 == 0
        is_modest = (
            size > 1 and size * dish.composition.served_g <= MOST_GRAMS and size * (dish.pieces or 0) <= 4
        )
        return size == 1 or (is_whole and (self.diner.exact or is_modest))

    @cached_property
    def snacks(self) -> Snacks:
        diner, groups = self.diner, dict[str, int]()
        facts = {
            dish.id: (
                *macros_of(known, diner.keto),
                self._price(dish, cost),
                groups.setdefault(_group_of(dish), len(groups)),
            )
            for dish, cost in self.dishes
            if (known := traits.nutrition(dish))
        }
        columns = np.array([facts[dish.id] for dish, _ in self.sizes], dtype=float).reshape(-1, 6).T
        sizes = self._servings
        price = columns[4] + 0.4 * abs(sizes - 1)
        return Snacks(np.ascontiguousarray(columns[:4] * sizes), price, columns[5].astype(np.intp))

    @cached_property
    def _servings(self) -> Floats:
        return np.array([size for _, size in self.sizes], dtype=float)

    @cached_property
    def _unfamiliarity(self) -> Floats:
        """What is added to the price of each size, where its dish is not of the region."""
        cost = UNFAMILIAR if self.diner.exact else RELAXED_UNFAMILIAR
        found: Floats = np.array([cost * self._is_unfamiliar(dish) for dish, _ in self.dishes])
        return found[self._dish_of_size]

    def _is_unfamiliar(self, dish: Dish) -> bool:
        if self.diner.context.shop.region in dish.regions:
            return False
        return not (dish.is_loved or dish.id == self.diner.eater.snack_id or traits.has_powder(dish))

    @cached_property
    def _snack_sized(self) -> Floats:
        """As `_unfamiliarity`, but infinite for a large helping. On a relaxed plate, any double one is."""
        is_large = (self._servings > 1) & (self.snacks.macros[0] > SNACK_KCAL)
        is_double = (self._servings >= 2) & (not self.diner.exact)
        return np.where(is_large | is_double, np.inf, self._unfamiliarity)

    def _price(self, dish: Dish, cost: float) -> float:
        price = 1.2 + 0.15 * min(max(cost, -3), 3)
        if dish.id == self.diner.eater.snack_id:
            return price + THEIR_SNACK
        return price if self.diner.exact else price + RELUCTANCE

    def priced(
        self, theirs: Counter[int], house: Collection[int], before: Collection[int], new: Mapping[int, int]
    ) -> Snacks:
        """By how often they have had each this week, what others have, what this day had, and new foods."""
        if self._new_foods[0] is not new:
            new_food = NEW_FOOD if self.diner.exact else RELAXED_NEW_FOOD
            self._new_foods = new, [new_food * new[dish.id] for dish, _ in self.dishes]
        change = {meal_id: IN_THE_HOUSE + AGAIN * theirs.get(meal_id, 0) for meal_id in house}
        change |= dict.fromkeys(before, AS_BEFORE)
        return self._changed(self._new_foods[1], change | self._used_up(theirs), self._snack_sized)

    def plain(self, theirs: Counter[int]) -> Snacks:
        """With no thought for variety or the shopping, and in any size."""
        return self._changed(
            [0.0] * len(self.dishes), self._used_up(theirs), LAST_RESORT * self._unfamiliarity
        )

    def _used_up(self, theirs: Counter[int]) -> dict[int, float]:
        often = [meal_id for meal_id, days in theirs.items() if days >= MOST_DAYS and not self.diner.exact]
        return {meal_id: np.inf for meal_id in often if meal_id != self.diner.eater.snack_id}

    def _changed(self, usual: Sequence[float], change: Mapping[int, float], by_size: Floats) -> Snacks:
        by_dish = np.array(usual, dtype=float)
        for meal_id in change.keys() & self._places.keys():
            by_dish[self._places[meal_id]] = change[meal_id]
        return replace(self.snacks, price=self.snacks.price + by_dish[self._dish_of_size] + by_size)

    @cached_property
    def _places(self) -> dict[int, int]:
        return {dish.id: place for place, (dish, _) in enumerate(self.dishes)}

    @cached_property
    def _dish_of_size(self) -> Indices:
        return np.array([self._places[dish.id] for dish, _ in self.sizes], dtype=np.intp)

    def in_turn(self, day: int, new: Mapping[int, int]) -> Helpings:
        """For someone without targets: their own snack, and a few others that take turns."""
        diner = self.diner
        snacks = [(d, cost) for d, cost in self.dishes if d.meal_type == "snack" and diner.suits(d)]
        snacks.sort(key=lambda pair: pair[1] + RELAXED_NEW_FOOD * new[pair[0].id])
        theirs = [dish for dish, _ in self.dishes if dish.id == diner.eater.snack_id]
        wanted = diner.snacks_wanted - len(theirs)
        few = [dish for dish, _ in snacks if dish not in theirs][: -(-7 * wanted // MOST_DAYS)]
        turn = day * wanted % max(len(few), 1)
        return [(dish, 1.0) for dish in theirs + (few[turn:] + few[:turn])[:wanted]]


def _group_of(dish: Dish) -> str:
    """Rice, potatoes and bread on one day are no better than two pots of yoghurt."""
    return "starchy side" if dish.meal_type == "side" and traits.is_starchy(dish) else traits.main_food(dish)
