"""The shopping list."""

from datetime import timedelta
from urllib.parse import urlencode
from uuid import UUID, uuid4

from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.formats import date_format
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions import purchases, shopping
from planner.actions.kitchen import clear_stock
from planner.actions.validation import refusing_invalid
from planner.core.errors import Refused
from planner.core.shopping.purchases import Tick
from planner.forms.queued import QueuedForm
from planner.forms.shopping import OwnItemForm, SpanForm
from planner.models import Household, PlanSession
from planner.queries.etags import list_etag
from planner.queries.request_cache import cached_reads
from planner.queries.shopping import (
    ShoppingList,
    Span,
    list_for_dates,
    list_for_week,
    own_boxes,
    own_items,
    usual_span,
)
from planner.queries.weeks import coming_weeks, open_weeks
from planner.views.base import Request, whole_number
from planner.views.plan_page import Context, plan_or_404

SEEN_HEADER = "Weekplate-Seen"
WEEKS_OFFERED = timedelta(weeks=2)


def list_url(span: Span, route: str = "shopping") -> str:
    return f"{reverse(route)}?{urlencode(span._asdict())}"


def default_span(household: Household) -> Span:
    return usual_span(household) or Span.week_from(household.today())


def spans_offered(household: Household) -> list[tuple[str, Span]]:
    today = household.today()
    weeks = [
        (
            _("This week")
            if start <= today
            else _("From %(date)s") % {"date": date_format(start, "SHORT_MONTH_DAY")},
            start,
        )
        for start in (session.starts_on for session in coming_weeks(household, WEEKS_OFFERED))
    ]
    spans = [(label, Span.week_from(start)) for label, start in weeks]
    return [(_("Today"), Span(today, today)), *spans] if weeks and weeks[0][1] <= today else spans


@cached_reads()
def shopping_list(request: Request) -> HttpResponse:
    form = SpanForm(request.GET if "first" in request.GET else None)
    return _show(request, form.span if form.is_valid() else default_span(request.user.household), form)


@cached_reads()
def week_list(request: Request, session_id: UUID) -> HttpResponse:
    session = plan_or_404(request, session_id, PlanSession.Kind.WEEK)
    span = Span.week_from(session.starts_on)
    if not session.is_proposed:
        return redirect(list_url(span))
    return _show(request, span, SpanForm(), session)


def _show(request: Request, span: Span, form: SpanForm, proposal: PlanSession | None = None) -> HttpResponse:
    household = request.user.household
    # Read first: a tick that is made while the page is put together shows at the next look.
    etag = list_etag(household, span)
    if request.headers.get(SEEN_HEADER) == etag:
        return HttpResponse(status=204)
    found = list_for_week(proposal) if proposal else list_for_dates(household, span)
    form.initial = span._asdict()
    context: Context = {
        "list": found,
        "proposal": proposal,
        "own_items": own_boxes(household, span),
        "ticks_id": uuid4(),
        "etag": etag,
        "form": form,
        "here": reverse("week-shopping", args=[proposal.pk]) if proposal else list_url(span),
        "ticks_url": list_url(span, "shopping-ticks"),
        "offered": [(label, list_url(other), other == span) for label, other in spans_offered(household)],
        "awaiting": [] if found.weeks else open_weeks(household),
    }
    if "text" in request.GET:
        context["sections"] = _still_to_buy(household, found)
        return render(request, "shopping/list.txt", context, "text/plain; charset=utf-8")
    return render(request, "shopping/list.html", context, status=422 if form.errors else 200)


def _still_to_buy(household: Household, found: ShoppingList) -> list[tuple[str, list[str]]]:
    aisles = [*found.aisles, (_("Check you have"), found.staples)]
    sections = [
        (_("Your own items"), [item.text for item in own_items(household) if not item.ticked_at]),
        *((name, [row.text for row in rows if not row.ticked]) for name, rows in aisles),
        (_("Meals without ingredients"), found.without_ingredients),
    ]
    return [(heading, lines) for heading, lines in sections if lines]


@require_POST
def ticks(request: Request) -> HttpResponse:
    """`on` is what is ticked now and `was` what the page showed as ticked. The rest is left alone."""
    form, sent = SpanForm(request.GET), QueuedForm(request.POST)
    if not form.is_valid() or not sent.is_valid():
        raise Refused(_("That tick is for other dates. Load the list again."), "invalid")
    on, was = set(request.POST.getlist("on")), set(request.POST.getlist("was"))
    with refusing_invalid():
        ticked, unticked = ([Tick.model_validate_json(t) for t in some] for some in (on - was, was - on))
    with transaction.atomic():
        if unticked:
            purchases.withdraw(request.user.household, form.span, unticked)
        if ticked:
            purchases.buy(request.user, form.span, ticked, sent.cleaned_data["id"], sent.made_at)
    return _done(request)


@require_POST
def change(request: Request) -> HttpResponse:
    """Whichever of the list's buttons was pressed."""
    household, data = request.user.household, request.POST
    if item_id := whole_number(data.get("remove")):
        shopping.remove_own_item(household, item_id)
    elif food_key := data.get("gone"):
        clear_stock(household, [food_key])
    elif food_key := data.get("staple") or data.get("not_staple"):
        shopping.set_staple(household, food_key, always_in="staple" in data)
    elif (form := OwnItemForm(data)).is_valid():
        shopping.add_own_item(household, form.cleaned_data["text"])
    else:
        raise Refused(_("Write what to buy, in at most 200 characters."), "invalid")
    return _done(request)


def _done(request: Request) -> HttpResponse:
    if request.htmx:
        return HttpResponse(status=204, headers={"HX-Trigger": "list-changed"})
    return redirect(way_back(request.POST))


def way_back(data: QueryDict) -> str:
    back = data.get("next", "")
    return back if url_has_allowed_host_and_scheme(back, None) and back[0] == "/" else reverse("shopping")


urlpatterns = [
    path("shopping/", shopping_list, name="shopping"),
    path("shopping/ticks/", ticks, name="shopping-ticks"),
    path("shopping/change/", change, name="shopping-change"),
    path("weeks/<uuid:session_id>/shopping/", week_list, name="week-shopping"),
]
