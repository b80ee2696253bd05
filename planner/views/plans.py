"""What can be done to a plan of any kind."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _

from planner.actions import jobs, mail
from planner.actions.planning import approval, plans
from planner.actions.planning.conversation import talk_about
from planner.actions.planning.kinds import KINDS, reopen_plan, undo_change
from planner.actions.week.reports import report_on_week
from planner.models import PlanSession
from planner.queries.plans import failed_jobs
from planner.views.base import Request
from planner.views.plan_page import plan_action, plan_or_404, progress_of, show_plan


def plan(request: Request, session_id: UUID) -> HttpResponse:
    session = plan_or_404(request, session_id)
    if request.htmx and request.GET.get("since") == progress_of(session):
        return HttpResponse(status=204)
    return show_plan(request, session)


@plan_action()
def approve(request: Request, session: PlanSession, seen: int | None) -> None:
    approval.approve_plan(session, request.user, seen)
    messages.success(request, _("Approved."))


@plan_action()
def talk(request: Request, session: PlanSession, seen: int | None) -> None:
    if session.kind == PlanSession.Kind.DAY:
        raise Http404  # Its meals are changed one at a time.
    is_lived = session.kind == PlanSession.Kind.WEEK and session.is_approved
    (report_on_week if is_lived else talk_about)(session, request.user, request.POST.get("message", ""), seen)


@plan_action()
def update(_request: Request, session: PlanSession, seen: int | None) -> None:
    KINDS[session.kind].update(session, seen=seen)


@plan_action()
def reopen(request: Request, session: PlanSession, _seen: int | None) -> HttpResponse:
    proposal = reopen_plan(session)
    if "update" in request.POST:
        KINDS[proposal.kind].update(proposal, seen=None)
    return redirect(proposal)


@plan_action()
def undo(request: Request, session: PlanSession, seen: int | None) -> None:
    undo_change(session, seen)
    messages.success(request, _("The last change is undone."))


@plan_action()
def email(request: Request, session: PlanSession, _seen: int | None) -> None:
    approval.email_plan(session, request.user)
    messages.success(request, mail.sent_note(request.user.email))


@plan_action()
def discard(_request: Request, session: PlanSession, _seen: int | None) -> HttpResponse:
    plans.discard(session)
    return redirect("home")


@plan_action()
def retry(_request: Request, session: PlanSession, _seen: int | None) -> None:
    for job in failed_jobs(session):
        jobs.retry(job)


@login_not_required
def approve_by_link(request: Request, token: str) -> HttpResponse:
    """Mail scanners open links, so only the button's POST changes anything."""
    link = approval.open_link(token)
    if request.method == "POST":
        approval.approve_plan(link.session, link.account, link.revision)
    kind = KINDS[link.session.kind]
    context = {
        "session": link.session,
        "title": kind.title(link.session),
        "outline": kind.outline(link.session),
    }
    return render(request, "plans/link.html", context)


urlpatterns = [
    path("plans/<uuid:session_id>/", plan, name="plan"),
    path("plans/<uuid:session_id>/approval/", approve, name="approve-plan"),
    path("plans/<uuid:session_id>/talk/", talk, name="plan-talk"),
    path("plans/<uuid:session_id>/update/", update, name="update-plan"),
    path("plans/<uuid:session_id>/reopen/", reopen, name="reopen-plan"),
    path("plans/<uuid:session_id>/undo/", undo, name="undo-plan"),
    path("plans/<uuid:session_id>/email/", email, name="email-plan"),
    path("plans/<uuid:session_id>/discard/", discard, name="discard-plan"),
    path("plans/<uuid:session_id>/retry/", retry, name="retry-plan"),
    path("approve/<token>/", approve_by_link, name="approve-by-link"),
]
