"""Which dishes people take out of a week."""

from collections.abc import Iterable

from planner.core.week.edits.operations import Operation
from planner.core.week.plan import Week

MOST_SWAPPED_AT_ONCE = 2


def with_swaps(before: Week, after: Week, applied: Iterable[Operation]) -> Week:
    """Notes the dishes that an edit sent away. "No fish this week" says nothing against any one dish."""
    replaced = {
        slot.meal_id
        for operation in applied
        if operation.action in ("fill", "set") and not operation.member_id
        for slot in before.slots
        if slot.meal_id and slot.key == (operation.day_index, operation.meal_type)
    }
    gone = replaced - after.dishes.keys()
    if not gone or len(gone) > MOST_SWAPPED_AT_ONCE or after.leanings != before.leanings:
        return after
    return after.replace(swapped_out=tuple(sorted({*after.swapped_out, *gone})))
