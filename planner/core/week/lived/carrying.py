"""Where a dish that was postponed out of one week goes in the next."""

from collections.abc import Sequence

from planner.core.week.checks import breaches
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import is_asked_out
from planner.core.week.plan import Carried, Slot


def meal_for(carried: Carried, free: Sequence[Slot], context: WeekContext) -> Slot | None:
    """As early as there is time to cook it, since its food is a week old. None if it may not be served."""
    dish = context.dishes.get(carried.meal_id)
    if not dish or dish.hidden or not context.shared.allows(dish.composition):
        return None
    if is_asked_out(dish, context.leanings):
        return None
    slots = [slot for slot in free if slot.meal_type == carried.meal_type]
    in_time = (s for s in slots if all(each.code != "time" for each in breaches(dish, s.key, (), context)))
    return next(in_time, slots[0] if slots else None)
