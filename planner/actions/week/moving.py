"""Exchanging two meals of a week, approved or not."""

from django.utils.translation import gettext as _

from planner.actions.planning import plans
from planner.actions.week.living import record_event
from planner.actions.week.working_out import worked_out
from planner.core.errors import Refused
from planner.core.week.checks import unsafe_plates
from planner.core.week.context import WeekContext
from planner.core.week.edits.operations import EditResult
from planner.core.week.lived.events import Event, after_event
from planner.core.week.lived.explanation import tell
from planner.core.week.plan import SlotKey
from planner.models import PlanSession
from planner.queries.weeks import week_of


def move_meal(session: PlanSession, meal: SlotKey, to: SlotKey, seen: int | None = None) -> EditResult:
    """Leftovers follow their pot. Who eats a meal stays with its day."""
    if session.is_approved:
        return record_event(session, _moved(meal, to), seen)
    return move_in_proposal(session, meal, to, seen)


def _moved(meal: SlotKey, to: SlotKey) -> Event:
    return Event(kind="moved", day_index=meal[0], meal_type=meal[1], to=to)


def move_in_proposal(session: PlanSession, meal: SlotKey, to: SlotKey, seen: int | None = None) -> EditResult:
    def work(context: WeekContext) -> EditResult:
        before = week_of(session)
        if before.slot(meal).locked or before.slot(to).locked:
            raise Refused(_("One of those meals is locked. Unlock it first."), "locked")
        week = after_event(before, _moved(meal, to), context, before.seed + session.revision)
        known = unsafe_plates(before, context)
        if dangers := [each for each in unsafe_plates(week, context) if each not in known]:
            raise Refused(dangers[0].message, dangers[0].code)
        if week != before:
            # As a dish that was named for a day, it stays there through another proposal.
            week = week.replace(slots=tuple(s.replace(asked=True) if s.key == to else s for s in week.slots))
        return EditResult(week=week, explanation=" ".join(tell("moved", meal, before, week, context)))

    with worked_out(session, work, seen) as outcome:
        if outcome.week != week_of(session):
            plans.add_revision(session, outcome.week)
        return outcome
