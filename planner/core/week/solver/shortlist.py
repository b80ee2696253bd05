"""What the score needs to know of the luckiest dishes of one meal, as arrays."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from math import prod
from statistics import median
from typing import NamedTuple

import numpy as np

from planner.core.dishes import Dish
from planner.core.foods.shop import FROM_THE_TAP
from planner.core.vocabulary import DIET_ORDER, MainMeal
from planner.core.week import traits
from planner.core.week.context import A_HELPING_G, WeekContext
from planner.core.week.portions.assign import Plating
from planner.core.week.portions.cook_amounts import STRETCH, step_of
from planner.core.week.portions.courses import FEWEST_SERVINGS, MOST_SERVINGS
from planner.core.week.portions.diner import amounts_of
from planner.core.week.portions.optimise import Floats
from planner.core.week.sides import sides_for
from planner.core.week.solver import scoring

LONGEST_DAYS = 7


class AddedShopping(NamedTuple):
    """By dish: what it would add to the shopping."""

    new_foods: Floats
    new_perishables: Floats
    new_staples: Floats
    cost: Floats
    waste: Floats
    """Below nothing where it finishes a pack."""
    spare: Floats
    """The price of the portions that whole cans and birds leave over."""
    glut: Floats
    """How far it takes foods beyond what anyone wants of them in a week, squared."""
    rescued: Floats | float
    """How many foods it finishes that would otherwise spoil at home."""


class Larder:
    """What a week's shortlists share: their foods, numbered and priced, and the traits of their dishes."""

    def __init__(self, plates: Iterable[Sequence[Dish]], context: WeekContext) -> None:
        keys = dict.fromkeys(food for plate in plates for dish in plate for food in dish.composition.foods)
        self.numbers = {key: n for n, key in enumerate(key for key in keys if key not in FROM_THE_TAP)}
        offers, month = [context.shop.offer(key) for key in self.numbers], context.week_start.month
        self.staple = np.array([key in context.staples for key in self.numbers], dtype=bool)
        self.perishable = np.array([offer.perishable for offer in offers], dtype=bool) & ~self.staple
        self.price = np.array([offer.price / offer.pack_g for offer in offers])
        self.step = np.array([offer.step_g for offer in offers])
        self.give = np.array([offer.step_g - offer.covers(1) for offer in offers])
        self.keeps_days = np.array([o.keeps_days if o.fresh else LONGEST_DAYS for o in offers], dtype=float)
        self.out_of_season = np.array([bool(o.months) and month not in o.months for o in offers], dtype=bool)
        self.plenty = np.array([scoring.plenty_g(key) for key in self.numbers], dtype=float)
        self.scarce = np.array([offer.is_scarce(month) for offer in offers], dtype=bool)
        self._stock = [lot for lot in context.stock if lot.food_key in self.numbers]
        self.spoiling = np.array([context.spoiling.get(key, 0) for key in self.numbers])
        self.worth = np.array(
            [scoring.worth_saving(key, context) if key in context.spoiling else 0 for key in self.numbers]
        )
        self._traits: dict[int, tuple[frozenset[str], str, str, str]] = {}

    def traits_of(self, dish: Dish) -> tuple[frozenset[str], str, str, str]:
        if (found := self._traits.get(dish.id)) is None:
            found = self._traits[dish.id] = (
                traits.sorts(dish),
                traits.mainstay(dish),
                traits.main_protein(dish),
                traits.starch(dish),
            )
        return found

    def stock_on(self, day: date) -> Floats | None:
        if not self._stock:
            return None
        grams = np.zeros(len(self.numbers))
        for lot in self._stock:
            grams[self.numbers[lot.food_key]] += lot.grams * lot.is_there(day)
        return grams


