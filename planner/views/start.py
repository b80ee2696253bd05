"""The one screen before a first week, and the picker of favourites that may follow it."""

from datetime import date

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from planner.actions import start as actions
from planner.actions.households import time_zones
from planner.actions.library.meals import mark_meals
from planner.actions.week.weeks import propose_week
from planner.core.foods.avoid import describe, read_avoid
from planner.core.i18n import listed
from planner.core.regions import likely_place
from planner.core.vocabulary import ALLERGENS
from planner.forms.household import PlaceForm
from planner.forms.start import CookingForm, People
from planner.forms.weeks import StartForm
from planner.models import Household
from planner.queries.members import own_member
from planner.queries.start import has_weeks, must_be_asked, picker_dishes
from planner.queries.weeks import next_week_start
from planner.views.base import (
    Request,
    browser_language,
    locks_household,
    posted,
    refusals_on,
    whole_number,
)


def start(request: Request) -> HttpResponse:
    # The week is worked out once the household's lock is let go.
    if page := _questions(request):
        return page
    if "pick" in request.POST:
        return redirect(reverse("pick-dishes", query={"week_start": request.POST["pick"]}))
    if "week_start" in request.POST:
        return redirect(propose_week(request.user.household, _first_day(request.POST)))
    messages.success(request, _("Saved. The next proposal follows these rules."))
    return redirect("home")


@locks_household
def _questions(request: Request) -> HttpResponse | None:
    """The screen, or None once its answers are saved."""
    household, data = request.user.household, posted(request)
    people, cooking, place = People(data, request.user), CookingForm(data, household), _place_form(request)
    is_adding = "add" in request.POST
    if is_adding:
        people.add_row()
    elif cooking.is_valid() and place.is_valid() and people.is_valid():
        before = _worded_allergies(household)
        with refusals_on(cooking), transaction.atomic():
            rules = cooking.rules(place.cleaned_data["region"])
            actions.answer_for_household(household, place.cleaned_data, cooking.cleaned_data["style"], rules)
            actions.answer_for_people(request.user, *people.answers())
            _say_back(request, before)
            return None
    context: dict[str, object] = {
        "people": people,
        "cooking": cooking,
        "place": place,
        "me": own_member(request.user),
    }
    context |= _first_week(request)
    return render(request, "start/start.html", context, status=200 if data is None or is_adding else 422)


def _place_form(request: Request) -> PlaceForm:
    """A household that a command made has no place yet. The page's script then asks again, with its zone."""
    household, zone = request.user.household, request.GET.get("place-time_zone")
    stored = {name: getattr(household, name) for name in PlaceForm.Meta.fields}
    if stored != likely_place("UTC", "") or not must_be_asked(household):
        return PlaceForm(posted(request), initial=stored, prefix="place")
    likely = likely_place(zone if zone and zone in time_zones() else "UTC", browser_language(request))
    form = PlaceForm(posted(request), initial=likely, prefix="place")
    if zone is None and not form.is_bound:
        form.fields["time_zone"].widget.attrs |= {
            "data-time-zone": True,
            "hx-get": reverse("start"),
            "hx-trigger": "load",
        }
    return form


def _worded_allergies(household: Household) -> dict[tuple[int, str], set[str]]:
    return {(m.pk, m.name): set(m.allergies) - ALLERGENS.keys() for m in household.members.all()}


def _say_back(request: Request, before: dict[tuple[int, str], set[str]]) -> None:
    """How allergies in free words were read. An error's toast stays until it is dismissed."""
    for (pk, name), words in _worded_allergies(request.user.household).items():
        if avoids := [read_avoid(word) for word in sorted(words - before.get((pk, name), set()))]:
            level = messages.ERROR if any(avoid.as_text for avoid in avoids) else messages.SUCCESS
            said = _("Kept off the menu for %(name)s: %(foods)s.")
            messages.add_message(
                request, level, said % {"name": name, "foods": listed([*map(describe, avoids)])}
            )


def _first_day(data: QueryDict) -> date | None:
    form = StartForm(data)
    day: date | None = form.cleaned_data["week_start"] if form.is_valid() else None
    return day


def _first_week(request: Request) -> dict[str, object]:
    """For the buttons that propose it. A household that has weeks already just saves."""
    household = request.user.household
    if has_weeks(household):
        return {}
    return {"week_start": _first_day(request.GET) or next_week_start(household), "today": household.today()}


@require_POST
def keep_rules(request: Request) -> HttpResponse:
    actions.decline(request.user.household)
    return redirect("home")


def pick_dishes(request: Request) -> HttpResponse:
    household = request.user.household
    if request.method != "POST":
        return render(
            request, "start/dishes.html", {"dishes": picker_dishes(household)} | _first_week(request)
        )
    picked = list(filter(None, map(whole_number, request.POST.getlist("dish"))))
    if count := mark_meals(household, picked, favourite=True):
        said = ngettext("%(count)s dish is now a favourite.", "%(count)s dishes are now favourites.", count)
        messages.success(request, said % {"count": count})
    if "week_start" not in request.POST:
        return redirect("rules")
    if must_be_asked(household):
        return redirect(reverse("start", query={"week_start": request.POST["week_start"]}))
    return redirect(propose_week(household, _first_day(request.POST)))


urlpatterns = [
    path("start/", start, name="start"),
    path("start/dishes/", pick_dishes, name="pick-dishes"),
    path("start/keep/", keep_rules, name="keep-rules"),
]
