"""Whether the remaining days of an approved week are still planned for the household as it is."""

from collections.abc import Iterator, Mapping

from planner.core.dishes import Recipe
from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.nutrients import Nutrients
from planner.core.values import Notice
from planner.core.week.context import WeekContext
from planner.core.week.lived.settled import is_from_a_made_pot
from planner.core.week.plan import Slot, Week
from planner.core.week.portions.assign import by_portion
from planner.core.week.portions.diner import Diner, diners_of
from planner.core.week.portions.goals import target_of_day

TARGET_DRIFT = 0.03
"""A weigh-in moves targets by less, and no plate would be served differently for it."""


def outdated_people(week: Week, context: WeekContext) -> Iterator[Notice]:
    """Everyone sees these, so they do not say what about a person has changed. No library is needed."""
    slots = [slot for slot in week.slots if slot.meal_id and not context.is_settled(slot)]
    fed = {plate.member_id for slot in week.slots for plate in slot.plates}
    diners = diners_of(context.leaning(week.leanings), week.seed)
    changed = [
        diner
        for diner in diners
        if any(_plate_differs(diner, slot, week) for slot in slots)
        or (slots and _targets_differ(diner, week))
    ]
    for sentence, names in (
        (_("No food is planned for %(names)s."), [d.eater.name for d in changed if d.id not in fed]),
        (_("The plates of %(names)s follow older details."), [d.eater.name for d in changed if d.id in fed]),
    ):
        if names:
            yield Notice(code="out_of_date", message=sentence % {"names": listed(names)})
    if {plate.member_id for slot in slots for plate in slot.plates} - {diner.id for diner in diners}:
        yield Notice(code="out_of_date", message=_("Food is still planned for someone who has left."))


def outdated_recipes(frozen: Mapping[int, Recipe], library: Mapping[int, Recipe]) -> Iterator[Notice]:
    """`library` has those that are still to be cooked."""
    to_make = frozen.keys() & library.keys()
    names = [
        library[each].name for each in sorted(to_make) if _method(frozen[each]) != _method(library[each])
    ]
    if names:
        message = _("Changed in your library since you approved it: %(dishes)s.") % {"dishes": listed(names)}
        yield Notice(code="out_of_date", message=message)


def _method(recipe: Recipe) -> object:
    return recipe.servings, recipe.steps + recipe.notes, [(line.text, line.food_key) for line in recipe.lines]


def _plate_differs(diner: Diner, slot: Slot, week: Week) -> bool:
    main = next((p for p in slot.plates if (p.member_id, p.role) == (diner.id, "main")), None)
    if main is None:
        # Someone whom the shared dish does not suit may have had no plate all along.
        return diner.attends(slot) and diner.suits(week.dishes[slot.meal_id or 0])
    dish = week.dishes[main.meal_id]
    if not diner.attends(slot) or diner.leaves_off(dish) not in (None, main.without):
        return True
    is_sized = diner.targets or is_from_a_made_pot(slot, week, diner.context)
    # A plate that was moved has the size of the day that it came from.
    return not is_sized and all(main.servings != by_portion(diner, dish, day) for day in week.day_order)


def _targets_differ(diner: Diner, week: Week) -> bool:
    last = week.day_order[-1]
    then = next((day for day in week.days if (day.day_index, day.member_id) == (last, diner.id)), None)
    if not (then and diner.targets):
        return bool(then or diner.targets)
    return then.exact != diner.exact or _drifts(
        then.target, target_of_day(diner.targets, last, week.leanings, diner.id)
    )


def _drifts(then: Nutrients, now: Nutrients) -> bool:
    limits = {"kcal": TARGET_DRIFT, "protein_g": 2 * TARGET_DRIFT, "carbs_g": 5 * TARGET_DRIFT}
    return any(abs(now[key] - then[key]) > share * then[key] for key, share in limits.items())
