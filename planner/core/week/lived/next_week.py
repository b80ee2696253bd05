"""A proposal that was made before a dish was postponed into it."""

from collections.abc import Collection

from planner.core.week.context import WeekContext
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.lived.carrying import meal_for
from planner.core.week.plan import Carried, Slot, Week


def with_carried(
    week: Week, before: Collection[Carried], now: Collection[Carried], context: WeekContext
) -> Week:
    """With the dishes that are newly carried, and without those that Undo has taken back."""
    taken_back = {each.meal_id for each in before if each not in now}
    for slot in week.slots:
        if slot.carried and slot.meal_id in taken_back:
            week = _edited(week, slot, context, action="fill")
    for carried in (each for each in now if each not in before):
        held = next((slot for slot in week.slots if slot.meal_id == carried.meal_id), None)
        free = [slot for slot in week.slots if _can_give_way(slot, context)]
        if place := held or meal_for(carried, free, context.leaning(week.leanings)):
            week = _edited(week, place, context, action="set", meal_id=carried.meal_id, asked=True)
            marked = week.slot(place.key).replace(carried=True, asked=True)
            if marked.meal_id == carried.meal_id:
                week = week.replace(
                    slots=tuple(marked if each.key == place.key else each for each in week.slots)
                )
    return week


def _can_give_way(slot: Slot, context: WeekContext) -> bool:
    is_standing = any((each.day_index, each.meal_type) == slot.key for each in context.rules.standing)
    return bool(slot.meal_id) and not (slot.locked or slot.asked or is_standing or context.is_settled(slot))


def _edited(week: Week, slot: Slot, context: WeekContext, **fields: object) -> Week:
    operation = Operation.model_validate({"day_index": slot.day_index, "meal_type": slot.meal_type, **fields})
    return apply_operations(week, Changes(operations=(operation,)), context, week.seed).week
