"""What proposing a programme and proposing a diet plan share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions import plans
from planner.actions.households import hold
from planner.core.errors import Refused
from planner.models import Member, PlanSession
from planner.queries.training import approved_plan, member_of, personal_plans


def begin(member: Member, kind: str) -> PlanSession:
    """Inside a transaction. A member has one open proposal of a kind, so any other is discarded."""
    hold(member.household)
    member.refresh_from_db()
    personal_plans(member, kind, PlanSession.State.PROPOSED).update(state=PlanSession.State.DISCARDED)
    household = member.household
    return plans.new_plan(household, kind, household.today(), member, approved_plan(member, kind))


@contextmanager
def changing(session: PlanSession, seen: int | None = None) -> Iterator[Member]:
    """Hold the household and then the plan, since a change may also write to the member."""
    with transaction.atomic():
        hold(session.household)
        with plans.changing(session, seen):
            session.refresh_from_db(fields=["notes"])
            member = member_of(session)
            member.refresh_from_db()
            yield member


def change_under_way(approved: PlanSession) -> PlanSession | None:
    """Inside a transaction: the proposal that is to replace this approved plan, if one was begun."""
    hold(approved.household)
    approved.refresh_from_db()
    if not approved.is_approved:
        raise Refused(_("Only an approved plan can be reopened."), "not_approved")
    return personal_plans(member_of(approved), approved.kind, PlanSession.State.PROPOSED).first()
