"""Where a meal's food comes from, and where a pot's food goes."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from planner.core.i18n import gettext as _
from planner.core.i18n import listed, ngettext
from planner.core.vocabulary import slot_name, weekday_name
from planner.core.week.plan import FRIDGE_DAYS, Cook, Plate, Slot, SlotKey, Week
from planner.core.week.serving_sizes import has_easy_shares

LEAST_PUT_BY = 0.25
"""Less of a serving than this is scraped onto the plates."""
_MOST_NAMED = 2


class Origin(NamedTuple):
    """Of food that is made before its meal."""

    slot: SlotKey
    """The meal that has the recipe."""
    date: date
    is_batch: bool
    """It is made on a cooking day."""
    is_frozen: bool
    from_freezer: bool = False
    """It was cooked before this week. `slot` and `date` are then the meal's own."""

    @property
    def text(self) -> str:
        if self.from_freezer:
            return _("From the freezer")
        if self.is_batch:
            text = _("Made on %(day)s and frozen") if self.is_frozen else _("Made on %(day)s")
        else:
            text = _("Frozen leftovers of %(meal)s") if self.is_frozen else _("Leftovers of %(meal)s")
        return text % {"day": weekday_name(self.date.weekday()), "meal": slot_name(*self.slot)}


class PotShare(NamedTuple):
    slot: Slot
    member_id: int | None
    """None for the guests, all together."""
    servings: float
    without: tuple[str, ...] = ()


def cook_in(week: Week, slot: Slot, plate: Plate | None = None) -> Cook | None:
    """That of a plate, or else of the shared dish."""
    if plate:
        return week.cook_of(slot, plate)
    wanted = (slot.source or slot.key, slot.meal_id)
    return next((cook for cook in week.cooks if (cook.slot, cook.meal_id) == wanted), None)


def origin_of(week: Week, slot: Slot, plate: Plate | None = None) -> Origin | None:
    """That of a plate, or else of the shared dish. What is made for this meal, on its day, has none."""
    if (plate or slot).from_freezer:
        return Origin(slot.key, week.date_of(slot.day_index), False, True, from_freezer=True)
    first, cook = week.slot((plate or slot).source or slot.key), cook_in(week, slot, plate)
    made_on = cook.date if cook else first.made_on or week.date_of(first.day_index)
    days = (week.date_of(slot.day_index) - made_on).days
    if first.key == slot.key and not days:
        return None
    return Origin(first.key, made_on, made_on == first.made_on and days > 0, days > FRIDGE_DAYS)


def portions_of(week: Week, cook: Cook) -> list[PotShare]:
    """All that is eaten of it, in the order of the meals."""
    found = []
    for slot in week.slots:
        served = [plate for plate in slot.plates if plate.meal_id == cook.meal_id]
        if not (served or slot.guests):
            continue
        plates = [plate for plate in served if (plate.source or slot.key) == cook.slot]
        found += [PotShare(slot, plate.member_id, plate.servings, plate.without) for plate in plates]
        if cook.meal_id == slot.meal_id:
            feeds_guests = (slot.source or slot.key) == cook.slot
        else:
            feeds_guests = cook.meal_id in slot.sides and bool(plates if served else slot.key == cook.slot)
        if slot.guests and feeds_guests:
            found.append(PotShare(slot, None, slot.guests))
    return found


def later_servings(week: Week, cook: Cook) -> dict[SlotKey, float]:
    """What to put by, for each meal after its own."""
    servings: dict[SlotKey, float] = defaultdict(float)
    for portion in portions_of(week, cook):
        if portion.slot.key != cook.slot:
            servings[portion.slot.key] += portion.servings
    return dict(servings)


def pot_to_share(week: Week, cook: Cook) -> float:
    """Its servings, if all that is served or put by is an easy share of them. Otherwise 0: all is weighed."""
    here = [portion.servings for portion in portions_of(week, cook) if portion.slot.key == cook.slot]
    rest = [servings for servings in (cook.frozen, cook.spare) if servings >= LEAST_PUT_BY]
    portions = [*here, *later_servings(week, cook).values(), *rest]
    return cook.servings if cook.servings and has_easy_shares(portions, cook.servings) else 0


def say_extra(week: Week, cook: Cook) -> str:
    """What it is cooked larger for, if anything."""
    names = [slot_name(*key) for key in later_servings(week, cook)]
    if (count := len(names)) > _MOST_NAMED:
        names = [ngettext("%(count)s more meal", "%(count)s more meals", count) % {"count": count}]
    if cook.frozen:
        names.append(_("the freezer"))
    return _("Cook extra for %(meals)s") % {"meals": listed(names)} if names else ""


def cooking_days(week: Week) -> dict[date, list[Cook]]:
    """What is made on each day of cooking ahead. The first may be the eve of the week."""
    days: dict[date, list[Cook]] = defaultdict(list)
    for cook in week.cooks:
        if cook.date == week.slot(cook.slot).made_on or cook not in week.cooks_at(cook.slot):
            days[cook.date].append(cook)
    return dict(sorted(days.items()))
