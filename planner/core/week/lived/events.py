"""What can happen to a meal of an approved week, whether a button, plain words or a program says so."""

import math
from typing import Literal

from planner.core.errors import Refused
from planner.core.i18n import gettext as _
from planner.core.values import Value
from planner.core.vocabulary import MainMeal, Weekday
from planner.core.week.checks import settled_notice, unsafe_plates
from planner.core.week.context import WeekContext
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from planner.core.week.leftovers import fresh_meal, no_leftovers
from planner.core.week.lived.bought import from_the_list, from_the_packs
from planner.core.week.lived.moving import Mover, Placing
from planner.core.week.lived.postponing import postponed
from planner.core.week.plan import MOST_FROZEN, Carried, Slot, SlotKey, Week
from planner.core.week.portions.refit import refit

EventKind = Literal["cooked", "skipped", "postponed", "moved", "edited"]


class Event(Value):
    kind: EventKind
    """`skipped` is "we ate something else", and `postponed` is "not tonight"."""
    day_index: Weekday
    meal_type: MainMeal
    to: SlotKey | None = None
    """For `moved`: the meal with which it changes places."""
    operations: tuple[Operation, ...] = ()
    """For `edited`: who is in, extra for the freezer, another dish. All are applied, or none."""

    @property
    def key(self) -> SlotKey:
        return self.day_index, self.meal_type


def after_event(week: Week, event: Event, context: WeekContext, seed: int) -> Week:
    """The week as it then stands, which is the same one if it stood so already. It raises `Refused`."""
    context, slot = context.leaning(week.leanings), week.slot(event.key)
    if event.kind == "edited":
        outcome = apply_operations(week, Changes(operations=event.operations), context, seed)
        if outcome.errors:
            raise Refused(outcome.errors[0].message, outcome.errors[0].code)
        return outcome.week
    if event.kind == slot.status or (event.kind == "cooked" and slot.meal_id and context.is_settled(slot)):
        return week
    _refuse_if_settled(slot, context)
    if slot.meal_id is None:
        raise Refused(_("Nothing is cooked for that meal."), "bad_slot")
    if event.kind == "cooked":
        return _cooked(week, slot, context)
    mover = Mover(week, context)
    if event.kind == "moved":
        return _exchanged(slot, event.to, mover)
    if event.kind == "skipped":
        return _without(
            slot, {k: food for k, food in mover.as_planned().items() if k != slot.key}, mover, False
        )
    _refuse_if_unsafe(slot, mover)
    return _without(slot, postponed(slot, mover), mover, True)


def batch_for_the_freezer(slot: Slot) -> Operation:
    """As much again as this meal eats of its dish, and a serving for each who is away this once."""
    eaten = sum(plate.servings for plate in slot.plates if plate.meal_id == slot.meal_id)
    servings = min(max(1, math.ceil(eaten) + len(slot.absent)), MOST_FROZEN)
    return Operation(action="freeze", day_index=slot.day_index, meal_type=slot.meal_type, servings=servings)


def _refuse_if_settled(slot: Slot, context: WeekContext) -> None:
    if context.is_settled(slot):
        notice = settled_notice(slot, context)
        raise Refused(notice.message, notice.code)


def _refuse_if_unsafe(slot: Slot, mover: Mover) -> None:
    for hazard in unsafe_plates(mover.week, mover.context):
        if getattr(hazard, "slot", None) == slot.key:
            raise Refused(hazard.message, hazard.code)


def _cooked(week: Week, slot: Slot, context: WeekContext) -> Week:
    """Leftovers can only have been eaten if their pot was made."""
    keys, waiting = set(), [slot]
    while waiting:
        if (each := waiting.pop()).key not in keys and not context.is_settled(each):
            keys.add(each.key)
            sources = {each.source, *(plate.source for plate in each.plates)}
            waiting += [pot for key in sources if key and not context.is_made(pot := week.slot(key))]
    return week.replace(slots=tuple(s.replace(status="cooked") if s.key in keys else s for s in week.slots))


def _exchanged(slot: Slot, to: SlotKey | None, mover: Mover) -> Week:
    if to not in mover.slots:
        raise Refused(_("The week has no such day or meal."), "bad_slot")
    assert to
    if to == slot.key:
        return mover.week
    other = mover.slots[to]
    _refuse_if_settled(other, mover.context)
    placing = {key: food for key, food in mover.as_planned().items() if key != slot.key} | {to: slot}
    placing |= {slot.key: other} if other.meal_id else {}
    if not all(mover.fits(key, placing) for key in (slot.key, to) if key in placing):
        message = _("Food that is made ahead must be eaten after it is cooked, and within three days.")
        raise Refused(message, "bad_slot")
    placing = mover.with_leftovers_following(placing)
    slots = [
        each.replace(eating_out=other.eating_out, asked=True)
        if each.key == slot.key and not each.meal_id
        else each
        for each in mover.laid_out(placing, freeze_the_rest=True)
    ]
    return _refitted(slots, slot.key, mover, buys_nothing=False)


def _without(slot: Slot, placing: Placing, mover: Mover, is_postponed: bool) -> Week:
    """The week with this meal skipped, and the others as placed."""
    week = mover.week
    placing = mover.with_leftovers_following(placing, gone=slot.key)
    slots = [
        each.replace(status="skipped", instead_of=week.dishes[slot.meal_id or 0].name)
        if each.key == slot.key
        else each
        for each in mover.laid_out(placing, freeze_the_rest=is_postponed)
    ]
    carried = [
        Carried(meal_id=pot.meal_id, meal_type=pot.meal_type, name=week.dishes[pot.meal_id].name)
        for pot in week.slots
        if is_postponed and pot.meal_id and not pot.source and not mover.context.is_made(pot)
        if not mover.cooked_for(pot, placing)
    ]
    refitted = _refitted(slots, slot.key, mover, buys_nothing=is_postponed)
    return refitted.replace(carried=tuple(dict.fromkeys([*week.carried, *carried])))


def _refitted(slots: list[Slot], gone: SlotKey, mover: Mover, buys_nothing: bool) -> Week:
    """A meal that has lost its leftovers gets a dish, with as little shopping as can be."""
    week, context = mover.week, mover.context
    listed = from_the_list(week, context)
    for at, (before, slot) in enumerate(zip(week.slots, slots, strict=True)):
        if slot.meal_id is None and slot.key != gone and before.meal_id:
            servings = slot.guests + sum(plate.servings for plate in before.plates if plate.role == "main")
            libraries = [from_the_packs(week, listed, servings), listed, *[context] * (not buys_nothing)]
            found = (fresh_meal(slot, slots, week.seed, library) for library in libraries)
            slots[at] = next(
                (each for each in found if each.meal_id), slot.replace(empty_because=no_leftovers())
            )
    return refit(week.replace(slots=tuple(slots)), listed if buys_nothing else context)
