"""The one score that chooses between dishes which keep the rules equally well. Lower is better."""

import calendar
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from planner.core.dishes import Dish
from planner.core.foods.kitchen import kitchen_foods
from planner.core.kitchen.taste import Taste
from planner.core.week import traits
from planner.core.week.context import WeekContext
from planner.core.week.dislikes import needs_another_dish
from planner.core.week.plan import Slot, SlotKey
from planner.core.week.portions.optimise import Floats

if TYPE_CHECKING:
    from planner.core.week.solver.shortlist import AddedShopping, Shortlist


@dataclass(frozen=True, slots=True)
class Weights:
    shortlist: int
    """The search weighs only so many of the luckiest dishes for a meal, so no dish is in every week."""
    too_little_protein: float
    """In the order of the shortlist, or someone who is cutting would be left with yoghurt every morning."""
    rounds: int
    luck: float
    wild_card: float
    """For the luckiest dishes of each meal, so that every dish has its week."""

    appeal: float
    """For each unit of the next five, of which 1 makes a dish about e times rarer in the shortlist."""
    own_recipe: float
    favourite: float
    unfamiliar: float
    not_for_children: float
    meat_substitute: float
    """Where nobody has a use for one."""

    strain: float
    """With less, more days need extras and repair, which takes time."""
    unwholesome: float
    stricter_diet: float
    """For each step, since much of the starter library is vegan and most households are not."""
    stand_in_for_meat_eaters: float
    sameness: float

    hands_on_minute: float
    not_assembled: float
    """For a breakfast or a lunch that has to be cooked."""
    second_pot: float
    second_pot_for_keto: float
    own_dish_again: float

    money: float
    """For each dollar, pound or euro a head, as are the next two."""
    waste: float
    spare: float
    treat_again: float
    """For each breakfast or lunch past the second of a dish, and each usual price by which it is a treat."""
    out_of_season: float
    scarce: float
    """For each meal with something out of a short season, so a daily breakfast minds it most."""
    day_past_its_best: float
    rescue: float
    """For each food that it finishes, and that would otherwise spoil at home."""
    glut: float


