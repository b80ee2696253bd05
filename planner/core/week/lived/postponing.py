"""Finding the best later day for a dish that is not cooked today.

One meal is lost, so the later ones of its kind are dealt out again with one too many. Every way to do that
has a cost, and there are at most 7! of them.
"""

from itertools import permutations

from planner.core.dishes import Dish
from planner.core.week.checks import breaches, day_offset
from planner.core.week.context import A_HELPING_G, WeekContext
from planner.core.week.lived.moving import Mover, Placing
from planner.core.week.plan import Slot

NEXT_WEEK = 7
"""Days from the shop, which is taken to be on the week's first day."""

# Against moving one other meal, which costs 1.
A_DAY_OF_WAITING = 0.3
A_DAY_PAST_ITS_BEST = 2.0
TOO_MUCH_FOR_THE_DAY = 3.0
UNPLANNED_PLATE = 1.5
LOST_LEFTOVERS = 2.0
CARRIED = 3.0
STAYS_FROZEN = 1.0
PORTIONS_FROZEN = 2.5
PORTIONS_WASTED = 8.0
NO_LATER_DAY = 100.0


def postponed(tonight: Slot, mover: Mover) -> Placing:
    later = [s for s in mover.after(tonight.key) if s.meal_type == tonight.meal_type and mover.is_movable(s)]
    foods, keys = [tonight, *later], [slot.key for slot in later]
    # A row for each food, and a column for each later meal and then for having none.
    costs = [
        [*(_cost_at(food, slot, tonight, mover) for slot in later), _cost_of_none(food, tonight, mover)]
        for food in foods
    ]
    others = {key: food for key, food in mover.as_planned().items() if key != tonight.key and key not in keys}
    row = [key for key in mover.slots if key[1] == tonight.meal_type]

    def cost(order: tuple[int, ...]) -> float:
        return sum(costs[food][place] for place, food in enumerate(order))

    misfits = {key for key in mover.as_planned() if not mover.fits(key, mover.as_planned())}
    for order in sorted(permutations(range(len(foods))), key=cost):
        dealt = {key: foods[food] for key, food in zip(keys, order, strict=False) if foods[food].meal_id}
        placing = others | dealt
        if all(mover.fits(key, placing) for key in row if key in placing and key not in misfits):
            return placing
    return {key: food for key, food in mover.as_planned().items() if key != tonight.key}


def _cost_at(food: Slot, slot: Slot, tonight: Slot, mover: Mover) -> float:
    if food.meal_id is None or food.key == slot.key:
        return 0
    context, dish = mover.context, mover.week.dishes[food.meal_id]
    was, day = day_offset(food.day_index, context), day_offset(slot.day_index, context)
    cost = A_DAY_OF_WAITING * (day - was) if food is tonight else 1.0 + food.asked
    cost += UNPLANNED_PLATE * len(mover.eaters_of(slot) - mover.eaters_of(food))
    if food.source or food.made_on or food.from_freezer:
        return cost
    is_too_hard = dish.effort > context.rules.of(slot.meal_type).effort[slot.day_index][1]
    is_too_slow = any(breach.code == "time" for breach in breaches(dish, slot.key, (), context))
    cost += TOO_MUCH_FOR_THE_DAY * (is_too_hard or is_too_slow) + _spoilage(food, day, mover)
    meals_after = {each.meal_type for each in mover.after(slot.key)}
    return cost + LOST_LEFTOVERS * sum(
        each.meal_type not in meals_after for each in mover.portions_of(food)[1:]
    )


def _cost_of_none(food: Slot, tonight: Slot, mover: Mover) -> float:
    if food.meal_id is None:
        return 0
    if food.from_freezer and food is not tonight:
        return STAYS_FROZEN
    pot, dish = mover.pot_of(food), mover.week.dishes[food.meal_id]
    others = [each for each in mover.portions_of(pot) if each is not food]
    next_day = next((each.day_index for each in others if each.meal_type == pot.meal_type), None)
    if food.source or pot.made_on:
        cost = PORTIONS_FROZEN if dish.freezes else PORTIONS_WASTED
        return cost + CARRIED * (pot is mover.pot_of(tonight))
    if next_day is not None:  # The night of its leftovers becomes the night on which it is cooked.
        cost = PORTIONS_FROZEN if dish.freezes else PORTIONS_WASTED
        return cost + CARRIED + _spoilage(food, day_offset(next_day, mover.context), mover)
    if food is tonight:
        return NO_LATER_DAY
    return CARRIED + food.asked + LOST_LEFTOVERS * len(others) + _spoilage(food, NEXT_WEEK, mover)


def _spoilage(food: Slot, day: int, mover: Mover) -> float:
    """Of cooking it so many days into the week, against the day that was planned."""
    dishes = [mover.week.dishes[meal_id] for meal_id in food.meal_ids]
    keeps = min(_days_fresh(dish, mover.context) for dish in dishes)
    was = day_offset(food.day_index, mover.context)
    return A_DAY_PAST_ITS_BEST * max(0, day - max(was, keeps))


def _days_fresh(dish: Dish, context: WeekContext) -> int:
    offers = (
        context.shop.offer(key) for key, grams in dish.composition.foods.items() if grams >= A_HELPING_G
    )
    return min((offer.keeps_days for offer in offers if offer.fresh), default=NEXT_WEEK)
