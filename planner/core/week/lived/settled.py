"""What has been cooked or eaten stays as it was, whatever happens to the rest of the week."""

from collections.abc import Iterable, Iterator

from planner.core.week.context import WeekContext
from planner.core.week.plan import Carried, Cook, Slot, Status, Week


def status_of(slot: Slot, context: WeekContext) -> Status:
    """Nobody has to tick anything: a meal whose day has passed counts as eaten."""
    return "cooked" if slot.meal_id and context.has_passed(slot.day_index) else slot.status


def is_cooked(cook: Cook, week: Week, context: WeekContext) -> bool:
    return cook.date < context.settled_before or week.slot(cook.slot).status == "cooked"


def is_from_a_made_pot(slot: Slot, week: Week, context: WeekContext) -> bool:
    """Its shared dish exists already, though the meal may be days away."""
    return slot.meal_id is not None and context.is_made(week.slot(slot.source or slot.key))


def only_the_past(week: Week, context: WeekContext) -> dict[str, object]:
    """The fields that another proposal for the same dates takes over, besides the settled slots."""
    return {
        "cooks": tuple(cook for cook in week.cooks if is_cooked(cook, week, context)),
        "extras": tuple(extra for extra in week.extras if context.has_passed(extra.day_index)),
        "days": tuple(day for day in week.days if context.has_passed(day.day_index)),
        "carried": week.carried,
    }


def still_carried(before: Week, week: Week) -> tuple[Carried, ...]:
    """A dish that has been given a day after all is no longer for the next week."""
    new = week.dishes.keys() - before.dishes.keys()
    return tuple(each for each in before.carried if each.meal_id not in new)


def with_made_amounts(week: Week, before: Iterable[Cook], context: WeekContext) -> Iterator[Cook]:
    """The week's cooks. One that is made stays as large as it was, and none is added to a day gone by."""
    earlier = list(before)
    for cook in week.cooks:
        if not is_cooked(cook, week, context):
            yield cook
            continue
        same = [old for old in earlier if (old.meal_id, old.date) == (cook.meal_id, cook.date)]
        # A batch passes to the next meal that it feeds, if its first one is skipped.
        if old := min(same, key=lambda each: each.slot != cook.slot, default=None):
            yield cook.replace(servings=old.servings, frozen=old.frozen)
        else:
            yield cook.replace(date=week.date_of(cook.slot[0]))


def with_unserved_batches(week: Week, before: Week, context: WeekContext) -> Week:
    """What was made on a cooking day stays made though all its meals are gone, and is then spare."""
    dated = {(cook.meal_id, cook.date) for cook in week.cooks}
    placed = {(cook.meal_id, cook.slot) for cook in week.cooks}
    unserved = [
        cook.replace(eaten=0)
        for cook in before.cooks
        if cook.date < min(context.settled_before, week.date_of(cook.slot[0]))
        and (cook.meal_id, cook.date) not in dated
        and (cook.meal_id, cook.slot) not in placed
    ]
    dishes = {cook.meal_id: before.dishes[cook.meal_id] for cook in unserved}
    return week.replace(cooks=(*week.cooks, *unserved), dishes=dishes | week.dishes) if unserved else week


def fixed_dishes(week: Week, context: WeekContext) -> set[int]:
    """Those that keep the recipe they were made by: all is made of them, or a made pot is still eaten."""
    made = [cook for cook in week.cooks if is_cooked(cook, week, context)]
    pots = {(cook.slot, cook.meal_id) for cook in made}
    done = {cook.meal_id for cook in made}
    done |= {extra.meal_id for extra in week.extras if context.has_passed(extra.day_index)}
    to_make = {cook.meal_id for cook in week.cooks if (cook.slot, cook.meal_id) not in pots}
    to_make |= {extra.meal_id for extra in week.extras if not context.has_passed(extra.day_index)}
    still_eaten = set()
    for slot in week.slots:
        if context.is_settled(slot):
            done.update(slot.meal_ids)
        else:
            still_eaten |= {each for each in slot.meal_ids if (slot.source or slot.key, each) in pots}
    return (done - to_make) | still_eaten
