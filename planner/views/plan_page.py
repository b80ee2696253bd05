"""How any plan's page is shown, and how a button on it is answered."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.module_loading import import_string
from django.views.decorators.http import require_POST

from planner.actions.planning.kinds import KINDS
from planner.core import limits
from planner.core.errors import Refused
from planner.models import Job, PlanSession
from planner.queries.plans import job_states, plan_open_to, state_of, undoes_to
from planner.queries.request_cache import cached_reads
from planner.views.base import Request, page, whole_number

Context = dict[str, Any]
Act = Callable[[Request, PlanSession, int | None], HttpResponse | None]


def plan_or_404(request: Request, session_id: UUID, kind: str | None = None) -> PlanSession:
    session = plan_open_to(request.user, session_id)
    if session is None or kind not in (None, session.kind):
        raise Http404
    return session


def kept_tab(request: Request) -> str:
    """The query that keeps a person's tab open across links and buttons."""
    person = whole_number(request.GET.get("for"))
    return f"?for={person}" if person else ""


def progress_of(session: PlanSession) -> str:
    """It changes whenever a polling page has something new to show."""
    return f"{session.revision}.{sum(state in Job.PENDING for state in job_states(session))}"


@cached_reads()
def show_plan(request: Request, session: PlanSession, status: int = 200, typed: str = "") -> HttpResponse:
    # Read first: if a job ends while the page is put together, the next poll sees a difference.
    progress = "" if session.is_approved else progress_of(session)
    state = state_of(session)
    context = {
        "session": session,
        "state": state,
        "title": KINDS[session.kind].title(session),
        "progress": progress,
        "has_failed_jobs": not session.approved_at and Job.State.FAILED in job_states(session),
        "undoes_to": session.is_proposed and undoes_to(session),
        "conversation": list(session.messages.all()),
        "typed": typed,
        "longest_message": limits.MESSAGE_CHARACTERS,
        "keep": kept_tab(request),
    }
    context |= import_string(KINDS[session.kind].page)(request, session)
    return page(request, f"{session.kind}/plan.html", context, "plan", status)


def plan_action(kind: str | None = None) -> Callable[[Act], Callable[..., HttpResponse]]:
    """A POST that changes a plan, given the revision that was seen. It answers htmx and plain forms alike.

    A refusal shows the plan as it stands, with the reason and what was typed.
    """

    def decorate(act: Act) -> Callable[..., HttpResponse]:
        @require_POST
        @wraps(act)
        def view(request: Request, session_id: UUID) -> HttpResponse:
            session = plan_or_404(request, session_id, kind)
            try:
                response = act(request, session, whole_number(request.POST.get("revision")))
            except Refused as refusal:
                messages.error(request, refusal.message)
                current = plan_or_404(request, session_id)
                return show_plan(request, current, refusal.status, request.POST.get("message", ""))
            if response is None and request.htmx:
                return show_plan(request, session)
            return response or redirect(f"{session.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))

        return view

    return decorate
