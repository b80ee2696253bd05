"""What approving a day of recipes does."""

from django.utils.translation import gettext as _

from planner.core.errors import Refused, Stale
from planner.models import Job, PlanSession
from planner.queries.days import approved_days, day_of, problems_of_day
from planner.queries.training import member_of


def day_takes_effect(session: PlanSession) -> None:
    if session.jobs.filter(state__in=Job.PENDING).exists():
        raise Stale(_("A meal is still being written. Approve the day when you have seen it."), "working")
    member_of(session).refresh_from_db()
    if problems := problems_of_day(session, day_of(session)):
        raise Refused(" ".join(problem.message for problem in problems), problems[0].code)
    earlier = approved_days(session.household, session.starts_on, session.starts_on)
    earlier.filter(member=session.member).update(state=PlanSession.State.DISCARDED)
