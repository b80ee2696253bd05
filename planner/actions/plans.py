"""The life cycle that weeks, days, workout programmes and diet plans share."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from planner.core import limits
from planner.core.errors import Refused, Stale, TooLarge
from planner.core.i18n import figure
from planner.core.values import Value
from planner.models import Household, Member, Message, PlanSession, Revision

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


@contextmanager
def changing(session: PlanSession, seen: int | None = None) -> Iterator[None]:
    """Hold an open plan for one transaction. `seen` is the revision that the person acted on."""
    with transaction.atomic():
        session.refresh_from_db(from_queryset=PlanSession.objects.select_for_update(no_key=True))
        if session.is_approved:
            raise Refused(_("This plan is already approved."), "already_approved")
        if session.state == State.DISCARDED:
            raise Refused(_("This plan was replaced or discarded."), "discarded")
        if seen is not None and seen != session.revision:
            raise Stale(_("The plan has changed since you saw it. This is how it stands now."))
        yield


def add_revision(session: PlanSession, document: Value, undoable: bool = True) -> None:
    """Call it inside `changing`, or inside a transaction for a new plan."""
    _append(session, document.stored(), session.revision if undoable and session.revision else None)


def _append(session: PlanSession, document: dict[str, Any], undoes_to: int | None) -> None:
    if not session.revision:
        session.generation_ms = max(0, round((timezone.now() - session.created_at).total_seconds() * 1000))
    session.revision += 1
    session.state = State.PROPOSED
    session.save()
    Revision.objects.create(session=session, number=session.revision, document=document, undoes_to=undoes_to)


def undo(session: PlanSession, seen: int | None = None) -> None:
    """Bring the plan before the last change back, as a new revision, so that older links stay outdated."""
    with changing(session, seen):
        current = session.revisions.defer("document").filter(number=session.revision).first()
        if current is None or current.undoes_to is None:
            raise Refused(_("There is nothing to undo."), "nothing_to_undo")
        earlier = session.revisions.get(number=current.undoes_to)
        _append(session, earlier.document, earlier.undoes_to)


def discard(session: PlanSession) -> None:
    with changing(session):
        session.state = State.DISCARDED
        session.save(update_fields=["state"])


def checked_message(text: str) -> str:
    """What a person typed, or a refusal if it is empty or too long."""
    text = text.replace("\r\n", "\n").replace("\0", "").strip()
    if not text:
        raise Refused(_("Write something first."), "empty_message")
    if len(text) > limits.MESSAGE_CHARACTERS:
        raise TooLarge(
            _("A message can have %(limit)s characters, and this one has %(length)s.")
            % {"limit": figure(limits.MESSAGE_CHARACTERS), "length": figure(len(text))}
        )
    return text


def hear(session: PlanSession, text: str) -> Message:
    return session.messages.create(role=Message.Role.USER, content=text)


def answer(session: PlanSession, text: str, source: str = Message.Source.BUILT_IN, **details: Any) -> Message:
    return session.messages.create(role=Message.Role.ASSISTANT, content=text, source=source, details=details)
