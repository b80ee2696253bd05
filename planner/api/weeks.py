from datetime import date
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from planner.actions import approval, critiques, jobs, weeks
from planner.api.base import ApiRequest, Body, responses
from planner.api.week_shapes import WeekOut, shown_week
from planner.models import PlanSession
from planner.queries.plans import plans_of

router = Router(tags=["weeks"])


class Generate(Body):
    week_start: date | None = None
    seed: int | None = Field(None, ge=-(2**63), lt=2**63)


class Seen(Body):
    revision: int | None = None


class Critique(Seen):
    critique: str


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


def _week(request: ApiRequest, session_id: str) -> PlanSession:
    return plan_or_404(request, PlanSession.Kind.WEEK, session_id)


@router.post("/mealplans/generate", response=responses(ok=WeekOut))
def generate(request: ApiRequest, body: Generate | None = None) -> dict[str, Any]:
    body = body or Generate(seed=None)
    return shown_week(weeks.propose_week(request.auth.household, body.week_start, body.seed), request.auth)


@router.get("/mealplans/{session_id}", response=responses(ok=WeekOut))
def get_week(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return shown_week(_week(request, session_id), request.auth)


@router.post("/mealplans/{session_id}/critique", response=responses(ok=WeekOut, accepted=WeekOut))
def critique(request: ApiRequest, session_id: str, body: Critique) -> Status[dict[str, Any]]:
    session = _week(request, session_id)
    critiques.critique_week(session, body.critique, body.revision)
    jobs.wait_for(session.jobs.all())
    shown = shown_week(session, request.auth)
    return Status(202 if shown["state"] == PlanSession.State.WORKING else 200, shown)


@router.post("/mealplans/{session_id}/finalize", response=responses(ok=WeekOut))
def finalize(request: ApiRequest, session_id: str, body: Seen | None = None) -> dict[str, Any]:
    session = _week(request, session_id)
    approval.approve_plan(session, request.auth, body.revision if body else None)
    return shown_week(session, request.auth)


@router.post("/mealplans/{session_id}/email", response=responses(ok=Sent))
def email(request: ApiRequest, session_id: str) -> dict[str, Any]:
    return mailed(request, _week(request, session_id))


def mailed(request: ApiRequest, session: PlanSession) -> dict[str, Any]:
    approval.email_plan(session, request.auth)
    return {
        "status": "queued",
        "session_id": session.pk,
        "revision": session.revision,
        "to": request.auth.email,
    }
