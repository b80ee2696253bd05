"""Meals from the freezer, whose plates can be no larger than what is frozen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import floor

from planner.core.week import traits
from planner.core.week.plan import Slot, SlotKey
from planner.core.week.portions.courses import (
    FEWEST_SERVINGS,
    MOST_SERVINGS,
    estimated_servings,
    without_crumbs,
)
from planner.core.week.portions.diner import Diner
from planner.core.week.portions.optimise import Course
from planner.core.week.portions.seating import Seating, Sitting

LEAST_SHARE = 0.8
"""Of their usual plates. Sides and the rest of the day make up for so little."""

Rations = dict[tuple[SlotKey, int], float]
"""By meal and member: the most servings of the frozen dish."""


def rations_of(slots: Sequence[Slot], seating: Seating) -> Rations | None:
    """None if the freezer has too little for these meals, which are all of one dish."""
    context = seating.context
    left, flexible, rations = context.freezer.get(slots[0].meal_id or 0, 0), {}, {}
    for slot in slots:
        left -= slot.guests
        if context.is_settled(slot):
            left -= sum(plate.servings for plate in slot.plates if plate.from_freezer)
            continue
        for diner, meal in _sharing(slot, seating):
            if diner.targets and traits.nutrition(meal.main):
                flexible[slot.key, diner.id] = _usual(diner, meal)
            else:
                rations[slot.key, diner.id] = _given(diner, meal)
    left -= sum(rations.values())
    least = sum(max(FEWEST_SERVINGS, LEAST_SHARE * usual) for usual in flexible.values())
    if left < least - 1e-6:
        return None
    # The smallest appetite goes first, so that what rounding leaves is not lost.
    wanted = sum(flexible.values())
    for key, usual in sorted(flexible.items(), key=lambda pair: pair[1]):
        rations[key] = max(FEWEST_SERVINGS, floor(4 * left * usual / wanted + 1e-6) / 4)
        left, wanted = left - rations[key], wanted - usual
    return rations


def is_enough_for(meal: Slot, slots: Iterable[Slot], seating: Seating) -> bool:
    """Beside the week's other meals that thaw the same dish."""
    others = [s for s in slots if s.from_freezer and s.meal_id == meal.meal_id and s.key != meal.key]
    return meal.meal_id in seating.context.freezer and rations_of([*others, meal], seating) is not None


def rationed(slots: Sequence[Slot], seating: Seating) -> tuple[list[Slot], Rations]:
    """A meal for which too little is frozen is cooked after all, the latest first."""
    found = {slot.key: slot for slot in slots}
    rations: Rations = {}
    by_dish = defaultdict(list)
    for slot in slots:
        if slot.from_freezer:
            by_dish[slot.meal_id].append(slot)
    for meals in by_dish.values():
        while coming := [slot for slot in meals if not seating.context.is_settled(slot)]:
            if (fitting := rations_of(meals, seating)) is not None:
                rations |= fitting
                found |= {slot.key: _within(slot, fitting) for slot in coming}
                break
            meals.remove(coming[-1])
            found[coming[-1].key] = coming[-1].replace(from_freezer=False)
    return list(found.values()), rations


def at_most(course: Course, servings: float) -> Course:
    """The ways to serve it with no more of the main than this, or else with the least."""
    mains = course.servings[:, 0]
    kept = mains <= max(servings, mains.min())
    return Course(course.servings[kept], course.macros[:, kept], course.cost[kept], course.usual)


def _within(slot: Slot, rations: Rations) -> Slot:
    """Plates that have become too large are dropped, and so fitted again."""
    fits = all(p.servings <= rations.get((slot.key, p.member_id), 0) for p in slot.plates if p.from_freezer)
    return slot if fits else slot.replace(plates=())


def _sharing(slot: Slot, seating: Seating) -> Iterator[tuple[Diner, Sitting]]:
    for diner in seating.diners:
        meal = seating.seat(diner, slot)
        if meal.main and meal.main.id == slot.meal_id:
            yield diner, meal


def _usual(diner: Diner, meal: Sitting) -> float:
    assert diner.targets
    kcal = sum(each.kcal for each in map(traits.nutrition, meal.dishes) if each)
    servings = diner.shares[meal.key[1]] * diner.targets.nutrients.kcal / kcal
    return min(max(servings, FEWEST_SERVINGS), MOST_SERVINGS)


def _given(diner: Diner, meal: Sitting) -> float:
    """A plate that no arithmetic sizes."""
    dish, portion = meal.dishes[0], diner.eater.portion
    if not diner.targets:
        return portion if diner.exact else without_crumbs(dish, portion)
    kcal = diner.shares[meal.key[1]] * diner.targets.nutrients.kcal
    return 1 if diner.exact else estimated_servings(dish, kcal)
