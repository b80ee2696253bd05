"""Choosing and stopping the weekly mail."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from planner.actions import mail
from planner.actions.week import weekly_schedule
from planner.core.i18n import language
from planner.forms.weekly_schedule import RhythmForm
from planner.models import Job, Rhythm
from planner.queries.weekly_mail import coming_rounds
from planner.views.base import Request, form_page, locks_household, posted


@locks_household
def weekly_mail(request: Request) -> HttpResponse:
    form = RhythmForm(posted(request), request.user)
    if form.is_valid():
        weekly_schedule.set_rhythm(request.user.household, **form.cleaned_data, language=language())
        messages.success(request, _("Saved."))
        return redirect("weekly-mail")
    context = {"form": form, "has_mail": settings.EMAIL_URL}
    return form_page(request, "routine/weekly_mail.html", context | _schedule(request, form))


def _schedule(request: Request, form: RhythmForm) -> dict[str, object]:
    household = request.user.household
    if not form.subscribed or not (chosen := Rhythm.objects.filter(household=household).first()):
        return {}
    rounds, since = coming_rounds(chosen), chosen.last_round_at or timezone.now()
    work = household.jobs.filter(created_at__gte=since)
    failed = work.filter(name=mail.SEND, state=Job.State.FAILED)
    return {
        "rhythm": chosen,
        "skipped": None if rounds[0].start else rounds[0],
        "next": rounds[-1] if rounds[-1].start else None,
        "is_working": work.filter(name=weekly_schedule.PROPOSE, state__in=Job.PENDING).exists(),
        "is_undelivered": any("List-Unsubscribe" in job.payload.get("headers", ()) for job in failed),
    }


@login_not_required
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no cookies and follows no redirect (RFC 8058). A scanner only gets."""
    account_id = weekly_schedule.subscriber_of(token)
    if request.method == "POST":
        weekly_schedule.unsubscribe(account_id)
    return render(request, "routine/unsubscribe.html", {"stopped": request.method == "POST"})


urlpatterns = [
    path("weekly-mail/", weekly_mail, name="weekly-mail"),
    path("unsubscribe/<token>/", unsubscribe, name="unsubscribe"),
]
