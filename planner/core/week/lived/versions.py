"""Two versions of one week: an older one that is brought back, or a proposal beside the approved week."""

from collections.abc import Collection

from planner.core.week.context import WeekContext
from planner.core.week.edits.apply import changed_slots
from planner.core.week.lived.settled import is_cooked, is_from_a_made_pot, still_carried
from planner.core.week.plan import FRIDGE_DAYS, Extra, Slot, SlotKey, Week
from planner.core.week.portions.refit import refit


def _has_the_same_past(week: Week, other: Week, context: WeekContext) -> bool:
    def past(each: Week) -> list[object]:
        dated: list[Slot | Extra] = [*each.slots, *each.extras]
        made = [(c.date, c.meal_id, c.servings) for c in each.cooks if c.date < context.settled_before]
        return [*(part for part in dated if context.has_passed(part.day_index)), *sorted(made)]

    return past(week) == past(other)


def agrees_with(lived: Week, week: Week, context: WeekContext, also: Collection[SlotKey] = ()) -> bool:
    """Whether `with_past_of` has nothing to refit, so that the context needs no library."""
    taken = {slot.key for slot in lived.slots if context.is_settled(slot)} | {*also}
    return _has_the_same_past(lived, week, context) and all(lived.slot(k) == week.slot(k) for k in taken)


def with_past_of(lived: Week, week: Week, context: WeekContext, also: Collection[SlotKey] = ()) -> Week:
    """`week`, with all that is settled in `lived` and with these further slots of it."""
    if agrees_with(lived, week, context, also):
        return week.replace(carried=still_carried(lived, week))
    taken = {slot.key for slot in lived.slots if context.is_settled(slot)} | {*also}
    made = [cook for cook in lived.cooks if is_cooked(cook, lived, context)]
    pots = {(cook.meal_id, cook.date) for cook in made}

    def chosen(slot: Slot) -> Slot:
        if slot.key in taken:
            return lived.slot(slot.key)
        pot = week.slot(slot.source or slot.key)
        made_on = pot.made_on or week.date_of(pot.day_index)
        if made_on >= context.settled_before:
            return slot
        # It is cooked afresh, unless that pot was really made, and is recent or was frozen for this meal.
        is_recent = (week.date_of(slot.day_index) - made_on).days <= FRIDGE_DAYS
        was = lived.slot(slot.key)
        was_planned = was.meal_id == slot.meal_id and is_from_a_made_pot(was, lived, context)
        if (slot.meal_id, made_on) in pots and (is_recent or was_planned):
            return slot
        return slot.replace(source=None, made_on=None, plates=())

    kept = {meal_id for key in taken for meal_id in lived.slot(key).meal_ids} | {c.meal_id for c in made}
    merged = week.replace(
        slots=tuple(map(chosen, week.slots)),
        cooks=tuple(made),
        extras=(
            *(extra for extra in lived.extras if context.has_passed(extra.day_index)),
            *(extra for extra in week.extras if not context.has_passed(extra.day_index)),
        ),
        days=(
            *(day for day in lived.days if context.has_passed(day.day_index)),
            *(day for day in week.days if not context.has_passed(day.day_index)),
        ),
        dishes=lived.dishes | week.dishes | {meal_id: lived.dishes[meal_id] for meal_id in kept},
        carried=still_carried(lived, week),
    )
    return refit(merged, context)


def following(proposal: Week, before: Week, after: Week, context: WeekContext) -> Week:
    """A reopened week after the approved one has changed. Where both changed a meal, the proposal's stays."""
    its_own = changed_slots(before, proposal)
    also = [
        key
        for key in changed_slots(before, after)
        if key not in its_own or before.slot(key).status != after.slot(key).status
    ]
    return with_past_of(after, proposal, context, also)
