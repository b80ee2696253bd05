"""Working a week out before taking the lock, which on SQLite is the whole site's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeVar

from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.planning import plans
from planner.actions.reloading import reload
from planner.core.errors import Stale
from planner.core.week.context import WeekContext
from planner.core.week.plan import Week
from planner.models import PlanSession
from planner.queries.plans import rivals_of
from planner.queries.request_cache import cached_reads
from planner.queries.weeks import planning_context, still_holds

ATTEMPTS = 5


class WithWeek(Protocol):
    @property
    def week(self) -> Week: ...


Result = TypeVar("Result", bound=Week | WithWeek)


@contextmanager
def worked_out(
    session: PlanSession,
    work: Callable[[WeekContext], Result],
    seen: int | None = None,
    check: Callable[[PlanSession, int | None], None] = plans.refuse_unless_open,
) -> Iterator[Result]:
    """As `plans.changing`, with the result of `work`, which runs first and must write nothing.

    If the plan, or anything that its plates depend on, has changed by the time of the lock, it runs again.
    """
    is_new = session._state.adding
    for _attempt in range(ATTEMPTS):
        if not is_new:
            reload(session, PlanSession.objects.select_related("household"))
            check(session, seen)
        stood, context = None if is_new else _standing(session), planning_context(session)
        with cached_reads():
            result = work(context)
        week = result if isinstance(result, Week) else result.week
        with transaction.atomic():
            if is_new:
                lock_and_reload(session.household)
            else:
                plans.lock_plan(session)
            if (is_new or _standing(session) == stood) and still_holds(session, context, week):
                yield result
                return
    raise Stale(_("Your household kept changing while this was worked out. Try again."))


def _standing(session: PlanSession) -> tuple[object, ...]:
    """With the stored text, since scrubbing a member rewrites a revision under the same number.

    A reopened week takes days over from the approved one, so that must not have changed either.
    """
    current = session.revisions.filter(number=session.revision)
    text = current.values_list(Cast("document", TextField())).first()
    replaced = list(rivals_of(session).values_list("revision"))
    return session.state, session.revision, text, replaced
