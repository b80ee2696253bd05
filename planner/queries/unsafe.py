"""Which dishes of a stored plan have become unsafe, for everything that shows one.

Each answer comes from `unsafe_plates`, asked through `problems_of` about the whole week or a part of it.
"""

from functools import cache

from planner.core.values import Notice
from planner.core.week.checks import unsafe_slots
from planner.core.week.plan import Extra, Slot, SlotKey, Week
from planner.models import PlanSession
from planner.queries.days import day_of, problems_of_day
from planner.queries.request_cache import read_once
from planner.queries.weeks import problems_of, week_of

Mark = SlotKey | Extra


@read_once
def problems_in(session: PlanSession) -> list[Notice]:
    """Of a week or a day of recipes, by today's members and recipes."""
    if session.kind == PlanSession.Kind.DAY:
        return problems_of_day(session, day_of(session))
    return problems_of(session, week_of(session))


def marks_in(session: PlanSession, week: Week, problems: list[Notice]) -> list[Mark]:
    """The slots and extras that the week's `problems` are about."""

    @cache
    def is_unsafe(meal_id: int, member_id: int) -> bool:
        theirs = tuple(extra for extra in week.extras if extra.member_id == member_id)
        return bool(problems_with(session, week.replace(extras=theirs), meal_id))

    extras = [extra for extra in week.extras if problems and is_unsafe(extra.meal_id, extra.member_id)]
    return [*unsafe_slots(problems), *extras]


def problems_with(
    session: PlanSession, week: Week, meal_id: int, slot: SlotKey | None = None
) -> list[Notice]:
    """Of one dish, for those who are served it in this slot, or without a slot as an extra."""
    part = week.replace(
        slots=tuple(_only(each, meal_id if each.key == slot else None) for each in week.slots),
        extras=tuple(extra for extra in week.extras if slot is None and extra.meal_id == meal_id),
        dishes={meal_id: week.dishes[meal_id]},
    )
    return [problem for problem in problems_of(session, part) if problem.code == "unsafe"]


def _only(slot: Slot, meal_id: int | None) -> Slot:
    return slot.replace(
        meal_id=meal_id if slot.meal_id == meal_id else None,
        sides=tuple(side for side in slot.sides if side == meal_id),
        plates=tuple(plate for plate in slot.plates if plate.meal_id == meal_id),
    )
