"""The rules of a week as small checks, which the solver, the edits and approval share."""

from collections.abc import Iterable, Iterator, Sequence

from pydantic import Field

from planner.core.dishes import Dish
from planner.core.i18n import capitalised, listed, ngettext
from planner.core.i18n import gettext as _
from planner.core.safety import Conflict, Restrictions
from planner.core.values import Notice
from planner.core.vocabulary import MEAL_TYPES, WEEKDAYS, MainMeal, slot_name
from planner.core.week.context import WeekContext
from planner.core.week.dislikes import shunned
from planner.core.week.plan import Slot, SlotKey, Week
from planner.core.week.rules import MealRules
from planner.core.week.sides import usual_sides
from planner.core.week.traits import has_powder

_ABOUT_COOKING = ("meal_type", "time", "effort", "recency", "repeat")
"""The rules that do not bind a meal from the freezer."""


def breaches(dish: Dish, key: SlotKey, slots: Sequence[Slot], context: WeekContext) -> list[Notice]:
    """Why this dish in this slot breaks a rule of taste. What the slot holds now is ignored."""
    held = {slot.key: slot for slot in slots if slot.meal_id == dish.id}
    here = held.pop(key, None)
    if (here and here.source in held) or is_standing(dish, key, context):
        return []
    reasons = {
        "meal_type": _wrong_meal(dish, key, context),
        "time": _too_long(dish, key, context),
        "effort": _wrong_effort(dish, key, context),
        "recency": _too_recent(dish, key, context),
        "red_meat": _too_much_red_meat(dish, key, slots, context),
        "repeat": _repeated(dish, key, held.values(), context),
        "dislike": _disliked(dish, context),
        "hidden": why_not_offered(dish, context),
    }
    waived = _ABOUT_COOKING if here and here.from_freezer else ()
    return [Notice(code=code, message=text) for code, text in reasons.items() if text and code not in waived]


class Hazard(Notice):
    slot: SlotKey | None = Field(exclude=True)
    """None for an extra."""


def unsafe_plates(week: Week, context: WeekContext) -> list[Notice]:
    """Everything in the week that somebody may not be served, by today's recipes and members."""
    found: list[Notice] = []
    # A week has few dishes and many plates of each. Between people, only diets and hazards differ.
    verdicts: dict[tuple[int, str, frozenset[str]], list[Conflict]] = {}
    for served_in, meal_id, restrictions in _served(week, context):
        dish = context.dishes.get(meal_id) or week.dishes[meal_id]
        if (case := (meal_id, restrictions.diet, restrictions.hazards)) not in verdicts:
            verdicts[case] = restrictions.conflicts(dish.composition)[:1]
        for conflict in verdicts[case]:
            key = served_in.key if isinstance(served_in, Slot) else None
            where = slot_name(*served_in.key) if isinstance(served_in, Slot) else _(WEEKDAYS[served_in])
            values = {"slot": capitalised(where), "dish": dish.name, "reason": conflict.reason}
            found.append(
                Hazard(code="unsafe", message=_("%(slot)s: %(dish)s %(reason)s.") % values, slot=key)
            )
    return list(dict.fromkeys(found))


def unsafe_slots(problems: Iterable[Notice]) -> list[SlotKey]:
    return sorted({each.slot for each in problems if isinstance(each, Hazard) and each.slot})


def settled_notice(slot: Slot, context: WeekContext) -> Notice:
    if context.has_passed(slot.day_index):
        return Notice(code="settled", message=_("That day has passed, so it stays as it was."))
    return Notice(code="settled", message=_("That meal is already cooked."))


def is_standing(dish: Dish, key: SlotKey, context: WeekContext) -> bool:
    return any((s.day_index, s.meal_type) == key and s.meal_id == dish.id for s in context.rules.standing)


def why_not_offered(dish: Dish, context: WeekContext) -> str:
    """Why a dish is never shared unasked; empty for most."""
    if dish.hidden:
        return _("%(dish)s is hidden from your plans.") % {"dish": dish.name}
    if has_powder(dish) and not dish.own and not all(eater.protein_powder for eater in context.eaters):
        return _("%(dish)s has protein powder, which not everyone has switched on.") % {"dish": dish.name}
    return ""


def day_offset(day_index: int, context: WeekContext) -> int:
    """Days from the start of the week: Sunday and Monday are neighbours unless it starts on Monday."""
    return (day_index - context.week_start.weekday()) % 7


def effort_gap(dish: Dish, key: SlotKey, context: WeekContext) -> int:
    """How far the dish's effort lies outside the slot's range."""
    least, most = context.rules.of(key[1]).effort[key[0]]
    return max(0 if is_never_too_easy(dish) else least - dish.effort, dish.effort - most, 0)


def is_never_too_easy(dish: Dish) -> bool:
    return dish.favourite or dish.effort_guessed


def minutes_of(dish: Dish, context: WeekContext) -> tuple[int, int]:
    """Hands-on, and from start to table, with its usual sides made alongside."""
    hands_on = dish.hands_on_minutes
    for side in usual_sides(dish, context):
        hands_on += side.hands_on_minutes
    return hands_on, max(hands_on, dish.minutes_to_table)


