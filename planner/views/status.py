"""The owner's page of figures, and work that failed."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions import jobs
from planner.queries.health_checks import MAIL_JOB, failures_open_to, vitals
from planner.queries.site_metrics import WINDOWS, figures_since
from planner.views.base import Request, owner_only

MOST_SHOWN = 50


def status(request: Request) -> HttpResponse:
    owner_only(request)
    window = request.GET["window"] if request.GET.get("window") in WINDOWS else "30d"
    context = {
        "vitals": vitals(),
        "failures": failures_open_to(request.user).count(),
        "window": window,
        "figures": figures_since(timezone.now() - WINDOWS[window]),
    }
    return render(request, "owner/status.html", context)


def failures(request: Request) -> HttpResponse:
    failed = failures_open_to(request.user)
    # The owner learns what failed and why, but not to whom another household writes.
    shown = [
        (
            job,
            job.name == MAIL_JOB and job.household_id == request.user.household_id and job.payload.get("to"),
        )
        for job in failed.order_by("-finished_at")[:MOST_SHOWN]
    ]
    return render(request, "owner/failures.html", {"jobs": shown, "count": failed.count()})


@require_POST
def retry(request: Request, job_id: UUID) -> HttpResponse:
    jobs.retry(get_object_or_404(failures_open_to(request.user), pk=job_id))
    messages.success(request, _("It is being tried again."))
    return redirect("failures")


@require_POST
def retry_all(request: Request) -> HttpResponse:
    for job in failures_open_to(request.user).defer("payload", "result"):
        jobs.retry(job)
    messages.success(request, _("They are being tried again."))
    return redirect("failures")


urlpatterns = [
    path("status/", status, name="status"),
    path("failures/", failures, name="failures"),
    path("failures/retry/", retry_all, name="retry-jobs"),
    path("failures/<uuid:job_id>/retry/", retry, name="retry-job"),
]
