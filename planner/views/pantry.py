"""The pantry: what is left, what to use up, and what is always in."""

from collections.abc import Iterable
from itertools import islice

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from planner.actions import shopping
from planner.actions.kitchen import clear_stock
from planner.core.foods.book import FoodBook
from planner.core.foods.food import Food
from planner.core.foods.kitchen import kitchen_foods
from planner.core.foods.names import name_of
from planner.core.foods.shop import FROM_THE_TAP
from planner.core.i18n import language
from planner.core.text import fold
from planner.queries.foods import book_of
from planner.queries.kitchen_pages import spare_lots, stock_items
from planner.queries.pantry import pantry_of
from planner.queries.request_cache import cached_reads
from planner.views.base import Request, page

MOST_FOUND = 6


@cached_reads()
def pantry(request: Request) -> HttpResponse:
    household = request.user.household
    book, stock, query = book_of(household), pantry_of(household), request.GET.get("q", "").strip()
    names = household.food_names

    def foods(keys: Iterable[str]) -> list[Food]:
        return sorted(filter(None, map(book.food, keys)), key=lambda food: fold(food.label_for(names)))

    spare = stock_items(household, spare_lots(household))
    usual = {key for key, food in kitchen_foods().items() if food.staple}
    context = {
        "query": query,
        "found": _found(book, query, names),
        "today": household.today(),
        "perishables": [item for item in spare if item.is_perishable],
        "keeping": [item for item in spare if not item.is_perishable],
        "use_up": foods(stock.use_up),
        "staples": filter(stock.always_has, foods(usual.union(stock.choices).difference(FROM_THE_TAP))),
    }
    return page(request, "shopping/pantry.html", context, "found")


def _found(book: FoodBook, query: str, food_names: str) -> list[Food]:
    """The food of just that name comes first. Other names only help where no label has the word."""
    found = book.search(query) if query else []
    names = (book.named(name_of(query), each) for each in (language(), "en", "es"))
    labelled = [food for food in found if fold(query) in fold(f"{food.label} {food.label_for(food_names)}")]
    foods = [*islice(filter(None, names), 1), *(labelled or found)]
    return list({food.key: food for food in foods}.values())[:MOST_FOUND]


@require_POST
def change(request: Request) -> HttpResponse:
    household, (what, _space, food_key) = request.user.household, request.POST.get("do", "").partition(" ")
    if what == "gone":
        clear_stock(household, [food_key])
        return redirect("pantry")
    act = shopping.set_use_up if what.endswith("use_up") else shopping.set_staple
    act(household, food_key, not what.startswith("not_"))
    return redirect("pantry")


urlpatterns = [
    path("pantry/", pantry, name="pantry"),
    path("pantry/change/", change, name="pantry-change"),
]