def recency_weeks(dish: Dish, meal_type: MainMeal, context: WeekContext) -> int:
    weeks, loved = context.rules.of(meal_type).recency_weeks, context.rules.loved_recency_weeks
    return min(weeks, loved) if dish.is_loved and loved is not None else weeks


def days_too_recent(dish: Dish, meal_type: MainMeal, context: WeekContext) -> int:
    """How deep its nearest other date lies inside the recency window; 0 where the rule is kept."""
    dates = context.planned_on.get(dish.id)
    if not dates or dish.every_week or not (window := 7 * recency_weeks(dish, meal_type, context)):
        return 0
    offsets = [(day - context.week_start).days for day in dates]
    return max(0, window + 1 - min(max(-offset, offset - 6, 1) for offset in offsets))


def repeats_allowed(rules: MealRules) -> int:
    return -(-7 // rules.rotation) if rules.rotation else rules.max_repeats


def _wrong_meal(dish: Dish, key: SlotKey, context: WeekContext) -> str:
    if dish.meal_type in (key[1], *context.rules.filed_under(key[1])):
        return ""
    values = {"dish": dish.name, "type": _(MEAL_TYPES[dish.meal_type]), "wanted": _(MEAL_TYPES[key[1]])}
    return _("%(dish)s is filed under %(type)s, not %(wanted)s.") % values


def _too_long(dish: Dish, key: SlotKey, context: WeekContext) -> str:
    limits = (context.rules.of(key[1]).hands_on_minutes, context.rules.minutes_allowed(*key))
    if not any(limits):
        return ""
    for minutes, most in zip(minutes_of(dish, context), limits, strict=True):
        if most and minutes > most:
            values = {"dish": dish.name, "minutes": minutes, "slot": slot_name(*key), "most": most}
            return _("%(dish)s takes %(minutes)s minutes, and %(slot)s allows %(most)s.") % values
    return ""


def _wrong_effort(dish: Dish, key: SlotKey, context: WeekContext) -> str:
    if not effort_gap(dish, key, context):
        return ""
    least, most = context.rules.of(key[1]).effort[key[0]]
    values = {"dish": dish.name, "effort": dish.effort, "slot": slot_name(*key), "least": least, "most": most}
    return _("%(dish)s has an effort of %(effort)s, and %(slot)s is set to %(least)s–%(most)s.") % values


def _too_recent(dish: Dish, key: SlotKey, context: WeekContext) -> str:
    if not days_too_recent(dish, key[1], context):
        return ""
    weeks = recency_weeks(dish, key[1], context)
    return ngettext(
        "%(dish)s is also planned within %(weeks)s week of this one.",
        "%(dish)s is also planned within %(weeks)s weeks of this one.",
        weeks,
    ) % {"dish": dish.name, "weeks": weeks}


def _too_much_red_meat(dish: Dish, key: SlotKey, slots: Iterable[Slot], context: WeekContext) -> str:
    if not dish.red_meat or key[1] != context.rules.main_meal:
        return ""
    others = (slot for slot in slots if slot.meal_type == key[1] and slot.day_index != key[0])
    dinners = [(slot.day_index, context.dishes.get(slot.meal_id or -1)) for slot in others]
    days = [day_offset(day, context) for day, other in dinners if other and other.red_meat]
    most = context.rules.red_meat_dinners
    if len(days) >= most:
        values = {"dish": dish.name, "most": most}
        return _("%(dish)s takes the week over its limit of red-meat dinners, which is %(most)s.") % values
    today = day_offset(key[0], context)
    if not context.rules.red_meat_consecutive and {today - 1, today + 1} & set(days):
        return _("%(dish)s puts red meat on two days in a row.") % {"dish": dish.name}
    return ""


def _repeated(dish: Dish, key: SlotKey, elsewhere: Iterable[Slot], context: WeekContext) -> str:
    same = [slot_name(*slot.key) for slot in elsewhere if not (slot.leftovers or slot.from_freezer)]
    if len(same) < repeats_allowed(context.rules.of(key[1])):
        return ""
    return _("%(dish)s is also planned for %(slots)s.") % {"dish": dish.name, "slots": listed(same)}


def _disliked(dish: Dish, context: WeekContext) -> str:
    words = [avoid.word for avoid in shunned(dish, context)]
    if not words:
        return ""
    return _("%(dish)s has %(foods)s, which someone dislikes.") % {"dish": dish.name, "foods": listed(words)}


def _served(week: Week, context: WeekContext) -> Iterator[tuple[Slot | int, int, Restrictions]]:
    """Each helping with its slot, or for an extra its weekday. What has been eaten is past warning."""
    personal = {eater.id: context.restrictions_of(eater) for eater in context.eaters}
    for slot in (slot for slot in week.slots if not context.has_passed(slot.day_index)):
        for meal_id in (slot.meal_id, *slot.sides):
            if meal_id is not None:
                yield slot, meal_id, context.shared
        for plate in slot.plates:
            if plate.member_id in personal:
                yield slot, plate.meal_id, personal[plate.member_id]
    for extra in week.extras:
        if extra.member_id in personal and not context.has_passed(extra.day_index):
            yield extra.day_index, extra.meal_id, personal[extra.member_id]
