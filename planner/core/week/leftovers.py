"""Which meals come out of an earlier meal's pot, and on which day a pot is made."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from random import Random

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.vocabulary import MainMeal
from planner.core.week import traits
from planner.core.week.checks import breaches, days_too_recent, effort_gap
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import is_asked_out
from planner.core.week.plan import FRIDGE_DAYS, Slot, SlotKey, Week
from planner.core.week.sides import sides_for
from planner.core.week.solver.scoring import appeal, luck


def lunch_after(key: SlotKey, week: Week, main_meal: MainMeal) -> SlotKey | None:
    """The next day's lighter meal, which a main meal can fill. The last of a week has none."""
    if key[1] != main_meal or key[0] == week.day_order[-1]:
        return None
    return (key[0] + 1) % 7, "lunch" if main_meal == "dinner" else "dinner"


def cooking_date(key: SlotKey, week: Week, context: WeekContext) -> date | None:
    """The last cooking day before this meal. A day's cooking is ready by its main meal."""
    start, when = week.week_start, week.date_of(key[0])
    dates = [start + timedelta(days=offset) for offset in context.rules.cooking_days]
    if context.today >= start:
        dates = [max(each, start) for each in dates]
    is_late = key[1] in ("dinner", context.rules.main_meal) or when == start
    last = max((each for each in dates if each < when or (is_late and each == when)), default=None)
    return last if last and last >= context.settled_before and context.can_feed(last, when) else None


def made_ahead(slots: Sequence[Slot], week: Week, context: WeekContext) -> list[Slot]:
    """Each dish is made once on each cooking day, for all the meals until the next that it lasts for."""
    pots: dict[tuple[date, int], SlotKey] = {}
    found: list[Slot] = []
    feeding = {slot.source for slot in slots}
    for slot in slots:
        dish = None if slot.source or context.is_made(slot) else _dish(slot.meal_id, week, context)
        when = slot.made_on or cooking_date(slot.key, week, context)
        if dish and when and traits.lasts(dish, (week.date_of(slot.day_index) - when).days):
            first = pots.setdefault((when, dish.id), slot.key)
            found.append(slot.replace(made_on=when) if first == slot.key else slot.replace(source=first))
        elif dish and context.rules.prefer == "ease" and slot.key not in feeding:
            cooked = [each for each in found if each.meal_id == dish.id and not each.source]
            found.append(slot.replace(source=still_good(dish, slot, cooked, week, context)))
        else:
            found.append(slot)
    return found


def still_good(
    dish: Dish, slot: Slot, pots: Iterable[Slot], week: Week, context: WeekContext
) -> SlotKey | None:
    """Nobody makes the same soup on Monday and again on Wednesday."""
    if traits.is_assembled(dish) or not traits.is_for_boxes(dish, FRIDGE_DAYS):
        return None
    when = week.date_of(slot.day_index)
    for pot in pots:
        made_on = pot.made_on or week.date_of(pot.day_index)
        if (
            (when - made_on).days <= FRIDGE_DAYS
            and context.can_feed(made_on, when)
            and not context.is_made(pot)
        ):
            return pot.key
    return None


def following_pots(week: Week, context: WeekContext) -> list[Slot]:
    """The week's slots after an edit, with each meal of leftovers holding something that is really cooked."""
    slots = {slot.key: slot for slot in week.slots}
    for slot in week.slots:
        if slot.source and not context.is_settled(slot):
            slots[slot.key] = _followed(slot, slots, week, context)
    return made_ahead(list(slots.values()), week, context)


def _followed(slot: Slot, slots: dict[SlotKey, Slot], week: Week, context: WeekContext) -> Slot:
    assert slot.source
    first, alone = slots[slot.source], slot.replace(source=None)
    dish, is_same_meal = _dish(first.meal_id, week, context), first.meal_type == slot.meal_type
    if slot.meal_id is None:
        return alone
    if first.meal_id == slot.meal_id and not first.from_freezer:
        return slot.replace(source=first.source or first.key)
    if is_same_meal or slot.locked:
        earlier = week.slots[: week.slots.index(slot)]
        for moved in (slots[each.key] for each in earlier):
            if moved.meal_id == slot.meal_id and not moved.source and reaches(moved, slot, week, context):
                return slot.replace(source=moved.key)
    if slot.locked or (is_same_meal and not dish):
        return alone
    if dish and not first.source and not context.is_made(first) and reaches(first, slot, week, context):
        return slot.replace(meal_id=dish.id, sides=first.sides, own_dishes=())
    blank = alone.replace(meal_id=None, sides=(), own_dishes=(), asked=False, freeze=0)
    return alone if is_same_meal else fresh_meal(blank, list(slots.values()), week.seed, context)


def reaches(first: Slot, later: Slot, week: Week, context: WeekContext) -> bool:
    dish = _dish(first.meal_id, week, context)
    made_on = first.made_on or cooking_date(first.key, week, context) or week.date_of(first.day_index)
    if first.from_freezer:
        return False
    days = (week.date_of(later.day_index) - made_on).days
    is_too_late_to_freeze = days > FRIDGE_DAYS and context.is_made(first)
    return dish is not None and traits.lasts(dish, days) and not is_too_late_to_freeze


def _dish(meal_id: int | None, week: Week, context: WeekContext) -> Dish | None:
    return None if meal_id is None else context.dishes.get(meal_id) or week.dishes.get(meal_id)


def fresh_meal(slot: Slot, slots: Sequence[Slot], seed: int, context: WeekContext) -> Slot:
    chance = Random(seed + slot.day_index)
    dishes = [
        dish
        for _id, dish in sorted(context.dishes.items())
        if dish.meal_type in context.rules.filed_under(slot.meal_type)
        and not (effort_gap(dish, slot.key, context) or days_too_recent(dish, slot.meal_type, context))
        and context.shared.allows(dish.composition)
        and not is_asked_out(dish, context.leanings)
        and not traits.cross_reacts(dish, context.shared.allergies)
    ]
    keto = any(eater.keto for eater in context.eaters)
    held = {each.meal_id for each in slots}
    # One that the week has already adds nothing to the shopping, where the rules let it come again.
    dishes.sort(
        key=lambda d: (keto and not traits.suits_keto(d), d.id not in held, appeal(d, context) + luck(chance))
    )
    for dish in dishes:
        if not breaches(dish, slot.key, slots, context):
            return slot.replace(
                meal_id=dish.id, sides=tuple(s.id for s in sides_for(dish, slot.key, context))
            )
    return slot.replace(empty_because=no_leftovers())


def no_leftovers() -> str:
    return _("There are no leftovers any more. Choose a lunch, or add one to your library.")
