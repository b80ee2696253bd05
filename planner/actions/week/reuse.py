"""An earlier week's dishes, for new dates."""

from functools import partial

from django.utils.translation import gettext as _

from planner.actions.planning import plans
from planner.actions.planning.plans import new_seed
from planner.actions.week.weeks import new_week
from planner.actions.week.working_out import worked_out
from planner.core.errors import Refused
from planner.core.values import Notice
from planner.core.week.checks import day_offset
from planner.core.week.context import WeekContext
from planner.core.week.plan import Leanings, Slot, Week
from planner.core.week.solver.propose import propose
from planner.models import PlanSession
from planner.queries.weeks import week_of


def use_week_again(earlier: PlanSession) -> PlanSession:
    """A proposal for the next free week. The solver replaces what is unsafe today, and says so."""
    if not earlier.approved_at:
        raise Refused(_("Only a week that was approved can be used again."), "not_approved")
    session = new_week(earlier.household, None)
    with worked_out(session, partial(_proposed_from, week_of(earlier))) as week:
        plans.add_revision(session, week)
    return session


def _proposed_from(old: Week, context: WeekContext) -> Week:
    kept = tuple(_kept(slot, context) for slot in old.slots)
    week = propose(context, new_seed(), old.replace(slots=kept, carried=(), leanings=Leanings()))
    shared = dict.fromkeys(
        meal_id for slot in old.slots for meal_id in (slot.meal_id, *slot.sides) if meal_id
    )
    gone = _("%(dish)s is no longer in your library or is hidden, so it was left out.")
    notices = [
        Notice(code="deleted", message=gone % {"dish": old.dishes[meal_id].name})
        for meal_id in shared
        if not _is_offered(meal_id, context)
    ]
    slots = tuple(slot.replace(locked=False) for slot in week.slots)
    return week.replace(slots=slots, notices=(*notices, *week.notices))


def _kept(slot: Slot, context: WeekContext) -> Slot:
    """Guests and absences were for that week alone. A week that starts on another day may part a pot."""
    is_after_its_pot = slot.source and day_offset(slot.source[0], context) <= day_offset(
        slot.day_index, context
    )
    return Slot(
        day_index=slot.day_index,
        meal_type=slot.meal_type,
        meal_id=slot.meal_id,
        eating_out=slot.eating_out,
        sides=tuple(side for side in slot.sides if side in context.dishes),
        source=slot.source if is_after_its_pot else None,
        locked=slot.eating_out or _is_offered(slot.meal_id, context),
    )


def _is_offered(meal_id: int | None, context: WeekContext) -> bool:
    dish = context.dishes.get(meal_id or 0)
    return dish is not None and not dish.hidden