WEIGHTS = {
    "variety": Weights(
        shortlist=30, too_little_protein=0, rounds=1, luck=1.5, wild_card=-28,
        appeal=3, own_recipe=-3, favourite=-3, unfamiliar=0, not_for_children=0.5, meat_substitute=0,
        strain=3.2, unwholesome=2.8, stricter_diet=1, stand_in_for_meat_eaters=6, sameness=1,
        hands_on_minute=0, not_assembled=0, second_pot=1.5, second_pot_for_keto=32, own_dish_again=3,
        money=0.3, waste=0.3, spare=0.3, treat_again=15, out_of_season=2, scarce=4, day_past_its_best=0.3,
        glut=4, rescue=-14,
    ),
    "ease": Weights(
        shortlist=18, too_little_protein=7, rounds=2, luck=13, wild_card=0,
        appeal=13, own_recipe=-4, favourite=-4, unfamiliar=4, not_for_children=1.4, meat_substitute=7,
        strain=14, unwholesome=6, stricter_diet=2.5, stand_in_for_meat_eaters=26, sameness=3.5,
        hands_on_minute=0.4, not_assembled=9, second_pot=45, second_pot_for_keto=55, own_dish_again=0.4,
        money=0.8, waste=32, spare=3, treat_again=70, out_of_season=12, scarce=24, day_past_its_best=2,
        glut=90, rescue=-50,
    ),
}  # fmt: skip
USES_UP = -2.5
USES_STOCK = -1.5
"""In the order of the shortlist alone. The search then counts each food only until it is finished."""
USUAL_RESCUE_PRICE = 0.6
MOST_RESCUED = 3
LOVED = -2.5
"""If all who rated it loved it. This and the next four are in the unit of appeal."""
NOT_AGAIN = 14.0
"""From anyone, and more than an own recipe and a favourite earn together."""
SKIPPED = 1.0
SWAPPED_OUT = 1.5
MOST_FOR_SKIPS_AND_SWAPS = 4.5
HAD_LAST_WEEK = 2.5
"""In the unit of appeal, where the rules let it come back so soon."""
SUITS_NOT_ALL = 2.0
"""In the order of the shortlist, or it would often hold too few dishes that a picky child eats."""
SCARCE = 3.0
"""In the unit of appeal, for a dish that the search does not choose: an own dish, or Another one."""
TREAT_PRICE = 1.3
"""Times what a calorie of that meal usually costs."""
WILD_CARDS = 2
WORTH_EXCHANGING = 1.5
REPAIR = 0.16
"""How much all but strain still counts on a day that is off target."""
NEW_FOOD = 2.6
NEW_PERISHABLE = 3.0
NEW_STAPLE = 1.0
GARNISH_LEFT_OFF = 2.0
FALLBACK = 0.5
"""Of a second pot, since it is a dish that they named themselves."""
SLOW_ON_A_WORKDAY = 55.0
"""More than the wild card."""
SAME_KIND_THAT_DAY = 8.0
SAME_KIND_NEXT_DAY = 1.5
SAME_DISH_NEXT_DAY = 8.0
SAME_DISH_FOR_ANOTHER_MEAL = 1000.0
SAME_MAINSTAY_THAT_DAY = 4.0
SAME_MAINSTAY_THAT_WEEK = 0.8
SAME_KIND_OF_DINNER = 2.5
SAME_KIND_NEXT_DINNER = 14.0
SAME_SIDE_THIRD_DAY = 20.0
SAME_STARCH = 0.6
SAME_PROTEIN_THAT_DAY = 8.0
SAME_PROTEIN = 1.0
"""For each other meal with it, and twice that between breakfasts: two yoghurts are one breakfast."""
PLENTY_G = {
    "tuna": 150, "nut": 150, "avocado": 180, "fruit": 450, "tomato": 450, "vegetable": 400, "egg": 550,
    "cheese": 350, "yoghurt": 1000,
}  # fmt: skip
"""By family: what is enough of one food for a head in a week. Tuna, eggs and yoghurt bring protein so cheaply
that they would be in every meal, and tuna holds mercury."""
USUAL_PLENTY_G = 1500
# For each of these in 1,000 kcal: a usual amount, and the cost of having that much more.
WHOLESOME = {"fiber_g": (14, -1.0), "sodium_mg": (1100, 1.1), "saturated_fat_g": (11, 0.4)}
VEGETABLES = (300, -0.4)
PLENTY = 1.25
"""More than this many times the usual amount earns nothing, or every day would be beans three times."""


def weights_of(context: WeekContext) -> Weights:
    return WEIGHTS[context.rules.prefer]


def luck(chance: Random) -> float:
    """Gumbel noise: the least of cost plus luck is a draw with odds of e to the minus cost."""
    return math.log(-math.log(chance.random() or 0.5))


def appeal(dish: Dish, context: WeekContext) -> float:
    weights, use_up = weights_of(context), context.use_up
    cost = USES_UP * min(2, len(use_up.intersection(dish.composition.foods))) if use_up else 0.0
    if taste := context.tastes.get(dish.id):
        cost += _of_taste(taste)
    if dish.is_loved:
        return cost + weights.own_recipe * dish.own + weights.favourite * dish.favourite
    if taste and taste.loved:
        return cost
    cost += weights.unfamiliar * (context.shop.region not in dish.regions)
    cost += HAD_LAST_WEEK * (dish.id in context.had_last_week and not dish.every_week)
    if weights.meat_substitute and not context.has_use_for_meat_substitutes:
        cost += weights.meat_substitute * traits.replaces_meat(dish)
    return cost + weights.not_for_children * (context.has_children and not dish.kid_friendly)


def _of_taste(taste: Taste) -> float:
    passed_over = min(SKIPPED * taste.skips + SWAPPED_OUT * taste.swaps, MOST_FOR_SKIPS_AND_SWAPS)
    if taste.not_again:
        return NOT_AGAIN + passed_over
    return passed_over + LOVED * len(taste.loved) / max(1, len(taste.loved) + len(taste.fine))


