"""The calendar feed, and the page that gives out and revokes its address."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from planner.actions import calendars, mail
from planner.core.i18n import language
from planner.models import CalendarFeed
from planner.models.accounts import digest_of
from planner.queries.calendars import AHEAD, BACK, events_of
from planner.views.base import Request

REFRESH = timedelta(hours=4)


def calendar_page(request: Request) -> HttpResponse:
    if request.method == "POST":
        if "revoke" in request.POST:
            calendars.revoke_feed(request.user)
            messages.success(request, _("That address no longer works."))
        else:
            calendars.issue_feed(request.user, language())
        return redirect("calendar")
    found = CalendarFeed.objects.filter(account=request.user).first()
    address = mail.link_to("calendar-feed", found.token) if found else ""
    context = {"address": address, "webcal": f"webcal://{address.partition('://')[2]}"}
    return render(request, "routine/calendar.html", context)


@login_not_required
@require_safe
@cache_control(private=True, no_cache=True)
def feed(_request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(
        CalendarFeed.objects.select_related("account__household"), digest=digest_of(token)
    )
    with translation.override(found.account.language or found.language):
        return HttpResponse(_ical(found), content_type="text/calendar; charset=utf-8")


def _ical(found: CalendarFeed) -> bytes:
    # Slow to import, and most processes never serve a calendar.
    import icalendar

    household, calendar = found.account.household, icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Weekplate//Meals and workouts//EN")
    calendar.add("x-wr-calname", "Weekplate")
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    today = household.today()
    # A calendar needs one component to be valid, so the time zone is there even when nothing is approved.
    calendar.add_component(
        icalendar.Timezone.from_tzid(
            household.time_zone, first_date=today - 2 * BACK, last_date=today + AHEAD + BACK
        )
    )
    events = events_of(found.account)
    sequences = calendars.number_events(found, events)
    for event in events:
        changed_at = household.created_at + timedelta(seconds=sequences[event.uid])
        link, entry = f"{settings.SITE_URL}{event.path}", icalendar.Event()
        fields = {
            "uid": str(event.uid),
            "dtstamp": changed_at,
            "last-modified": changed_at,
            "sequence": sequences[event.uid],
            "dtstart": event.start,
            "dtend": event.end,
            "summary": event.title,
            "description": f"{event.description}\n\n{link}".strip(),
            "url": link,
            "transp": "TRANSPARENT",
        }
        for name, value in fields.items():
            entry.add(name, value)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


urlpatterns = [
    path("calendar/", calendar_page, name="calendar"),
    path("calendar/<token>.ics", feed, name="calendar-feed"),
]
