"""Which meals of a proposal come out of the freezer."""

import calendar
from collections.abc import Sequence

from planner.core.dishes import Dish
from planner.core.vocabulary import MainMeal
from planner.core.week import traits
from planner.core.week.checks import breaches
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import is_asked_out
from planner.core.week.plan import Slot
from planner.core.week.portions.seating import Seating
from planner.core.week.portions.thawing import rations_of
from planner.core.week.sides import sides_for

MOST_MEALS = 2
"""Of each meal of the day, so that a week is not all reheated."""
# With nothing else to go by, people are most tired late in the working week.
_TIREDNESS = (3, 2, 1, 0, 4, 5, 6)


def thawed(slots: Sequence[Slot], free: Sequence[Slot], seating: Seating) -> list[Slot]:
    """The oldest dishes go to the busiest of the `free` meals that there is enough of them for."""
    context = seating.context
    week, found = {slot.key: slot for slot in slots}, []
    busiest = sorted(free, key=lambda slot: _leisure(slot, context))
    for dish in (context.dishes[meal_id] for meal_id in context.freezer if meal_id in context.dishes):
        if not _is_welcome(dish, context) or any(slot.meal_id == dish.id for slot in slots):
            continue
        for slot in busiest:
            if week[slot.key].meal_id is not None or not _goes_as(dish, slot.meal_type, context):
                continue
            sides = tuple(side.id for side in sides_for(dish, slot.key, context))
            held = slot.replace(meal_id=dish.id, sides=sides, from_freezer=True)
            if _fits(dish, held, list((week | {slot.key: held}).values()), seating):
                week[slot.key] = held
                found.append(held)
                break
    return found


def _leisure(slot: Slot, context: WeekContext) -> tuple[object, ...]:
    """Main meals come first: workdays, by the minutes and then the effort that the rules allow."""
    rules = context.rules
    return (
        slot.meal_type != rules.main_meal,
        slot.day_index >= calendar.SATURDAY,
        rules.minutes_allowed(*slot.key) or float("inf"),
        rules.of(slot.meal_type).effort[slot.day_index][1],
        _TIREDNESS[slot.day_index],
    )


def _is_welcome(dish: Dish, context: WeekContext) -> bool:
    is_refused = dish.id in context.tastes and context.tastes[dish.id].not_again
    is_unwanted = is_refused or is_asked_out(dish, context.leanings)
    is_risky = traits.cross_reacts(dish, context.shared.allergies)
    return context.shared.allows(dish.composition) and not (is_unwanted or is_risky)


def _goes_as(dish: Dish, meal_type: MainMeal, context: WeekContext) -> bool:
    """A dinner will do for lunch."""
    is_a_dinner = dish.meal_type == "dinner" and meal_type != "breakfast"
    return is_a_dinner or dish.meal_type == context.rules.course(meal_type)


def _fits(dish: Dish, held: Slot, slots: Sequence[Slot], seating: Seating) -> bool:
    """It is no relief if somebody still needs a dish cooked for them."""
    context = seating.context
    present = [diner for diner in seating.diners if diner.attends(held)]
    return (
        sum(slot.from_freezer and slot.meal_type == held.meal_type for slot in slots) <= MOST_MEALS
        and all(not diner.packs(held) or traits.goes_in_a_box(dish) for diner in present)
        and all(diner.suits(dish) or diner.eater.own_dish for diner in present)
        and bool(rations_of([held], seating))
        and not breaches(dish, held.key, slots, context)
    )
