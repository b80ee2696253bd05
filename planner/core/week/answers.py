"""Answers to plain questions about a week, from what the week holds."""

from collections.abc import Iterator

from planner.core.dishes import Dish
from planner.core.foods.avoid import read_avoid
from planner.core.foods.book import STANDARD_BOOK
from planner.core.foods.shop import money
from planner.core.i18n import capitalised, listed, ngettext, uncapitalised
from planner.core.i18n import gettext as _
from planner.core.vocabulary import ALLERGENS, slot_name
from planner.core.week.checks import is_standing, minutes_of
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import contains, is_called
from planner.core.week.plan import Slot, Week
from planner.core.week.requests import Ask
from planner.core.week.summary import summary_of

_MOST_ANSWERED = 7


def answer(ask: Ask, week: Week, context: WeekContext) -> str:
    if ask.topic == "cost":
        cost = money(summary_of(week, context.shop, context.staples, context.stock).cost, context.shop.region)
        return _("The shopping for this week comes to about %(cost)s.") % {"cost": cost}
    if ask.topic == "nutrition":
        return _("Portions differ by person, so each person’s tab shows their calories and protein.")
    keys = ask.keys(week)
    slots = [slot for slot in week.shown_slots if slot.key in keys]
    if ask.words:
        return "\n".join(_about_a_food(ask, slots, week, context))
    if len(slots) > _MOST_ANSWERED or (ask.topic != "menu" and not ask.meals):
        slots = [slot for slot in slots if slot.meal_type == context.rules.main_meal] or slots
    return "\n".join(_line(slot, ask, week, context) for slot in slots) or _("Nothing is planned.")


def _about_a_food(ask: Ask, slots: list[Slot], week: Week, context: WeekContext) -> Iterator[str]:
    """It may be asked for a guest's allergy, so no side, own dish or extra is passed over."""
    called = [slot for slot in slots if any(is_called(dish, ask.words) for dish in _served(slot, week))]
    having = [slot for slot in slots if any(contains(dish, ask.words) for dish in _served(slot, week))]
    days = {slot.day_index for slot in slots if not ask.meals}
    extras = [week.dishes[extra.meal_id] for extra in week.extras if extra.day_index in days]
    found = having if ask.topic == "menu" else called or having
    yield from (_line(slot, ask, week, context) for slot in found)
    if names := list(dict.fromkeys(dish.name for dish in extras if contains(dish, ask.words))):
        yield _("Among the extras: %(dishes)s.") % {"dishes": listed(names)}
    elif not found:
        yield _("None of those meals has “%(words)s”.") % {"words": ask.words}
    others = [dish for slot in slots if slot not in found for dish in _served(slot, week)] + extras
    unsure = [dish.name for dish in others if dish.composition.unidentified or not dish.composition.known]
    if unsure and (ask.topic == "menu" or not found):
        yield _("I do not know all that is in %(dishes)s.") % {"dishes": listed(list(dict.fromkeys(unsure)))}
    if read_avoid(ask.words).allergens:
        yield _("Brands differ, so always read the label.")


def _served(slot: Slot, week: Week) -> list[Dish]:
    return [week.dishes[meal_id] for meal_id in dict.fromkeys(slot.meal_ids)]


def _line(slot: Slot, ask: Ask, week: Week, context: WeekContext) -> str:
    said = {"slot": capitalised(slot_name(*slot.key)), "reason": _about(slot, ask.topic, week, context)}
    return _("%(slot)s: %(reason)s") % said


def _about(slot: Slot, topic: str, week: Week, context: WeekContext) -> str:
    if slot.meal_id is None:
        return _("You are eating out.") if slot.eating_out else slot.empty_because or _("Nothing is planned.")
    dish = week.dishes[slot.meal_id]
    if topic == "time" and not slot.source:
        hands_on, to_table = minutes_of(dish, context)
        values = {"dish": dish.name, "hands_on": hands_on, "total": max(to_table, dish.total_minutes or 0)}
        return _("%(dish)s takes about %(total)s minutes, %(hands_on)s of them hands-on.") % values
    if topic == "ingredients":
        return " ".join(map(contents_of, _served(slot, week)))
    if topic == "why":
        return " ".join([f"{dish.name}.", *_reasons(slot, dish, context)])
    if topic == "who":
        eating = {plate.member_id for plate in slot.plates}
        guests = ngettext("%(count)s guest", "%(count)s guests", slot.guests) % {"count": slot.guests}
        names = [eater.name for eater in context.eaters if eater.id in eating] + [guests] * bool(slot.guests)
        return (listed(names) or _("nobody")) + "."
    own = [
        _("%(name)s has %(dish)s") % {"name": eater.name, "dish": week.dishes[plate.meal_id].name}
        for eater in context.eaters
        for plate in slot.plates
        if (plate.member_id, plate.role) == (eater.id, "main") and plate.meal_id != dish.id
    ]
    served = listed([week.dishes[each].name for each in (dish.id, *slot.sides)])
    return " ".join([f"{served}.", *_leftovers(slot), *(f"{each}." for each in own)])


def contents_of(dish: Dish) -> str:
    made_of = dish.composition
    heaviest = sorted(made_of.foods, key=lambda key: -made_of.foods[key])
    known = [
        uncapitalised(food.label.partition(",")[0]) for key in heaviest if (food := STANDARD_BOOK.food(key))
    ]
    if not known:
        return _("%(dish)s has no ingredients that Weekplate knows.") % {"dish": dish.name}
    parts = [_("%(dish)s is made with %(foods)s.") % {"dish": dish.name, "foods": listed(known)}]
    if allergens := [_(ALLERGENS[each]) for each in made_of.allergens if each in ALLERGENS]:
        parts.append(_("Contains %(allergens)s.") % {"allergens": listed(allergens)})
    if maybe := [_(ALLERGENS[each]) for each in made_of.may_contain]:
        parts.append(
            _("Depending on the brand, it may contain %(allergens)s.") % {"allergens": listed(maybe)}
        )
    if made_of.unidentified or len(known) < len(heaviest):
        parts.append(_("Its recipe has more, so read that too."))
    return " ".join(parts)


def _leftovers(slot: Slot) -> Iterator[str]:
    if slot.source:
        yield _("It is left over from %(slot)s.") % {"slot": slot_name(*slot.source)}


def _reasons(slot: Slot, dish: Dish, context: WeekContext) -> Iterator[str]:
    if slot.source:
        yield from _leftovers(slot)
    elif slot.asked or slot.locked:
        yield _("Someone here chose it.")
    elif is_standing(dish, slot.key, context):
        yield _("Your rules have it there every week.")
    else:
        if dish.is_loved:
            yield _("It is one of your own recipes or favourites.")
        if context.use_up & dish.composition.foods.keys():
            yield _("It uses up something from your pantry.")
        yield from (mark.message for mark in slot.marks)
        yield (
            _("No dish kept all your rules, and this came nearest.")
            if slot.marks
            else _("It was drawn from the dishes that keep your rules, weighing time, cost and variety.")
        )
