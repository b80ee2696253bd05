"""What a household should know about a week. All of it is read off the week, so it is true after any edit.

Everyone sees these, so they state nobody's calories or health.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from planner.core.foods.shop import money
from planner.core.i18n import capitalised, gettext_noop, listed, ngettext
from planner.core.i18n import gettext as _
from planner.core.nutrients import Nutrients
from planner.core.values import Notice
from planner.core.vocabulary import MainMeal, Region, slot_name, weekday_name
from planner.core.week.checks import breaches, unsafe_plates
from planner.core.week.context import WeekContext
from planner.core.week.plan import PersonDay, Slot, SlotKey, Week
from planner.core.week.portions.diner import Diner
from planner.core.week.portions.goals import RELAXED_WEEK, gaps, target_of_day
from planner.core.week.pots import portions_of
from planner.core.week.serving_sizes import say_servings
from planner.core.week.summary import summary_of

DATED = {"slot_empty", "pot_short", "no_own_dish", "off_target", "week_off_target", "targets_kept"}
SHORT_SERVINGS = 0.5
_BENT = {
    "recency": gettext_noop("A dish comes back sooner than your rules say: %(slots)s."),
    "effort": gettext_noop("The effort is outside your range: %(slots)s."),
    "time": gettext_noop("A dish takes longer than you allow: %(slots)s."),
    "dislike": gettext_noop("A dish has something that one of you dislikes: %(slots)s."),
    "repeat": gettext_noop("A dish comes up more often than your rules say: %(slots)s."),
}
_ADD = {
    "breakfast": gettext_noop("Add breakfasts that suit everyone, of effort %(range)s, to your library."),
    "lunch": gettext_noop("Add lunches that suit everyone, of effort %(range)s, to your library."),
    "dinner": gettext_noop("Add dinners that suit everyone, of effort %(range)s, to your library."),
}


def week_notices(week: Week, context: WeekContext, diners: Sequence[Diner]) -> Iterator[Notice]:
    yield from (Notice(code=each.code, message=each.message) for each in unsafe_plates(week, context))
    yield from _withheld_standing_dishes(week, context)
    yield from _over_budget(week, context)
    yield from dated_notices(week, context, diners)
    if vegans := [eater.name for eater in context.eaters if eater.diet == "vegan"]:
        message = ngettext(
            "%(names)s needs a source of vitamin B12, such as a supplement or fortified foods.",
            "%(names)s need a source of vitamin B12, such as a supplement or fortified foods.",
            len(vegans),
        )
        yield Notice(code="vitamin_b12", message=message % {"names": listed(vegans)})


def dated_notices(week: Week, context: WeekContext, diners: Sequence[Diner]) -> Iterator[Notice]:
    """Those that lapse as their days pass. Their codes are `DATED`."""
    yield from _empty_slots(week, context)
    yield from _short_pots(week, context)
    for diner in diners:
        yield from _personal(week, context, diner)


def what_to_add(keys: Sequence[SlotKey], context: WeekContext) -> str:
    """For slots of one meal: the efforts that would serve them all, or else any of them."""
    meal_type = keys[0][1]
    leasts, mosts = zip(*(context.rules.of(meal_type).effort[day] for day, _meal in keys), strict=True)
    least, most = (max(leasts), min(mosts)) if max(leasts) <= min(mosts) else (min(leasts), max(mosts))
    return _(_ADD[context.rules.course(meal_type)]) % {"range": f"{least}–{most}" if least < most else least}


def withheld(slot: Slot, name: str, reason: str) -> Notice:
    values = {"slot": capitalised(slot_name(*slot.key)), "dish": name, "reason": reason}
    return Notice(code="withheld", message=_("%(slot)s: %(dish)s is left out, as it %(reason)s.") % values)


def _withheld_standing_dishes(week: Week, context: WeekContext) -> Iterator[Notice]:
    for standing in context.rules.standing:
        dish = None if standing.meal_id is None else context.dishes.get(standing.meal_id)
        slot = week.slot((standing.day_index, standing.meal_type))
        if context.is_settled(slot):
            continue
        if dish and slot.meal_id != dish.id and (conflicts := context.shared.conflicts(dish.composition)):
            yield withheld(slot, dish.name, conflicts[0].reason)


def _empty_slots(week: Week, context: WeekContext) -> Iterator[Notice]:
    by_reason = defaultdict(list)
    for slot in week.slots:
        if slot.empty_because and not (slot.meal_id or slot.eating_out or context.is_settled(slot)):
            by_reason[slot.empty_because].append(slot_name(*slot.key))
    for reason, names in by_reason.items():
        message = _("Nothing is planned for %(slots)s. %(reason)s")
        yield Notice(code="slot_empty", message=message % {"slots": listed(names), "reason": reason})


def _short_pots(week: Week, context: WeekContext) -> Iterator[Notice]:
    for cook in (cook for cook in week.cooks if cook.eaten - cook.servings >= SHORT_SERVINGS):
        if not all(context.is_settled(portion.slot) for portion in portions_of(week, cook)):
            message = _("%(dish)s is already made, and is %(servings)s short. Serve something more with it.")
            values = {
                "dish": week.dishes[cook.meal_id].name,
                "servings": say_servings(cook.eaten - cook.servings),
            }
            yield Notice(code="pot_short", message=message % values)


def _over_budget(week: Week, context: WeekContext) -> Iterator[Notice]:
    if context.budget:
        cost = summary_of(week, context.shop, context.staples, context.stock).cost
        yield from budget_notices(cost, context.budget, context.shop.region)


def budget_notices(cost: float, budget: float | None, region: Region) -> Iterator[Notice]:
    if budget and cost > budget:
        amounts = {"cost": cost, "over": max(1, cost - budget), "budget": budget}
        message = _("This week comes to about %(cost)s, which is %(over)s over your budget of %(budget)s.")
        values = {name: money(amount, region) for name, amount in amounts.items()}
        yield Notice(code="over_budget", message=message % values)


def marked(week: Week, context: WeekContext) -> tuple[Week, list[Notice]]:
    """The week with a mark on each meal for which the solver bent a rule, and the same as notices.

    There is one notice for each rule and meal that was bent, and one for each breach that was asked for.
    """
    context = replace(context, dishes=week.dishes)
    bent: dict[tuple[str, MainMeal], list[SlotKey]] = defaultdict(list)
    asked: dict[tuple[str, int], Notice] = {}
    slots = []
    for slot in week.slots:
        if context.is_settled(slot):
            slots.append(slot)
            continue
        dish, marks = week.dishes.get(slot.meal_id or 0), []
        for breach in breaches(dish, slot.key, week.slots, context) if dish else ():
            if slot.bent_for == slot.meal_id and breach.code in _BENT:
                bent[breach.code, slot.meal_type].append(slot.key)
                marks.append(breach)
            else:
                asked.setdefault(
                    (breach.code, slot.meal_id or 0), breach.replace(code=f"{breach.code}_relaxed")
                )
        slots.append(slot.replace(marks=tuple(marks)) if marks or slot.marks else slot)
    notices = list(asked.values())
    for (code, _meal), keys in bent.items():
        what = _(_BENT[code]) % {"slots": listed([slot_name(*key) for key in keys])}
        notices.append(Notice(code=f"{code}_relaxed", message=f"{what} {what_to_add(keys, context)}"))
    return week.replace(slots=tuple(slots)), notices


def _personal(week: Week, context: WeekContext, diner: Diner) -> Iterator[Notice]:
    name = diner.eater.name
    unserved = [
        slot_name(*slot.key)
        for slot in week.slots
        if slot.meal_id in week.dishes
        and not context.is_settled(slot)
        and diner.attends(slot)
        and all(plate.member_id != diner.id for plate in slot.plates)
        and context.shared.allows(week.dishes[slot.meal_id].composition)
    ]
    if unserved:
        message = _("%(name)s has no dish for %(slots)s. Add easy dishes that suit them to your library.")
        yield Notice(code="no_own_dish", message=message % {"name": name, "slots": listed(unserved)})
    # After an event the plates stand as they were bought, and each person's own view shows how far off.
    if not diner.targets or context.keeps_plates:
        return
    coming = [day for day in week.days if day.member_id == diner.id and not context.has_passed(day.day_index)]
    if off := [weekday_name(day.day_index) for day in coming if not day.on_target]:
        message = _("The plates of %(name)s are off target on %(days)s. Their own view says what would help.")
        yield Notice(code="off_target", message=message % {"name": name, "days": listed(off)})
    elif not diner.exact and len(coming) == len(week.day_order) and _drifts(coming):
        message = _("Each day of %(name)s is on target, but the week as a whole is a little off.")
        yield Notice(code="week_off_target", message=message % {"name": name})
    wished = {*week.leanings.lighter, *week.leanings.more_protein}
    if any(target_of_day(diner.targets, day, week.leanings) == diner.targets.nutrients for day in wished):
        message = _("The portions of %(name)s stay with their usual targets.")
        yield Notice(code="targets_kept", message=message % {"name": name})


def _drifts(days: Sequence[PersonDay]) -> bool:
    planned = Nutrients({key: sum(day.planned.get(key, 0) for day in days) for key in RELAXED_WEEK})
    target = Nutrients({key: sum(day.target[key] for day in days) for key in RELAXED_WEEK})
    return bool(gaps(planned, target, RELAXED_WEEK, keto=False))
