"""The sides that a main comes with."""

from collections.abc import Callable

from planner.core.dishes import Dish
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import contains, is_asked_out
from planner.core.week.dislikes import shunned
from planner.core.week.plan import Slot, SlotKey, Week
from planner.core.week.traits import cross_reacts, is_starchy

MOST_EFFORT = 3


def usual_sides(dish: Dish, context: WeekContext) -> list[Dish]:
    """Hiding the starter dishes does not take the rice from a household's own curry."""
    found = filter(None, map(context.dishes.get, dish.sides))
    return [side for side in found if dish.is_loved or not side.hidden]


def has_side_of(food: str, slot: Slot, week: Week) -> bool:
    return any(contains(week.dishes[side], food) for side in slot.sides)


def sides_for(dish: Dish, key: SlotKey, context: WeekContext) -> list[Dish]:
    """Those that suit the table and the evening. Another starch stands in for one that does not."""
    allowed = context.rules.minutes_allowed(*key)

    def fits(side: Dish) -> bool:
        return (
            (allowed is None or side.minutes_to_table <= allowed)
            and context.shared.allows(side.composition)
            and not cross_reacts(side, context.shared.allergies)
            and not (is_asked_out(side, context.leanings) or shunned(side, context))
        )

    return with_starch(usual_sides(dish, context), fits, context)


def with_starch(wanted: list[Dish], fits: Callable[[Dish], bool], context: WeekContext) -> list[Dish]:
    """Those of `wanted` that fit, and the most similar starch in place of one that does not."""
    sides = [side for side in wanted if fits(side)]
    lost = [side for side in wanted if side not in sides and is_starchy(side)]
    if not lost or any(map(is_starchy, sides)):
        return sides
    others = sorted(starches(context), key=lambda side: side.kind != lost[0].kind)
    return [*[side for side in others if fits(side)][:1], *sides]


def starches(context: WeekContext) -> list[Dish]:
    found = (dish for dish in context.dishes.values() if dish.meal_type == "side" and not dish.hidden)
    easy = (dish for dish in found if dish.effort <= MOST_EFFORT and is_starchy(dish))
    return sorted(
        (d for d in easy if not cross_reacts(d, context.shared.allergies)), key=lambda side: side.id
    )
