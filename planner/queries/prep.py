"""A cooking day's sheet: what to make, in what order, and what goes in whose boxes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from planner.core.dishes import Dish
from planner.core.i18n import capitalised
from planner.core.vocabulary import slot_name
from planner.core.week.plan import Cook, SlotKey, Week
from planner.core.week.pots import cooking_days, portions_of
from planner.core.week.serving_sizes import has_easy_shares, say_plate
from planner.core.week.timing import head_start
from planner.models import Member, PlanSession
from planner.queries.cooking import Pot, batch_pots, unplanned_servings
from planner.queries.members import members_of
from planner.queries.week_grid import Helping


@dataclass(frozen=True)
class PrepBox:
    what_for: str
    helpings: list[Helping]
    is_frozen: bool
    is_for_today: bool = False


class Boxes(NamedTuple):
    whose: str
    boxes: list[PrepBox]


@dataclass(frozen=True)
class PrepSheet:
    pots: list[Pot]
    """In the order of work."""
    people: list[Boxes]

    @property
    def hands_on_minutes(self) -> int:
        return sum(pot.dish.hands_on_minutes for pot in self.pots)


def prep_sheet(session: PlanSession, week: Week, on: date) -> PrepSheet:
    """What can be left longest is started first, so that the rest is made while it cooks."""
    household = session.household
    cooks = cooking_days(week).get(on, [])
    starts = {cook.meal_id: head_start(week, cook) for cook in reversed(cooks)}
    pots = [replace(pot, head_start=starts[pot.dish.id]) for pot in batch_pots(session, week, cooks)]
    people = _boxes(week, cooks, members_of(household), household.units)
    if rest := [box for pot in pots for box in _unplanned(pot.dish, cooks, household.units)]:
        people.append(Boxes(_("What is left over"), rest))
    return PrepSheet(sorted(pots, key=lambda pot: -pot.dish.unattended_minutes), people)


def _boxes(week: Week, cooks: Sequence[Cook], members: Sequence[Member], units: str) -> list[Boxes]:
    filled: dict[tuple[int | None, SlotKey], list[Helping]] = defaultdict(list)
    for cook in sorted(cooks, key=lambda cook: cook.role == "side"):
        dish = week.dishes[cook.meal_id]
        same = [each for each in cooks if each.meal_id == dish.id]
        pot = sum(each.servings for each in same)
        if not has_easy_shares((p.servings for each in same for p in portions_of(week, each)), pot):
            pot = 0
        for portion in portions_of(week, cook):
            helping = Helping(dish, say_plate(dish, portion.servings, pot, units), without=portion.without)
            filled[portion.member_id, portion.slot.key].append(helping)

    def box(member_id: int | None, key: SlotKey) -> PrepBox:
        is_frozen, is_for_today = week.is_frozen(cooks[0], key[0]), week.date_of(key[0]) == cooks[0].date
        return PrepBox(capitalised(slot_name(*key)), filled[member_id, key], is_frozen, is_for_today)

    names: dict[int | None, str] = {member.pk: member.name for member in members} | {None: _("Guests")}
    people = [
        Boxes(name, [box(member_id, slot.key) for slot in week.slots if (member_id, slot.key) in filled])
        for member_id, name in names.items()
    ]
    return [person for person in people if person.boxes]


def _unplanned(dish: Dish, cooks: Sequence[Cook], units: str) -> list[PrepBox]:
    return [
        PrepBox(what_for, [Helping(dish, say_plate(dish, servings, servings, units))], is_frozen)
        for what_for, servings, is_frozen in unplanned_servings(
            dish, [c for c in cooks if c.meal_id == dish.id]
        )
    ]
