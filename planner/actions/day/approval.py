"""What approving a day of recipes does."""

from django.utils.translation import gettext as _

from planner.core.errors import Refused, Stale
from planner.models import PlanSession
from planner.queries.days import day_of, problems_of_day
from planner.queries.plans import pending_jobs


def day_takes_effect(session: PlanSession) -> None:
    if pending_jobs(session).exists():
        raise Stale(_("A meal is still being written. Approve the day when you have seen it."), "working")
    if problems := problems_of_day(session, day_of(session)):
        raise Refused(" ".join(problem.message for problem in problems), problems[0].code)
