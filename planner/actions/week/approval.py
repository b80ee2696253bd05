"""What approving a week does."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from planner.actions.households import update_rules
from planner.actions.kitchen import take_stock
from planner.actions.library.meals import update_last_planned
from planner.actions.planning import plans
from planner.actions.ratings import record_swaps
from planner.actions.week.working_out import worked_out
from planner.core.errors import Refused
from planner.core.week.context import WeekContext
from planner.core.week.lived.versions import with_past_of
from planner.core.week.plan import Week
from planner.models import PlannedDate, PlannedMeal, PlanSession
from planner.queries.plans import rivals_of
from planner.queries.weeks import problems_of, recipes_in, week_of


@contextmanager
def approving_week(session: PlanSession, seen: int | None) -> Iterator[None]:
    """Days may have passed since the approved week was reopened, and it is that week which was eaten."""
    if not session.replaces_id:
        with plans.changing(session, seen):
            yield
        return

    def work(context: WeekContext) -> Week:
        week, approved = week_of(session), rivals_of(session).first()
        return with_past_of(week_of(approved), week, context) if approved else week

    with worked_out(session, work, seen) as week:
        if week != week_of(session):
            plans.add_revision(session, week, undoable=False)
        yield


def week_takes_effect(session: PlanSession) -> None:
    week = week_of(session)
    if problems := problems_of(session, week):
        reasons = " ".join(problem.message for problem in problems[:5])
        raise Refused(
            _("This week cannot be approved as it is. %(reasons)s") % {"reasons": reasons}, "unsafe"
        )
    if simple := week.leanings.simple:
        update_rules(session.household, session.household.rules.kept_simple(simple == "leftovers").stored())
    take_stock(session.household)
    record_swaps(session.household, week)
    freed = _free_dates(session)
    claim_dates(session, week)
    session.frozen_recipes = [recipe.frozen() for recipe in recipes_in(session, week).values()]
    update_last_planned(session.household, {*week.dishes, *freed})


def _free_dates(session: PlanSession) -> set[int]:
    """Of the week that this one replaces. It returns the meals that they held."""
    dates = PlannedDate.objects.filter(session__in=rivals_of(session))
    held = set(PlannedMeal.objects.filter(planned_date__in=dates).values_list("meal_id", flat=True))
    dates.delete()
    return held


def claim_dates(session: PlanSession, week: Week) -> None:
    """A week that is restored, or partly eaten, may name meals that the library no longer has."""
    dates = {
        day: PlannedDate(household=session.household, session=session, date=week.date_of(day))
        for day in week.day_order
    }
    taken = session.household.planned_dates.filter(date__in=[planned.date for planned in dates.values()])
    if first := taken.order_by("date").first():
        raise Refused(
            _("%(date)s is already in an approved week. Open that week and choose “Change this week”.")
            % {"date": date_format(first.date)},
            "dates_taken",
        )
    PlannedDate.objects.bulk_create(dates.values())
    served = {(extra.day_index, extra.meal_id) for extra in week.extras}
    served |= {(slot.day_index, meal_id) for slot in week.slots for meal_id in slot.meal_ids}
    named = session.household.meals.filter(pk__in={meal_id for _day, meal_id in served})
    in_library = set(named.values_list("pk", flat=True))
    PlannedMeal.objects.bulk_create(
        PlannedMeal(planned_date=dates[day], meal_id=meal_id)
        for day, meal_id in served
        if meal_id in in_library
    )
