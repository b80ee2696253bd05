"""What the routes of every kind of plan share."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404
from django.shortcuts import get_object_or_404
from ninja import Schema, Status

from planner.actions import jobs
from planner.actions.planning import approval
from planner.api.base import ApiRequest, Body
from planner.core.language.reading import Choice
from planner.core.values import Value
from planner.models import Message, PlanSession
from planner.queries.plans import pending_jobs, plans_of

Answer = Status[dict[str, Any]]


class Seen(Body):
    revision: int | None = None


class Critique(Seen):
    critique: str


class Replied(Value):
    explanation: str
    """The latest reply in the plan's conversation."""
    choices: list[Choice]
    """Pressing one sends its `critique`."""


class Sent(Schema):
    status: str
    session_id: UUID
    revision: int
    to: str


def plan_or_404(request: ApiRequest, kind: str, session_id: str) -> PlanSession:
    try:
        return get_object_or_404(plans_of(request.auth), kind=kind, pk=session_id)
    except ValidationError:
        raise Http404 from None


def mailed(request: ApiRequest, session: PlanSession) -> dict[str, Any]:
    approval.email_plan(session, request.auth)
    return {
        "status": "queued",
        "session_id": session.pk,
        "revision": session.revision,
        "to": request.auth.email,
    }


def approved(request: ApiRequest, session: PlanSession, body: Seen | None) -> PlanSession:
    approval.approve_plan(session, request.auth, body.revision if body else None)
    return session


def last_reply(session: PlanSession) -> dict[str, Any]:
    """With the plan's state, which is `working` while a model reads a message."""
    last = session.messages.last()
    reply = last if last and last.role == Message.Role.ASSISTANT else None
    return {
        "state": PlanSession.State.WORKING if pending_jobs(session).exists() else session.state,
        "explanation": reply.content if reply else "",
        "choices": reply.choices if reply and session.is_proposed else [],
    }


def when_done(session: PlanSession, show: Callable[[PlanSession], dict[str, Any]]) -> Answer:
    """202 if its jobs take longer than a request may wait."""
    jobs.wait_for(session.jobs.all())
    shown = show(session)
    return Status(202 if shown["state"] == PlanSession.State.WORKING else 200, shown)