def worth_saving(food_key: str, context: WeekContext) -> float:
    """Of all that is about to spoil of a food: 1 for half a bag of spinach, and more for salmon."""
    offer = context.shop.offer(food_key)
    return min(
        context.spoiling.get(food_key, 0) * offer.price / offer.pack_g / USUAL_RESCUE_PRICE, MOST_RESCUED
    )


def _finishes(dish: Dish, context: WeekContext) -> float:
    """Roughly how many of the foods that are about to spoil it would use up."""
    foods, servings = dish.composition.foods, max(1, len(context.eaters))
    shares = (
        worth_saving(key, context) * min(1, servings * foods[key] / grams)
        for key, grams in context.spoiling.items()
        if key in foods
    )
    return min(MOST_RESCUED, sum(shares))


def rank(dish: Dish, context: WeekContext) -> float:
    cost = appeal(dish, context) + SUITS_NOT_ALL * needs_another_dish(dish, context)
    if not context.spoiling.keys().isdisjoint(dish.composition.foods.keys()):
        cost += USES_STOCK * _finishes(dish, context)
    if weights_of(context).too_little_protein and (serving := traits.nutrition(dish)):
        lack = context.protein_share - 4 * serving.protein_g / serving.kcal
        cost += weights_of(context).too_little_protein * max(0, lack)
    return cost


@cache
def plenty_g(food_key: str) -> int:
    families = food.families if (food := kitchen_foods().get(food_key)) else frozenset()
    return next((grams for family, grams in PLENTY_G.items() if family in families), USUAL_PLENTY_G)


def unwholesomeness(*plate: Dish) -> float:
    """About 0 for a usual plate, and for one of which nothing is known."""
    kcal = vegetable_g = 0.0
    known = []
    for dish in plate:
        if not (nutrients := traits.nutrition(dish)):
            return 0.0
        known.append(nutrients)
        kcal, vegetable_g = kcal + nutrients.kcal, vegetable_g + dish.composition.vegetable_g
    cost = _of_amount(vegetable_g / kcal, *VEGETABLES)
    for key, scale in WHOLESOME.items():
        if key in known[0]:
            cost += _of_amount(sum([each.get(key, 0) for each in known]) / kcal, *scale)
    return cost


def _of_amount(in_a_kcal: float, usual: float, cost: float) -> float:
    return cost * (min(1000 * in_a_kcal / usual, PLENTY if cost < 0 else 2.5) - 1)


def strain(imbalance: Floats, least: Floats, most: Floats) -> Floats:
    """How hard it is for portions and extras to make up for an imbalance, given along the last axis."""
    felt = np.minimum(np.maximum(imbalance, least), most) / 0.22
    squared: Floats = (felt * felt).sum(axis=-1)
    return squared


def of_dishes(facts: "Shortlist", context: WeekContext) -> Floats:
    """What is true of each dish wherever it goes."""
    weights = weights_of(context)
    cost: Floats = weights.appeal * facts.appeal + weights.luck * facts.luck
    cost += weights.unwholesome * facts.unwholesomeness + weights.out_of_season * facts.out_of_season
    cost += weights.stand_in_for_meat_eaters * facts.stand_ins - weights.stricter_diet * facts.diets
    # Only the first wild card may be a stand-in, or meat eaters would get twice as many.
    cost[:1] += weights.wild_card
    cost[1:WILD_CARDS] += weights.wild_card * ~facts.stand_ins[1:WILD_CARDS]
    return cost


def of_cooking(
    facts: "Shortlist", keys: Sequence[SlotKey], pots: int, day: int, context: WeekContext
) -> Floats:
    """Of making each dish so many times for these meals, the last time on this day of the week's seven."""
    weights, is_ahead = weights_of(context), bool(context.rules.cooking_days)
    cost: Floats = weights.hands_on_minute * pots * facts.hands_on
    cost += weights.day_past_its_best * np.maximum(day - facts.keeps_days, 0)
    second_pots = facts.second_pots + FALLBACK * facts.fallbacks
    cost += len(keys) * (weights.second_pot * second_pots + weights.second_pot_for_keto * facts.keto_pots)
    cost += GARNISH_LEFT_OFF * facts.garnishes + len(keys) * weights.scarce * facts.scarce
    if len(keys) > 2 and keys[0][1] != context.rules.main_meal:
        cost += weights.treat_again * (len(keys) - 2) * np.maximum(facts.dearness - TREAT_PRICE, 0)
    if not is_ahead:
        cost += SLOW_ON_A_WORKDAY * facts.slow * any(key[0] < calendar.SATURDAY for key in keys[:pots])
        cost += weights.not_assembled * pots * ~facts.assembled * (keys[0][1] != context.rules.main_meal)
    return cost


