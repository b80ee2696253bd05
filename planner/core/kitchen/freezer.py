"""The freezer: cooked portions, which weeks put in and take out, oldest first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.references import MealId
from planner.core.values import Notice, Value
from planner.core.week.plan import Cook, Slot, Week

KEEPS = timedelta(days=90)
# Less than either of these is not a meal, and would be a box that nobody ever thaws.
LEAST_SERVINGS = 0.75
LEAST_G = 200
CRUMBS = 0.25


class Box(Value):
    """All of one dish that was frozen on one day."""

    meal_id: MealId
    frozen_on: date
    servings: float
    contents: tuple[str, ...] = ()
    """`contents_of` the dish as it was cooked."""

    def is_too_old(self, on: date) -> bool:
        return on - self.frozen_on > KEEPS

    def is_as_recipe(self, dish: Dish) -> bool:
        """Taking the peanuts out of a recipe does not take them out of the freezer."""
        return set(self.contents) <= set(contents_of(dish))

    def can_be_planned(self, dish: Dish, on: date) -> bool:
        return not self.is_too_old(on) and self.is_as_recipe(dish)


def contents_of(dish: Dish) -> tuple[str, ...]:
    """All that the judge of safety could hold against it."""
    made_of = dish.composition
    risks = (*made_of.allergens, *made_of.doubts, *made_of.hazards, *made_of.precautions)
    return tuple(sorted({*risks, *made_of.families, *made_of.unidentified}))


def is_worth_freezing(dish: Dish, servings: float) -> bool:
    grams = servings * dish.composition.served_g
    return dish.freezes and servings >= LEAST_SERVINGS and (not grams or grams >= LEAST_G)


def frozen_spare(dish: Dish, cook: Cook) -> float:
    """What is spare goes in with a batch for the freezer, or by itself if it makes a meal."""
    is_frozen = cook.frozen or (cook.role != "side" and is_worth_freezing(dish, cook.spare))
    return max(0, cook.spare) if is_frozen else 0


def is_done(week: Week, slot: Slot, today: date) -> bool:
    return slot.status == "cooked" or week.date_of(slot.day_index) < today


def put_in(week: Week, today: date = date.max) -> list[Box]:
    cooked = (
        (cook, week.dishes[cook.meal_id])
        for cook in week.cooks
        if cook.date < today or is_done(week, week.slot(cook.slot), today)
    )
    return [
        Box(meal_id=dish.id, frozen_on=cook.date, servings=servings, contents=contents_of(dish))
        for cook, dish in cooked
        if (servings := cook.frozen + frozen_spare(dish, cook))
    ]


def taken_out(week: Week, today: date = date.max) -> dict[int, float]:
    """Servings by dish."""
    taken: dict[int, float] = defaultdict(float)
    for slot in week.slots:
        if slot.from_freezer and slot.meal_id and is_done(week, slot, today):
            taken[slot.meal_id] += slot.guests + sum(p.servings for p in slot.plates if p.from_freezer)
    return dict(taken)


def merged(boxes: Iterable[Box]) -> list[Box]:
    """One for each dish and day, oldest first. What someone took out by hand is a box of less than none."""
    found: dict[tuple[date, int], Box] = {}
    for box in boxes:
        if same := found.get(key := (box.frozen_on, box.meal_id)):
            contents = tuple(sorted({*same.contents, *box.contents}))
            found[key] = box.replace(servings=round(same.servings + box.servings, 2), contents=contents)
        else:
            found[key] = box
    return [found[key] for key in sorted(found)]


def after_week(boxes: Sequence[Box], week: Week, today: date = date.max) -> list[Box]:
    """With `today`, after just the meals that are done by then."""
    wanted, left = taken_out(week, today), []
    for box in merged([*boxes, *put_in(week, today)]):
        taken = 0.0
        if box.meal_id in wanted and box.can_be_planned(week.dishes[box.meal_id], week.week_start):
            taken = max(0, min(box.servings, wanted[box.meal_id]))
            wanted[box.meal_id] -= taken
        rest = round(box.servings - taken, 2)
        left.append(box.replace(servings=0 if taken and rest <= CRUMBS else rest))
    return [box for box in left if box.servings]


def free_servings(
    boxes: Sequence[Box], later: Sequence[Week], dishes: Mapping[int, Dish], start: date
) -> dict[int, float]:
    """By dish, oldest first: what a week may take of these boxes and leave the `later` weeks theirs."""
    free: dict[int, float] = defaultdict(float)
    for box in merged(boxes):
        if box.servings > 0 and box.meal_id in dishes and box.can_be_planned(dishes[box.meal_id], start):
            free[box.meal_id] += box.servings
    balance = defaultdict(float, free)
    for week in later:
        for meal_id, servings in taken_out(week).items():
            balance[meal_id] -= servings
            free[meal_id] = min(free[meal_id], balance[meal_id])
        for box in put_in(week):
            balance[box.meal_id] += box.servings
    return {meal_id: servings for meal_id, servings in free.items() if servings > 0}


def shortfalls(week: Week, free: Mapping[int, float], today: date) -> list[Notice]:
    """The dishes that are still to be thawed, and of which the freezer has lost too much since."""
    coming = {slot.meal_id for slot in week.slots if slot.from_freezer and not is_done(week, slot, today)}
    message = _("The freezer no longer has enough %(dish)s for this week.")
    return [
        Notice(code="freezer_short", message=message % {"dish": week.dishes[meal_id].name})
        for meal_id, servings in taken_out(week).items()
        if meal_id in coming and (meal_id not in free or servings > free[meal_id] + CRUMBS)
    ]
