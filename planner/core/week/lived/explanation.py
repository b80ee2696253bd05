"""What an event did to a week, in plain words."""

import math
from collections.abc import Iterator

from planner.core.foods.book import STANDARD_BOOK
from planner.core.i18n import capitalised, listed
from planner.core.i18n import gettext as _
from planner.core.kitchen.freezer import is_worth_freezing
from planner.core.kitchen.stock import to_freeze
from planner.core.vocabulary import slot_name
from planner.core.week.context import WeekContext
from planner.core.week.edits.explanation import explain
from planner.core.week.plan import Slot, SlotKey, Week
from planner.core.week.serving_sizes import say_servings


def tell(kind: str, key: SlotKey, before: Week, after: Week, context: WeekContext) -> list[str]:
    """One sentence for each change. Of `context` it needs only the members and the shop."""
    if kind == "updated":
        changes = [
            said
            for pair in zip(before.slots, after.slots, strict=True)
            for said in _changes(*pair, before, after)
        ]
        return [_("The rest of the week is up to date."), *changes, *_raw_food(before, after, context)]
    if before == after:
        return [_("Nothing has changed.")]
    if kind == "edited":
        return [explain(before, after, (), (), context) or _("Done."), *_raw_food(before, after, context)]
    slot = before.slot(key)
    if kind == "cooked":
        return [_("Cooked: %(dish)s.") % {"dish": _name(before, slot)}]
    said = [_("Skipped: %(dish)s.") % {"dish": _name(before, slot)}] if kind == "skipped" else []
    pairs = sorted(zip(before.slots, after.slots, strict=True), key=lambda p: p[1].meal_id != slot.meal_id)
    for old, new in pairs:
        said += _changes(old, new, before, after)
    carried = [each for each in after.carried if each not in before.carried]
    said += [_("%(dish)s goes into the next week that is proposed.") % {"dish": c.name} for c in carried]
    if kind == "postponed" and not said:
        said.append(_("No later day is left for %(dish)s.") % {"dish": _name(before, slot)})
    if kind != "moved":
        said += _left_over(before, after)
        said += _raw_food(before, after, context)
    return said or [_("Done.")]


def _changes(old: Slot, new: Slot, before: Week, after: Week) -> Iterator[str]:
    values = {"slot": slot_name(*new.key), "dish": _name(after, new)}
    opening = values | {"slot": capitalised(values["slot"])}
    if new.meal_id is None:
        if old.meal_id and new.eating_out:
            yield _("Eating out: %(slots)s.") % {"slots": values["slot"]}
        elif old.meal_id and new.status != "skipped":
            yield _("%(slot)s now has no dish.") % opening
    elif new.meal_id != old.meal_id or (old.source and not (new.source or new.made_on)):
        if new.source:
            yield _("%(slot)s is now leftovers of %(dish)s.") % opening
        elif any(slot.meal_id == new.meal_id != after.slot(slot.key).meal_id for slot in before.slots):
            yield _("%(dish)s moves to %(slot)s.") % values
        else:
            yield _("%(slot)s is now %(dish)s.") % opening
    elif old.from_freezer and not new.from_freezer:
        yield _("%(slot)s: the freezer has too little %(dish)s, so it is cooked afresh.") % opening
    elif not new.source and (
        gone := [before.dishes[side].name for side in old.sides if side not in new.sides]
    ):
        yield _("%(slot)s is now without %(sides)s.") % (opening | {"sides": listed(gone)})


def _left_over(before: Week, after: Week) -> Iterator[str]:
    """Portions that no meal eats any more."""

    def total(week: Week, meal_id: int, field: str) -> float:
        return math.fsum(getattr(cook, field) for cook in week.cooks if cook.meal_id == meal_id)

    for meal_id in dict.fromkeys(cook.meal_id for cook in after.cooks if cook.role == "main"):
        frozen, spare, made = (
            total(after, meal_id, field) - total(before, meal_id, field)
            for field in ("frozen", "spare", "servings")
        )
        values = {"dish": after.dishes[meal_id].name, "servings": say_servings(max(frozen, spare))}
        if frozen > 0 or (not made and is_worth_freezing(after.dishes[meal_id], spare)):
            yield _("%(dish)s: %(servings)s more for the freezer.") % values
        elif spare >= 1 and not made:
            yield _("%(dish)s: %(servings)s to spare.") % values


def _raw_food(before: Week, after: Week, context: WeekContext) -> Iterator[str]:
    """By name, since the kitchen counts it as frozen from now on."""
    foods = filter(None, map(STANDARD_BOOK.food, to_freeze(before, after, context.shop)))
    units = "imperial" if context.shop.region == "US" else "metric"
    if names := [food.label_for(units).partition(",")[0].lower() for food in foods]:
        yield _("Freeze what is now spare, if you have bought it: %(foods)s.") % {"foods": listed(names)}


def _name(week: Week, slot: Slot) -> str:
    return week.dishes[slot.meal_id].name if slot.meal_id else ""
