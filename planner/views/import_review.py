"""The one screen that settles an import."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext as _

from planner.actions import jobs
from planner.actions.importing.guesses import CONFIRMED, confirm_guesses
from planner.actions.importing.model_suggestions import ask_for_foods
from planner.actions.library import foods
from planner.actions.library.meals import mark_meals
from planner.actions.model_calls import model_is_on
from planner.core.errors import Refused
from planner.core.text import storable
from planner.forms.imports import GuessForm
from planner.models import Meal
from planner.queries.foods import book_of
from planner.queries.import_review import Product, guessed, meals_of, product_rows, unknown_products
from planner.queries.imports import imports_of
from planner.views.base import Request, form_page, whole_number
from planner.views.meals import meal_or_404

PRODUCTS_SHOWN, GUESSES_SHOWN, FOUND_SHOWN = 8, 15, 6


def review(request: Request, import_id: UUID) -> HttpResponse:
    upload, household = get_object_or_404(imports_of(request.user), pk=import_id), request.user.household
    meals, forms = meals_of(upload), None
    if "ask" in request.POST:
        _ask_model(request, meals)
        return redirect(request.get_full_path())
    if request.method == "POST":
        try:
            forms = _settle(request, meals)
        except Refused as refusal:
            messages.error(request, refusal.message)
        if forms is None:
            is_guess = request.POST.keys() & {"guess", "accept"}
            return redirect(request.get_full_path() + ("#guesses" if is_guess else ""))
    shown = _page(request, meals)
    rows = product_rows(household, list(shown))
    search = storable(request.GET.get("q", "")).strip()[:200]
    context = {
        "upload": upload,
        "shown": shown,
        "rows": rows,
        "may_ask": any(row.from_model is None for row in rows) and model_is_on(),
        "searched": request.GET.get("for"),
        "search": search,
        "found": book_of(household).search(search)[:FOUND_SHOWN] if search else [],
        "guesses": forms or [GuessForm(None, meal) for meal in guessed(meals)[:GUESSES_SHOWN]],
        "guess_count": guessed(meals).count(),
        "others": not shown and meals.filter(needs_attention=True).count(),
    }
    return form_page(request, "imports/review.html", context)


def _page(request: Request, meals: QuerySet[Meal]) -> "Page[Product]":
    products = unknown_products(request.user.household, meals)
    return Paginator(products, PRODUCTS_SHOWN).get_page(request.GET.get("p"))


def _ask_model(request: Request, meals: QuerySet[Meal]) -> None:
    household = request.user.household
    rows = product_rows(household, list(_page(request, meals)))
    if not (lines := [row.product.line for row in rows if row.from_model is None]):
        return
    job = ask_for_foods(household, lines)
    if not jobs.wait_for(household.jobs.filter(pk=job.pk)):
        messages.info(request, _("The model is still thinking. Reload this page in a moment."))
        return
    job.refresh_from_db()
    if "foods" not in job.result:
        messages.error(request, job.result.get("error") or _("The model’s server had a fault."))


def _settle(request: Request, meals: QuerySet[Meal]) -> list[GuessForm] | None:
    """Returns the forms of the guesses if one of them has an error."""
    given, household = request.POST, request.user.household
    if "food" in given:
        foods.correct_food(household, storable(given.get("name", ""))[:1000], storable(given.get("food", "")))
        messages.success(request, _("Saved for all your recipes."))
    elif "label" in given:
        foods.check_label(meal_or_404(request, whole_number(given.get("meal")) or 0), given.get("label", ""))
        messages.success(request, _("Saved for all your recipes."))
    elif "accept" in given:
        mark_meals(household, set(guessed(meals).values_list("pk", flat=True)), **CONFIRMED)
    else:
        ids = list(filter(None, map(whole_number, given.getlist("guess"))))[:GUESSES_SHOWN]
        by_id = meals.in_bulk(ids)
        forms = [GuessForm(given, by_id[pk]) for pk in ids if pk in by_id]
        if not all(form.is_valid() for form in forms):
            return forms
        confirm_guesses(household, {form.meal.pk: form.corrections() for form in forms})
    return None


urlpatterns = [path("meals/import/<uuid:import_id>/review/", review, name="review-import")]
