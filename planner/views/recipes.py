"""A recipe's page: reading it at any size, saying what one thinks of it, and adding it to a week."""

from math import ceil, floor
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions import ratings
from planner.actions.library.meals import mark_meals
from planner.core.cuisines import cuisine_label, cuisine_of
from planner.core.errors import Refused
from planner.core.foods.shop import money
from planner.core.kitchen.taste import LONGEST_NOTE
from planner.core.shopping.costs import price_of
from planner.core.vocabulary import MAIN_MEALS, MEAL_TYPES
from planner.forms.recipes import MOST_SERVINGS, ServingsForm
from planner.models import Meal
from planner.queries.analysis import report_for
from planner.queries.cooking import scaled_ingredients, scaled_method
from planner.queries.foods import book_of, safe_products_of, shop_of
from planner.queries.labels import checked_labels
from planner.queries.meals import dishes_of, photo_digests, recipe_of, sides_of
from planner.queries.members import household_context, members_of
from planner.queries.recipes import history_of, open_slots
from planner.queries.request_cache import cached_reads
from planner.queries.translations import localised
from planner.queries.unlisted import named_in, settled_in, withholding
from planner.queries.withheld import advice_for, confirmed_products, dislikes_of, withheld_from
from planner.views.base import Request, page, whole_number
from planner.views.meals import meal_or_404

STARS = range(1, 6)
_TRAITS = ("kid_friendly", "keeps", "freezes")


def _scaled(request: Request, meal: Meal) -> dict[str, Any]:
    """At its own size a recipe reads as it was written, and at any other in the household's units."""
    form = ServingsForm(request.GET if request.GET.get("servings") else {"servings": float(meal.servings)})
    servings = (form.is_valid() and form.cleaned_data["servings"]) or meal.servings
    recipe, units = recipe_of(meal), "" if servings == meal.servings else meal.household.units
    safe_foods = {food_key for food_key, _doubt in safe_products_of(meal.household)}
    return {
        "meal": meal,
        "scaler": form,
        "is_scaled": servings != meal.servings,
        "amount": servings,
        "fewer": ceil(servings) - 1 or servings,
        "more": min(floor(servings) + 1, MOST_SERVINGS),
        "ingredients": scaled_ingredients(recipe, servings, safe_foods, units),
        "steps": scaled_method(recipe, servings, units),
        "left_out": meal.composition.left_out,
    }


@cached_reads()
def recipe(request: Request, meal_id: int) -> HttpResponse:
    meal, household = meal_or_404(request, meal_id), request.user.household
    if request.htmx and "servings" in request.GET:
        return page(request, "meals/meal.html", _scaled(request, meal), partial="recipe")
    book, named, shop = book_of(household), named_in(meal), shop_of(household)
    urgent = withholding(meal, named, book)
    shown, made_of = localised(meal), meal.composition
    price = made_of.complete and price_of(made_of.foods, shop)
    cuisine = cuisine_of(meal.cuisine, meal.starter_key)
    context = _scaled(request, meal) | {
        "meal": shown,
        "dish": dishes_of(household, [meal.pk])[meal.pk],
        "cuisine": cuisine,
        "cuisine_label": meal.cuisine or cuisine_label(cuisine),
        "price": price and money(price, shop.region, cents=True),
        "history": history_of(meal),
        "stars": STARS,
        "longest_note": LONGEST_NOTE,
        "sides": sides_of(meal),
        "traits": [Meal._meta.get_field(name).verbose_name for name in _TRAITS if getattr(meal, name)],  # type: ignore[union-attr]
        "urgent": urgent,
        "named": [each for each in named if each not in urgent],
        "settled": settled_in(meal),
        "labels": checked_labels(household, meal),
        "photo": photo_digests(household, [meal.pk]).get(meal.pk),
        "report": report_for(request.user, shown.lines, made_of, book),
        "withheld": withheld_from(meal, book),
        "can_be_shared": household_context(household).shared.allows(made_of),
        "advice": advice_for(meal),
        "dislikes": (dislikes := dislikes_of(meal)),
        "dislikes_are_shared": household.rules.shared_dislikes or len(dislikes) == len(members_of(household)),
        "confirmed": confirmed_products(household, book, meal),
    }
    return render(request, "meals/meal.html", context)


@require_POST
def give_opinion(request: Request, meal_id: int) -> HttpResponse:
    """The note for next time, or the stars, where 0 takes them back."""
    meal = meal_or_404(request, meal_id)
    if "note" in request.POST:
        ratings.set_note(meal.household, meal.pk, request.POST["note"])
        messages.success(request, _("The note is saved."))
    elif (stars := whole_number(request.POST.get("stars"))) in (0, *STARS):
        mark_meals(meal.household, [meal.pk], rating=stars or None)
    else:
        raise Refused(_("That button is not known. Load the page again."))
    return redirect(f"{meal.get_absolute_url()}#opinions")


@cached_reads()
def add_to_week(request: Request, meal_id: int) -> HttpResponse:
    """Its buttons are those of the week, whose edits judge the dish."""
    meal, household = meal_or_404(request, meal_id), request.user.household
    rules = household.rules
    usual = rules.meal_for(meal.meal_type)
    meal_type = next((each for each in MAIN_MEALS if each == request.GET.get("meal")), usual)
    context = {
        "meal": meal,
        "conflicts": household_context(household).shared.conflicts(meal.composition),
        "meal_type": meal_type,
        "meal_types": [(each, _(MEAL_TYPES[each])) for each in MAIN_MEALS],
        "weeks": open_slots(household, meal_type),
    }
    return render(request, "meals/add_to_week.html", context)


urlpatterns = [
    path("meals/<int:meal_id>/", recipe, name="meal"),
    path("meals/<int:meal_id>/opinion/", give_opinion, name="meal-opinion"),
    path("meals/<int:meal_id>/plan/", add_to_week, name="add-to-week"),
]
