"""How a week stands among the household's other weeks."""

from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from planner.core.values import Notice
from planner.core.weekly_schedule import first_free_week
from planner.models import Household, PlanSession
from planner.queries.request_cache import read_once
from planner.queries.weeks import SIX_DAYS, open_weeks, weeks_of


class WeekLink(NamedTuple):
    start: date
    pk: UUID
    is_proposed: bool = False


class Neighbours(NamedTuple):
    previous: WeekLink | None
    next: WeekLink | None


@read_once
def approved_starts(household: Household) -> list[WeekLink]:
    weeks = weeks_of(household, PlanSession.State.APPROVED).order_by("starts_on")
    return [WeekLink(*row) for row in weeks.values_list("starts_on", "pk")]


def neighbours_of(session: PlanSession) -> Neighbours:
    """Among the approved weeks, and the proposals for days that have none."""
    waiting = open_weeks(session.household)
    proposals = [WeekLink(each.starts_on, each.pk, True) for each in waiting if not each.replaces_id]
    weeks = [*approved_starts(session.household), *proposals]
    return Neighbours(
        max((week for week in weeks if week.start < session.starts_on), default=None),
        min((week for week in weeks if week.start > session.starts_on), default=None),
    )


def approved_week_on(household: Household, day: date) -> WeekLink | None:
    return next(
        (week for week in approved_starts(household) if week.start <= day <= week.start + SIX_DAYS), None
    )


def overlap(household: Household, start: date, replaces_id: UUID | None = None) -> Notice | None:
    """Why a week from this date could not be approved, and the first date from which one could."""
    taken = [week.start for week in approved_starts(household) if week.pk != replaces_id]
    clashes = [other for other in taken if abs(other - start) <= SIX_DAYS]
    if not clashes:
        return None
    dates = {"date": max(start, clashes[0]), "free": first_free_week(start, taken)}
    message = _(
        "%(date)s is already in an approved week. Change that week, or plan from %(free)s, which is free."
    )
    return Notice(
        code="dates_taken",
        message=message % {k: date_format(d, "MONTH_DAY_FORMAT") for k, d in dates.items()},
    )


def overlap_of(session: PlanSession) -> list[Notice]:
    found = session.is_proposed and overlap(session.household, session.starts_on, session.replaces_id)
    return [found] if found else []
