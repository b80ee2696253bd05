"""One member at the household's table: which meals they eat, and what may be put before them."""

import calendar
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from random import Random

import numpy as np

from planner.core.dishes import Dish
from planner.core.people import Eater
from planner.core.safety import Restrictions, disliked
from planner.core.vocabulary import MAIN_MEALS, MainMeal
from planner.core.week import traits
from planner.core.week.checks import minutes_of
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import is_asked_out
from planner.core.week.dislikes import left_off
from planner.core.week.plan import Slot
from planner.core.week.portions.courses import MOST_SERVINGS, most_grams
from planner.core.week.portions.optimise import MOST_EXTRAS, Floats, macros_of
from planner.core.week.solver import scoring

MEAL_SHARES: dict[MainMeal, float] = {"breakfast": 0.26, "lunch": 0.34, "dinner": 0.40}
SNACK_SHARE = 0.08
OWN_DISH_EFFORT = 3
KETO_SIDE_NET_G = 6
# A large library is sampled, so that a week takes no longer than with a small one.
MOST_CHOICES = 36


class Draw:
    """The library in the order of one week's luck, which is the same for everyone at the table."""

    def __init__(self, context: WeekContext, seed: int) -> None:
        self._context, self._seed = context, seed
        self._drawn: dict[tuple[str, ...], list[tuple[Dish, float]]] = {}
        self._costs: dict[int, float] = {}
        self.verdicts: dict[Restrictions, dict[int, bool]] = {}
        """People with the same restrictions share them."""

    def first(self, types: tuple[str, ...], wanted: Callable[[Dish], bool]) -> list[tuple[Dish, float]]:
        """The luckiest of the wanted dishes of these types, each with its cost."""
        if types not in self._drawn:
            chance, context = Random(self._seed), self._context
            dishes = (dish for _, dish in sorted(context.dishes.items()) if dish.meal_type in types)
            drawn = [(dish, scoring.appeal(dish, context) + scoring.luck(chance)) for dish in dishes]
            self._drawn[types] = sorted(drawn, key=lambda pair: pair[1])
        found = list(islice((pair for pair in self._drawn[types] if wanted(pair[0])), MOST_CHOICES))
        return [(dish, cost + self._cost(dish)) for dish, cost in found]

    def _cost(self, dish: Dish) -> float:
        if dish.id not in self._costs:
            is_scarce = self._context.is_scarce(dish)
            self._costs[dish.id] = scoring.unwholesomeness(dish) + scoring.SCARCE * is_scarce
        return self._costs[dish.id]


