"""The freezer, adding stock, and what can be cooked now."""

from datetime import date

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions import kitchen
from planner.core.errors import Refused
from planner.core.shopping.summing import as_bought
from planner.core.vocabulary import MAIN_MEALS, MEAL_TYPES
from planner.forms.kitchen import FreezeForm, StockForm
from planner.queries.foods import book_of
from planner.queries.kitchen_pages import freezer_items, suggestions_for
from planner.queries.meals import photo_digests
from planner.queries.request_cache import cached_reads
from planner.queries.vacancies import todays_vacancy
from planner.views.base import Request, form_page, posted, refusals_on, whole_number


def freezer(request: Request) -> HttpResponse:
    household = request.user.household
    form = FreezeForm(posted(request), household, whole_number(request.GET.get("meal")))
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            kitchen.freeze(household, given["meal"], given["servings"], given["frozen_on"])
            messages.success(request, _("It is in the freezer."))
            return redirect("freezer")
    with cached_reads():
        return form_page(request, "kitchen/freezer.html", {"form": form, "items": freezer_items(household)})


@require_POST
def take_out(request: Request) -> HttpResponse:
    meal_id, frozen_on, leaving = _box(request.POST.get("box", ""))
    kitchen.take_out(request.user.household, meal_id, frozen_on, leaving)
    return redirect("freezer")


def _box(value: str) -> tuple[int, date, float]:
    """A button's value is "MEAL DATE SERVINGS", the last being what is to be left."""
    try:
        meal_id, frozen_on, leaving = value.split()
        return int(meal_id), date.fromisoformat(frozen_on), float(leaving)
    except ValueError:
        raise Refused(_("That button is not known. Load the page again.")) from None


def apply_glance(request: Request) -> None:
    """Of what "Still have these?" showed, whatever is no longer ticked is gone."""
    household, sent = request.user.household, request.POST
    if foods := set(sent.getlist("shown_food")) - set(sent.getlist("food")):
        kitchen.clear_stock(household, foods)
    for box in set(sent.getlist("shown_box")) - set(sent.getlist("box")):
        kitchen.take_out(household, *_box(box))


def add_stock(request: Request) -> HttpResponse:
    household = request.user.household
    book = book_of(household)
    if not (named := book.food(request.GET.get("food", ""))):
        raise Http404
    food = as_bought(named, book)[0]
    form = StockForm(posted(request), household, food)
    if form.is_valid():
        with refusals_on(form):
            kitchen.add_stock(household, food.key, form.grams, form.cleaned_data["good_until"])
            messages.success(request, _("Added. Proposals and the shopping list will count on it."))
            return redirect("pantry")
    return form_page(
        request, "kitchen/stock.html", {"form": form, "name": food.label_for(household.food_names)}
    )


@cached_reads()
def cook_now(request: Request) -> HttpResponse:
    household, asked = request.user.household, request.GET.get("type")
    meal_type = asked if asked in MAIN_MEALS else "dinner"
    vacancy = todays_vacancy(household, str(meal_type))
    offered = {dish.id for dish, _servings in vacancy.frozen} if vacancy else set()
    ready = [item for item in freezer_items(household) if not (item.dangers or item.remark)]
    context = {
        "meal_type": meal_type,
        "vacancy": vacancy,
        "types": [(each, _(MEAL_TYPES[each])) for each in MAIN_MEALS],
        "frozen": [item for item in ready if item.dish.id not in offered],
        "suggestions": (suggestions := suggestions_for(household, str(meal_type))),
        "photos": photo_digests(household, [each.dish.id for each in suggestions]),
    }
    return render(request, "kitchen/cook_now.html", context)


urlpatterns = [
    path("freezer/", freezer, name="freezer"),
    path("freezer/take/", take_out, name="freezer-take"),
    path("pantry/stock/", add_stock, name="add-stock"),
    path("pantry/cook/", cook_now, name="cook-now"),
]
