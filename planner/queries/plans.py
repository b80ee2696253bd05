"""Reads that every kind of plan shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from planner.core.values import Notice, Value
from planner.models import Account, Job, Member, PlanSession

Document = TypeVar("Document", bound=Value)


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


def member_of(session: PlanSession) -> Member:
    assert session.member is not None, "a personal plan has a member"
    return session.member


def document_of(session: PlanSession, kind: type[Document], number: int | None = None) -> Document:
    """The current revision, or an earlier one."""
    documents = session.revisions.values_list("document", flat=True)
    return kind.model_validate(documents.get(number=number or session.revision))


def undoes_to(session: PlanSession) -> int | None:
    """The revision before the last change, which undo brings back and highlights are measured from."""
    return session.revisions.filter(number=session.revision).values_list("undoes_to", flat=True).first()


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


def state_of(session: PlanSession) -> str:
    """The state that people and programs are shown: an open plan is working while a job is pending.

    It reloads the plan after looking at the jobs, so a finished job's revision is never missed.
    """
    open_states = (PlanSession.State.PROPOSED, PlanSession.State.WORKING)
    if session.state not in open_states:
        return session.state
    states = set(session.jobs.values_list("state", flat=True))
    if states:
        session.refresh_from_db(fields=["state", "revision"])
    if session.state in open_states and not states.isdisjoint(Job.PENDING):
        return PlanSession.State.WORKING
    if session.state == PlanSession.State.WORKING and Job.State.FAILED in states:
        return PlanSession.State.FAILED
    return session.state