class Diner:
    def __init__(self, eater: Eater, context: WeekContext, draw: Draw) -> None:
        self.eater, self.id, self.targets, rules = eater, eater.id, eater.targets, context.rules
        self.context, self.draw = context, draw
        self.keto = eater.targets.keto if eater.targets else eater.keto
        self.exact = (eater.precision or rules.precision) == "exact"
        self._own_dislikes = () if rules.shared_dislikes else eater.dislikes
        self.eats_apart = bool(self.keto or eater.own_dish or eater.hazards or self._own_dislikes)
        """Whether a dish that is safe to share may still not suit them."""
        self.has_extras = len(rules.meals) == len(MAIN_MEALS)
        """Where some meals are not planned, the rest of the day is theirs to fill."""
        wanted = max(eater.meals_per_day - 3, eater.snack_id is not None)
        self.snacks_wanted = min(wanted, MOST_EXTRAS) * self.has_extras
        shares = {
            meal: MEAL_SHARES[rules.course(meal)] for meal in MAIN_MEALS[-max(1, eater.meals_per_day) :]
        }
        scale = (1 - SNACK_SHARE * self.snacks_wanted) / sum(shares.values())
        self.shares = {meal: share * scale for meal, share in shares.items()}
        self._restrictions = context.restrictions_of(eater)
        self._own_dishes: dict[tuple[MainMeal, bool], list[tuple[Dish, float]]] = {}
        self._allowed = draw.verdicts.setdefault(self._restrictions, {})

    @property
    def needs(self) -> Hashable:
        """All but who they are and how much they eat. Those who are alike in it have the same extras."""
        return replace(self.eater, id=0, name="", targets=None, keto=self.keto), bool(self.targets)

    def attends(self, slot: Slot) -> bool:
        is_elsewhere = slot.key in self.eater.misses and self.id not in slot.joining
        return slot.meal_type in self.shares and not (is_elsewhere or self.id in slot.absent)

    def packs(self, slot: Slot) -> bool:
        return self.eater.lunchbox and slot.meal_type == "lunch" and slot.day_index < calendar.SATURDAY

    def may_eat(self, dish: Dish) -> bool:
        if dish.id not in self._allowed:
            self._allowed[dish.id] = self._restrictions.allows(dish.composition)
        return self._allowed[dish.id]

    def may_share(self, dish: Dish) -> bool:
        return (not self.keto or traits.suits_keto(dish)) and self.may_eat(dish)

    def leaves_off(self, dish: Dish) -> tuple[str, ...] | None:
        """As `left_off`, where their dislikes are theirs alone."""
        return left_off(dish, self._own_dislikes) if self._own_dislikes else ()

    def suits(self, dish: Dish) -> bool:
        return self.may_share(dish) and self.leaves_off(dish) is not None

    def takes_as_side(self, side: Dish) -> bool:
        is_carby = self.keto and (n := side.composition.per_serving) and n.net_carbs_g > KETO_SIDE_NET_G
        return not is_carby and self.may_eat(side) and self.leaves_off(side) is not None

    def welcomes(self, dish: Dish) -> bool:
        """Whether it may be chosen for them alone."""
        if dish.hidden or (traits.has_powder(dish) and not self.eater.protein_powder):
            return False
        context = self.context
        if is_asked_out(dish, context.leanings) or traits.cross_reacts(dish, context.shared.allergies):
            return False
        return self.may_eat(dish) and not disliked(dish.composition, self.eater.dislikes)

    @cached_property
    def fallback(self) -> Dish | None:
        """They named it themselves, so it need only be safe."""
        dish = self.context.dishes.get(self.eater.fallback_id or 0)
        return (
            dish if dish and self.may_share(dish) and not is_asked_out(dish, self.context.leanings) else None
        )

    def own_dishes(self, slot: Slot) -> list[tuple[Dish, float]]:
        """Easy dishes for when the shared one does not suit, each with its cost."""
        if (case := (slot.meal_type, self.packs(slot))) not in self._own_dishes:
            found = [dish for dish in self.context.dishes.values() if self._takes_as_own(dish, *case)]
            easy = max(OWN_DISH_EFFORT, min((dish.effort for dish in found), default=0))
            found = [dish for dish in found if dish.effort <= easy]
            ids = {dish.id for dish in [d for d in found if self._is_quick(d, case[0])] or found}
            self._own_dishes[case] = self.draw.first(MAIN_MEALS, lambda dish: dish.id in ids)
        return self._own_dishes[case]

    def keeps_as_own(self, dish: Dish, slot: Slot) -> bool:
        easy = max([OWN_DISH_EFFORT, *(other.effort for other, _ in self.own_dishes(slot))])
        return dish.effort <= easy and self._takes_as_own(dish, slot.meal_type, self.packs(slot))

    def _takes_as_own(self, dish: Dish, meal_type: MainMeal, packed: bool) -> bool:
        # Few dinners are easy, so a lunch may stand in. Red meat is left to the shared menu and its rule.
        if packed:
            fits = traits.is_packable(dish)
        elif meal_type == self.context.rules.main_meal:
            fits = dish.meal_type in ("lunch", "dinner") and not dish.red_meat
        else:
            fits = dish.meal_type == self.context.rules.course(meal_type)
        return fits and (not self.keto or traits.suits_keto(dish)) and self.welcomes(dish)

    def _is_quick(self, dish: Dish, meal_type: MainMeal) -> bool:
        rules, (hands_on, to_table) = self.context.rules, minutes_of(dish, self.context)
        most = rules.of(meal_type).hands_on_minutes
        return hands_on <= (most or hands_on) and to_table <= (rules.weeknight_minutes or to_table)

    def imbalance(self, amounts: Floats, meal_type: MainMeal) -> Floats:
        """For each plate: its excess of protein, carbohydrate and fat in a calorie, and of bulk."""
        if not self.targets:
            return np.zeros((len(amounts), 4))
        wanted = np.maximum(macros_of(self.targets.nutrients, keto=False), 1)
        kcal = amounts[:, :1]
        excess: Floats = amounts[:, 1:] / np.maximum(kcal, 1) * wanted[0] / [*wanted[1:], 1] - 1
        if self.keto:
            # Less than the limit is no fault, and a little leaves room for an extra.
            excess[:, 1] = np.maximum(excess[:, 1] + 0.3, 0) / 2
        usual_kcal = self.shares.get(meal_type, 1) * wanted[0]
        excess[:, 3] = 1.1 - np.minimum(amounts[:, 4] / usual_kcal, 1.4)
        excess *= kcal > 0
        return excess

    @cached_property
    def strain_bounds(self) -> Floats:
        """The least and the most of each imbalance that their targets feel."""
        if self.exact:
            return np.array([[-np.inf] * 3 + [0], [np.inf] * 3 + [0]])
        is_limited = self.targets is not None and self.targets.protein_fixed
        return np.array(
            [[-np.inf, 0, 0, 0], [np.inf if is_limited else 0, np.inf if self.keto else 0, 0, np.inf]]
        )


def diners_of(context: WeekContext, seed: int) -> list[Diner]:
    draw = Draw(context, seed)
    return [Diner(eater, context, draw) for eater in context.eaters]


def amounts_of(plates: Sequence[Sequence[Dish]], keto: bool) -> Floats:
    """For each main with its sides: the four macros, and the most calories that a plate of it holds."""
    rows = []
    for plate in plates:
        known = [(dish, n) for dish in plate if (n := traits.nutrition(dish))]
        if not known or known[0][0] is not plate[0]:
            rows.append([0.0] * 5)
            continue
        macros = [sum(column) for column in zip(*(macros_of(n, keto) for _, n in known), strict=True)]
        grams = sum(dish.composition.served_g for dish, _ in known)
        rows.append([*macros, macros[0] * min(MOST_SERVINGS, most_grams(plate[0], False) / max(grams, 1))])
    return np.array(rows, dtype=float).reshape(-1, 5)
