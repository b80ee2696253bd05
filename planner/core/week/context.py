"""Everything about a household, as it is today, that planning a week needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cache, cached_property
from typing import Self

from planner.core.dishes import Dish
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.shop import KEEPS_FOR_WEEKS_DAYS, Shop
from planner.core.kitchen.lots import Lot
from planner.core.kitchen.taste import Taste
from planner.core.people import Eater
from planner.core.safety import Avoid, Restrictions, SafeProducts
from planner.core.vocabulary import DIET_ORDER
from planner.core.week.plan import Carried, Leanings, Slot
from planner.core.week.rules import Rules
from planner.core.week.traits import MEAT_SUBSTITUTES

A_HELPING_G = 15
"""Less of a food than this, and neither its season nor its freshness matters."""


@cache
def usual_staples() -> frozenset[str]:
    return frozenset(key for key, food in kitchen_foods().items() if food.staple)


@dataclass(frozen=True)
class WeekContext:
    week_start: date
    dishes: Mapping[int, Dish]
    """The whole library."""
    eaters: Sequence[Eater] = ()
    rules: Rules = field(default_factory=Rules)
    planned_on: Mapping[int, Sequence[date]] = field(default_factory=dict)
    """By dish: its dates in other approved weeks, and any date that a person entered."""
    safe_products: SafeProducts = frozenset()
    use_up: frozenset[str] = frozenset()
    """Keys of foods that the household wants to finish."""
    speaker_id: int | None = None
    """The member whose words are being read: the "I" of "I'm away"."""
    shop: Shop = field(default_factory=Shop)
    staples: frozenset[str] = field(default_factory=usual_staples)
    budget: float | None = None
    today: date = date.min
    leanings: Leanings = field(default_factory=Leanings)
    settled_before: date = date.min
    """Earlier days are never changed or judged."""
    keeps_plates: bool = False
    """Plates and extras stay as large as they are, because the shopping is done."""
    carried: Sequence[Carried] = ()
    """What earlier weeks had no day for."""
    freezer: Mapping[int, float] = field(default_factory=dict)
    """Servings by dish that this week may take, oldest first."""
    stock: Sequence[Lot] = ()
    tastes: Mapping[int, Taste] = field(default_factory=dict)

    def has_passed(self, day_index: int) -> bool:
        return day_index % 7 in self._passed_days

    @cached_property
    def _passed_days(self) -> frozenset[int]:
        days = (self.week_start + timedelta(days=offset) for offset in range(7))
        return frozenset(day.weekday() for day in days if day < self.settled_before)

    @property
    def is_under_way(self) -> bool:
        return self.week_start < self.today < self.week_start + timedelta(weeks=1)

    def is_missed(self, day: date) -> bool:
        """Whether it went by before a proposal for a week under way, so that nothing was cooked on it."""
        return self.is_under_way and self.settled_before <= day < self.today

    def can_feed(self, made_on: date, eaten_on: date) -> bool:
        return self.is_missed(eaten_on) or not self.is_missed(made_on)

    def is_settled(self, slot: Slot) -> bool:
        """Whether its day is over or it is cooked, so that nothing may change it."""
        return slot.status == "cooked" or self.has_passed(slot.day_index)

    def is_made(self, pot: Slot) -> bool:
        """Whether what is cooked with this meal exists already, so that there can be no more of it."""
        return self.is_settled(pot) or pot.from_freezer or (pot.made_on or date.max) < self.settled_before

    def leaning(self, leanings: Leanings) -> Self:
        """With what has been wished for this one week."""
        if leanings == self.leanings:
            return self
        rules = self.rules.kept_simple(leanings.simple == "leftovers") if leanings.simple else self.rules
        rules = rules.planning(leanings.meals) if leanings.meals else rules
        if leanings.weeknight_minutes:
            rules = rules.replace(weeknight_minutes=leanings.weeknight_minutes)
        return replace(self, rules=rules, leanings=leanings)

    @cached_property
    def has_children(self) -> bool:
        return any(eater.is_child for eater in self.eaters)

    @cached_property
    def has_use_for_meat_substitutes(self) -> bool:
        """Someone goes without meat, always or this week, or there is a substitute at home to finish."""
        diets = {self.leanings.diet, *(eater.diet for eater in self.eaters)}
        at_home = filter(None, map(kitchen_foods().get, (*self.use_up, *self.spoiling)))
        return bool(diets & {"vegetarian", "vegan"}) or any(
            MEAT_SUBSTITUTES & {food.key, *food.families} for food in at_home
        )

    @cached_property
    def had_last_week(self) -> frozenset[int]:
        since = self.week_start - timedelta(weeks=1)
        planned = self.planned_on.items()
        return frozenset(
            meal for meal, days in planned if any(since <= day < self.week_start for day in days)
        )

    @cached_property
    def protein_share(self) -> float:
        """The most of their calories that anyone wants from protein."""
        wanted = [eater.targets.nutrients for eater in self.eaters if eater.targets]
        return max((4 * each.protein_g / each.kcal for each in wanted), default=0)

    @cached_property
    def shared(self) -> Restrictions:
        """What binds the shared menu: all allergies, and the diets of those without their own dish."""
        bound = [eater for eater in self.eaters if not eater.own_dish]
        diets = [eater.diet for eater in bound]
        return Restrictions(
            allergies=tuple(dict.fromkeys(avoid for eater in self.eaters for avoid in eater.allergies)),
            diet=min(diets, key=DIET_ORDER.index, default="omnivore"),
            safe_products=self.safe_products,
        )

    @cached_property
    def dislikes(self) -> tuple[Avoid, ...]:
        return tuple(dict.fromkeys(avoid for eater in self.eaters for avoid in eater.dislikes))

    @cached_property
    def spoiling(self) -> dict[str, float]:
        """Grams by food of the stock to use first: what will not keep, and frozen meat or fish."""
        grams: dict[str, float] = {}
        for lot in self.stock:
            is_near = (lot.good_until - self.week_start).days < KEEPS_FOR_WEEKS_DAYS
            if (is_near or self.shop.offer(lot.food_key).is_raw_flesh) and lot.food_key not in self.staples:
                grams[lot.food_key] = grams.get(lot.food_key, 0) + lot.grams
        return grams

    def is_scarce(self, dish: Dish) -> bool:
        """Whether it needs a helping of something that is out of its short season this week."""
        month, foods = self.week_start.month, dish.composition.foods
        return any(g >= A_HELPING_G and self.shop.offer(key).is_scarce(month) for key, g in foods.items())

    def restrictions_of(self, eater: Eater) -> Restrictions:
        return Restrictions(self.shared.allergies, eater.diet, self.safe_products, eater.hazards)