class Shortlist:
    def __init__(
        self, plates: Sequence[Sequence[Dish]], meal_type: MainMeal, larder: Larder, plating: Plating
    ) -> None:
        """Each plate is a main and its sides."""
        context, self._larder, self.traits_of = plating.context, larder, larder.traits_of
        self.dishes = dishes = [plate[0] for plate in plates]
        self.appeal = np.array([scoring.appeal(dish, context) for dish in dishes])
        self.luck = np.zeros(len(dishes))
        self.unwholesomeness = np.array([scoring.unwholesomeness(*plate) for plate in plates])
        self.diets = np.array([min(2, DIET_ORDER.index(dish.composition.diet)) for dish in dishes])
        self.slow = np.array([traits.waits_for_the_weekend(dish) for dish in dishes], dtype=bool)
        self.hands_on = np.array([sum(d.hands_on_minutes for d in plate) for plate in plates], dtype=float)
        self.assembled = np.array([traits.is_assembled(dish) for dish in dishes], dtype=bool)
        self._rows_with: dict[object, list[int]] = {}
        for row, (dish, *sides) in enumerate(plates):
            sorts, mainstay, protein, starch = self.traits_of(dish)
            for trait in (
                dish.id,
                *sorts,
                *(("side", side.id) for side in sides),
                ("mainstay", mainstay),
                ("protein", protein),
                ("starch", starch),
            ):
                self._rows_with.setdefault(trait, []).append(row)
        self.stand_ins = np.array([traits.is_stand_in(d, context.shared.diet) for d in dishes], dtype=bool)
        self._weigh_up_people(plates, meal_type, plating)
        self._list_foods(plates)

    def _weigh_up_people(
        self, plates: Sequence[Sequence[Dish]], meal_type: MainMeal, plating: Plating
    ) -> None:
        amounts = amounts_of(plates, keto=False)
        self.kcal = amounts[:, 0]
        self.imbalance = np.zeros((len(plates), len(plating.diners), 4))
        self.second_pots, self.keto_pots, self.fallbacks, self.garnishes = np.zeros((4, len(plates)))
        for column, diner in enumerate(plating.diners):
            theirs = amounts.copy()
            if plating.has_keto:
                served = [[main, *plating.seating.sides_of(diner, main, sides)] for main, *sides in plates]
                theirs = amounts_of(served, diner.keto)
            for row, dish in enumerate(self.dishes if diner.eats_apart else ()):
                if diner.suits(dish):
                    self.garnishes[row] += bool(diner.leaves_off(dish))
                    continue
                theirs[row] = 0
                pots = (
                    self.keto_pots if diner.keto else self.fallbacks if diner.fallback else self.second_pots
                )
                pots[row] += 1
            self.imbalance[:, column] = diner.imbalance(theirs, meal_type)

    def _list_foods(self, plates: Sequence[Sequence[Dish]]) -> None:
        larder, numbers = self._larder, self._larder.numbers
        made_of = [(row, dish.composition.foods) for row, plate in enumerate(plates) for dish in plate]
        cells = [
            row * len(numbers) + numbers[key] for row, foods in made_of for key in foods if key in numbers
        ]
        grams = [g for _, foods in made_of for key, g in foods.items() if key in numbers]
        shape = len(plates), len(numbers)
        self._grams = np.bincount(np.array(cells, dtype=np.intp), grams, prod(shape)).reshape(shape)
        self._rows, self._foods = self._grams.nonzero()
        self._unknown = ~self._grams.any(axis=1)
        self._in_a_serving = self._grams[self._rows, self._foods]
        self._price = self._grams @ larder.price
        helpings = self._grams >= A_HELPING_G
        self.out_of_season = (helpings & larder.out_of_season).sum(axis=1)
        self.scarce = (helpings & larder.scarce).any(axis=1)
        self.keeps_days = np.where(helpings, larder.keeps_days, LONGEST_DAYS).min(
            axis=1, initial=LONGEST_DAYS
        )
        self._steps = np.array([step_of(dish) for dish in self.dishes])

    @cached_property
    def dearness(self) -> Floats:
        """By dish: the price of a calorie against the usual one. 0 if unknown, or if it is loved."""
        known = (self.kcal > 0) & (self._price > 0)
        if not known.any():
            return np.zeros(len(self.dishes))
        price = known * self._price / np.maximum(self.kcal, 1)
        found: Floats = price / median(price[known].tolist()) * [not dish.is_loved for dish in self.dishes]
        return found

    def weighed(self, costs: Mapping[object, float]) -> Floats:
        """By dish: the sum of the costs of the traits that it has."""
        total = [0.0] * len(self.dishes)
        for trait, cost in costs.items():
            for row in self._rows_with.get(trait, ()):
                total[row] += cost
        return np.array(total)

    def servings(self, kcal: Sequence[float], portions: float, pots: int) -> tuple[Floats, Floats]:
        """By dish: the servings eaten and those made, for meals of these calories and so many portions."""
        each = np.array(kcal)[:, None] / np.maximum(self.kcal, 1)
        eaten = np.where(self.kcal > 0, each.clip(FEWEST_SERVINGS, MOST_SERVINGS), 1).sum(axis=0) + portions
        step = np.maximum(self._steps * pots, 1e-9)
        return eaten, np.maximum(eaten, np.ceil(eaten / step / STRETCH) * step)

    def grams(self, row: int, made: Floats) -> Floats:
        found: Floats = self._grams[row] * made[row]
        return found

    def purchase(
        self, eaten: Floats, made: Floats, listed: Floats, heads: float, stock: Floats | None
    ) -> AddedShopping:
        """`listed` holds the grams that the rest of the week needs. A dish of no foods counts as average."""
        larder, rows, foods = self._larder, self._rows, self._foods
        added, had = self._in_a_serving * made[rows], listed[foods]
        plenty = larder.plenty[foods] * heads
        glut = np.maximum((had + added) / plenty - 1, 0) ** 2 - np.maximum(had / plenty - 1, 0) ** 2
        rescued: Floats | float = 0
        if stock is not None:
            drawn = np.minimum(added, np.maximum(stock[foods] - had, 0))
            added, had = added - drawn, np.maximum(had - stock[foods], 0)
            shares = larder.worth[foods] * np.minimum(drawn / np.maximum(larder.spoiling[foods], 1), 1)
            rescued = np.bincount(rows, shares, len(made)).astype(float)
        step, give, perishable = larder.step[foods], larder.give[foods], larder.perishable[foods]
        is_new, staple = had < 1e-6, larder.staple[foods]
        packs = np.maximum(np.ceil((had + added + give) / step), 1)
        packs -= np.maximum(np.ceil((had + give) / step), 1) * ~is_new
        if stock is not None:
            packs, is_new = packs * (added > 0), is_new & (added > 0)
        paid, price = np.where(perishable, packs * step, added), larder.price[foods]
        news = (is_new & ~perishable & ~staple, is_new & perishable, is_new & staple)
        terms = (*news, paid * price, (paid - added) * price, glut)
        sums = np.array([np.bincount(rows, term, len(made)) for term in terms], float)
        if self._unknown.any() and not self._unknown.all():
            sums[:, self._unknown] = sums[:, ~self._unknown].mean(axis=1, keepdims=True)
        new_foods, new_perishables, new_staples, cost, waste, glut = sums
        spare = (made - eaten) * self._price
        return AddedShopping(new_foods, new_perishables, new_staples, cost, waste, spare, glut, rescued)


def plates_of(dishes: Iterable[Dish], key: tuple[int, MainMeal], context: WeekContext) -> list[list[Dish]]:
    return [[dish, *sides_for(dish, key, context)] if dish.sides else [dish] for dish in dishes]
