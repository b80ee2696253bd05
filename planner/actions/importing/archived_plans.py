"""The approved plans of an archive, with their conversations, as history of this household."""

import uuid

from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.library.meals import update_last_planned
from planner.actions.planning.kinds import KINDS
from planner.actions.week.approval import claim_dates
from planner.core.dishes import Recipe
from planner.core.errors import Refused
from planner.core.formats.household import PlanDocument
from planner.core.references import Renumbering
from planner.core.week.plan import Week
from planner.models import Account, Household, Message, PlanSession, Revision
from planner.queries.plans import rivals_of


def _restored_id(household: Household, plan_id: uuid.UUID) -> uuid.UUID:
    """The same each time, and never that of another household's plan."""
    if household.plans.filter(pk=plan_id).exists():
        return plan_id
    return uuid.uuid5(plan_id, str(household.pk))


@transaction.atomic
def restore_plan(account: Account, plan: PlanDocument, ids: Renumbering) -> bool:
    """Whether the household now has it. Proposals and discarded plans stay in the archive."""
    household = account.household
    if plan.state != PlanSession.State.APPROVED or not plan.revisions:
        return False
    if plan.kind not in KINDS:
        raise Refused(_("This version does not know that kind of plan."))
    lock_and_reload(household)
    session = PlanSession(
        id=_restored_id(household, plan.id),
        household=household,
        revision=len(plan.revisions),
        notes={}
        if plan.kind == "week"
        else ids.of(plan.notes),  # A week's are a snapshot of the old library.
        frozen_recipes=plan.frozen_recipes
        and [ids.of(Recipe.model_validate(each)).frozen() for each in plan.frozen_recipes],
        **plan.model_dump(include={"kind", "state", "starts_on", "created_at", "approved_at"}),
    )
    if household.plans.filter(pk=session.pk).exists():
        ids.plans[plan.id] = session.pk
        return True
    documents = [ids.of(KINDS[plan.kind].document.model_validate(document)) for document in plan.revisions]
    if isinstance(week := documents[-1], Week):
        _save_week(session, week)
    else:
        _save_personal(session, account, ids.members.get(plan.member_id or 0))
    Revision.objects.bulk_create(
        Revision(session=session, number=number, document=document.stored())
        for number, document in enumerate(documents, 1)
    )
    Message.objects.bulk_create(Message(session=session, **message.model_dump()) for message in plan.messages)
    ids.plans[plan.id] = session.pk
    return True


def _save_week(session: PlanSession, week: Week) -> None:
    household = session.household
    if household.planned_dates.filter(date__in=map(week.date_of, week.day_order)).exists():
        raise Refused(
            _("The week from %(date)s is already planned here.") % {"date": date_format(week.week_start)}
        )
    session.save(force_insert=True)
    named = {*week.dishes, *(extra.meal_id for extra in week.extras)}
    for slot in week.slots:
        named.update(slot.meal_ids)
    ours = set(household.meals.filter(pk__in=named).values_list("pk", flat=True))
    claim_dates(session, week)
    update_last_planned(household, ours)


def _save_personal(session: PlanSession, account: Account, member_id: int | None) -> None:
    member = session.household.members.filter(pk=member_id or 0).first()
    if member is None or not member.is_open_to(account):
        raise Refused(_("It belongs to someone whose plans are not yours to change."))
    session.member = member
    if rivals_of(session).exists():
        raise Refused(_("%(name)s already has such a plan here.") % {"name": member.name})
    session.save(force_insert=True)
