"""Bringing the remaining days of a week up to date with the household, and changing as little as it can."""

from collections.abc import Collection

from planner.core.week.checks import breaches
from planner.core.week.context import WeekContext
from planner.core.week.lived.bought import nearly_from_the_list, with_freed_food
from planner.core.week.lived.settled import fixed_dishes
from planner.core.week.plan import Slot, SlotKey, Week
from planner.core.week.portions.refit import refit
from planner.core.week.solver.propose import propose


def mended(
    week: Week, context: WeekContext, seed: int, deleted: Collection[int] = (), is_shopped: bool = False
) -> Week:
    """Other dishes for those that are unsafe or `deleted`, locked or not, and plates for today's members."""
    fixed = fixed_dishes(week, context)

    def is_sound(meal_id: int | None, slot: Slot) -> bool:
        if meal_id is None:
            return True
        versions = [context.dishes.get(meal_id, week.dishes[meal_id])]
        if meal_id in fixed and context.is_made(week.slot(slot.source or slot.key)):
            versions.append(week.dishes[meal_id])
        return meal_id not in deleted and all(context.shared.allows(dish.composition) for dish in versions)

    def kept(slot: Slot) -> Slot:
        if context.has_passed(slot.day_index):
            return slot
        if not is_sound(slot.meal_id, slot):
            return slot.cleared()
        return slot.replace(sides=tuple(side for side in slot.sides if is_sound(side, slot)))

    slots = [kept(slot) for slot in week.slots]
    gaps = {new.key for old, new in zip(week.slots, slots, strict=True) if old.meal_id != new.meal_id}
    if gaps:
        rest = week.replace(slots=tuple(slot.replace(locked=slot.key not in gaps) for slot in slots))
        if is_shopped:
            found = _with_little_shopping(rest, gaps, with_freed_food(week, gaps, context), seed)
        else:
            found = propose(context, seed, rest)
        slots = [found.slot(slot.key) if slot.key in gaps else slot for slot in slots]
    return refit(week.replace(slots=tuple(slots)), context)


def _with_little_shopping(week: Week, gaps: Collection[SlotKey], context: WeekContext, seed: int) -> Week:
    """From the dishes that need hardly any new food, unless that leaves a gap or bends a rule."""
    found = propose(nearly_from_the_list(week, context), seed, week)

    def will_do(slot: Slot) -> bool:
        if slot.meal_id is None:
            return not slot.empty_because
        return slot.leftovers or not breaches(found.dishes[slot.meal_id], slot.key, found.slots, context)

    if not all(will_do(found.slot(key)) for key in gaps):
        return propose(context, seed, week)
    # Someone who eats apart may need a dish from the rest of the library.
    return found.replace(slots=tuple(slot.replace(plates=()) for slot in found.slots))
