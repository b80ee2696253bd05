"""The life cycle that weeks, days, workout programmes and diet plans share."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.reloading import reload
from planner.core.errors import Refused, Stale
from planner.core.language.reading import Choice
from planner.core.limits import refuse_if_long
from planner.core.text import storable
from planner.core.values import Value
from planner.models import Household, Member, Message, PlanSession, Revision
from planner.queries.plans import failed_jobs, pending_jobs
from planner.queries.training import approved_plan, personal_plans

State = PlanSession.State


def new_plan(
    household: Household,
    kind: str,
    starts_on: date,
    member: Member | None = None,
    replaces: PlanSession | None = None,
) -> PlanSession:
    """Not yet saved. Make it before generating: its first revision records how long that took."""
    return PlanSession(household=household, kind=kind, starts_on=starts_on, member=member, replaces=replaces)


def new_personal_plan(member: Member, kind: str) -> PlanSession:
    """Inside a transaction. A member has one proposed programme and diet plan, so any other is discarded."""
    household = member.household
    lock_and_reload(household)
    reload(member)
    personal_plans(member, kind, State.PROPOSED).update(state=State.DISCARDED)
    return new_plan(household, kind, household.today(), member, approved_plan(member, kind))


@contextmanager
def changing(session: PlanSession, seen: int | None = None) -> Iterator[None]:
    """Hold the household and its open plan for one transaction, and read both anew.

    `seen` is the revision that the person acted on.
    """
    with transaction.atomic():
        lock_plan(session)
        refuse_unless_open(session, seen)
        yield


def lock_plan(session: PlanSession) -> None:
    """Inside a transaction: lock the household and then the plan, and see the plan as it is now."""
    household = Household.objects.select_for_update(no_key=True).filter(pk=session.household_id).first()
    reload(session, PlanSession.objects.select_for_update(no_key=True))
    assert household is not None, "a plan is deleted with its household"
    session.household = household


def refuse_unless_open(session: PlanSession, seen: int | None) -> None:
    if session.is_approved:
        raise Refused(_("This plan is already approved."), "already_approved")
    if session.state == State.DISCARDED:
        raise Refused(_("This plan was replaced or discarded."), "discarded")
    refuse_if_stale(session, seen)


def refuse_if_stale(session: PlanSession, seen: int | None) -> None:
    if seen is not None and seen != session.revision:
        raise Stale(_("The plan has changed since you saw it. This is how it stands now."))


def refuse_while_working(session: PlanSession) -> None:
    """Inside `changing`. One request at a time, since the next may depend on the answer to this one."""
    if pending_jobs(session).exists():
        raise Stale(_("Your last request is still being worked on. Send this when it is done."), "working")
    # A retry of an older request would overwrite the answer to this one.
    failed_jobs(session).delete()


def add_revision(session: PlanSession, document: Value, undoable: bool = True) -> None:
    """Call it inside `changing`, or inside a transaction for a new plan."""
    undoes_to = session.revision if undoable and session.revision else None
    _append(session, document.stored(), undoes_to)


def _append(session: PlanSession, document: dict[str, Any], undoes_to: int | None) -> None:
    if not session.revision:
        elapsed_ms = round((timezone.now() - session.created_at).total_seconds() * 1000)
        # PostgreSQL's column ends at 25 days, and a failed plan may be retried later than that.
        session.generation_ms = min(max(0, elapsed_ms), 2**31 - 1)
    session.revision += 1
    session.state = State.APPROVED if session.is_approved else State.PROPOSED
    session.save()
    Revision.objects.create(session=session, number=session.revision, document=document, undoes_to=undoes_to)


def undo(session: PlanSession, seen: int | None = None) -> None:
    """Bring the plan before the last change back, as a new revision, so that older links stay outdated."""
    with changing(session, seen):
        refuse_while_working(session)
        restore(session, revision_to_undo_to(session))


def revision_to_undo_to(session: PlanSession) -> int:
    current = session.revisions.filter(number=session.revision)
    if (number := current.values_list("undoes_to", flat=True).first()) is None:
        raise Refused(_("There is nothing to undo."), "nothing_to_undo")
    return number


def restore(session: PlanSession, revision: int, instead: Value | None = None) -> None:
    """Inside `changing`: an earlier revision becomes the newest, and Undo goes on from where it stood.

    A week gives what it has made of that revision `instead`, since days may have passed.
    """
    earlier = session.revisions.defer("document").get(number=revision)
    _append(session, instead.stored() if instead else earlier.document, earlier.undoes_to)


def discard(session: PlanSession) -> None:
    with changing(session):
        session.state = State.DISCARDED
        session.save(update_fields=["state"])


def new_seed() -> int:
    return secrets.randbelow(2**31)


def checked_message(text: str) -> str:
    """What a person typed, or a refusal if it is empty or too long."""
    text = storable(text.replace("\r\n", "\n")).strip()
    if not text:
        raise Refused(_("Write something first."), "empty_message")
    refuse_if_long(text)
    return text


def optional_message(text: str) -> str:
    return checked_message(text) if text.strip() else ""


def is_offered(session: PlanSession, text: str) -> bool:
    """Whether the message is a choice of the last reply. The built-in reader reads those, and no model."""
    last = session.messages.filter(role=Message.Role.ASSISTANT).last()
    return last is not None and any(choice.critique == text for choice in last.choices)


def add_user_message(session: PlanSession, text: str, **details: Any) -> Message:
    """A detail named `opening` is how the answer will begin, whoever gives it and whenever."""
    return session.messages.create(role=Message.Role.USER, content=text, details=details)


def answer(
    session: PlanSession,
    text: str,
    source: str = Message.Source.BUILT_IN,
    choices: Sequence[Choice] = (),
    **details: Any,
) -> Message:
    if choices:
        details["choices"] = [choice.stored() for choice in choices]
    if last := session.messages.last():
        text = f"{last.details.get('opening', '')} {text}".strip()
    return session.messages.create(role=Message.Role.ASSISTANT, content=text, source=source, details=details)
