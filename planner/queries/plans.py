"""Reads that every kind of plan shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from planner.core.translations.recipes import localised_dish
from planner.core.values import Notice, Value
from planner.core.week.plan import Week
from planner.models import Account, Household, Job, Member, PlanSession
from planner.queries.members import members_of
from planner.queries.request_cache import read_once

Document = TypeVar("Document", bound=Value)
State = PlanSession.State

LONGEST_RIVALRY = timedelta(days=12)
"""A week that ends today can overlap one that began so long ago."""
_MOST_CURRENT = 500


@dataclass(frozen=True)
class Section:
    """Part of a plan in words: a heading over pairs of a label and a text."""

    heading: str
    rows: list[tuple[str, str]]


def warning_sections(problems: Sequence[Notice]) -> list[Section]:
    """What stands at the top of an outline whose plan no longer holds."""
    rows = [(_("Note"), problem.message) for problem in problems]
    return [Section(_("Something has changed since this plan was made."), rows)] if rows else []


def plans_of(account: Account) -> QuerySet[PlanSession]:
    """The household's weeks, and the personal plans that are open to this account."""
    return account.household.plans.filter(Q(member__account=None) | Q(member__account=account)).defer(
        "notes", "frozen_recipes"
    )


def plan_open_to(account: Account, plan_id: UUID) -> PlanSession | None:
    """One of `plans_of`, found without its join."""
    for session in account.household.plans.defer("notes").filter(pk=plan_id):
        if session.member is None or session.member.is_open_to(account):
            return session
    return None


@read_once
def current_plans(household: Household) -> list[PlanSession]:
    """Those that are in force, awaited or being made: by date, and the newest first within one."""
    lasting = Q(kind__in=(PlanSession.Kind.WORKOUT, PlanSession.Kind.DIET))
    plans = household.plans.defer("notes", "frozen_recipes").filter(
        lasting | Q(starts_on__gte=household.today() - LONGEST_RIVALRY),
        state__in=(State.APPROVED, State.PROPOSED, State.WORKING),
    )
    # Approved ones come first, so that no flood of proposals can crowd them out.
    found = plans.order_by("state", "starts_on", "-created_at")[:_MOST_CURRENT]
    return sorted(found, key=lambda session: session.starts_on)


def current(household: Household, kind: str, state: str) -> list[PlanSession]:
    return [session for session in current_plans(household) if (session.kind, session.state) == (kind, state)]


def current_of(member: Member, kind: str, state: str) -> PlanSession | None:
    return next(
        (each for each in current(member.household, kind, state) if each.member_id == member.pk), None
    )


def current_personal_plans(account: Account) -> list[PlanSession]:
    """Those that are open to this account, without the days that are past."""
    household, found = account.household, []
    members = {member.pk: member for member in members_of(household) if member.is_open_to(account)}
    for session in current_plans(household):
        is_past = session.kind == PlanSession.Kind.DAY and session.starts_on < household.today()
        if session.member_id in members and not is_past:
            session.member = members[session.member_id]
            found.append(session)
    return found


def member_of(session: PlanSession) -> Member:
    assert session.member is not None, "a personal plan has a member"
    return session.member


def document_of(session: PlanSession, kind: type[Document], number: int | None = None) -> Document:
    """The current revision, or an earlier one. A week's starter dishes are in today's language."""
    return _document(session, kind, number or session.revision)


@read_once
def _document(session: PlanSession, kind: type[Document], number: int) -> Document:
    document = kind.model_validate(session.revisions.values_list("document", flat=True).get(number=number))
    if not isinstance(document, Week):
        return document
    locale = session.household.locale
    return document.replace(
        dishes={key: localised_dish(dish, locale) for key, dish in document.dishes.items()}
    )


def undoes_to(session: PlanSession) -> int | None:
    """The revision before the last change, which undo brings back and highlights are measured from."""
    if session.revision < 2:
        return None
    return session.revisions.values_list("undoes_to", flat=True).get(number=session.revision)


def rivals_of(session: PlanSession) -> QuerySet[PlanSession]:
    """The approved plans that give way when this one is approved."""
    approved = session.household.plans.filter(kind=session.kind, state=PlanSession.State.APPROVED)
    if session.kind == PlanSession.Kind.WEEK:
        return approved.filter(pk=session.replaces_id) if session.replaces_id else approved.none()
    theirs = approved.filter(member=session.member)
    return theirs.filter(starts_on=session.starts_on) if session.kind == PlanSession.Kind.DAY else theirs


def pending_jobs(session: PlanSession) -> QuerySet[Job]:
    return session.jobs.filter(state__in=Job.PENDING)


def failed_jobs(session: PlanSession) -> QuerySet[Job]:
    return session.jobs.filter(state=Job.State.FAILED)


@read_once
def job_states(session: PlanSession) -> list[str]:
    return list(session.jobs.values_list("state", flat=True))


def state_of(session: PlanSession) -> str:
    """The state that people and programs are shown: an open plan is working while a job is pending.

    It reloads the plan after looking at the jobs, so a finished job's revision is never missed.
    """
    open_states = (PlanSession.State.PROPOSED, PlanSession.State.WORKING)
    if session.state not in open_states:
        return session.state
    states = set(job_states(session))
    if states:
        session.refresh_from_db(fields=["state", "revision"])
    if session.state in open_states and not states.isdisjoint(Job.PENDING):
        return PlanSession.State.WORKING
    if session.state == PlanSession.State.WORKING and Job.State.FAILED in states:
        return PlanSession.State.FAILED
    return session.state
