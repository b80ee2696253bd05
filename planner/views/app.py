"""What makes the site an app on a phone: its manifest, its service worker and the pages to keep."""

from collections.abc import Iterator
from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from planner.core.week.pots import cooking_days
from planner.models import Account, Household, PlanSession
from planner.queries.etags import (
    etag,
    household_etag,
    list_etag,
    plans_etag,
    recipes_etag,
    warnings_etag,
)
from planner.queries.gym import coming_workouts, log_etag
from planner.queries.members import own_member
from planner.queries.request_cache import cached_reads
from planner.queries.shopping import Span
from planner.queries.week_links import neighbours_of
from planner.queries.weeks import coming_weeks, eating_apart, summary_in, week_of
from planner.views.base import Request
from planner.views.shopping import default_span, list_url, spans_offered

ICONS = (("icon-192.png", 192, "any"), ("icon-512.png", 512, "any"), ("icon-full.png", 512, "maskable"))
WEEKS_KEPT = 2


@login_not_required
def manifest(_request: HttpRequest) -> HttpResponse:
    fields = {
        "id": reverse("home"),
        "name": "Weekplate",
        "short_name": "Weekplate",
        "description": _("Your household’s meals, shopping and training."),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#faf6ef",
        "theme_color": "#fffdf9",
        "icons": [
            {"src": static(f"img/{name}"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for name, size, purpose in ICONS
        ],
        "shortcuts": [{"name": _("Shopping list"), "url": reverse("shopping")}],
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@login_not_required
@cache_control(no_cache=True)
def service_worker(_request: HttpRequest) -> HttpResponse:
    """A worker only covers the folder that it is served from, so this stands at the root for the real one."""
    return HttpResponse(
        f'importScripts("{static("js/service-worker.js")}");\n', content_type="text/javascript"
    )


def no_signal(request: Request) -> HttpResponse:
    me = own_member(request.user)
    return render(request, "app/no_signal.html", {"me": me, "workouts": coming_workouts(me)})


@cached_reads()
def pages_to_keep(request: Request) -> HttpResponse:
    """Each page with an ETag that changes when it should be fetched again, and what redirects to which."""
    household = request.user.household
    today, shared = household.today(), household_etag(household)
    sessions = coming_weeks(household, timedelta(weeks=WEEKS_KEPT))[:WEEKS_KEPT]
    usual = default_span(household)
    workouts = _workouts_of(request.user, etag(shared, plans_etag(household)))
    home = etag(shared, plans_etag(household), warnings_etag(household, today), list(workouts))
    pages = {reverse("home"): home, **workouts, reverse("no-signal"): etag(shared, list(workouts))}
    for span in dict.fromkeys([usual, *(span for _label, span in spans_offered(household))]):
        pages[list_url(span)] = list_etag(household, span)
    aliases = {reverse("shopping"): list_url(usual)}
    for session in sessions:
        theirs = etag(shared, eating_apart(household), recipes_etag(session))
        bill = (summary_in(household, week_of(session)), household.weekly_budget)
        pages |= dict.fromkeys(_grids_of(household, session), etag(theirs, bill, neighbours_of(session)))
        pages |= dict.fromkeys(_recipes_of(session), theirs)
        aliases.setdefault(reverse("week"), session.get_absolute_url())
        aliases[reverse("week-shopping", args=[session.pk])] = list_url(Span.week_from(session.starts_on))
    fields = {"account": request.user.pk, "today": today, "timeZone": household.time_zone}
    return JsonResponse(fields | {"pages": pages, "aliases": aliases})


def _workouts_of(account: Account, shared: str) -> dict[str, str]:
    if not ((me := own_member(account)) and (coming := coming_workouts(me))):
        return {}
    theirs = etag(shared, log_etag(me), coming)
    return {reverse("gym", args=[me.pk, day]): theirs for day, _workout in coming}


def _grids_of(household: Household, session: PlanSession) -> Iterator[str]:
    yield session.get_absolute_url()
    yield from (
        f"{session.get_absolute_url()}?for={member.pk}" for member in household.members.only("household")
    )


def _recipes_of(session: PlanSession) -> Iterator[str]:
    week = week_of(session)
    yield from (reverse("cook", args=[session.pk, *slot.key]) for slot in week.shown_slots)
    yield from (reverse("week-prep", args=[session.pk, day]) for day in cooking_days(week))
    for extra in week.extras:
        yield reverse("cook-extra", args=[session.pk, extra.meal_id, round(4 * extra.servings)])


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service-worker"),
    path("offline/", no_signal, name="no-signal"),
    path("offline/pages/", pages_to_keep, name="pages-to-keep"),
]
