"""The dishes from which one meal of a week is chosen."""

from typing import NamedTuple

from planner.core.people import Eater
from planner.core.text import fold
from planner.core.week.context import WeekContext
from planner.core.week.edits.choose_dish import PickedDish, choices
from planner.core.week.edits.own_dishes import own_choices, own_dish_in
from planner.core.week.plan import Slot, Week
from planner.models import PlanSession
from planner.queries.browsing import Filters, shortlist
from planner.queries.kitchen import books_of, boxes_after
from planner.queries.members import household_context
from planner.queries.weeks import planning_context


class Candidates(NamedTuple):
    context: WeekContext
    """With just the dishes that choosing needs."""
    eater: Eater | None
    choices: list[PickedDish]
    is_all: bool


def candidates_for(
    session: PlanSession, week: Week, slot: Slot, member_id: int | None, filters: Filters
) -> Candidates:
    """The safe ones that pass the filters, best first. With `member_id`, for that person's own dish."""
    household = session.household
    house = household_context(household)
    eater = next((each for each in house.eaters if each.id == member_id), None)
    judge = house.restrictions_of(eater) if eater else house.shared
    found = shortlist(household, filters, household.rules.course(slot.meal_type), judge)
    sides = household.meals.filter(meal_type="side").values_list("pk", flat=True)
    frozen = (
        box.meal_id for box in boxes_after(household, books_of(household).ending_before(week.week_start))
    )
    named = (pk for each in house.eaters for pk in (each.fallback_id, each.snack_id) if pk)
    context = planning_context(session, {*found.ids, *week.dishes, *sides, *frozen, *named})
    ranked = own_choices(week, slot, eater, context) if eater else choices(week, slot.key, context)
    wanted = set(found.ids) - {own_dish_in(slot, eater.id) if eater else slot.meal_id}
    words = fold(filters.q).split()
    named_first = sorted(ranked, key=lambda each: not all(word in fold(each.dish.name) for word in words))
    return Candidates(context, eater, [each for each in named_first if each.dish.id in wanted], found.is_all)
