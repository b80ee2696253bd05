"""Analysing ingredients, fixing a line, and what the household has taught the food table."""

from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import NoReverseMatch, path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from planner.actions.library import foods
from planner.actions.library.meals import STEPS_CHARACTERS
from planner.core.errors import Stale
from planner.core.foods.analysis import analyse
from planner.core.foods.suggestions import suggestions
from planner.core.formats.pasted import read_boxes
from planner.core.labels import energy_note
from planner.core.text import storable
from planner.forms.foods import AnalyseForm, OwnFoodForm, WeightForm
from planner.models import Meal, OwnFood
from planner.queries.analysis import Row, food_label, one_of, report_for, rows_of
from planner.queries.foods import book_of, takes_weight
from planner.queries.labels import checked_labels, labels_to_check
from planner.queries.translations import localised
from planner.queries.withheld import confirmed_products, doubtful_products
from planner.views.base import Request, form_page, page, posted, refusals_on, whole_number
from planner.views.meals import meal_or_404

SUGGESTIONS = 8


def analyse_list(request: Request) -> HttpResponse:
    """Also answers the admin's form, as its recipe is typed."""
    form, report = AnalyseForm(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            book, given = book_of(request.user.household), form.cleaned_data
            name, steps = (request.POST.get(box, "")[:STEPS_CHARACTERS] for box in ("name", "steps"))
            lines, servings, prose = given["ingredients"], given["servings"] or 1, [steps]
            if "name" in request.POST:  # As saving will read it
                pasted = read_boxes(name, lines, steps.splitlines())
                lines, prose = pasted.ingredients, [*pasted.steps, *pasted.notes]
                servings = pasted.servings if pasted.servings and servings == 1 else servings
            found = analyse(lines, servings, book, name, prose)
            report = report_for(request.user, *found, book)
    context = {"form": form, "report": report}
    return page(request, "meals/analyse.html", context, partial="result", status=422 if form.errors else 200)


def _row_or_404(meal: Meal, index: int) -> Row:
    rows = rows_of(localised(meal).lines, book_of(meal.household), meal.household.food_names)
    if row := next((row for row in rows if row.index == index and row.line.status != "heading"), None):
        return row
    raise Http404


def fix_line(request: Request, meal_id: int, index: int) -> HttpResponse:
    meal = meal_or_404(request, meal_id)
    row = _row_or_404(meal, index)
    if request.method == "POST" and whole_number(request.POST.get("seen")) != meal.version:
        raise Stale(_("The recipe has changed since you saw it. Open the meal again."))
    if food_key := request.POST.get("food"):
        foods.correct_food(meal.household, row.line.name, food_key)
        messages.success(request, _("Saved for all your recipes."))
        return redirect(meal)
    form = WeightForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            foods.correct_weight(meal, index, form.cleaned_data["grams"])
            messages.success(request, _("The weight is saved."))
            return redirect(meal)
    book, search = book_of(meal.household), request.GET.get("q", "").strip()
    found = book.search(search) if search else suggestions(row.line, book)
    context = {
        "meal": meal,
        "row": row,
        "form": form if takes_weight(row.line) else None,
        "one": one_of(row.line.name, row.line.unit),
        "search": search,
        "label": labels_to_check(meal).get(row.line.text),
        "foods": found[:SUGGESTIONS],
    }
    return page(request, "meals/fix.html", context, partial="foods", status=422 if form.errors else 200)


def own_foods(request: Request) -> HttpResponse:
    household = request.user.household
    book = book_of(household)
    context = {
        "own_foods": household.own_foods.order_by("name"),
        "corrections": [
            (row, food_label(row.food_key, book, household.food_names) or one_of(row.name, row.unit))
            for row in household.food_corrections.order_by("name")
        ],
    }
    return render(request, "meals/foods.html", context)


def _own_food_or_404(request: Request, food_id: int) -> OwnFood:
    return get_object_or_404(request.user.household.own_foods, pk=food_id)


def own_food(request: Request, food_id: int | None = None) -> HttpResponse:
    """`for` is the name in a line that is being fixed, `meal` or `import` is the way back."""
    stands_for = storable(request.GET.get("for", ""))[:1000]
    new = OwnFood(household=request.user.household, name=stands_for[:100])
    food = new if food_id is None else _own_food_or_404(request, food_id)
    form = OwnFoodForm(posted(request), food)
    if form.is_valid():
        with refusals_on(form):
            foods.save_own_food(form.food(), stands_for)
            messages.success(request, _("Saved for all your recipes."))
            if note := energy_note(form.figures()):
                messages.warning(request, note)
            with suppress(NoReverseMatch):
                return redirect(reverse("review-import", args=[request.GET.get("import")]))
            return _back(request.GET.get("meal"), "own-foods")
    return form_page(request, "meals/own_food.html", {"form": form, "food_id": food_id})


@require_POST
def delete_own_food(request: Request, food_id: int) -> HttpResponse:
    foods.delete_own_food(_own_food_or_404(request, food_id))
    return redirect("own-foods")


@require_POST
def remove_correction(request: Request, correction_id: int) -> HttpResponse:
    foods.remove_correction(get_object_or_404(request.user.household.food_corrections, pk=correction_id))
    return redirect("own-foods")


def safe_products(request: Request) -> HttpResponse:
    household = request.user.household
    if label := request.POST.get("label"):
        foods.withdraw_label(household, storable(label))
        return _back(request.POST.get("meal"), "safe-products")
    if request.method == "POST":
        change = foods.withdraw_safe_product if "withdraw" in request.POST else foods.confirm_safe_product
        change(household, *(storable(request.POST.get(name, "")) for name in ("food", "doubt")))
        return _back(request.POST.get("meal"), "safe-products")
    context = {
        "doubtful": doubtful_products(household),
        "confirmed": confirmed_products(household, book_of(household)),
        "labels": checked_labels(household),
    }
    return render(request, "meals/products.html", context)


def _back(meal_id: str | None, otherwise: str) -> HttpResponse:
    return redirect("meal", number) if (number := whole_number(meal_id)) else redirect(otherwise)


urlpatterns = [
    path("meals/<int:meal_id>/lines/<int:index>/", fix_line, name="fix-line"),
    path("foods/", own_foods, name="own-foods"),
    path("foods/add/", own_food, name="add-food"),
    path("foods/analyse/", analyse_list, name="analyse"),
    path("foods/brands/", safe_products, name="safe-products"),
    path("foods/<int:food_id>/", own_food, name="own-food"),
    path("foods/<int:food_id>/delete/", delete_own_food, name="delete-food"),
    path("foods/corrections/<int:correction_id>/remove/", remove_correction, name="remove-correction"),
]
