"""What must be done today so that a later meal is ready: a slow dish, a cooking day, a box."""

import calendar
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from django.urls import reverse
from django.utils.formats import time_format
from django.utils.translation import gettext as _

from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.shop import FLESH_AISLES
from planner.core.i18n import listed
from planner.core.kitchen.stock import is_thawed_for
from planner.core.vocabulary import MEAL_TYPES, weekday_name
from planner.core.week.plan import Cook, Week
from planner.core.week.pots import cooking_days, later_servings, origin_of
from planner.core.week.timing import HeadStart, head_start
from planner.models import PlanSession
from planner.queries.foods import shop_of
from planner.queries.kitchen import stock_for
from planner.queries.kitchen_pages import food_name
from planner.queries.members import members_of
from planner.queries.unsafe import problems_with
from planner.queries.week_outline import made_on_cooking_days

A_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Reminder:
    symbol: str
    label: str
    hint: str
    path: str
    unsafe: bool


def reminders_in(session: PlanSession, week: Week, today: date) -> list[Reminder]:
    return [
        *_cooking_days(session, week, today),
        *_slow_dishes(session, week, today),
        *_frozen_boxes(session, week, today + A_DAY),
        *_frozen_raw_food(session, week, today + A_DAY),
        *_packed_lunches(session, week, today),
    ]


def _cooking_days(session: PlanSession, week: Week, today: date) -> Iterator[Reminder]:
    labels = {today: _("Today is a cooking day"), today + A_DAY: _("Tomorrow is a cooking day")}
    for day, cooks in cooking_days(week).items():
        if day in labels:
            path = reverse("week-prep", args=[session.pk, day])
            unsafe = any(_is_unsafe(session, week, cook) for cook in cooks)
            yield Reminder("dish-stew", labels[day], made_on_cooking_days(week)[day], path, unsafe)


def _slow_dishes(session: PlanSession, week: Week, today: date) -> Iterator[Reminder]:
    for cook in week.cooks:
        is_to_cook = week.slot(cook.slot).status == "planned"
        if is_to_cook and (needed := head_start(week, cook)) and (hint := _start_today(needed, today)):
            name, path = week.dishes[cook.meal_id].name, reverse("cook", args=[session.pk, *cook.slot])
            yield Reminder(
                "clock", name, hint, f"{path}#dish-{cook.meal_id}", _is_unsafe(session, week, cook)
            )


def _start_today(needed: HeadStart, today: date) -> str:
    if needed.day != today:
        return ""
    if needed.in_the_morning:
        message = _("Start it in the morning, by %(start)s at the latest. It can wait on warm")
        return message % {"start": time_format(needed.start)}
    if not needed.days_ahead:
        times = {"start": time_format(needed.start), "ready": time_format(needed.ready)}
        return _("Start it by %(start)s, to be ready at %(ready)s") % times
    if needed.ready - needed.start >= A_DAY:
        return _("Start it today, for %(day)s") % {"day": weekday_name(needed.ready.weekday())}
    return _("Start it tonight, for tomorrow")


def _frozen_boxes(session: PlanSession, week: Week, tomorrow: date) -> Iterator[Reminder]:
    for slot in (slot for slot in week.slots if week.date_of(slot.day_index) == tomorrow):
        frozen = dict.fromkeys(
            plate.meal_id
            for plate in slot.plates
            if (origin := origin_of(week, slot, plate)) and origin.is_frozen
        )
        if frozen:
            hint = _("Move it from the freezer to the fridge, for tomorrow’s %(meal)s")
            yield Reminder(
                "snowflake",
                listed([week.dishes[meal_id].name for meal_id in frozen]),
                hint % {"meal": _(MEAL_TYPES[slot.meal_type]).lower()},
                reverse("cook", args=[session.pk, *slot.key]),
                any(problems_with(session, week, meal_id, slot.key) for meal_id in frozen),
            )


def _frozen_raw_food(session: PlanSession, week: Week, tomorrow: date) -> Iterator[Reminder]:
    """The meat or fish of an earlier week, which the list counted on and did not buy again."""
    household = session.household
    for cook in week.cooks:
        if cook.date != tomorrow or week.slot(cook.slot).status != "planned":
            continue
        dish = week.dishes[cook.meal_id]
        # Most days have no meat or fish to cook, and then the household's shop need not be read.
        known = [kitchen_foods().get(key) for key in dish.composition.foods]
        if all(food and food.aisle not in FLESH_AISLES for food in known):
            continue
        shop = shop_of(household)
        for key in (key for key in dish.composition.foods if shop.offer(key).is_raw_flesh):
            if is_thawed_for(key, tomorrow, stock_for(household, week.week_start), week, shop):
                hint = _("Move it from the freezer to the fridge, to cook tomorrow: %(dish)s")
                yield Reminder(
                    "snowflake",
                    food_name(household, key),
                    hint % {"dish": dish.name},
                    f"{reverse('cook', args=[session.pk, *cook.slot])}#dish-{dish.id}",
                    _is_unsafe(session, week, cook),
                )


def _packed_lunches(session: PlanSession, week: Week, today: date) -> Iterator[Reminder]:
    """Lunchboxes, and a workday's lunch that has to be taken out of tonight's pot before it is eaten."""
    tomorrow = today + A_DAY
    if week.date_of(tomorrow.weekday()) != tomorrow or tomorrow.weekday() >= calendar.SATURDAY:
        return
    slot, members = week.slot((tomorrow.weekday(), "lunch")), members_of(session.household)
    names: dict[int, list[str]] = defaultdict(list)
    for member in members:
        for plate in (p for p in slot.plates if (p.member_id, p.role) == (member.pk, "main")):
            origin = origin_of(week, slot, plate)
            if member.lunchbox or (origin and origin.date == today and not origin.is_batch):
                names[plate.meal_id].append(member.name)
    for meal_id, who in names.items():
        yield Reminder(
            "box",
            _("Pack tomorrow’s lunch"),
            _("%(dish)s, for %(names)s") % {"dish": week.dishes[meal_id].name, "names": listed(who)},
            f"{reverse('cook', args=[session.pk, *slot.key])}#dish-{meal_id}",
            bool(problems_with(session, week, meal_id, slot.key)),
        )


def _is_unsafe(session: PlanSession, week: Week, cook: Cook) -> bool:
    fed = (cook.slot, *later_servings(week, cook))
    return any(problems_with(session, week, cook.meal_id, key) for key in fed)