def of_shopping(purchase: "AddedShopping", heads: float, thrift: float, context: WeekContext) -> Floats:
    """Of what each dish adds to the list. `thrift` is 1, and more when a budget is not met."""
    weights = weights_of(context)
    foods = NEW_FOOD * purchase.new_foods + NEW_PERISHABLE * purchase.new_perishables
    money = weights.money * purchase.cost + weights.waste * purchase.waste + weights.spare * purchase.spare
    cost: Floats = foods + NEW_STAPLE * purchase.new_staples + (money + (thrift - 1) * purchase.cost) / heads
    cost += weights.glut * purchase.glut + weights.rescue * purchase.rescued
    return cost


def neighbours(keys: Iterable[SlotKey], context: WeekContext) -> set[SlotKey]:
    """The same meal a day earlier and a day later, within the week."""
    first = context.week_start.weekday()
    return {
        ((day + step) % 7, meal)
        for day, meal in keys
        for step in (-1, 1)
        if 0 <= (day - first) % 7 + step < 7
    }


def tiresome_sides(keys: Sequence[SlotKey], slots: Iterable[Slot], context: WeekContext) -> set[int]:
    """Those that would come three days running, if these slots had them as well as the others that do."""
    meal, first = keys[0][1], context.week_start.weekday()
    own = {(day - first) % 7 for day, each in keys if each == meal}
    days_with: dict[int, set[int]] = defaultdict(set)
    for slot in slots:
        if slot.sides and slot.meal_type == meal and slot.key not in keys:
            for side in slot.sides:
                days_with[side].add((slot.day_index - first) % 7)
    runs = {start for day in own for start in range(day - 2, day + 1)} if days_with else ()
    missing = [left for start in runs if (left := {start, start + 1, start + 2} - own)]
    return {side for side, days in days_with.items() if any(map(days.issuperset, missing))}


def of_sameness(
    facts: "Shortlist",
    keys: Sequence[SlotKey],
    others: Mapping[SlotKey, Dish],
    slots: Iterable[Slot],
    context: WeekContext,
) -> Floats:
    """Of each dish in these slots, beside what the rest of the week holds."""
    days, meal = {key[0] for key in keys}, keys[0][1]
    beside, is_main = neighbours(keys, context), meal == context.rules.main_meal
    alike: dict[object, float] = defaultdict(float)
    for side in tiresome_sides(keys, slots, context) if is_main else ():
        alike["side", side] = SAME_SIDE_THIRD_DAY
    for key, other in others.items():
        same_day, next_day, same_meal = key[0] in days, key in beside, key[1] == meal
        if next_day or not same_meal:
            alike[other.id] += SAME_DISH_NEXT_DAY if same_meal else SAME_DISH_FOR_ANOTHER_MEAL
        sorts, mainstay, protein, starch = facts.traits_of(other)
        for sort in sorts if same_day or same_meal else ():
            alike[sort] += SAME_KIND_THAT_DAY if same_day else SAME_KIND_NEXT_DAY * next_day
            if same_meal and other.meal_type == "dinner":
                alike[sort] += SAME_KIND_NEXT_DINNER if next_day else SAME_KIND_OF_DINNER
        if mainstay:
            alike["mainstay", mainstay] += SAME_MAINSTAY_THAT_DAY if same_day else SAME_MAINSTAY_THAT_WEEK
        if starch:
            alike["starch", starch] += SAME_STARCH
        times = 1 + (same_meal and meal == "breakfast")
        alike["protein", protein] += SAME_PROTEIN_THAT_DAY if same_day else SAME_PROTEIN * times
    return facts.weighed(alike)
