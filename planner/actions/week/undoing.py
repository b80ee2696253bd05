"""Undo on a proposed week. The days that have passed since stay as they are."""

from functools import partial
from typing import NamedTuple

from planner.actions.planning import plans
from planner.actions.week.working_out import worked_out
from planner.core.week.context import WeekContext
from planner.core.week.lived.versions import with_past_of
from planner.core.week.plan import Week
from planner.models import PlanSession
from planner.queries.plans import document_of
from planner.queries.weeks import week_of


class BroughtBack(NamedTuple):
    revision: int
    week: Week


def brought_back(session: PlanSession, context: WeekContext, revision: int | None = None) -> BroughtBack:
    """The slow part, for `worked_out`: this revision, or else the one before the last change."""
    revision = revision or plans.revision_to_undo_to(session)
    now, earlier = week_of(session), document_of(session, Week, revision)
    has_a_past = any(map(context.is_settled, now.slots))
    return BroughtBack(revision, with_past_of(now, earlier, context) if has_a_past else earlier)


def undo_week(session: PlanSession, seen: int | None = None) -> None:
    with worked_out(session, partial(brought_back, session), seen) as back:
        plans.refuse_while_working(session)
        plans.restore(session, back.revision, back.week)
