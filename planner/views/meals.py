"""The library, and the buttons of a meal's page."""

from typing import Any, cast, get_args

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions.households import update_household
from planner.actions.library import foods, meals, photos, unlisted
from planner.core.errors import Refused
from planner.core.foods.line import Verdict
from planner.core.limits import MEALS
from planner.forms.browsing import BrowseForm
from planner.models import Meal, MealPhoto
from planner.queries.analysis import rows_of
from planner.queries.browsing import Filters, find_meals
from planner.queries.foods import book_of
from planner.queries.meals import dishes_of, photo_digests
from planner.queries.request_cache import cached_reads
from planner.queries.starters import missing_starters, offered_starters
from planner.queries.withheld import (
    doubtful_products,
    needing_attention,
)
from planner.views.base import Request, page, whole_number

PAGE_SIZE = 30
MARKS = ("favourite", "every_week", "never_again")


def meal_or_404(request: Request, meal_id: int) -> Meal:
    return get_object_or_404(request.user.household.meals, pk=meal_id)


def _page_of(request: Request, rows: QuerySet[Meal]) -> Any:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("p"))


@cached_reads()
def library(request: Request) -> HttpResponse:
    household = request.user.household
    finder = BrowseForm(request.GET, household)
    found = find_meals(
        household, finder.filters, PAGE_SIZE * min(whole_number(request.GET.get("p")) or 1, MEALS)
    )
    shown = Paginator(found.ids, PAGE_SIZE).get_page(request.GET.get("p"))
    rows = household.meals.only("household", "never_again", "needs_attention").in_bulk(list(shown))
    dishes = dishes_of(household, rows)
    context = {
        "finder": finder,
        "is_filtered": finder.filters != Filters(),
        "shown": shown,
        "is_cut_short": not found.is_all,
        "cards": [(rows[pk], dishes[pk]) for pk in shown if pk in dishes],
        "photos": photo_digests(household, rows),
        "attention": lambda: needing_attention(household).count(),
        "guessed": household.meals.filter(needs_review=True).count,
        "offered": lambda: [] if household.hide_starters else offered_starters(household),
        "missing": lambda: not household.hide_starters and missing_starters(household),
    }
    return page(request, "meals/library.html", context, partial="found")


def attention(request: Request) -> HttpResponse:
    household = request.user.household
    shown = _page_of(request, needing_attention(household).order_by(Lower("name"), "pk"))
    book = book_of(household)
    rows = [(meal, [row for row in rows_of(meal.lines, book) if row.needs_fixing]) for meal in shown]
    context = {"shown": shown, "rows": rows, "has_brand_doubts": bool(doubtful_products(household))}
    return render(request, "meals/attention.html", context)


@require_POST
def mark(request: Request, meal_id: int) -> HttpResponse:
    meal = meal_or_404(request, meal_id)
    marks = {name: request.POST[name] == "on" for name in MARKS if name in request.POST}
    meals.mark_meals(meal.household, [meal.pk], **marks)
    if not request.htmx:
        return redirect(meal)
    return page(request, "meals/meal.html", {"meal": meal_or_404(request, meal_id)}, partial="marks")


@require_POST
def settle(request: Request, meal_id: int) -> HttpResponse:
    meal = meal_or_404(request, meal_id)
    word, seen, verdict = (request.POST.get(name, "") for name in ("word", "seen", "verdict"))
    try:
        if verdict == "add":
            line = unlisted.add_as_ingredient(meal, word, seen)
            messages.success(request, _("“%(line)s” is now an ingredient.") % {"line": line})
        elif verdict in get_args(Verdict):
            unlisted.settle_word(meal, word, seen, cast(Verdict, verdict))
            messages.success(request, _("“%(word)s” no longer counts in this meal.") % {"word": word})
        else:
            unlisted.unsettle_word(meal, word)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(meal)


@require_POST
def check_label(request: Request, meal_id: int) -> HttpResponse:
    meal = meal_or_404(request, meal_id)
    try:
        foods.check_label(meal, request.POST.get("seen", ""))
        messages.success(request, _("Saved for all your recipes."))
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(meal)


@require_POST
def hide_starters(request: Request) -> HttpResponse:
    update_household(request.user.household, hide_starters=(hide := request.POST.get("hide") == "on"))
    hidden = _("The starter dishes are hidden, except your favourites.")
    messages.success(request, hidden if hide else _("The starter dishes are back."))
    return redirect("meals")


@require_POST
def change_photo(request: Request, meal_id: int) -> HttpResponse:
    meal = meal_or_404(request, meal_id)
    try:
        if "remove" in request.POST:
            photos.remove_photo(meal)
        elif upload := request.FILES.get("photo"):
            photos.set_photo(meal, upload)
        else:
            messages.error(request, _("Choose a photo first."))
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(meal)


def photo(request: Request, meal_id: int, size: str, digest: str) -> HttpResponse:
    found = MealPhoto.objects.filter(meal__household=request.user.household, meal__pk=meal_id, digest=digest)
    if not (content := found.values_list(size, flat=True).first()):
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(content), "image/webp", headers=headers)


urlpatterns = [
    path("meals/", library, name="meals"),
    path("meals/attention/", attention, name="meals-attention"),
    path("meals/starters/", hide_starters, name="hide-starters"),
    path("meals/<int:meal_id>/mark/", mark, name="mark-meal"),
    path("meals/<int:meal_id>/settle/", settle, name="settle-word"),
    path("meals/<int:meal_id>/label/", check_label, name="check-label"),
    path("meals/<int:meal_id>/photo/", change_photo, name="change-photo"),
    path("meals/<int:meal_id>/photo/<slug:digest>.webp", photo, {"size": "picture"}, name="photo"),
    path("meals/<int:meal_id>/card/<slug:digest>.webp", photo, {"size": "thumbnail"}, name="thumbnail"),
]
