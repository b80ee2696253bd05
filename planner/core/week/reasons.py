"""Why a meal has its dish, in the terms that the solver weighed."""

from collections.abc import Callable, Iterator

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.vocabulary import slot_name
from planner.core.week.checks import is_standing, minutes_of
from planner.core.week.context import A_HELPING_G, WeekContext
from planner.core.week.plan import Slot, Week

MOST_REASONS = 3
_MOST_FOODS = 3


def why_chosen(week: Week, slot: Slot, context: WeekContext, name_of: Callable[[str], str]) -> list[str]:
    """`name_of` gives a food's name by its key. Leftovers need no reason."""
    dish = week.dishes.get(slot.meal_id or 0)
    if dish is None or slot.source:
        return []
    if slot.carried:
        return [_("It was put off last week, and its food is bought.")]
    if is_standing(dish, slot.key, context):
        return [_("You have it on this day every week.")]
    if slot.asked and not slot.freeze:  # Making extra holds a dish in place, but does not choose it.
        return [_("You chose it.")]
    if slot.from_freezer:
        return [_("It was waiting in the freezer, and saves cooking on a busy day.")]
    reasons = [
        *_liked(dish, context),
        *_thrifty(dish, week, slot, context, name_of),
        *_quick(dish, slot, context),
    ]
    return reasons[:MOST_REASONS] or [_("It suits everyone, and is unlike the meals around it.")] * (
        not slot.marks
    )


def _liked(dish: Dish, context: WeekContext) -> Iterator[str]:
    taste = context.tastes.get(dish.id)
    if names := [eater.name for eater in context.eaters if taste and eater.id in taste.loved]:
        yield _("Loved last time by %(names)s.") % {"names": listed(names)}
    elif dish.favourite:
        yield _("It is a favourite.")
    elif dish.own:
        yield _("It is one of your own recipes.")


def _thrifty(
    dish: Dish, week: Week, slot: Slot, context: WeekContext, name_of: Callable[[str], str]
) -> Iterator[str]:
    foods, day = dish.composition.foods, week.date_of(slot.day_index)
    at_home = context.use_up | {lot.food_key for lot in context.stock if lot.is_there(day)}
    if had := sorted((key for key in foods if key in at_home), key=lambda key: -foods[key]):
        yield _("It uses what you have: %(foods)s.") % {
            "foods": listed([name_of(k) for k in had[:_MOST_FOODS]])
        }
    for other in week.slots:
        if other.meal_id and other.meal_id != dish.id and not (other.source or other.from_freezer):
            theirs = week.dishes[other.meal_id].composition.foods
            for key in dish.composition.perishables:
                is_packed = key not in at_home and context.shop.offer(key).listing.sold != "loose"
                if is_packed and min(foods.get(key, 0), theirs.get(key, 0)) >= A_HELPING_G:
                    values = {"food": name_of(key), "meal": slot_name(*other.key)}
                    yield _("It shares a purchase with %(meal)s: %(food)s.") % values
                    return


def _quick(dish: Dish, slot: Slot, context: WeekContext) -> Iterator[str]:
    most = context.rules.minutes_allowed(*slot.key)
    if not most or minutes_of(dish, context)[1] > most:
        return
    if dish.is_unattended:
        yield _("It is started early, and the work fits your %(minutes)s minutes.") % {"minutes": most}
    else:
        yield _("It is on the table within your %(minutes)s minutes.") % {"minutes": most}
