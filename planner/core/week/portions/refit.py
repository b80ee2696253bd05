"""Bringing everything that follows from a week's shared dishes up to date."""

from collections.abc import Iterator, Mapping, Sequence

from planner.core.dishes import Dish
from planner.core.week import traits
from planner.core.week.context import WeekContext
from planner.core.week.leftovers import following_pots, still_good
from planner.core.week.lived.settled import (
    fixed_dishes,
    still_carried,
    with_made_amounts,
    with_unserved_batches,
)
from planner.core.week.notices import marked, week_notices
from planner.core.week.plan import FRIDGE_DAYS, Extra, PersonDay, Plate, Slot, SlotKey, Week
from planner.core.week.portions.assign import Plating
from planner.core.week.portions.balance import balance
from planner.core.week.portions.cook_amounts import cooks_of
from planner.core.week.portions.diner import Diner


def refit(week: Week, context: WeekContext, diners: Sequence[Diner] = ()) -> Week:
    """Recompute plates, cooks, extras, days and notices. Of the shared dishes, only leftovers move."""
    context = context.leaning(week.leanings)
    plating = Plating(week, context, diners)
    slots = following_pots(week.replace(slots=tuple(plating.ration(week.slots))), context)
    plating.serve_week(slots)
    return plated(slots, plating)


def plated(slots: Sequence[Slot], plating: Plating) -> Week:
    """The week with these slots, and with what has been served in them."""
    balance(plating)
    before, context = plating.week, plating.context
    laid: dict[SlotKey, Slot] = {}
    for slot in slots:
        laid[slot.key] = (
            slot if context.is_settled(slot) else slot.replace(plates=tuple(_plates(slot, laid, plating)))
        )
    extras = [extra for extra in before.extras if context.has_passed(extra.day_index)]
    days: list[PersonDay | None] = [day for day in before.days if context.has_passed(day.day_index)]
    for day in (day for day in before.day_order if not context.has_passed(day)):
        for diner in plating.diners:
            served = plating.served[day, diner.id]
            days.append(plating.account(diner, served))
            for dish, servings in served.extras:
                extras.append(Extra(day_index=day, member_id=diner.id, meal_id=dish.id, servings=servings))
    named = [meal_id for slot in laid.values() for meal_id in slot.meal_ids] + [e.meal_id for e in extras]
    week = plating.week.replace(
        slots=tuple(laid.values()),
        extras=tuple(extras),
        days=tuple(filter(None, days)),
        dishes={dish.id: dish for dish in map(plating.dish, named) if dish},
    )
    week = week.replace(
        cooks=tuple(with_made_amounts(week.replace(cooks=cooks_of(week)), before.cooks, context))
    )
    week = with_unserved_batches(week, before, context)
    as_made = {each: before.dishes[each] for each in fixed_dishes(week, context) if each in before.dishes}
    week, bent = marked(
        week.replace(dishes=week.dishes | as_made, carried=still_carried(before, week)), context
    )
    return week.replace(notices=(*week_notices(week, plating.context, plating.diners), *bent))


def _plates(slot: Slot, earlier: Mapping[SlotKey, Slot], plating: Plating) -> Iterator[Plate]:
    """A side or an own dish is made with the first meal of a pot too, if it is served there and lasts."""
    week, first = plating.week, earlier.get(slot.source) if slot.source else None
    made_with_it = {plate.meal_id for plate in first.plates} if first else set()
    days = (
        (week.date_of(slot.day_index) - (first.made_on or week.date_of(first.day_index))).days if first else 0
    )
    for diner in plating.diners:
        meals = plating.served[slot.day_index, diner.id].meals
        for meal in (meal for meal in meals if meal.slot.meal_type == slot.meal_type):
            for dish, servings in zip(meal.dishes, meal.servings, strict=True):
                is_left = dish.id == slot.meal_id or (dish.id in made_with_it and traits.lasts(dish, days))
                source = slot.source if is_left else None
                if meal.own and dish is meal.main and not source:
                    source = _put_by(dish, slot, earlier, plating)
                if dish.id != slot.meal_id:
                    source = _unless_made(source, dish, diner, slot, earlier, plating)
                yield Plate(
                    member_id=diner.id,
                    meal_id=dish.id,
                    servings=servings,
                    role="main" if dish is meal.main else "side",
                    source=source,
                    from_freezer=slot.from_freezer and dish.id == slot.meal_id,
                    without=diner.leaves_off(dish) or (),
                )


def _unless_made(
    source: SlotKey | None,
    dish: Dish,
    diner: Diner,
    slot: Slot,
    earlier: Mapping[SlotKey, Slot],
    plating: Plating,
) -> SlotKey | None:
    """A side or an own dish that is made already feeds the plates that it was made for, and no others."""
    had = next((p for p in slot.plates if (p.member_id, p.meal_id) == (diner.id, dish.id)), None)
    pot = earlier.get(had.source) if had and had.source else None
    if (
        pot
        and plating.context.is_made(pot)
        and any(p.meal_id == dish.id and not p.source for p in pot.plates)
    ):
        week = plating.week
        age = (week.date_of(slot.day_index) - (pot.made_on or week.date_of(pot.day_index))).days
        if age <= FRIDGE_DAYS or source == pot.key:
            return pot.key
    is_new = source and plating.context.is_made(earlier[source]) and not (had and earlier[source].made_on)
    return None if is_new else source


def _put_by(dish: Dish, slot: Slot, earlier: Mapping[SlotKey, Slot], plating: Plating) -> SlotKey | None:
    """The pot of the last few days that someone's own dish can come from."""
    if plating.context.rules.prefer != "ease":
        return None
    pots = (
        each for each in earlier.values() if any(p.meal_id == dish.id and not p.source for p in each.plates)
    )
    return still_good(dish, slot, pots, plating.week, plating.context)
