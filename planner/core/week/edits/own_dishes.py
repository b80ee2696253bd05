"""Changing one person's dish, and leaving everyone else's alone."""

from random import Random

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.people import Eater
from planner.core.values import Notice
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import is_plain, meets
from planner.core.week.edits.choose_dish import PickedDish
from planner.core.week.edits.operations import Operation
from planner.core.week.plan import OwnDish, Slot, Week
from planner.core.week.portions.diner import Diner, diners_of
from planner.core.week.solver.scoring import luck
from planner.core.week.traits import sorts

_ALIKE = 5.0
"""Against luck, for a dish like the one that it replaces."""


def own_dish_in(slot: Slot, member_id: int | None) -> int | None:
    mains = (p.meal_id for p in slot.plates if (p.member_id, p.role) == (member_id, "main"))
    return next((meal_id for meal_id in mains if meal_id != slot.meal_id), None)


def is_personal(operation: Operation, slot: Slot) -> bool:
    """Another one, for someone who shares the dish, is another for all, unless they were named."""
    if operation.member_id is None:
        return False
    return operation.action == "set" or (
        operation.action == "fill" and (operation.asked or bool(own_dish_in(slot, operation.member_id)))
    )


def own_choices(week: Week, slot: Slot, eater: Eater, context: WeekContext) -> list[PickedDish]:
    """For a picker: all that they may eat. The shared dish leads, then the easy ones that suit them."""
    diner = next(each for each in diners_of(context.leaning(week.leanings), week.seed) if each.id == eater.id)
    easy = {dish.id for dish, _cost in diner.own_dishes(slot)}
    found = [
        dish
        for dish in context.dishes.values()
        if dish.meal_type not in ("snack", "side")
        and not dish.hidden
        and (diner.suits(dish) if dish.id == slot.meal_id else diner.may_eat(dish))
    ]
    found.sort(key=lambda d: (d.id != slot.meal_id, d.id not in easy, not d.is_loved, d.effort, d.name))
    return [PickedDish(dish, []) for dish in found]


def with_own_dish(
    operation: Operation, slot: Slot, week: Week, context: WeekContext, chance: Random
) -> Slot | Notice:
    diner = next((each for each in diners_of(context, week.seed) if each.id == operation.member_id), None)
    if diner is None or not diner.attends(slot):
        return Notice(code="bad_slot", message=_("That person does not eat this meal."))
    if slot.meal_id is None:
        return Notice(code="bad_slot", message=_("Nothing is cooked for that meal."))
    dish = (
        _another(operation, slot, diner, chance) if operation.action == "fill" else _named(operation, diner)
    )
    if isinstance(dish, Notice):
        return dish
    others = [own for own in slot.own_dishes if own.member_id != diner.id]
    theirs = [] if dish.id == slot.meal_id else [OwnDish(member_id=diner.id, meal_id=dish.id)]
    return slot.replace(own_dishes=(*others, *theirs))


def _another(operation: Operation, slot: Slot, diner: Diner, chance: Random) -> Dish | Notice:
    present = diner.context.dishes.get(own_dish_in(slot, diner.id) or 0)
    replaced = sorts(present) if present and is_plain(operation.wish) else frozenset()
    drawn = [
        (cost / 2 + luck(chance) + _ALIKE * bool(replaced & sorts(dish)), dish)
        for dish, cost in diner.own_dishes(slot)
        if dish is not present and dish.id != slot.meal_id and meets(dish, operation.wish, present)
    ]
    if not drawn:
        return Notice(code="no_match", message=_("Your library has no other dish that fits."))
    return min(drawn, key=lambda each: each[0])[1]


def _named(operation: Operation, diner: Diner) -> Dish | Notice:
    if not (dish := diner.context.dishes.get(operation.meal_id or 0)):
        return Notice(code="unknown_meal", message=_("That dish is not in your library."))
    if conflicts := diner.context.restrictions_of(diner.eater).conflicts(dish.composition):
        values = {"dish": dish.name, "reason": conflicts[0].reason}
        return Notice(code="unsafe", message=_("%(dish)s %(reason)s.") % values)
    return dish
